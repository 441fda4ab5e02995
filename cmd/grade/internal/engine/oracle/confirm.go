package oracle

import (
	"context"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/prepared"
)

// This file looks for answers of the reference that vary from run to run, as
// those do that follow the order of a map. They would fail right solutions.

// A map of two entries changes its order once in eight times, so a few runs
// prove little. Each round has a new process, for what is decided at the start.
const (
	confirmRounds  = 16
	confirmRepeats = 4
	confirmTime    = time.Second // no round starts after this, but for the second
)

// ConfirmFixed runs the cases that draw no inputs on the reference many times.
// It returns an [UnsoundError] for the first step that does not pass every time.
func (o *Oracle) ConfirmFixed(ctx context.Context) error {
	start := time.Now()
	for round := 0; round < 2 || round < confirmRounds && time.Since(start) < confirmTime; round++ {
		o.Close()
		for _, c := range o.exercise.Cases {
			if c.Spec.DrawsInputs() || len(c.Steps) == 0 {
				continue
			}
			// The first round only shows whether the cases are slow.
			repeats := confirmRepeats
			if round == 0 || time.Since(start) > confirmTime {
				repeats = 1
			}
			if err := o.confirmFixed(ctx, c, repeats); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o *Oracle) confirmFixed(ctx context.Context, c *prepared.Case, repeats int) error {
	trial := c.FixedTrial()
	seen, err := o.askTrials(ctx, c, slices.Repeat([]plan.Trial{trial}, repeats))
	for t := range seen {
		v, item, err := o.Judge(ctx, c, trial, seen[t], o.exercise.Spec.Limits)
		if err != nil {
			return err
		}
		if v != nil {
			return answersVary(c, trial, item)
		}
	}
	return err
}

// confirmDrawn runs answered trials again, in a new process.
func (o *Oracle) confirmDrawn(ctx context.Context, c *prepared.Case, trials []plan.Trial) error {
	o.Close()
	seen, err := o.askTrials(ctx, c, trials)
	for t := range seen {
		for k := range seen[t].Steps {
			item := &trials[t].Items[k]
			if c.StepOf(item).FollowsReference &&
				judge.Decide(new(c.Expectation(item)), &seen[t].Steps[k], o.exercise.Spec.Limits) != nil {
				return answersVary(c, trials[t], k)
			}
		}
	}
	return err
}

func answersVary(c *prepared.Case, trial plan.Trial, item int) error {
	return unsoundAt(c, trial, item, "the reference's answers vary from run to run for",
		"use unordered or a checker, or mend the reference")
}
