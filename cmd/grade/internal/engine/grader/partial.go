package grader

import (
	"context"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/result"
)

// partsOf returns the parts of a case that has failed, or nil if it has none. If they all
// pass, it failed somewhere else, which counts as one more.
func partsOf(passed, total int) *result.Parts {
	if total == 0 {
		return nil
	}
	return &result.Parts{Passed: passed, Total: max(total, passed+1)}
}

// weighSteps counts the steps of a partial case that expect something, and those of them that
// pass, given the finding that it fails. For as long as a step ends the process or does not
// compile, the case is run again without it.
func (g *grading) weighSteps(ctx context.Context, c *prepared.Case, f finding) (*result.Parts, error) {
	r, err := g.runnerFor(ctx, c)
	if err != nil {
		return nil, err
	}
	expects := func(item plan.Item) bool { return !c.StepOf(&item).Spec.ExpectsNothing() }
	total := len(slices.DeleteFunc(slices.Clone(f.trial.Items), func(item plan.Item) bool { return !expects(item) }))

	passed, judged := 0, 0
	for lost := time.Duration(0); ; {
		if slices.ContainsFunc(f.seen.Steps, func(s observed.Observation) bool { return s.End == observed.DataRace }) {
			return partsOf(0, total), nil
		}
		for ; judged < len(f.seen.Steps) && !f.seen.Steps[judged].End.Fatal(); judged++ {
			item, seen := f.trial.Items[judged], &f.seen.Steps[judged]
			verdict, err := r.oracle.JudgeStep(ctx, c, f.trial, judged, seen, r.limits)
			switch {
			case err != nil:
				return nil, err
			case verdict == nil && expects(item):
				passed++
			case verdict != nil && seen.End != observed.Returned && c.StepOf(&item).Plan.Defines:
				return partsOf(passed, total), nil // the later steps would meet a variable without its value
			}
		}

		limit, inTime := g.clock.limitFor(c)
		if lost += f.cost.used; judged >= len(f.trial.Items)-1 || c.StepOf(&f.trial.Items[judged]).Plan.Defines ||
			!inTime || lost > g.limits.Total || g.clock.pressed() {
			return partsOf(passed, total), nil
		}
		f.trial.Items = slices.Delete(slices.Clone(f.trial.Items), judged, judged+1)
		again, err := r.firstFailure(ctx, c, []plan.Trial{f.trial}, limit, 1)
		if err != nil {
			return nil, err
		}
		if g.clock.charge(again.cost); len(again.seen.Steps) < judged {
			return partsOf(passed, total), nil // it now ends earlier than before
		}
		f.seen, f.cost = again.seen, again.cost
	}
}
