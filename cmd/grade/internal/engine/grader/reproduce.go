package grader

import (
	"go/parser"
	"go/token"

	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/engine/repro"
)

// reproduction returns a Go test that takes a finding's steps up to the failing one.
func (x explainer) reproduction(c *prepared.Case, f *finding, script []prepared.Line) string {
	test := repro.Test{
		Case: c.Spec.Name, Package: x.exercise.Plan.Package, Plan: x.exercise.Plan, Data: x.exercise.Spec.Data,
	}
	first := x.program.Submission().Files[0]
	if file, err := parser.ParseFile(token.NewFileSet(), "", first.Data, parser.PackageClauseOnly); err == nil {
		test.Package = file.Name.Name
	}

	for k := range f.item + 1 {
		item := &f.trial.Items[k]
		step, expected, given := c.StepOf(item), c.Expectation(item), c.Invocation(f.trial, k)
		test.Steps = append(test.Steps, repro.Statement{
			Written: step.Spec, Planned: step.Plan,
			Args: given.Args, Stdin: given.Stdin,
			Inputs: script[k].Inputs, Literals: script[k].Literals,
			Expect: expected.Expect, Want: expected.Value,
		})
	}
	if f.item < len(f.seen.Steps) && f.end() == observed.Returned {
		test.Got, test.Printed = f.seen.Steps[f.item].Value, f.seen.Steps[f.item].Printed
	}
	return test.Source()
}
