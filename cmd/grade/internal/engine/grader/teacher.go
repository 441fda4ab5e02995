package grader

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/run"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A teacher is the process that runs the teacher's Go: the reference, or else
// the skeleton, with the checkers. No student's code is ever linked with it.
type teacher struct {
	exercise *Exercise
	mutex    sync.Mutex
	session  *run.Session
}

func (t *teacher) close() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.session != nil {
		t.session.Close()
		t.session = nil
	}
}

// ask runs each trial as if alone, up to one that ends fatally.
func (t *teacher) ask(ctx context.Context, trials []run.Trial) ([]observed.Trial, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.session == nil {
		program, err := t.build(ctx)
		if err != nil {
			return nil, err
		}
		t.session = run.NewSession(program)
	}
	limits := t.exercise.Limits
	budget := run.NewBudget(max(limits.Case, limits.Total), t.exercise.options.Sandbox)
	return t.session.Run(ctx, trials, &budget, true)
}

func (t *teacher) build(ctx context.Context) (run.Program, error) {
	e := t.exercise
	source := e.ReferenceSubmission()
	if e.Reference == nil {
		source = e.SkeletonSubmission()
	}
	p, err := e.compiler.BuildReference(ctx, source)
	if mistakes, ok := errors.AsType[compile.SourceError](err); ok {
		err = UnsoundError{mistakes.Unwrap()}
	}
	if err != nil {
		return run.Program{}, err
	}
	return e.program(p.File, 0, p.Path, p.SelfContained), nil
}

// ReferenceSubmission returns the reference as something to grade.
func (e *Exercise) ReferenceSubmission() course.Submission {
	return course.Submission{Dir: "reference/" + e.Name, Files: e.Reference}
}

// SkeletonSubmission returns the skeleton as something to grade.
func (e *Exercise) SkeletonSubmission() course.Submission {
	return course.Submission{Dir: "exercises/" + e.Name, Files: e.Skeleton}
}

// evaluate runs one call with the given variables set.
func (t *teacher) evaluate(ctx context.Context, call plan.Call, set []wire.Binding) (observed.Observation, error) {
	seen, err := t.ask(ctx, []run.Trial{{{Request: wire.Request{Shape: call.Shape, Args: call.Args, Set: set, Capture: true, Bare: t.exercise.plan.TypeNames()}}}})
	if err != nil {
		return observed.Observation{}, err
	}
	return seen[0].Steps[0], nil
}

// check hands the answer to item k of a trial to its checker.
func (t *teacher) check(ctx context.Context, i int, trial plan.Trial, k int, answer *observed.Observation) (*judge.Verdict, error) {
	e := t.exercise
	results := e.plan.Cases[i].Steps[trial.Items[k].Step].Results
	if results > 1 && len(answer.Value.Elems) != results || answer.Value.Contains(value.Cut) || answer.Value.Contains(value.Cycle) {
		return judge.Rejected(answer, i18n.T("it is too large, or points back to itself", "het is te groot, of wijst naar zichzelf terug")), nil
	}
	trial.Items = trial.Items[:k+1]
	verdict, err := t.runChecker(ctx, i, trial, answer.Value)
	switch {
	case err != nil:
		return nil, err
	case verdict.End == observed.Returned && verdict.Value.Text == "":
		return nil, nil
	case verdict.End == observed.Returned:
		return judge.Rejected(answer, i18n.Verbatim(judge.Clip(verdict.Value.Text))), nil
	case verdict.End == observed.BadArgument:
		return judge.Rejected(answer, i18n.T("it does not have the type that was asked for", "het heeft niet het gevraagde type")), nil
	}
	// A checker that works has tripped over the answer, which no student may
	// turn into a result without a mark.
	if works, err := t.checkerWorks(ctx, i, trial, &verdict); err != nil {
		return nil, err
	} else if works {
		return judge.Rejected(answer, i18n.T("the teacher's checker could not make sense of it (%s)",
			"de controle van de docent kon er niets mee aanvangen (%s)", judge.Clip(e.mishap(&verdict)))), nil
	}
	// The checker's own words could show a student a hidden case's values.
	why := e.mishap(&verdict)
	if e.Cases[i].Hidden {
		why = "take hidden off the case to see why"
	}
	return nil, UnsoundError{diag.Errorf(plan.Steps(&e.Cases[i])[trial.Items[k].Step].Check.Pos, "the checker gave no verdict: %s", why)}
}

// runChecker runs the checker of a trial's last step on an answer. The steps
// before it are run again here, so that the checker gets the true arguments.
func (t *teacher) runChecker(ctx context.Context, i int, trial plan.Trial, answer value.Value) (observed.Observation, error) {
	k := len(trial.Items) - 1
	step := &t.exercise.plan.Cases[i].Steps[trial.Items[k].Step]
	values := []value.Value{answer}
	if step.Results > 1 {
		values = answer.Elems
	}
	requests := t.exercise.requests(i, trial)
	last := &requests[k]
	last.Shape, last.Request.Args, last.Capture = step.Check.Shape, slices.Concat(step.Check.Args, values), true
	return t.lastOf(ctx, requests)
}

// lastOf returns the last step of a trial, or the one that ended it early.
func (t *teacher) lastOf(ctx context.Context, requests run.Trial) (observed.Observation, error) {
	seen, err := t.ask(ctx, []run.Trial{requests})
	if err != nil {
		return observed.Observation{}, err
	}
	return seen[0].Steps[len(seen[0].Steps)-1], nil
}

// checkerWorks reports whether a checker that gave no verdict gives one on the
// reference's answer. Without a reference, it is trusted unless it needs one.
func (t *teacher) checkerWorks(ctx context.Context, i int, trial plan.Trial, failed *observed.Observation) (bool, error) {
	if t.exercise.Reference == nil {
		return failed.Message != course.StubMessage, nil
	}
	own, err := t.lastOf(ctx, t.exercise.requests(i, trial))
	if err == nil && own.End == observed.Returned {
		own, err = t.runChecker(ctx, i, trial, own.Value)
	}
	return own.End == observed.Returned, err
}

// mishap says in a few words how the teacher's own code failed.
func (e *Exercise) mishap(step *observed.Observation) string {
	v := judge.Decide(&judge.Expectation{}, step, e.Limits)
	switch {
	case v == nil:
		return "its value is too large"
	case v.Failure.Got != nil:
		return fmt.Sprintf("%s: %s", v.Failure.Got.Aspect, v.Failure.Got.Text)
	}
	return fmt.Sprintf("%s (%s)", v.Status, v.Failure.Message.EN)
}
