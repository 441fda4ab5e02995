package scaffold

import (
	"fmt"
	"strings"

	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// schemaFile is beside the case files, which name it for editors.
const schemaFile = "grade.schema.json"

// A starter is the content of a new exercise.
type starter struct {
	reference string
	task      string // the statement, below its title
	cases     string // the items of `cases`
}

func functionStarter(l i18n.Lang, pkg string) starter {
	return starter{
		reference: "package " + pkg + "\n\n" + l.T("// Sum adds up the numbers.", "// Sum telt de getallen op.") + `
func Sum(numbers []int) int {
	sum := 0
	for _, n := range numbers {
		sum += n
	}
	return sum
}
`,
		task: l.T("Write a function `Sum` that adds up a list of numbers.", "Schrijf een functie `Sum` die een lijst getallen optelt.") +
			"\n\n```go doctest\n>>> Sum([]int{1, 2, 3})\n6\n```\n",
		cases: fmt.Sprintf(`  - name: %s
    points: 2
    hint: %s
    steps:
      - run: Sum([]int{1, 2, 3})
        want: 6
      - run: Sum([]int{})
        want: 0

  # The grader makes up the inputs, and the reference gives the answers.
  - name: %s
    given:
      numbers: {list: -100..100, length: 0..10}
    steps:
      - run: Sum(numbers)
`, l.T("short lists", "korte lijsten"), l.T("Start from 0, and add each number.", "Begin bij 0, en tel er elk getal bij op."),
			l.T("random lists", "willekeurige lijsten")),
	}
}

func programStarter(l i18n.Lang) starter {
	return starter{
		reference: "package main\n\nimport \"fmt\"\n\n" +
			l.T("// main reads numbers, and prints their sum.", "// main leest getallen in, en drukt hun som af.") + `
func main() {
	var sum, n int
	for {
		if _, err := fmt.Scan(&n); err != nil {
			break
		}
		sum += n
	}
	fmt.Println(sum)
}
`,
		task: l.T("Write a program that reads numbers from standard input, and prints their sum.",
			"Schrijf een programma dat getallen van de standaardinvoer leest, en hun som afdrukt.") + "\n",
		cases: fmt.Sprintf(`  - name: %s
    points: 2
    stdin: |
      1 2
      3
    output: "6"

  - name: %s
    stdin: ""
    output: "0"
`, l.T("three numbers", "drie getallen"), l.T("no numbers", "geen getallen")),
	}
}

// sampleCases returns a case for each call; one that is in unusable is a comment.
func sampleCases(calls []string, unusable map[int]bool) string {
	var b strings.Builder
	b.WriteString("  # The arguments are made up. Write your own `run` lines; grade fill adds what they give.\n")
	for i, call := range calls {
		mark := ""
		if unusable[i] {
			mark = "# "
		}
		fmt.Fprintf(&b, "  %s- run: %s\n", mark, casefile.Scalar(call))
	}
	return b.String()
}

// programCase returns a case that has no output yet.
func programCase(l i18n.Lang) string {
	return fmt.Sprintf(`  # Write your own inputs; grade fill adds the output.
  - name: %s
    stdin: "3 1 2"
`, l.T("an example", "een voorbeeld"))
}

func caseFile(title, cases string) []byte {
	return fmt.Appendf(nil, "# yaml-language-server: $schema=%s\ntitle: %s\nsignatures: compatible\n\ncases:\n%s",
		schemaFile, casefile.Scalar(title), cases)
}
