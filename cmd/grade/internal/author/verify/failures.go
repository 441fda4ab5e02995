package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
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

// Summary is [Exercise] in single lines, for commands that have just written the cases. Faults
// would cost a right solution points, and doubts are all else. It does not repeat the Go tests,
// which would take most of the time. Where there is no race detector, the cases run without one.
func Summary(ctx context.Context, g *grader.Grader, ex *course.Exercise) (faults, doubts []string) {
	if ex.LooksForRaces() && g.CanRace(ctx) != nil {
		doubts = append(doubts, fmt.Sprint("races were not looked for in the reference: ", g.CanRace(ctx)))
		ex = ex.Variant("without race", slices.Clone(ex.Cases))
		for i := range ex.Cases {
			ex.Cases[i].Race = false
		}
	}
	o, err := verify(ctx, g, &Outcome{Exercise: ex, once: true})
	if err != nil {
		return []string{"it could not be verified: " + err.Error()}, doubts
	}

	for _, check := range o.Checks {
		if n := len(check.Problems); check.Claim == skeletonEarnsNothing && n > 0 {
			doubts = append(doubts, fmt.Sprintf("the skeleton already passes %d of %s; grade verify names them",
				n, count(len(ex.Cases), "case")))
			continue
		}
		for _, p := range check.Problems {
			faults = append(faults, p.line())
		}
	}
	for _, p := range o.Warnings {
		// A file whose tests were left out has been reported with them.
		if !slices.Contains(ex.Tests.Unused, course.UnusedTest{Path: p.Pos.File}) {
			doubts = append(doubts, p.line())
		}
	}
	return faults, doubts
}

func (p Problem) line() string {
	if p.Case == nil || p.Case.Failure == nil {
		return fmt.Sprintf("%s (%s)", p.Message, p.Pos)
	}
	logged, _, _ := strings.Cut(strings.TrimSpace(p.Case.Failure.Log), "\n")
	return strings.TrimSpace(fmt.Sprintf("the reference fails %s: %s %s", p.Case.Name, p.Case.Failure.Message.EN, logged))
}
