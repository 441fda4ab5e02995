package grader

import (
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/engine/run"
)

const (
	// wallShare leaves time for later cases even on half a CPU.
	wallShare = 4
	// leastShare is enough for a case that is right and quick.
	leastShare = 100 * time.Millisecond
)

// budget returns the time for case i, which is limit unless [Options.WallTime] presses.
func (g *grading) budget(i int, limit time.Duration) run.Budget {
	b := run.NewBudget(limit, g.options.Sandbox)
	if g.options.WallTime == 0 {
		return b
	}
	share := (g.options.WallTime - time.Since(g.started)) / wallShare
	if slices.ContainsFunc(g.plan.Cases[i].Steps, g.callsLooping) {
		// Every other case may loop as well.
		share = share * 2 / time.Duration(max(len(g.Cases), 2))
	}
	share = max(share, leastShare)
	return b.AtMost(share)
}

// tooLate reports whether the time is up and case i is likely to loop, so that
// even starting a process for it may cost the whole report.
func (g *grading) tooLate(i int) bool {
	return g.options.WallTime > 0 && time.Since(g.started) > g.options.WallTime &&
		slices.ContainsFunc(g.plan.Cases[i].Steps, g.callsLooping)
}
