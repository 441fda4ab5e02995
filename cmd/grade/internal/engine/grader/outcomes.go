package grader

import (
	"context"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/run"
	"example.com/grade/cmd/grade/internal/guest/value"
)

// Outcome is what the reference does in a step that has no expectation.
type Outcome struct {
	Step *course.Step
	// Expect holds all of the outcome but its value, which may be of kind None.
	Expect course.Expect
	Value  value.Value
	Form   value.Form // of the numbers in Value, where they have none themselves
	// Mishap says how the step ended, if no case file can expect that.
	Mishap string
}

// Outcomes runs the fixed case i on the reference. It returns the outcomes of
// the steps that expect nothing, and yet give, print or fail.
func (e *Exercise) Outcomes(ctx context.Context, i int) ([]Outcome, error) {
	c, planned := &e.Cases[i], e.plan.Cases[i].Steps
	steps := plan.Steps(c)
	if c.Generate != nil || !slices.ContainsFunc(steps, (*course.Step).ExpectsNothing) {
		return nil, nil
	}
	requests := e.requests(i, fixedTrial(c))
	for k, step := range steps {
		requests[k].Capture = requests[k].Capture || step.ExpectsNothing() && planned[k].Results > 0
	}
	seen, err := e.teacher.ask(ctx, []run.Trial{requests})
	if err != nil {
		return nil, err
	}
	var outcomes []Outcome
	for k, did := range seen[0].Steps {
		if !steps[k].ExpectsNothing() {
			continue
		}
		o := Outcome{Step: steps[k], Expect: outcomeOf(&did), Value: did.Value, Form: planned[k].Form}
		if requests[k].Main {
			o.Expect.Output = &did.Printed // to print nothing is an outcome too
		}
		failed := did.End != observed.Returned
		// What follows a failed declaration would use a variable without a value.
		if did.End > observed.Panicked || did.End == observed.Panicked && did.Message == course.StubMessage || failed && planned[k].Defines && k+1 < len(steps) {
			return append(outcomes, Outcome{Step: steps[k], Mishap: e.mishap(&did)}), nil
		}
		if failed || o.Value.Kind != value.None || o.Expect.Output != nil {
			outcomes = append(outcomes, o)
		}
	}
	return outcomes, nil
}
