package grader

import (
	"fmt"
	"go/version"
	"runtime"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
)

// newerGo has syntax and types that the Go which builds the grader does not know.
// .ci/run downloads it.
const newerGo = "go1.27.3"

func TestANewerGoOnThePathDecides(t *testing.T) {
	testenv.Slow(t) // that Go has its own standard library to compile
	t.Setenv("GOTOOLCHAIN", newerGo)
	if !strings.HasPrefix(newGrader(t, Config{}).Toolchain().Version(), newerGo) {
		testenv.Missing(t, fmt.Errorf("%s is not at hand; download it with GOTOOLCHAIN=%[1]s go version", newerGo))
	}

	e := prepare(t, `
-- exercises/probe/probe.go --
package probe
func Probe(n int) string { panic("TODO") }
func Other(n int) int { panic("TODO") }
-- cases/probe.yaml --
cases:
  - {run: Probe(1), want: ok}
  - {run: Other(2), want: 4}
  - {rule: no-loops, function: Probe}
`, Config{})

	const (
		other  = "\nfunc Other(n int) int { return 2 * n }\n"
		method = `
type box struct{ n int }
func (b box) Map[T any](f func(int) T) T { return f(b.n) }
func Probe(n int) string { return box{n}.Map(func(int) string { return "ok" }) }
`
		promotedKey = `
type inner struct{ text string }
type outer struct{ inner }
func Probe(n int) string { return outer{text: "ok"}.text }
`
		refused = "compile-error compile-error compile-error"
	)
	tests := []struct {
		name, source, want, diagnostic string
	}{
		{"generic method", "package mine" + method + other, "passed passed skipped", ""},
		{"promoted field as a key", "package probe" + promotedKey + other, "passed passed skipped", ""},
		{"a function is missing", "package probe" + method, "passed compile-error skipped", "Other is missing"},
		{
			"a type error", "package probe" + method + "func Other(n int) int { return m }",
			"passed compile-error skipped", "undefined: m",
		},
		{"a syntax error", "package probe" + method + "func Other(n int) int { return 2 * }", refused, "unexpected }"},
		{"an import", "package probe\nimport _ `unsafe`" + method + other, refused, "is not allowed"},
		{"a directive", "package probe" + method + "//go:wasmexport f" + other, refused, "is not allowed"},
	}
	var sources []string
	for _, test := range tests {
		sources = append(sources, test.source)
	}
	for i, r := range gradeSources(t, e, sources...) {
		test, statuses := tests[i], []string{}
		for _, c := range r.Cases {
			statuses = append(statuses, string(c.Status))
		}
		got := strings.Join(statuses, " ")
		// Built with that Go or a later one, the grader reads everything.
		if readsAll := version.Compare(runtime.Version(), "go1.27") >= 0; readsAll {
			test.want = strings.Replace(test.want, "skipped", "passed", 1)
		}
		if got != test.want || (r.Status == result.StatusError) != strings.HasSuffix(test.want, "skipped") {
			t.Errorf("%s: got %s (%s: %s), want %s", test.name, got, r.Status, r.Reason.EN, test.want)
		}
		said := len(r.Diagnostics) == 1 && strings.Contains(r.Diagnostics[0].Message.EN, test.diagnostic)
		if test.diagnostic != "" && !said {
			t.Errorf("%s: got the diagnostics %v, want %q", test.name, r.Diagnostics, test.diagnostic)
		}
	}
}
