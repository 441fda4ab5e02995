package grader

import (
	"testing"
	"time"
)

// Without WallTime, this would take half an hour. With it, the time is up at
// once: only a function that has not looped yet is still tried.
func TestWallTimeCutsLoopsShortAndSparesTheRest(t *testing.T) {
	e := prepare(t, `
-- cases/x.yaml --
limits: {case: 10m, total: 60m}
cases:
  - {run: Loop(1), want: 1}
  - {run: Loop(0), want: 0}
  - {run: Sleep(), want: 1}
  - {run: Quick(), want: 1}
-- exercises/x/x.go --
package x
func Loop(n int) int { panic("TODO") }
func Sleep() int { panic("TODO") }
func Quick() int { panic("TODO") }
`, Config{})
	s := submissionOf(e, `package x
import "time"
func Loop(n int) int { for n > 0 {}; return n }
func Sleep() int { time.Sleep(time.Hour); return 1 }
func Quick() int { return 1 }`)
	r := e.Grade(t.Context(), s, Options{WallTime: time.Nanosecond})
	if got, want := statusesOf(r), "timeout timeout timeout passed"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
