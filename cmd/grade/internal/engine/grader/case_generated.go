package grader

import (
	"context"
	"errors"
	"fmt"

	"example.com/grade/cmd/grade/internal/engine/generate"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/result"
)

const (
	shrinkTries = 150
	// shrinkShare is the part of a case's time limit that shrinking may take.
	shrinkShare = 4
)

// errShrunkEnough stops the shrinker, which then returns its smallest trial.
var errShrunkEnough = errors.New("no time is left for shrinking")

// gradeGenerated runs the steps of c on each of its drawn inputs, and shrinks the
// first input on which they fail.
func (g *grading) gradeGenerated(ctx context.Context, c *prepared.Case) (finding, error) {
	trials, err := g.exercise.trialsOf(ctx, c)
	if err != nil {
		return finding{}, err
	}
	f, err := g.gradeTrials(ctx, c, trials)
	if err != nil || !g.worthShrinking(&f) {
		return f, err
	}
	return g.shrink(ctx, c, f)
}

func (g *grading) worthShrinking(f *finding) bool {
	// Without a reference, the stored trials are in order of size already.
	if !f.failed() || g.options.NoShrink || !g.exercise.Oracle.HasReference() {
		return false
	}
	// A failure that ends the process would take too long to repeat.
	return !f.end().Fatal() && f.verdict.Status != result.NotImplemented && f.verdict.Status != result.CompileError
}

// shrink looks for smaller inputs on which c fails with the same status as in f.
// It changes what is shown, never the mark.
func (g *grading) shrink(ctx context.Context, c *prepared.Case, f finding) (finding, error) {
	evaluate := g.exercise.Oracle.Evaluator(ctx, c)
	failing, err := generate.Replay(c.Spec, f.trial.Choices, evaluate)
	if err != nil {
		return f, ctx.Err()
	}

	runner, err := g.runnerFor(ctx, c)
	if err != nil {
		return f, err
	}
	budget := runner.budget(c, g.limits.Case/shrinkShare)
	findings := map[string]finding{} // by the trial's choices
	failsToo := func(candidate generate.Trial) (bool, error) {
		trials := []plan.Trial{c.DrawnTrial(candidate)}
		if err := g.exercise.Oracle.Answer(ctx, c, trials); err != nil {
			return false, ctx.Err()
		}
		smaller, err := runner.runTrial(ctx, c, trials[0], &budget)
		if err != nil || smaller.end().Late() || smaller.end() == observed.StackOverflow {
			return false, errShrunkEnough
		}
		if !smaller.failed() || smaller.verdict.Status != f.verdict.Status {
			return false, nil
		}
		findings[fmt.Sprint(candidate.Choices)] = smaller
		return true, nil
	}

	smallest, _ := generate.Shrink(c.Spec, failing, shrinkTries, evaluate, failsToo)
	if smaller, ok := findings[fmt.Sprint(smallest.Choices)]; ok {
		smaller.trials = f.trials
		f = smaller
	}
	f.shrunk = true
	return f, ctx.Err()
}
