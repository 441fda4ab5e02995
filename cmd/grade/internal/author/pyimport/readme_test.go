package pyimport

import (
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/author/pyimport/statement"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func TestStatementSaysWhatDiffersInGo(t *testing.T) {
	const solution = "print(int(input()) // 2)"
	for _, test := range []struct{ stdin, want, not string }{
		{stdin: "016", want: "octal", not: "rounds down"},
		{stdin: "-7", want: "rounds down", not: "octal"},
		{stdin: "0 0.5 1.05", want: "$ go run . 3\n", not: "octal"},
	} {
		t.Run(test.stdin, func(t *testing.T) {
			t.Parallel()
			o := Original{
				Name: "half", Title: "Half", Package: "half", Lang: i18n.English,
				Tests:     request("suite.yaml", "- testcases: [{stdin: '"+test.stdin+"', stdout: '1'}]"),
				Statement: statement.FromMarkdown("```console\n$ python3 half.py 3\n```\n"),
			}
			o.Tests.Solution = solution

			got := must(Convert(t.Context(), engine.Toolchain(), o)).Statement
			if !strings.Contains(got, test.want) || strings.Contains(got, test.not) {
				t.Errorf("want %q and no %q in:\n%s", test.want, test.not, got)
			}
		})
	}
}

func TestStatementIsHeldAgainstTheCases(t *testing.T) {
	const tests = `- testcases: [{stdin: "5 4", stdout: "5, 4.0"}, {stdin: "3 2", stdout: "3, 2"}]`
	for block, want := range map[string]string{
		"5 4": "", "5, 4.0": "", "5, 4": "", "7 , 1": "", "3 , 2": `the statement shows "3 , 2" where a case expects "3, 2"`,
	} {
		t.Run(block, func(t *testing.T) {
			t.Parallel()
			c := must(Convert(t.Context(), engine.Toolchain(), Original{
				Name: "pair", Package: "pair", Lang: i18n.English, Tests: request("suite.yaml", tests),
				Statement: statement.FromMarkdown("```\n" + block + "\n```\n"),
			}))
			if got := strings.Join(c.Checks, "; "); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
