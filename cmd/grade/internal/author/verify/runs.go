package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// checkRuns grades the reference and the skeleton.
func (o *Outcome) checkRuns(ctx context.Context, e *grader.Exercise) error {
	unanswered, err := unsoundness(e.Generate(ctx))
	if err != nil {
		return err
	}
	if unanswered != nil {
		o.add("the reference answers the generated cases", "", unanswered)
		// The fixed cases often show the same fault more clearly.
		fixed := slices.DeleteFunc(slices.Clone(e.Spec.Cases), func(c course.Case) bool { return c.DrawsInputs() })
		if e, err = e.Grader.Prepare(ctx, e.Spec.Variant("fixed cases", fixed)); err != nil {
			return err
		}
		defer e.Close()
	}
	graded, took := make([]result.Result, 2), time.Duration(0)
	sources := []course.Submission{e.Spec.ReferenceSubmission(), e.Spec.SkeletonSubmission()}
	options := grader.Options{Timed: func(_ int, d time.Duration) { took += d }}
	e.GradeAll(ctx, sources, options, func(i int, r result.Result) { graded[i] = r })
	reference, skeleton := graded[0], graded[1]
	if err := cmp.Or(ctx.Err(), ungraded(reference), ungraded(skeleton)); err != nil {
		return err
	}
	measure := fmt.Sprintf("reference %v/%v", reference.Score, reference.MaxScore)
	passes := o.add("the reference earns full marks", measure, failures(e, reference, "the reference fails this case"))
	o.add(skeletonEarnsNothing, fmt.Sprintf("skeleton 0/%v", skeleton.MaxScore), freePoints(e, skeleton))
	if !o.once {
		chancy, err := chancyTests(ctx, e, took)
		if err != nil {
			return err
		}
		o.Warnings = append(o.Warnings, chancy...)
	}
	if passes {
		varying, err := unsoundness(e.Oracle.ConfirmFixed(ctx))
		if err != nil {
			return err
		}
		o.add("the reference answers the same in every run", "", varying)
		idle, err := idleCases(ctx, e)
		if err != nil {
			return err
		}
		o.Warnings = slices.Concat(o.Warnings, idle, untriedRules(e.Spec))
	}
	if len(e.Spec.Examples) == 0 || !reference.Reason.IsZero() {
		return nil
	}
	problems, err := examples(ctx, e)
	o.add("the statement's examples hold", count(len(e.Spec.Examples), "example"), problems)
	return err
}

func ungraded(r result.Result) error {
	if r.Status == result.StatusError {
		return fmt.Errorf("%s could not be graded: %s", r.Exercise, r.Reason.EN)
	}
	return nil
}

// failures returns why the reference, graded as r, lost marks.
func failures(e *grader.Exercise, r result.Result, message string) []Problem {
	problems := refusal(r, e.Spec.ReferenceSubmission())
	unwritten := map[string]bool{}
	for i, c := range r.Cases {
		switch {
		case c.Failure == nil || c.Status == result.CompileError && len(r.Diagnostics) > 0:
		case c.Status == result.NotImplemented && unwritten[c.Failure.Function]:
		case c.Failure.Skipped:
			problems = append(problems, Problem{
				Pos: e.Spec.Cases[i].Pos, Case: &c, Message: "the reference skips this test, so nobody can earn its points",
			})
		default:
			unwritten[c.Failure.Function] = unwritten[c.Failure.Function] || c.Status == result.NotImplemented
			c.Failure.Hints = nil // they are for students
			problems = append(problems, Problem{Pos: failingStep(&e.Spec.Cases[i], c.Failure), Message: message, Case: &c})
		}
	}
	if r.Status != result.StatusPassed && problems == nil {
		problems = []Problem{{Pos: diag.Pos{File: e.Spec.Path}, Message: "the reference does not earn full marks"}}
	}
	return problems
}

// failingStep returns where the step that failed is written, or else its case.
func failingStep(c *course.Case, f *result.Failure) diag.Pos {
	if !c.DrawsInputs() && f.Call != "" && len(f.Steps) < len(c.Steps) {
		return c.Steps[len(f.Steps)].Pos
	}
	return c.Pos
}

// refusal returns what the grader holds against a submission's source.
func refusal(r result.Result, s course.Submission) (problems []Problem) {
	for _, d := range r.Diagnostics {
		d.File = cmp.Or(d.File, s.Dir)
		problems = append(problems, Problem{Pos: d.Pos, Message: d.Message.EN})
	}
	if problems == nil && !r.Reason.IsZero() {
		problems = []Problem{{Pos: diag.Pos{File: s.Dir}, Message: r.Reason.EN}}
	}
	return problems
}

// freePoints returns the cases that the skeleton, graded as r, passes.
func freePoints(e *grader.Exercise, r result.Result) (problems []Problem) {
	if !r.Reason.IsZero() && e.Spec.NeedsAPI() {
		return refusal(r, e.Spec.SkeletonSubmission())
	}
	for i, c := range r.Cases {
		if c.Score > 0 {
			problems = append(problems, Problem{Pos: e.Spec.Cases[i].Pos, Message: fmt.Sprintf(
				"the skeleton passes %q, so it earns %s for no work; make the case need the student's code, or give it `points: 0`",
				c.Name, count(c.Score, "point"))})
		}
	}
	return problems
}

// idleCases returns the cases that look at none of their answers, and so pass any.
func idleCases(ctx context.Context, e *grader.Exercise) (problems []Problem, err error) {
	for i, c := range e.Spec.Cases {
		if c.Kind() != course.FixedCase || slices.ContainsFunc(c.Steps, func(s course.Step) bool { return !s.ExpectsNothing() }) {
			continue
		}
		ignored, err := e.Oracle.Outcomes(ctx, i)
		if err != nil {
			return nil, err
		}
		if len(ignored) > 0 && ignored[len(ignored)-1].Step == &c.Steps[len(c.Steps)-1] {
			problems = append(problems, Problem{Pos: c.Pos, Message: "this case expects nothing, so a wrong answer passes it; `grade fill` adds what the reference gives"})
		}
	}
	return problems, nil
}

// examples holds the statement's examples against the reference.
func examples(ctx context.Context, e *grader.Exercise) ([]Problem, error) {
	statement, err := e.Grader.Prepare(ctx, e.Spec.Variant("examples", e.Spec.Examples))
	if _, ok := errors.AsType[*diag.Error](err); ok {
		problems := mistakes(err)
		for i := range problems {
			problems[i].Message = "this example does not fit the skeleton: " + problems[i].Message
		}
		return problems, nil
	} else if err != nil {
		return nil, err
	}
	defer statement.Close()
	r := statement.Grade(ctx, e.Spec.ReferenceSubmission(), grader.Options{})
	return failures(statement, r, "the reference does not do what this example shows"), ungraded(r)
}

func count[N int | float64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
