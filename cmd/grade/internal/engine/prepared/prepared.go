// Package prepared joins what a teacher wrote (package course) with what the
// planner worked out from it (package plan), so that a case is one value.
//
// From a case and one of its trials come three things: the actions to send to a
// program, the expectation for each step, and the script that a student is shown.
// Nothing here runs code, and no value changes after [New].
package prepared

import (
	"slices"
	"sync"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// Exercise is an exercise whose cases have been checked against its skeleton.
type Exercise struct {
	Spec  *course.Exercise
	Plan  *plan.Plan
	Cases []*Case // in the order of the case file

	helpers func() helperSet
}

// Case is a case that is ready to run.
type Case struct {
	Index int // its place in [Exercise.Cases], and in a result's cases
	Kind  course.Kind
	Spec  *course.Case
	Plan  *plan.Case

	// Steps and Inputs include those of the moves in a repeat. The items and
	// bindings of a [plan.Trial] are indexes into them.
	Steps  []Step
	Inputs []Input
}

// Step is a step that runs something.
type Step struct {
	Spec *course.Step
	Plan *plan.TypedStep
	// FollowsReference means that the step has no expectation of its own, and
	// must do what the reference did on the same inputs.
	FollowsReference bool
}

// Input is a variable whose value is drawn anew for each trial.
type Input struct {
	Spec *course.Input
	Plan *plan.Input
}

// New joins spec with p, which must be the plan that was made from it.
func New(spec *course.Exercise, p *plan.Plan) *Exercise {
	e := &Exercise{Spec: spec, Plan: p}
	for i := range spec.Cases {
		e.Cases = append(e.Cases, newCase(i, &spec.Cases[i], &p.Cases[i]))
	}
	e.helpers = sync.OnceValue(e.readHelpers)
	return e
}

func newCase(index int, spec *course.Case, planned *plan.Case) *Case {
	c := &Case{Index: index, Kind: spec.Kind(), Spec: spec, Plan: planned}
	for i, step := range plan.Steps(spec) {
		follows := spec.DrawsInputs() && step.ExpectsNothing()
		c.Steps = append(c.Steps, Step{Spec: step, Plan: &planned.Steps[i], FollowsReference: follows})
	}
	for i, input := range plan.Inputs(spec) {
		c.Inputs = append(c.Inputs, Input{Spec: input, Plan: &planned.Inputs[i]})
	}
	return c
}

// StepOf returns the step that an item of one of c's trials runs.
func (c *Case) StepOf(item *plan.Item) Step { return c.Steps[item.Step] }

// CallsAny reports whether a step or the Go test of c names one of the given functions.
func (c *Case) CallsAny(functions []string) bool {
	listed := func(name string) bool { return slices.Contains(functions, name) }
	return slices.ContainsFunc(c.Plan.Calls, listed) ||
		slices.ContainsFunc(c.Steps, func(s Step) bool { return slices.ContainsFunc(s.Plan.Calls, listed) })
}
