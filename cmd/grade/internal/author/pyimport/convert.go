package pyimport

import (
	"context"
	"fmt"
	"slices"

	"example.com/grade/cmd/grade/internal/author/pyimport/propose"
	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/statement"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Original is an exercise in Python, for which there is no skeleton yet.
type Original struct {
	Tests       Request
	Name, Title string
	Package     string // for the skeleton, unless that is a program
	Lang        i18n.Lang
	Statement   *statement.Statement // which [Convert] changes
	Starter     string               // the Python that a student is given, or ""
	Data        []course.File        // what every working folder has
}

// Converted is an exercise in Go.
type Converted struct {
	Skeleton  []course.File
	Statement string // Markdown
	Imported  *Imported
	// Checks are what the teacher should look at in the statement.
	Checks []string
}

// Convert proposes a skeleton for an exercise, imports its tests for that, and rewrites
// its statement. The case file may have no cases.
func Convert(ctx context.Context, tools *toolchain.Toolchain, o Original) (*Converted, error) {
	s, err := read(o.Tests, definedIn(o.Tests.Solution))
	if err != nil {
		return nil, err
	}
	s.definitions.Add(python.Outline(o.Starter))
	s.definitions.Add(signatures(o.Statement))
	examples := s.examples(o.Statement)
	solution := python.Outline(o.Tests.Solution)
	isExercises := func(name string) bool { return solution.Function(name) != nil }
	s.inlineFunctions(isExercises)
	examples.suite.inlineFunctions(isExercises)

	proposal, err := propose.Skeleton(propose.Request{
		Package: o.Package, Lang: o.Lang, Definitions: s.definitions,
		Tests: slices.Concat(s.tests(false), examples.suite.tests(true)),
	})
	if err != nil {
		return nil, err
	}
	file := course.File{Name: o.Package + ".go", Data: proposal.Source}
	if proposal.IsProgram {
		file.Name = "main.go"
	}
	ex := &course.Exercise{Name: o.Name, Title: o.Title, Skeleton: []course.File{file}, Data: o.Data}
	skeleton, err := checkSkeleton(ctx, tools, ex)
	if err != nil {
		return nil, fmt.Errorf("the skeleton for it does not compile: %w", err)
	}

	skeleton.Proposed = true
	c := &Converted{Skeleton: ex.Skeleton}
	if c.Imported, err = s.translate(ctx, tools, ex, skeleton); err != nil || c.Imported.Cases == 0 {
		return c, err
	}
	c.Checks = s.unstated(o.Statement.String() + o.Starter)
	if err := examples.translate(ctx, tools, ex, skeleton); err != nil {
		return nil, err
	}
	if c.Checks == nil {
		c.Checks = s.otherLine(o.Statement)
	}
	if c.Checks == nil {
		c.Checks = s.otherBlock(o.Statement)
	}
	c.Statement, c.Checks = s.rewrite(o, proposal, append(c.Checks, s.otherResult(examples.suite)...))
	return c, nil
}

// definedIn returns a function that reports whether a solution defines a name, or nil if there is no solution.
func definedIn(solution string) func(name string) bool {
	if solution == "" {
		return nil
	}
	module := python.Outline(solution)
	return func(name string) bool { return module.Function(name) != nil || module.Class(name) != nil }
}

// tests returns the examples that a skeleton is to serve.
func (s *suite) tests(illustrate bool) (tests []propose.Test) {
	for _, it := range s.items {
		if skipReason(it) == "" && (it.Unread == "" || it.Program) {
			tests = append(tests, propose.Test{Example: it.Example, Statements: it.statements, Illustrates: illustrate})
		}
	}
	return tests
}
