package grader

import (
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/host/testenv"
)

const tidyCourse = `
-- cases/tidy.yaml --
cases:
  - rule: gofmt
  - rule: vet
-- exercises/tidy/tidy.go --
package tidy

// Show returns n as text.
func Show(n int) string { panic("TODO") }
-- exercises/tidy/given.go --
package tidy
func given(n int) int { n = n; return n }
-- reference/tidy/tidy.go --
package tidy

func Show(n int) string { return "" }
-- reference/tidy/given.go --
package tidy
func given(n int) int { n = n; return n }
`

func TestGofmtAndVet(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	const (
		right = "package tidy\n\nimport \"fmt\"\n\nfunc Show(n int) string {\n\treturn fmt.Sprintf(\"%d\", given(n))\n}\n"
		given = "-- given.go --\npackage tidy\nfunc given(n int) int { n = n; return n }\n"
		// Only what vet knows about package os tells it that cancel is not lost.
		exits = "package tidy\n\nimport (\n\t\"context\"\n\t\"os\"\n)\n\nfunc Show(n int) string {\n" +
			"\t_, cancel := context.WithCancel(context.TODO())\n\tif n < 0 {\n\t\tos.Exit(1)\n\t} else {\n\t\tcancel()\n\t}\n" +
			"\treturn \"\"\n}\n"
		unstarted = "not-implemented not-implemented"
	)
	changed := func(from, to string) string { return strings.ReplaceAll(right, from, to) }
	tests := []struct {
		name, source, want, message string
		line                        int
	}{
		{name: "right, beside an untidy given file", source: right + given, want: "passed passed"},
		{name: "without that file, in another package", source: changed("tidy", "main"), want: "passed passed"},
		{name: "other line ends", source: strings.TrimSpace(changed("\n", "\r\n")), want: "passed passed"},
		{name: "a call that does not return", source: exits, want: "passed passed"},
		{"spaces", changed("\t", "  "), "rule-broken passed", "solution.go is not laid out", 6},
		{"a wrong verb", changed("%d", "%s"), "passed rule-broken", "format %s has arg given(n) of wrong type int", 6},
		{"no compilation", changed("(n))", "(m))"), "passed compile-error", "solution.go:6:33: undefined: m", 0},
		{name: "the skeleton", source: "package tidy\n\n// Mine.\nfunc Show(n int) string {\n\tpanic(\"TODO\")\n}\n", want: unstarted},
		{name: "nothing", source: "package tidy\n", want: unstarted},
	}

	e := prepare(t, tidyCourse, Config{})
	for _, test := range tests {
		r := gradeSource(t, e, test.source)
		if got := statusesOf(r); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
		for _, c := range r.Cases {
			if f := c.Failure; f != nil && test.message != "" {
				if !strings.Contains(f.Message.EN, test.message) || test.line > 0 && f.Trace[0].Line != test.line {
					t.Errorf("%s: got %q at %v, want %q at line %d", test.name, f.Message.EN, f.Trace, test.message, test.line)
				}
			}
		}
	}
}

func TestFormattingCanBeTheWholeTask(t *testing.T) {
	t.Parallel()
	const untidy, tidy = "package tidy\nfunc One()int{return 1}\n", "package tidy\n\nfunc One() int { return 1 }\n"
	e := prepare(t, "-- cases/tidy.yaml --\ncases: [{rule: gofmt}]\n-- exercises/tidy/tidy.go --\n"+untidy, Config{})
	for source, want := range map[string]string{untidy: "rule-broken", tidy: "passed", "package tidy\n": "not-implemented"} {
		if got := statusesOf(gradeSource(t, e, source)); got != want {
			t.Errorf("%s\ngot %s, want %s", source, got, want)
		}
	}
}
