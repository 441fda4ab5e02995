package verify

import (
	"context"
	"fmt"

	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/result"
)

// Failures grades the reference of e once, and returns a sentence for each case that it
// fails. It is the quick part of [Exercise], for commands that have just written the cases.
func Failures(ctx context.Context, e *grader.Exercise) (failures []string) {
	r := e.Grade(ctx, e.Spec.ReferenceSubmission(), grader.Options{})
	if r.Status == result.StatusError || len(r.Cases) == 0 {
		return []string{"the reference could not be run: " + r.Reason.EN}
	}
	for i, c := range r.Cases {
		if c.Status == result.Passed {
			continue
		}
		why := string(c.Status)
		if c.Failure != nil {
			why = c.Failure.Message.EN
		}
		failures = append(failures, fmt.Sprintf("the reference fails case %d, %s: %s", i+1, c.Name, why))
	}
	return failures
}
