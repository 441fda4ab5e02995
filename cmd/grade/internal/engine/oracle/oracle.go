// Package oracle says what is right, where a case file does not spell it out.
//
// It runs the teacher's own Go in a process of its own: the reference, or the
// skeleton where there is none, together with the checkers. No student's code is
// ever linked with it. That process answers the generated cases (generated.go),
// runs the checkers on a student's answers (judge.go), shows what steps without
// an expectation give (outcomes.go), and is itself checked for answers that vary
// (confirm.go).
package oracle

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/engine/run"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// UnsoundError means that the teacher's own Go is at fault: the skeleton or the
// reference does not compile, or the reference cannot answer a generated case.
type UnsoundError struct {
	Err error // one diag.Error, or several joined
}

func (e UnsoundError) Error() string { return e.Err.Error() }

// Unwrap returns e.Err.
func (e UnsoundError) Unwrap() error { return e.Err }

// IsUnsound reports whether err is or wraps an [UnsoundError].
func IsUnsound(err error) bool {
	_, ok := errors.AsType[UnsoundError](err)
	return ok
}

// An Oracle owns the reference's process for one exercise. It is safe for
// concurrent use; questions are answered one at a time.
type Oracle struct {
	exercise *prepared.Exercise
	build    func(context.Context) (run.Program, error)

	mutex   sync.Mutex
	session *run.Session // nil until the first question
	program run.Program
}

// New returns an oracle that calls build, when it first needs to, for the
// program of the teacher's code. Close it after use.
func New(exercise *prepared.Exercise, build func(context.Context) (run.Program, error)) *Oracle {
	return &Oracle{exercise: exercise, build: build}
}

// Close ends the process, if there is one. A later question starts a new one.
func (o *Oracle) Close() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.session != nil {
		o.session.Close()
		o.session = nil
	}
}

// HasReference reports whether the exercise has a reference solution. Without
// one, the oracle can still run checkers that do not call it.
func (o *Oracle) HasReference() bool { return o.exercise.Spec.Reference != nil }

// Evaluate runs one call of the plan with the given variables set, and returns
// what came of it.
func (o *Oracle) Evaluate(ctx context.Context, call plan.Call, set []wire.Binding) (observed.Observation, error) {
	request := wire.Request{
		Shape: call.Shape, Args: call.Args, Set: set, Capture: true, Bare: o.exercise.Plan.TypeNames(),
	}
	return o.lastOf(ctx, run.Trial{{Request: request}})
}

// ask runs each trial as if alone, up to one that ends fatally.
func (o *Oracle) ask(ctx context.Context, trials []run.Trial) (_ []observed.Trial, err error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.session == nil {
		if o.program, err = o.build(ctx); err != nil {
			return nil, err
		}
		o.session = run.NewSession(o.program)
	}

	limits := o.program.Limits
	budget := run.NewBudget(max(limits.Case, limits.Total), o.program.Mode)
	seen, err := o.session.Run(ctx, trials, &budget, true)
	if err == nil {
		err = o.session.Cramped() // its answers are kept, and nothing shows a wrong one
	}
	return seen, err
}

// askTrials is ask for trials of c.
func (o *Oracle) askTrials(ctx context.Context, c *prepared.Case, trials []plan.Trial) ([]observed.Trial, error) {
	actions := make([]run.Trial, len(trials))
	for k, trial := range trials {
		actions[k] = c.Actions(trial)
	}
	return o.ask(ctx, actions)
}

// lastOf runs one trial, and returns its last step or the one that ended it early.
func (o *Oracle) lastOf(ctx context.Context, actions run.Trial) (observed.Observation, error) {
	seen, err := o.ask(ctx, []run.Trial{actions})
	if err != nil {
		return observed.Observation{}, err
	}
	return seen[0].Steps[len(seen[0].Steps)-1], nil
}

// describeFailure says in a few words how the teacher's own code failed.
func (o *Oracle) describeFailure(seen *observed.Observation) string {
	v := judge.Decide(&judge.Expectation{}, seen, o.exercise.Spec.Limits)
	switch {
	case v == nil:
		return "its value is too large"
	case v.Failure.Got != nil:
		return fmt.Sprintf("%s: %s", v.Failure.Got.Aspect, v.Failure.Got.Text)
	}
	return fmt.Sprintf("%s (%s)", v.Status, v.Failure.Message.EN)
}

// unsoundAt returns an [UnsoundError] at item k of a trial. Its message is what,
// the steps up to that item, and advice.
func unsoundAt(c *prepared.Case, trial plan.Trial, k int, what, advice string) error {
	var code []string
	for _, line := range c.Script(trial)[:k+1] {
		code = append(append(code, line.Inputs...), line.Written)
	}
	pos := c.StepOf(&trial.Items[k]).Spec.Pos
	return UnsoundError{diag.Errorf(pos, "%s %s: %s", what, strings.Join(code, "; "), advice)}
}
