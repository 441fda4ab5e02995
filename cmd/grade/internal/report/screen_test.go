package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

func TestFoldingNamesEveryFailureButExplainsFew(t *testing.T) {
	wrong := func(name string, calls []string, reaches ...string) result.Case {
		f := wrongValue(name+"()", "1", "2")
		f.Calls, f.Reaches = calls, slices.Concat(reaches, calls)
		return failing(name, result.Wrong, 1, f)
	}
	r := graded("x", "",
		wrong("letter", []string{"Letter"}),
		wrong("shown", []string{"Turn", "String"}),
		wrong("word", []string{"Word"}, "Letter"),
		wrong("string", []string{"String"}),
		wrong("best", []string{"Best"}),
		notWritten("later", "Later", 3, 1))
	text := func(o Options) string {
		var b strings.Builder
		if err := Text(&b, r, o); err != nil {
			t.Fatal(err)
		}
		return b.String()
	}

	checkHas(t, text(Options{Fold: true}), "letter()", "shown()", "string()", "!word()", "!best()",
		"Perhaps the same fault also costs 1 case, 1 point:\n      word\n",
		"Other failures: 1 case, 1 point\n    best\n", "Later is not written", "--case NAME")
	checkHas(t, text(Options{}), "word()", "best()", "!--case")
	checkHas(t, text(Options{Fold: true, Verbose: true}), "word()", "best()", "!--case")
}

func TestAnUnfinishedResultHasNoScore(t *testing.T) {
	r := graded("x", "", passing("a", 1), failing("b", result.Wrong, 1, wrongValue("B()", "1", "2")),
		failing("c", result.Skipped, 1, nil))
	var b strings.Builder
	if err := Unfinished(&b, r, Options{}); err != nil {
		t.Fatal(err)
	}
	checkHas(t, b.String(), "✓ a", "B()", "No score: only 2 of 3 cases ran.", "!Score", "!1/3")
}

func TestAHintAndItsFailureShareTheScreen(t *testing.T) {
	f := wrongValue("Last()", "1", "2")
	f.Helpers = []string{"func helper() {\n\treturn\n}"}
	f.Hints = []string{"First hint.", "Second hint."}
	for i := range 6 {
		f.Steps = append(f.Steps, fmt.Sprintf("Step(%d)", i))
	}

	for rows, parts := range map[int][]string{
		40: {"\n\n", "Step(0)", "helper", "First hint"},
		18: {"!\n\n", "Step(0)", "helper", "First hint"},
		15: {"Step(0)", "helper", "!return", "First hint"},
		14: {"Step(0)", "!First hint"},
		11: {"4 earlier steps", "!Step(3)", "Step(4)"},
	} {
		var b strings.Builder
		if err := First(&b, graded("x", "", failing("a", result.Wrong, 1, f)), Options{Hints: 2, Rows: rows}); err != nil {
			t.Fatal(err)
		}
		checkHas(t, b.String(), append(parts, "Last()", "expected", "Second hint")...)
		if used := term.Rows(b.String(), 0); used > rows {
			t.Errorf("%d rows where there are %d", used, rows)
		}
	}
}

func TestCompilerMessagesBreakBetweenWords(t *testing.T) {
	const message = `cannot use score (variable of type float64) as int value in return statement` +
		"\n\thave (untyped string, untyped number, untyped number, untyped string)"
	for width := 50; width <= 80; width++ {
		p := newPage(Options{Width: width})
		p.diagnostic(result.Diagnostic{Location: at(17, 32, "F", ""), Message: i18n.Verbatim(message)})
		out := p.text.String()
		if term.Rows(out, width) != strings.Count(out, "\n") {
			t.Errorf("at %d columns, the terminal has to wrap:\n%s", width, out)
		}
		checkHas(t, strings.Join(strings.Fields(out), " "), "main.go:17:32: "+strings.Join(strings.Fields(message), " "))
	}
}
