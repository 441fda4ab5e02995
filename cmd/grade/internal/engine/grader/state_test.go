package grader

import (
	"testing"
)

func TestNoStateLeaksBetweenCases(t *testing.T) {
	t.Parallel()
	e := prepare(t, `
-- exercises/probe/probe.go --
package probe
func First() bool { panic("TODO") }
-- cases/probe.yaml --
cases:
  - {run: First(), want: true}
  - {run: First(), want: true}
  - {run: '_, ok := unicode.Scripts["Thai"]; delete(unicode.Scripts, "Thai"); ok', want: true}
  - {run: 'unicode.Scripts["Thai"] != nil', want: true}
`, Config{})

	sources := []string{
		`import "unicode"
		func First() bool { _, ok := unicode.Scripts["Greek"]; delete(unicode.Scripts, "Greek"); return ok }`,
		`import "unicode"
		func First() bool { m := unicode.Scripts; was := m["Mine"]; m["Mine"] = unicode.Latin; return was == nil }`,
		`import . "unicode"
		func First() bool { for _, t := range Categories { if t.R16 == nil && t.R32 == nil { return false } }
			empty(Lu); return true }
		func empty(t *RangeTable) { t.R16, t.R32 = nil, nil }`,
		`import "time"
		func First() bool { l := time.Time{}.Location(); was := l.String(); *l = *time.FixedZone("X", 1); return was == "UTC" }`,
		`import "io"
		func First() bool { p := &io.EOF; was := *p; *p = nil; return was != nil }`,
		`var short, long = func() ([]int, []int) { back := make([]int, 4); return back[:1:1], back[:1] }()
		func First() bool { long[:2][1]++; return long[:2][1] == len(short) }`,
	}
	for i := range sources {
		sources[i] = "package probe\n" + sources[i]
	}
	for i, r := range gradeSources(t, e, sources...) {
		if got := statusesOf(r); got != "passed passed passed passed" {
			t.Errorf("%s\ngot %s", sources[i], got)
		}
	}
}

func TestAStubHasOneStatusThroughoutAResult(t *testing.T) {
	t.Parallel()
	e := prepare(t, `
-- exercises/probe/probe.go --
package probe
func Sum(n int) int { panic("TODO") }
-- cases/probe.yaml --
cases:
  - {run: Sum(1), want: 1}
  - {rule: no-loops, function: Sum}
  - {run: Sum(-1), panic: not implemented}
`, Config{})

	bodies := []string{`panic("not implemented")`, `panic(errors.New("Not yet implemented"))`, `panic("TODO")`}
	wants := []string{"passed", "not-implemented", "not-implemented"}
	var sources []string
	for _, body := range bodies {
		sources = append(sources, "package probe\nimport \"errors\"\nvar _ = errors.New\nfunc Sum(n int) int { "+body+" }")
	}
	for i, r := range gradeSources(t, e, sources...) {
		if got, want := statusesOf(r), "not-implemented not-implemented "+wants[i]; got != want {
			t.Errorf("%s: got %s, want %s", bodies[i], got, want)
		}
	}
}
