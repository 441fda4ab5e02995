package plan

import (
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/value"
)

// Trial is one run of a case, from fresh variables. A fixed case has one trial,
// and a generated case has many. Stored answers are lists of trials, so
// renaming a field here or in [Item] or [Binding] changes a file format.
type Trial struct {
	Items   []Item   // the steps to run, in order
	Choices []uint64 // what the generator drew, for shrinking
}

// Item is one step of a [Trial].
type Item struct {
	Step int       // an index in the result of [Steps]
	Set  []Binding // the inputs to assign before the step runs
	// Reference is what the reference did, in a generated case.
	Reference observed.Observation
}

// Binding gives an input a value.
type Binding struct {
	Input int // an index in the result of [Inputs]
	Value value.Value
}

// Steps lists the steps of c that run something, in the order of the case file.
// A repeat is replaced by the steps of its moves. The pointers point into c.
func Steps(c *course.Case) []*course.Step {
	var steps []*course.Step
	for i := range c.Steps {
		step := &c.Steps[i]
		if step.Repeat == nil {
			steps = append(steps, step)
			continue
		}
		for _, move := range step.Repeat.Pick {
			for j := range move.Steps {
				steps = append(steps, &move.Steps[j])
			}
		}
	}
	return steps
}

// Inputs lists the generated inputs of c: first the case's own, then those of
// each move. The pointers point into c.
func Inputs(c *course.Case) []*course.Input {
	var inputs []*course.Input
	add := func(given []course.Input) {
		for i := range given {
			inputs = append(inputs, &given[i])
		}
	}

	if c.DrawsInputs() {
		add(c.Generate.Given)
	}
	for _, step := range c.Steps {
		if step.Repeat != nil {
			for _, move := range step.Repeat.Pick {
				add(move.Given)
			}
		}
	}
	return inputs
}
