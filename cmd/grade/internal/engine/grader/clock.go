package grader

import (
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/engine/run"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

const (
	// Once timeouts have used up the total, a case that calls a function which has
	// timed out before gets its limit divided by loopingShare.
	loopingShare = 20
	// A case gets at most the remaining wall time divided by wallShare, which leaves
	// time for later cases even on half a CPU.
	wallShare = 4
	// leastShare is enough for a case that is right and quick.
	leastShare = 100 * time.Millisecond
)

// A clock shares out one submission's time among its cases.
type clock struct {
	limits   course.Limits
	mode     sandbox.Mode
	wallTime time.Duration // see Options.WallTime
	cases    int
	started  time.Time

	// Time that ends with the process's death is counted apart, as lost, so that a
	// loop in one function cannot use up the total of the others.
	spent, lost time.Duration
	looping     []string // the functions that have timed out
}

func newClock(limits course.Limits, mode sandbox.Mode, wallTime time.Duration, cases int) *clock {
	return &clock{limits: limits, mode: mode, wallTime: wallTime, cases: cases, started: time.Now()}
}

// limitFor returns the time limit for c, or false if no time is left for it.
func (k *clock) limitFor(c *prepared.Case) (limit time.Duration, ok bool) {
	total := run.NewBudget(k.limits.Total, k.mode).CPU
	mayLoop := c.CallsAny(k.looping)
	// Past the wall time, even starting a process that may loop can cost the report.
	tooLate := k.wallTime > 0 && time.Since(k.started) > k.wallTime
	if k.spent >= total || mayLoop && tooLate {
		return 0, false
	}

	limit = k.limits.Case
	if mayLoop && k.lost >= total {
		limit = max(limit/loopingShare, min(limit, leastShare))
	}
	return limit, true
}

// pressed reports whether half the wall time is gone, so that no case may take more than it must.
func (k *clock) pressed() bool { return k.wallTime > 0 && time.Since(k.started) > k.wallTime/2 }

// budget returns the time for a run of c, which is limit unless the wall time presses.
// With race, it allows for the race detector.
func (k *clock) budget(c *prepared.Case, limit time.Duration, race bool) run.Budget {
	b := run.NewBudget(limit, k.mode)
	if race {
		b = b.UnderDetector()
	}
	if k.wallTime == 0 {
		return b
	}
	share := (k.wallTime - time.Since(k.started)) / wallShare
	if c.CallsAny(k.looping) {
		// Every other case may loop as well.
		share = share * 2 / time.Duration(max(k.cases, 2))
	}
	return b.AtMost(max(share, leastShare))
}

// charge books the time that a case took.
func (k *clock) charge(c cost) {
	if !c.last.End.Fatal() {
		if c.race {
			c.used /= sandbox.RaceSlowdown
		}
		k.spent += c.used
		return
	}
	k.lost += c.used
	if !c.last.End.Late() {
		return
	}

	// Of a chain of calls, only those that were under way are to blame.
	underWay := slices.DeleteFunc(slices.Clone(c.calls), func(name string) bool {
		return !slices.ContainsFunc(c.last.Frames, func(frame observed.Frame) bool { return frame.Function == name })
	})
	if len(underWay) == 0 {
		underWay = c.calls
	}
	k.looping = append(k.looping, underWay...)
}
