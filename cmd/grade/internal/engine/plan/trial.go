package plan

import (
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/value"
)

// Trial is one run of a case. A fixed case has one; a generated case has many.
// Stored answers are lists of these: rename no field.
type Trial struct {
	Items   []Item
	Choices []uint64 // what the generator drew, for shrinking
}

// Item is one step of a [Trial].
type Item struct {
	Step int // in [Steps]
	Set  []Binding
	// Reference is what the reference did, in a generated case.
	Reference observed.Observation
}

// Binding gives an input a value.
type Binding struct {
	Input int // in [Inputs]
	Value value.Value
}

// Steps lists the steps of c that run something, those of its moves too.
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

// Inputs lists the inputs of c, those of its moves too.
func Inputs(c *course.Case) []*course.Input {
	var inputs []*course.Input
	add := func(given []course.Input) {
		for i := range given {
			inputs = append(inputs, &given[i])
		}
	}
	if c.Generate != nil {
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
