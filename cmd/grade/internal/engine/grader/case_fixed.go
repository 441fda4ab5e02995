package grader

import (
	"context"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/prepared"
)

// gradeFixed runs the steps of c once.
func (g *grading) gradeFixed(ctx context.Context, c *prepared.Case) (finding, error) {
	f, err := g.gradeTrials(ctx, c, []plan.Trial{c.FixedTrial()})
	if err == nil && f.failed() && c.Spec.Partial {
		f.parts, err = g.weighSteps(ctx, c, f)
	}
	return f, err
}

// gradeTrials runs trials of c until one fails, in the time that the clock allows.
func (g *grading) gradeTrials(ctx context.Context, c *prepared.Case, trials []plan.Trial) (finding, error) {
	limit, ok := g.clock.limitFor(c)
	if !ok {
		notRun := finding{trial: trials[0], seen: observed.Trial{Steps: make([]observed.Observation, 1)}}
		return g.outOfTotal(notRun), nil
	}

	runner, err := g.runnerFor(ctx, c)
	if err != nil {
		return finding{}, err
	}
	f, err := runner.runCase(ctx, c, trials, limit)
	if err == nil && g.options.Remember && f.end().Late() && runner.failedStart == nil {
		// A timeout can be the machine's doing, and the cache would keep it.
		runner.restart()
		f, err = runner.runCase(ctx, c, trials, limit)
	}
	if err == nil && runner.program.Race && len(trials) == 1 {
		f, err = repeatForRaces(f, func() (finding, error) { return runner.firstFailure(ctx, c, trials, limit, 1) })
	}
	if err != nil {
		return f, err
	}

	g.clock.charge(f.cost)
	if f.end().Late() && limit < g.limits.Case {
		return g.outOfTotal(f), nil
	}
	return f, nil
}

// outOfTotal blames the limit for all cases together for how f's step ended.
func (g *grading) outOfTotal(f finding) finding {
	f.seen.Steps = slices.Clone(f.seen.Steps)
	step := &f.seen.Steps[f.item]
	step.End = observed.OutOfTotal
	f.verdict = judge.Decide(&judge.Expectation{}, step, g.limits)
	return f
}
