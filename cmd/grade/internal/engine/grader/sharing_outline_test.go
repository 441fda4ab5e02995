package grader

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/result"
)

// outlineCourse has steps whose meaning depends on copies, addresses and the order of evaluation.
const outlineCourse = `
-- cases/x.yaml --
helpers: |
  const limit = 3
  func twice(n int) int { return 2 * n }
  func bumped(c Counter) Counter { c.Add(limit); return c }
cases:
  - steps: [{run: "c := New(1)"}, {run: "d := c"}, {run: c.Add(1)}, {run: d.Get(), want: 1}, {run: c.N, want: 2}]
  - steps: [{run: "c := New(1)"}, {run: "p := &c"}, {run: "c = New(5)"}, {run: p.Get(), want: 5}]
  - steps: [{run: "c := New(1)"}, {run: "c.Add(1) == &c", want: true}, {run: "c == New(2)", want: true}]
  - steps: [{run: "c := New(1)"}, {run: "c.Add(1).Get() + twice(c.Add(2).Get())", want: 10}]
  - steps: [{run: "c := New(1)"}, {run: "false && c.Add(1) != nil", want: false}, {run: c.Get(), want: 1}]
  - steps: [{run: "c := New(1)"}, {run: "c.N = 7"}, {run: "bumped(c).N + c.N", want: 17}]
  - steps: [{run: "a, b := Pair(4)"}, {run: "a.Get() + len(b)", want: 6}, {run: "Pair(1)", want: [{N: 1}, ok]}]
  - steps: [{run: "var all []Counter"}, {run: "all = append(all, New(1), New(2))"}, {run: "Sum(all...)", want: 3}]
  - {run: 'fmt.Sprintf("%T %v", New(1), []any{New(2), Most})', want: "x.Counter [#2 9]"}
  - {run: "Kind(1) + Kind(1.5) + Kind(nil) + Kind('a') + Kind(New(1))", want: "intfloat64<nil>int32x.Counter"}
  - {run: fmt.Println(New(3)), output: "#3"}
  - steps: [{run: "c := New(-1)", error: negative}, {run: c.Get(), want: 0}]
  - steps: [{run: "var p *Counter"}, {run: p.Get(), panic: {contains: nil pointer dereference}}]
  - steps: [{run: "n := New(2).Get()"}, {run: "n = New(n).N + 1"}, {run: n, want: 3}]
-- exercises/x/x.go --
package x

const Most = 9

type Counter struct{ N int }

func New(n int) (Counter, error)      { panic("TODO") }
func Pair(n int) (Counter, string)    { panic("TODO") }
func Sum(all ...Counter) int          { panic("TODO") }
func Kind(v any) string               { panic("TODO") }
func (c *Counter) Add(n int) *Counter { panic("TODO") }
func (c Counter) Get() int            { panic("TODO") }
func (c Counter) String() string      { panic("TODO") }
`

const outlineSolution = `package x
import ("errors"; "fmt")
const Most = 9
type Counter struct{ N int }
func New(n int) (Counter, error) { if n < 0 { return Counter{}, errors.New("negative") }; return Counter{N: n}, nil }
func Pair(n int) (Counter, string) { return Counter{N: n}, "ok" }
func Sum(all ...Counter) (n int) { for _, c := range all { n += c.N }; return n }
func Kind(v any) string { return fmt.Sprintf("%T", v) }
func (c *Counter) Add(n int) *Counter { c.N += n; return c }
func (c Counter) Get() int { return c.N }
func (c Counter) String() string { return fmt.Sprint("#", c.N) }
`

func TestSharedStepsWithTypesGiveTheSameResults(t *testing.T) {
	t.Parallel()
	sources := []string{outlineSolution}
	for _, change := range [][]string{
		{"c.N += n; return c", "return &Counter{N: c.N + n}"},
		{"func (c Counter) Get", "func (c *Counter) Get"},
		{"struct{ N int }", "struct{ N int; log []int }"},
		{"Most = 9", "Most = 9.5"},
		{"struct{ N int }", "struct{ N int8 }", "N: n", "N: int8(n)", "+= c.N", "+= int(c.N)", "+= n", "+= int8(n)",
			"return c.N", "return int(c.N)"},
		{`fmt.Sprint("#", c.N)`, `[]string{}[c.N]`},
	} {
		sources = append(sources, strings.NewReplacer(change...).Replace(outlineSolution))
	}

	e, apart := prepare(t, outlineCourse, Config{}), prepare(t, outlineCourse, Config{Strategy: compile.Apart})
	for i, r := range gradeSources(t, e, sources...) {
		if i == 0 && r.Status != result.StatusPassed {
			t.Errorf("the right solution has the statuses %s", statusesOf(r))
		}
		if diff := cmp.Diff(gradeSource(t, apart, sources[i]), r); diff != "" {
			t.Errorf("solution %d, -apart +shared:\n%s", i, diff)
		}
	}
}
