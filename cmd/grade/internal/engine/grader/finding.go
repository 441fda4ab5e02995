package grader

import (
	"time"

	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/result"
)

// A finding is how a case ended, before it is explained to the student.
type finding struct {
	verdict *judge.Verdict // nil if the case passed

	// These are set where steps ran. They are about the trial that failed, or else
	// the last one.
	trial  plan.Trial
	seen   observed.Trial
	item   int  // the item of trial that failed
	trials int  // how many trials were judged
	shrunk bool // trial is the smallest failing one that was found

	program *compile.Program // for a Go test, the program that has it
	parts   *result.Parts    // for a partial case that has failed
	guessed bool             // parts counts only the subtests that were seen

	cost cost
}

// A cost is what running a case's steps took. A run can go on past the step that
// failed the case, since trials are sent ahead.
type cost struct {
	used  time.Duration
	race  bool                 // it ran under the race detector
	last  observed.Observation // the last step that ran
	calls []string             // the functions that this step names
}

func (f *finding) failed() bool { return f.verdict != nil }

// end returns how the failing step ended. It is Returned if there is no such step,
// or if that step was not run.
func (f *finding) end() observed.End {
	if !f.failed() || f.item >= len(f.seen.Steps) {
		return observed.Returned
	}
	return f.seen.Steps[f.item].End
}
