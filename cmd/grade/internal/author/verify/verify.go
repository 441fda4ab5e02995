// Package verify proves an exercise sound: its reference, skeleton, statement
// and cases agree with each other.
package verify

import (
	"context"
	"errors"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/engine/oracle"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// Outcome is what verifying one exercise found.
type Outcome struct {
	Exercise *course.Exercise
	// Checks leaves out what does not apply, and what an earlier problem prevented.
	Checks []Check
	// Warnings are worth a teacher's look, but leave the exercise sound.
	Warnings []Problem

	once bool // the Go tests are not repeated to see whether they pass by chance
}

// Check is one thing that must hold.
type Check struct {
	Claim string
	// Measure is what a short report says if the claim holds; it may be empty.
	Measure  string
	Problems []Problem
	// Advice follows the problems, and is for all of them.
	Advice string
}

// Problem is a reason why a claim does not hold.
type Problem struct {
	Pos     diag.Pos
	Message string
	Detail  string       // lines to show as they are
	Case    *result.Case // the failed case that shows it, if any
}

// Sound reports whether every claim holds.
func (o *Outcome) Sound() bool {
	return !slices.ContainsFunc(o.Checks, func(c Check) bool { return len(c.Problems) > 0 })
}

// add records a check, and reports whether it holds.
func (o *Outcome) add(claim, measure string, problems []Problem) bool {
	o.Checks = append(o.Checks, Check{Claim: claim, Measure: measure, Problems: problems})
	return len(problems) == 0
}

// Exercise verifies ex. The error is a mistake in the case file, or the
// grader's own failure.
func Exercise(ctx context.Context, g *grader.Grader, ex *course.Exercise) (*Outcome, error) {
	return verify(ctx, g, &Outcome{Exercise: ex})
}

func verify(ctx context.Context, g *grader.Grader, o *Outcome) (*Outcome, error) {
	ex := o.Exercise
	e, err := g.Prepare(ctx, ex)
	if err == nil {
		defer e.Close()
	}
	broken, err := unsoundness(err)
	if err != nil || broken != nil {
		o.add(skeletonCompiles, "", broken)
		return o, err
	}
	gradable, err := o.checkSources(ctx, e)
	if err == nil && gradable {
		err = o.checkRuns(ctx, e)
	}
	return o, err
}

const (
	skeletonCompiles     = "the skeleton compiles"
	skeletonEarnsNothing = "the skeleton earns nothing"
)

// checkSources checks what needs no running, and reports whether the reference
// is fit to be graded.
func (o *Outcome) checkSources(ctx context.Context, e *grader.Exercise) (gradable bool, err error) {
	ex := e.Spec
	o.Warnings = append(o.Warnings, unusedTests(ex)...)
	skeleton, err := typeCheck(ctx, checkerFor(e, ex.SkeletonSubmission()), ex.SkeletonSubmission())
	if err != nil {
		return false, err
	}
	reference, err := typeCheck(ctx, checkerFor(e, ex.ReferenceSubmission()), ex.ReferenceSubmission())
	if err != nil {
		return false, err
	}

	// Go tests ask nothing of the skeleton, and the reference may need them to compile.
	api := reference
	if ex.NeedsAPI() {
		api = skeleton
		o.add(skeletonCompiles, "", skeleton.problems("the skeleton"))
	}
	if api.pkg != nil {
		if err := o.checkForbidden(ctx, e, api); err != nil {
			return false, err
		}
	}
	const claim = "the reference exists and compiles"
	if !ex.HasReference() {
		const message = "there is no reference solution here, so nothing shows that the cases can be passed"
		return o.add(claim, "", []Problem{{Pos: diag.Pos{File: ex.ReferenceSubmission().Dir}, Message: message}}), nil
	}
	if !ex.NeedsAPI() || !o.add(claim, "", reference.problems("the reference")) {
		return !ex.NeedsAPI(), nil
	}

	o.Warnings = append(o.Warnings, skeleton.privateTypes(e.Spec.Protected)...)
	problems, complete := drift(skeleton, reference)
	o.add("the skeleton and the reference have the same API", "", problems)
	o.Warnings = append(o.Warnings, liberties(skeleton, reference)...)
	return complete, nil
}

// unsoundness turns a [oracle.UnsoundError] into problems, and passes on any other error.
func unsoundness(err error) ([]Problem, error) {
	if oracle.IsUnsound(err) {
		return mistakes(err), nil
	}
	return nil, err
}

// mistakes returns a problem for each error that is joined in err.
func mistakes(err error) (problems []Problem) {
	var joined interface{ Unwrap() []error }
	if errors.As(err, &joined) {
		for _, err := range joined.Unwrap() {
			problems = append(problems, mistakes(err)...)
		}
		return problems
	}
	if mistake, ok := errors.AsType[*diag.Error](err); ok {
		return []Problem{{Pos: mistake.Pos, Message: mistake.Cause}}
	}
	return []Problem{{Message: err.Error()}}
}
