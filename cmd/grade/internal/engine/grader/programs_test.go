package grader

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
)

func programCourse(cases, referenceBody string) string {
	return "-- cases/p.yaml --\n" + cases + "\n-- exercises/p/main.go --\npackage main\nfunc main() { panic(\"TODO\") }\n" +
		"-- reference/p/main.go --\n" + program(referenceBody)
}

func program(body string) string {
	return `package main
import ("bufio"; "fmt"; "io"; "os"; "strings")
var _, _, _ = io.EOF, fmt.Sprint, os.Args
func ask(question string) string { fmt.Print(question); return line(os.Stdin) }
func line(r io.Reader) string { s, _ := bufio.NewReader(r).ReadString('\n'); return strings.TrimSpace(s) }
func main() { ` + body + " }\n"
}

func TestAProgramThatIsRightOnATerminalIsRight(t *testing.T) {
	t.Parallel()
	const cases = `cases:
  - {stdin: "Ada\nGent\n", output: Ada uit Gent, ignore: prompts}
  - {stdin: "Ada\nGent", output: "Naam: Stad: Ada uit Gent"}`
	for _, mode := range testenv.Sample([]sandbox.Mode{"", sandbox.Wasm}, 2) {
		checkStatuses(t, prepare(t, programCourse(cases, ""), Config{Sandbox: mode}), [][2]string{
			{program(`fmt.Println(ask("Naam: "), "uit", ask("Stad: "))`), "passed passed"},
			{program(`var a, b string; fmt.Print("Wie? "); fmt.Scan(&a); fmt.Print("Waar? "); fmt.Scanln(&b)
				fmt.Println(a, "uit", b); os.Exit(0)`), "passed wrong"},
			{program(`b := make([]byte, 99); n, _ := os.Stdin.Read(b); fmt.Println(string(b[:n-1]), "uit", ask(""))`), "passed wrong"},
			{program(`all, _ := io.ReadAll(os.Stdin); fmt.Print(strings.Replace(string(all), "\n", " uit ", 1))`), "passed wrong"},
			// Only text on an open line is a prompt, and only if a read follows.
			{program(`fmt.Println(ask("Naam:\n"), "uit", ask(""))`), "wrong wrong"},
			{program(`a, b := ask(""), ask(""); fmt.Print("Antwoord: "); fmt.Println(a, "uit", b)`), "wrong wrong"},
		})
	}
}

func TestInputPastWhatIsTypedArrivesWhole(t *testing.T) {
	t.Parallel()
	cases := "cases: [{output: 500000, stdin: \"" + strings.Repeat(`1234\n`, 100_000) + "\"}]"
	checkStatuses(t, prepare(t, programCourse(cases, ""), Config{}), [][2]string{
		{program(`all, _ := io.ReadAll(os.Stdin); fmt.Println(len(all))`), "passed"},
	})
}

func TestAFailureHoldsTheDialogueUpToACrash(t *testing.T) {
	t.Parallel()
	e := prepare(t, programCourse(`cases: [{stdin: "1 2\n3\n4\n", output: x}]`, ""), Config{})
	r := gradeSource(t, e, program(`var n int; fmt.Print("Hallo\na: "); fmt.Scan(&n); fmt.Print("b: "); fmt.Scan(&n)
		ask("c: "); fmt.Print("af"); os.Exit(3)`))
	want := []result.Turn{{Printed: "Hallo\na: ", Typed: "1 2\n"}, {Printed: "b: c: ", Typed: "3\n"}, {Printed: "af"}}
	if diff := cmp.Diff(want, r.Cases[0].Failure.Dialogue); diff != "" {
		t.Error(diff)
	}
}

func TestProgramsGetDrawnInputsAndCheckers(t *testing.T) {
	t.Parallel()
	const cases = `
checkers: |
  func echoes(args []string, input, output string) string {
      if output != strings.Join(args, "+") + input { return "no echo" }
      return ""
  }
  func short(output string) string { return output[3:] }
cases:
  - {given: {a: 1..9, b: {char: x-z}}, count: 5, ignore: prompts}
  - {given: {a: 1..9, b: {list: 1..9, length: 0..3}}, count: 8, args: ["{b}", "-{a}"], stdin: "{a}\n{b}\n", check: echoes}
  - {stdin: "12\n", check: short}`
	echo := `all, _ := io.ReadAll(os.Stdin); fmt.Print(strings.Join(os.Args[1:], "+"), string(all))`
	e := prepare(t, programCourse(cases, `fmt.Print(""); `+echo), Config{})
	results := checkStatuses(t, e, [][2]string{
		{program(echo), "passed passed passed"},
		{program(`fmt.Print("? "); ` + echo), "passed wrong wrong"},
		{program(""), "wrong wrong wrong"},
	})

	drawn, checked := results[2].Cases[0].Failure, results[2].Cases[1].Failure
	if drawn.Stdin != "1\nx\n" || drawn.Want.Text != "1\nx" || checked.Call != "go run . -1" || checked.Stdin != "1\n" {
		t.Errorf("the smallest failing inputs are %q, and %q with %q", drawn.Stdin, checked.Call, checked.Stdin)
	}
}

func TestStandardErrorIsJudgedStepByStep(t *testing.T) {
	t.Parallel()
	e := prepare(t, `
-- cases/x.yaml --
cases:
  - steps: [{run: Log("a")}, {run: Log("b"), stderr: b}, {run: "1", stderr: ""}]
  - {run: Log("b"), stderr: {matches: '^\w$'}}
-- exercises/x/x.go --
package x
func Log(s string) { panic("TODO") }
`, Config{})
	checkStatuses(t, e, [][2]string{
		{"package x\nfunc init() { println(1) }\nfunc Log(s string) { println(s) }", "passed passed"},
		{"package x\nimport \"fmt\"\nfunc Log(s string) { fmt.Println(s) }", "wrong wrong"},
	})

	e = prepare(t, programCourse(`cases: [{stderr: {contains: stuk}, exit: 1}, {stderr: "", exit: 1}]`, ""), Config{})
	checkStatuses(t, e, [][2]string{{program(`fmt.Fprintln(os.Stderr, "het is stuk"); os.Exit(1)`), "passed wrong"}})
}
