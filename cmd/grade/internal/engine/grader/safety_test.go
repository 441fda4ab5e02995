package grader

import (
	"strconv"
	"testing"
)

// The solution keeps no state, so nothing but being hidden gives a case a new
// process. Every case fails, and so shows when its process started.
func TestHiddenCasesRunLastAndInANewProcess(t *testing.T) {
	t.Parallel()
	e := prepare(t, `
-- cases/clock.yaml --
cases:
  - {name: first, run: Started(), want: 0}
  - {name: hidden, run: Started(), want: 0, hidden: true}
  - {name: last, run: Started(), want: 0}
-- exercises/clock/clock.go --
package clock

func Started() int64 { panic("TODO") }
`, Config{})
	r := gradeSource(t, e, withImports("var started = time.Now().UnixNano(); func Started() int64 { return started }"))
	if got := statusesOf(r); got != "wrong wrong wrong" {
		t.Fatalf("statuses are %q\n%s", got, resultText(r))
	}

	var started [3]int64
	for i, c := range r.Cases {
		var err error
		if started[i], err = strconv.ParseInt(c.Failure.Got.Text, 10, 64); err != nil {
			t.Fatal(err)
		}
	}
	first, hidden, last := started[0], started[1], started[2]
	if first != last {
		t.Errorf("the visible cases did not share a process: they started at %d and %d", first, last)
	}
	if hidden <= last {
		t.Errorf("the hidden case's process started at %d, and the visible cases' at %d", hidden, last)
	}
}
