package grader

import (
	"fmt"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
)

// chain repeats a declaration with a number, and the one before it.
func chain(format string, n int) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&text, format+"\n", i, i-1)
	}
	return text.String()
}

func TestSourcesThatExhaustTheTools(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	e := prepare(t, sumCourse(`
cases:
  - {run: A(1), want: 1}
  - {run: B(1), want: 1}
  - {given: {n: 5..9}, run: B(n)}
  - {rule: recursive, function: B}
`), Config{})
	nested := func(opening, inner, closing string, n int) string {
		return strings.Repeat(opening, n) + inner + strings.Repeat(closing, n)
	}
	tests := []struct{ name, b, more, want, says string }{
		{"doubled constant", "return len(c34)", `const c0 = "x"` + "\n" + chain("const c%d = c%d + c%[2]d", 34), "compile-error", "too much memory"},
		{"doubled constant that is never used", `const c0 = "x"` + "\n" + chain("const c%d = c%d + c%[2]d", 40) + "return 1", "", "passed", ""},
		{"giant variable", "return int(big[n])", "var big [1 << 40]byte", "", "too large"},
		{"giant literal", "return int(big[n])", "var big = [1 << 29]byte{1<<29 - 1: 1}", "compile-error", "huge"},
		{"parentheses", "return " + nested("(", "n", ")", 10000), "", "passed", ""},
		{"unclosed brackets", "return " + strings.Repeat("[", 49000), "", "compile-error", "syntax error"},
		{"errors without end", strings.Repeat("m\n", 24000) + "return n", "", "passed", "undefined: m"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			r := gradeSource(t, e, sumSource("return n", test.b, test.more))
			if r.Status == result.StatusError || test.want != "" && string(r.Cases[0].Status) != test.want || !strings.Contains(resultText(r), test.says) {
				t.Errorf("statuses are %q, want %s first and %q in:\n%.1000s", statusesOf(r), test.want, test.says, resultText(r))
			}
		})
	}
}

func TestHugeAnswers(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	e := prepare(t, `
-- cases/huge.yaml --
limits: {case: 20s}
cases:
  - {run: Any(), want: [1, 2], unordered: true}
  - {run: Count(), want: [0, 1]}
-- exercises/huge/huge.go --
package huge

import "iter"

func Any() any { panic("TODO") }
func Count() iter.Seq[int] { panic("TODO") }
`, Config{})
	const count = "\nfunc Count() iter.Seq[int] { return func(yield func(int) bool) { for i := 0; i < %s && yield(i); i++ {} } }"
	tests := [][2]string{{withImports("func Any() any { return []int{2, 1} }" + fmt.Sprintf(count, "math.MaxInt")), "passed wrong"}}
	for _, body := range []string{
		`return strings.Repeat("x", 16<<20)`,
		`s := []any{nil}; s[0] = s; return s`,
		`var v any; for range 30_000 { v = []any{v} }; return v`,
		`var v any; for range 60 { v = []any{v, v} }; return v`,
	} {
		tests = append(tests, [2]string{withImports("func Any() any { " + body + " }" + fmt.Sprintf(count, "2")), "wrong passed"})
	}
	for i, r := range checkStatuses(t, e, tests) {
		if text := allReports(t, r, false); len(text) > 200_000 {
			t.Errorf("source %d: the reports take %d bytes", i, len(text))
		}
	}
}
