package grader

import (
	"go/parser"
	"go/token"

	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/repro"
)

// reproduction returns a Go test that takes a finding's steps up to the failing one.
func (g *grading) reproduction(i int, f *finding, script []line) string {
	c := &g.Cases[i]
	test := repro.Test{Case: c.Name, Package: g.plan.Package, Plan: g.plan, Data: g.Data}
	if file, err := parser.ParseFile(token.NewFileSet(), "", g.pkg.Submission().Files[0].Data, parser.PackageClauseOnly); err == nil {
		test.Package = file.Name.Name
	}
	for k, item := range f.trial.Items[:f.item+1] {
		written, planned := plan.Steps(c)[item.Step], &g.plan.Cases[i].Steps[item.Step]
		e := expectation(c, written, planned, &item.Reference)
		test.Steps = append(test.Steps, repro.Statement{
			Written: written, Planned: planned, Inputs: script[k].inputs, Literals: script[k].literals, Expect: e.Expect, Want: e.Value,
		})
	}
	if f.item < len(f.seen.Steps) && f.end() == observed.Returned {
		test.Got = f.seen.Steps[f.item].Value
	}
	return test.Source()
}
