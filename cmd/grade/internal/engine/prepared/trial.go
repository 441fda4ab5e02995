package prepared

import (
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/generate"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/run"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

// FixedTrial returns the one trial of a case that draws no inputs.
func (c *Case) FixedTrial() plan.Trial {
	trial := plan.Trial{Items: make([]plan.Item, len(c.Steps))}
	for k := range trial.Items {
		trial.Items[k].Step = k
	}
	return trial
}

// DrawnTrial returns a trial that the generator drew for c, with indexes in
// place of its pointers, so that it can be stored.
func (c *Case) DrawnTrial(drawn generate.Trial) plan.Trial {
	trial := plan.Trial{Choices: drawn.Choices}
	for _, item := range drawn.Items {
		step := slices.IndexFunc(c.Steps, func(s Step) bool { return s.Spec == item.Step })
		trial.Items = append(trial.Items, plan.Item{Step: step, Set: c.DrawnBindings(item.Set)})
	}
	return trial
}

// DrawnBindings is [Case.DrawnTrial] for the values of some inputs.
func (c *Case) DrawnBindings(drawn []generate.Binding) (set []plan.Binding) {
	for _, b := range drawn {
		input := slices.IndexFunc(c.Inputs, func(in Input) bool { return in.Spec == b.Input })
		set = append(set, plan.Binding{Input: input, Value: b.Value})
	}
	return set
}

// Actions returns what a program is asked to do in a trial, one action for each
// item. They hold no expected value.
func (c *Case) Actions(trial plan.Trial) run.Trial {
	actions := make(run.Trial, len(trial.Items))
	for k, item := range trial.Items {
		step := c.StepOf(&item)
		given := c.Invocation(trial, k)
		actions[k] = run.Action{
			Request: wire.Request{
				Shape: step.Plan.Shape, Args: step.Plan.Args, Bare: step.Plan.Bare,
				Set: c.Variables(item.Set), Capture: step.comparesValue(),
			},
			Stdin: given.Stdin, Files: step.Spec.Files, System: step.Plan.System,
			Main: step.Spec.RunsProgram(), Args: given.Args, KeepStderr: step.comparesStderr(),
		}
		for _, file := range step.Spec.Wrote {
			actions[k].Read = append(actions[k].Read, file.Name)
		}
	}
	return actions
}

// comparesValue reports whether anything looks at the step's value. No other
// value is captured, since that calls its String method and drains its channels.
func (s Step) comparesValue() bool {
	return s.Plan.Results > 0 && (s.Plan.Want.Kind != value.None || s.Spec.Check.Text != "" || s.FollowsReference)
}

// comparesStderr reports whether anything looks at the step's standard error.
func (s Step) comparesStderr() bool {
	return s.Spec.Stderr != nil ||
		slices.ContainsFunc(s.Spec.Mistakes, func(m course.Mistake) bool { return m.Stderr != nil })
}

// Answer returns the part of what the step printed that counts as its answer.
func (s Step) Answer(seen *observed.Observation) string {
	if s.Spec.Ignore.Prompts {
		return seen.WithoutPrompts()
	}
	return seen.Printed
}

// Variables returns the values of inputs as a program is told them.
func (c *Case) Variables(set []plan.Binding) []wire.Binding {
	variables := make([]wire.Binding, len(set))
	for i, b := range set {
		variables[i] = wire.Binding{Variable: c.Inputs[b.Input].Plan.Variable, Value: b.Value}
	}
	return variables
}

// Expectation returns what an item of a trial must do: what the teacher wrote,
// or else what the reference did.
func (c *Case) Expectation(item *plan.Item) judge.Expectation {
	step := c.StepOf(item)
	e := judge.Expectation{
		Expect: step.Spec.Expect, Value: step.Plan.Want, Form: step.Plan.Form,
		Tolerance: step.Spec.Tolerance, Unordered: step.Spec.Unordered, Ignore: step.Spec.Ignore,
	}
	if step.FollowsReference {
		e.Expect, e.Value = step.ExpectLike(&item.Reference), item.Reference.Value
	}
	return e
}

// ExpectLike returns the expectation that seen meets, for this step. It covers the error, the
// panic, the output and the exit status, but not the value.
func (s Step) ExpectLike(seen *observed.Observation) (e course.Expect) {
	switch seen.End {
	case observed.Errored:
		e.Error = course.Exactly(seen.Message)
	case observed.Panicked:
		e.Panic = course.Exactly(seen.Message)
	}
	// For a whole program, to print nothing is an outcome too.
	if answer := s.Answer(seen); answer != "" || s.Spec.RunsProgram() {
		e.Output = course.Exactly(answer)
	}
	if seen.Exit != 0 {
		e.Exit = &seen.Exit
	}
	return e
}
