package run

import (
	"slices"
	"testing"

	"example.com/grade/cmd/grade/internal/engine/observed"
)

func TestHeldAnswersAreGivenUpAtASurprise(t *testing.T) {
	const odd = 20
	for _, test := range []struct {
		step    Action
		held    bool
		trials  int
		end     observed.End
		printed string
	}{
		{step: do("print", ""), held: true, trials: 2 * odd},
		{step: do("print", "late"), trials: 2 * odd, printed: "late"},
		{step: do("exit", ""), trials: odd + 1, end: observed.Exited},
	} {
		trials := slices.Repeat([]Trial{{do("print", "")}}, 2*odd)
		trials[odd] = Trial{test.step}
		s, budget := newSession(t), ampleBudget()
		seen, err := s.Run(t.Context(), trials, &budget, false)
		if err != nil || len(seen) != test.trials {
			t.Fatalf("%v: %d trials ran, with the error %v", test.step.Request.Args, len(seen), err)
		}

		// Only answers that come one by one tell that a trial has left nothing behind.
		if held := !seen[1].Fresh; held != test.held || s.neverHold == test.held {
			t.Errorf("%v: held = %v, and neverHold = %v", test.step.Request.Args, held, s.neverHold)
		}
		for i, trial := range seen {
			end, printed := observed.Returned, ""
			if i == odd {
				end, printed = test.end, test.printed
			}
			if got := trial.Steps[0]; got.End != end || got.Printed != printed {
				t.Errorf("%v: trial %d ended as %v and printed %q", test.step.Request.Args, i, got.End, got.Printed)
			}
		}
	}
}
