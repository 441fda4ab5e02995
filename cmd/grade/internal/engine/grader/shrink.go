package grader

import (
	"context"
	"errors"
	"fmt"

	"example.com/grade/cmd/grade/internal/engine/generate"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/result"
)

const (
	shrinkTries = 150
	// shrinkShare is the part of a case's time limit that shrinking may take.
	shrinkShare = 4
)

// errShrunkEnough stops the shrinker, which then returns its smallest trial.
var errShrunkEnough = errors.New("no time is left for shrinking")

// shrink looks for smaller inputs on which case i fails in the same way.
// It changes what is shown, never the mark.
func (g *grading) shrink(ctx context.Context, i int, f finding) (finding, error) {
	// Without a reference, the stored trials are in order of size already.
	// A failure that ends the process would take too long to repeat.
	if g.Reference == nil || f.end().Fatal() || f.Status == result.NotImplemented || f.Status == result.CompileError {
		return f, nil
	}
	c, evaluate := &g.Cases[i], g.evaluator(ctx, i)
	failing, err := generate.Replay(c, f.trial.Choices, evaluate)
	if err != nil {
		return f, ctx.Err()
	}
	budget := g.budget(i, g.Limits.Case/shrinkShare)
	findings := map[string]finding{}
	smallest, _ := generate.Shrink(c, failing, shrinkTries, evaluate, func(candidate generate.Trial) (bool, error) {
		trials := []plan.Trial{planned(c, candidate)}
		if err := g.answer(ctx, i, trials); err != nil {
			return false, ctx.Err()
		}
		smaller, err := g.try(ctx, i, trials[0], &budget)
		if err != nil || smaller.end().Late() || smaller.end() == observed.StackOverflow {
			return false, errShrunkEnough
		}
		if smaller.Verdict == nil || smaller.Status != f.Status {
			return false, nil
		}
		findings[fmt.Sprint(candidate.Choices)] = smaller
		return true, nil
	})
	if smaller, ok := findings[fmt.Sprint(smallest.Choices)]; ok {
		smaller.trials = f.trials
		f = smaller
	}
	f.shrunk = true
	return f, ctx.Err()
}
