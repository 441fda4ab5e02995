package oracle

import (
	"context"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/prepared"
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
	// Failure says how the step ended, if no case file can expect that. Such an
	// outcome is the last, and has only its Step besides.
	Failure string
}

// Outcomes runs the exercise's case with the given index on the reference. It
// returns the outcomes of the steps that expect nothing, and yet give, print or
// fail. A case that draws inputs has none.
func (o *Oracle) Outcomes(ctx context.Context, index int) ([]Outcome, error) {
	c := o.exercise.Cases[index]
	expectsNothing := func(s prepared.Step) bool { return s.Spec.ExpectsNothing() }
	if c.Spec.DrawsInputs() || !slices.ContainsFunc(c.Steps, expectsNothing) {
		return nil, nil
	}

	actions := c.Actions(c.FixedTrial())
	for k, step := range c.Steps {
		if expectsNothing(step) && step.Plan.Results > 0 {
			actions[k].Capture = true
		}
	}
	seen, err := o.ask(ctx, []run.Trial{actions})
	if err != nil {
		return nil, err
	}

	var outcomes []Outcome
	for k, did := range seen[0].Steps {
		step := c.Steps[k]
		if !expectsNothing(step) {
			continue
		}
		failed := did.End != observed.Returned
		// What follows a failed declaration would use a variable without a value.
		if !did.End.Deliberate() || reachedStub(&did) || failed && step.Plan.Defines && k+1 < len(c.Steps) {
			return append(outcomes, Outcome{Step: step.Spec, Failure: o.describeFailure(&did)}), nil
		}

		outcome := Outcome{Step: step.Spec, Expect: step.ExpectLike(&did), Value: did.Value, Form: step.Plan.Form}
		if failed || outcome.Value.Kind != value.None || outcome.Expect.Output != nil {
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes, nil
}
