package grader

import (
	"go/ast"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/prepared"
)

// This file works out which of the student's functions a case ran. The search for a suspect
// goes by that, and so does a report that folds failures with one likely cause.

// A footprint is what a case called, as far as it ran.
type footprint struct {
	program *compile.Program
	called  []string // the exercise's functions that its steps name, without repeats
}

func footprintOf(c *prepared.Case, f *finding, program *compile.Program) footprint {
	var called []string
	if f.failed() && len(f.trial.Items) > 0 {
		called = calledBy(c, f)
	} else {
		called = slices.Clone(c.Plan.Calls)
		for _, step := range c.Steps {
			called = append(called, step.Plan.Calls...)
		}
	}
	slices.Sort(called)
	return footprint{program, slices.Compact(called)}
}

// calledBy returns the exercise's functions that c names, up to its failing step.
func calledBy(c *prepared.Case, f *finding) []string {
	called := slices.Clone(c.Plan.Calls)
	for k := range min(f.item+1, len(f.trial.Items)) {
		called = append(called, c.StepOf(&f.trial.Items[k]).Plan.Calls...)
	}
	return called
}

// reachedFrom returns the named functions, and those of source that they can lead to.
func reachedFrom(source gosrc.Checked, functions []string) []string {
	roots := slices.Compact(slices.Sorted(slices.Values(functions)))
	reached := slices.Clone(roots)
	for _, name := range roots {
		if decl := source.Declaration(name); decl != nil {
			reached = append(reached, functionsFrom(source, decl)...)
		}
	}
	return reached
}

// functionsFrom names decl and every function that it leads to.
func functionsFrom(source gosrc.Checked, decl *ast.FuncDecl) (names []string) {
	for n := range source.Reach(decl) {
		if f, ok := n.(*ast.FuncDecl); ok {
			names = append(names, gosrc.FuncName(f))
		}
	}
	return names
}
