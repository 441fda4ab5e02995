package grader

import (
	"fmt"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
)

const signCourse = `
-- cases/sign.yaml --
cases:
  - {rule: own-tests, cover: 100%}
  - {rule: own-tests, catch: 100%}
-- exercises/sign/sign.go --
package sign
func Sign(n int) string { panic("TODO") }
-- exercises/sign/sign_test.go --
` + signTests + `
`

const signReference = `
-- reference/sign/sign.go --
package sign
func Sign(n int) string {
	if n < 0 { return "minus" }
	return "plus"
}
`

const (
	signSolution = `package sign
func Sign(n int) string {
	if negative(n) {
		return "minus"
	}
	return "plus"
}
func negative(n int) bool { return n < 0 }
`
	// signTests is given, with an empty table.
	signTests = `package sign
import "testing"
var table = map[int]string{}
func TestSign(t *testing.T) {
	for n, want := range table {
		if got := Sign(n); got != want { t.Errorf("got %s", got) }
	}
}`
)

func withTable(rows string) string { return strings.Replace(signTests, "{}", "{"+rows+"}", 1) }

func TestOwnTests(t *testing.T) {
	t.Parallel()
	const edges = `-1: "minus", 0: "plus"`
	tests := []struct {
		name, solution, tests, want, feedback string
	}{
		{"thorough", signSolution, withTable(edges), "passed passed", ""},
		{"none", signSolution, "package sign", "not-implemented not-implemented", "no tests of your own"},
		{
			"the given one, renamed", signSolution, strings.Replace(signTests, "TestSign", "TestMine", 1),
			"not-implemented not-implemented", "no tests of your own",
		},
		{"one branch", signSolution, withTable(`0: "plus"`), "rule-broken rule-broken", "3 of the 4 statements"},
		{"no edges", signSolution, withTable(`-9: "minus", 9: "plus"`), "passed rule-broken", "They miss faults in Sign."},
		{
			"as wrong as the solution", strings.Replace(signSolution, "<", "<=", 1), withTable(`0: "minus", 99: "plus"`),
			"passed rule-broken", "TestSign does not pass on the teacher's solution.",
		},
		{"a wrong solution", strings.Replace(signSolution, "<", "<=", 1), withTable(edges), "rule-broken passed", "got minus"},
		{
			"a private helper", signSolution, withTable(`-9: "minus", 9: "plus"`) + "\nvar _ = negative",
			"passed rule-broken", "if `n < 0` becomes `n <= 0`",
		},
		{"a mistake", signSolution, withTable(`0: plus`), "compile-error compile-error", "sign_test.go:3:31: undefined: plus"},
		{
			"a forbidden import", signSolution, strings.Replace(withTable(edges), "\n", "\nimport _ \"unsafe\"\n", 1),
			"compile-error compile-error", `"unsafe" is not allowed`,
		},
		{
			"only skipping", signSolution, strings.Replace(signTests, "for n", "t.Skip(); for n", 1),
			"rule-broken rule-broken", "skip themselves",
		},
	}

	e := prepare(t, signCourse+signReference, Config{})
	for _, test := range testenv.Sample(tests, 4) {
		s := submissionOf(e, test.solution)
		s.Tests = []course.File{{Name: "sign_test.go", Data: []byte(test.tests)}}
		r := e.Grade(t.Context(), s, Options{})
		feedback := ""
		for _, c := range r.Cases {
			feedback += fmt.Sprintf("%+v\n", c.Failure)
		}
		if got := statusesOf(r); got != test.want || !strings.Contains(feedback, test.feedback) {
			t.Errorf("%s: got %q, want %q and %q in:\n%s", test.name, got, test.want, test.feedback, feedback)
		}
	}

	if got := statusesOf(e.Grade(t.Context(), e.Spec.ReferenceSubmission(), Options{})); got != "passed passed" {
		t.Errorf("a reference without tests: %s", got)
	}
}

func TestOwnTestsLearnNothingOfTheReference(t *testing.T) {
	t.Parallel()
	const prying = `package sign
import ("os"; "strings"; "testing")
func TestPry(t *testing.T) {
	if source, _ := os.ReadFile("solution.go"); !strings.Contains(string(source), "negative") { return }
	t.Run(Sign(0), func(t *testing.T) { println(Sign(0)); t.Fatal(Sign(0)) })
}`
	e := prepare(t, signCourse+strings.Replace(signReference, "plus", "secret", 1), Config{})
	s := submissionOf(e, signSolution)
	s.Tests = []course.File{{Name: "pry_test.go", Data: []byte(prying)}}
	c := e.Grade(t.Context(), s, Options{Transcript: true}).Cases[1]
	if shown := fmt.Sprintf("%+v %+v", c, c.Failure); strings.Contains(shown, "secret") || !strings.Contains(shown, "TestPry does not pass") {
		t.Errorf("the student sees %s", shown)
	}
}

func TestWithoutAReferenceOwnMutantsCount(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	e := prepare(t, signCourse, Config{})
	for rows, want := range map[string]string{
		`-1: "minus", 0: "plus"`: "passed passed",
		`-9: "minus", 9: "plus"`: "passed rule-broken",
	} {
		s := submissionOf(e, signSolution)
		s.Tests = []course.File{{Name: "sign_test.go", Data: []byte(withTable(rows))}}
		if got := statusesOf(e.Grade(t.Context(), s, Options{})); got != want {
			t.Errorf("with %s: got %q, want %q", rows, got, want)
		}
	}
}

func TestAnEmptyTestOfTheSkeletonEarnsNothing(t *testing.T) {
	t.Parallel()
	e := prepare(t, strings.Replace(signCourse, ", cover: 100%", "", 1), Config{})
	s := e.Spec.SkeletonSubmission()
	s.Tests = []course.File{{Name: "my_test.go", Data: []byte("package sign\nimport \"testing\"\nfunc TestMine(*testing.T) {}")}}
	if c := e.Grade(t.Context(), s, Options{}).Cases[0]; c.Status != result.NotImplemented {
		t.Errorf("got %s", c.Status)
	}
}

func TestOwnTestsRunWithTheDetector(t *testing.T) {
	t.Parallel()
	const together = `package counter
import "testing"
func TestTogether(t *testing.T) {
	var c Counter
	done := make(chan bool)
	go func() { c.Add(); close(done) }()
	c.Value()
	<-done
}`
	e := prepare(t, `
-- cases/counter.yaml --
race: true
cases: [{rule: own-tests, cover: 100%}, {rule: own-tests, race: false}]
-- exercises/counter/counter.go --
package counter
`, Config{})
	needDetector(t, e.Grader)

	for source, want := range map[string]string{racyCounter: "data-race passed", lockedCounter: "passed passed"} {
		s := submissionOf(e, source)
		s.Tests = []course.File{{Name: "counter_test.go", Data: []byte(together)}}
		r := e.Grade(t.Context(), s, Options{})
		if got := statusesOf(r); got != want {
			t.Errorf("got %q, want %q", got, want)
		} else if failure := r.Cases[0].Failure; failure != nil && len(failure.Trace) != 2 {
			t.Errorf("the two accesses are not shown: %+v", failure)
		}
	}
}
