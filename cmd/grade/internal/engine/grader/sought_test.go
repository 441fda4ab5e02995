package grader

import "testing"

const pointCourse = `
-- cases/point.yaml --
cases:
  - {run: fmt.Sprint(Make(1)), want: "{1}"}
  - {run: 'string(json.Marshal(Make(1)))', want: '{"X":1}'}
  - {run: Make(1).X, want: 1}
-- exercises/point/point.go --
package point

type Point struct{ X int }

func Make(x int) Point { panic("TODO") }
`

func TestAStepThatReachesARefusedMethodEarnsNothing(t *testing.T) {
	t.Parallel()
	const right = "package point\ntype Point struct{ X int }\nfunc Make(x int) Point { return Point{x} }\n"
	methods := []struct{ code, want string }{
		{`func (Point) String() strin { return "" }`, "compile-error passed passed"},
		{`func (*Point) String() strin { return "" }`, "passed passed passed"}, // a value does not have it
		{`func (Point) Format(f fmt.State, c rune) {}`, "compile-error passed passed"},
		{`func (Point) MarshalJSON() ([]byte, error)`, "passed compile-error passed"},
	}
	var sources []string
	for _, m := range methods {
		sources = append(sources, right+m.code)
	}

	for i, r := range gradeSources(t, prepare(t, pointCourse, Config{}), sources...) {
		if got := statusesOf(r); got != methods[i].want {
			t.Errorf("%s: statuses are %q, want %q:\n%s", methods[i].code, got, methods[i].want, resultText(r))
		}
	}
}
