package grader

import (
	"context"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/engine/plan"
)

// A map of two entries changes its order once in eight times, so a few runs
// prove little. Each round has a new process, for what is decided at the start.
const (
	steadyRounds  = 16
	steadyRepeats = 4
	steadyTime    = time.Second // no round starts after this, but for the second
)

// ConfirmFixed runs the fixed cases on the reference many times. It returns an
// [UnsoundError] for the first step that does not pass every time.
func (e *Exercise) ConfirmFixed(ctx context.Context) error {
	start := time.Now()
	for round := 0; round < 2 || round < steadyRounds && time.Since(start) < steadyTime; round++ {
		e.teacher.close()
		for i := range e.Cases {
			if c := &e.Cases[i]; c.Generate == nil && len(c.Steps) > 0 {
				// The first round only shows whether the cases are slow.
				repeats := steadyRepeats
				if round == 0 || time.Since(start) > steadyTime {
					repeats = 1
				}
				if err := e.confirmFixed(ctx, i, slices.Repeat([]plan.Trial{fixedTrial(c)}, repeats)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (e *Exercise) confirmFixed(ctx context.Context, i int, trials []plan.Trial) error {
	seen, err := e.askReference(ctx, i, trials)
	for t := range seen {
		f, err := (&grading{Exercise: e}).judgeTrial(ctx, i, trials[t], seen[t])
		if err != nil {
			return err
		}
		if f.Verdict != nil {
			return e.unsound(i, trials[t], f.item, "the reference's answers vary from run to run for", "use unordered or a checker, or mend the reference")
		}
	}
	return err
}
