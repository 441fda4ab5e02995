package compile

import (
	"context"
	"maps"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/engine/suite"
	"example.com/grade/cmd/grade/internal/result"
)

// AdmitTests returns a student's test files, which must parse, as they may be compiled: without
// directives. If one has an import or a directive that is not allowed, it returns why instead.
//
// Tests may import what a solution may by default, what `imports.allow` adds, and what the
// course's module provides. What an exercise denies its solutions is no concern of theirs.
func (c *Compiler) AdmitTests(s course.Submission) (admitted []course.File, refusal *result.Diagnostic, err error) {
	m := c.exercise.Module
	policy := &course.Exercise{Name: c.exercise.Name, Module: m, Imports: course.Imports{Allow: slices.Concat(
		c.exercise.Imports.Allow, m.Requires, slices.Collect(maps.Keys(m.Shared)), gosrc.Imports(c.exercise.Tests.Starter),
	)}}
	for _, file := range s.Tests {
		one := course.Submission{Dir: s.Dir, Files: []course.File{file}, GoMod: s.GoMod}
		repairer, err := repair.ForPackage(policy, "", gosrc.PackageOf(one.Files), c.deps)
		if err != nil {
			return nil, nil, err
		}
		source, err := repairer.Parse(one, repair.Student)
		if err != nil {
			return nil, nil, err
		}
		if len(source.Diagnostics) > 0 {
			return nil, &source.Diagnostics[0], nil
		}
		admitted = append(admitted, course.File{Name: file.Name, Data: source.Files[0].Text})
	}
	return admitted, nil, nil
}

// ForTests returns a compiler whose [Compiler.Tests] builds the tests of ex, a copy of c's
// exercise with other tests and cases. It has the modules that c has, and never fetches more.
func (c *Compiler) ForTests(ex *course.Exercise) *Compiler {
	return &Compiler{
		guest: c.guest, exercise: ex, plan: c.plan, deps: c.deps, repairer: c.repairer,
		repairers: map[[2]string]*repair.Repairer{}, suites: map[course.Suite]*suite.Suite{},
	}
}

// TestsBy is [Compiler.Tests] for submissions of the given author.
func (c *Compiler) TestsBy(author repair.Author, submissions []course.Submission, s Strategy) *TestBatch {
	b := c.Tests(submissions, s)
	b.author = author
	return b
}

// FirstDroppedTest returns why a part of the Go tests does not compile with the submission. It
// reports false if all of them do.
func (p *Program) FirstDroppedTest() (suite.Reason, bool) {
	if p.tests == nil {
		return suite.Reason{}, false
	}
	reason, ok := p.tests.FirstReason()
	reason.Text = p.repaired.Unqualified(reason.Text)
	return reason, ok
}

// Dependencies returns the archives of those imports that are standard, shared by the course
// or part of a module, with all that they depend on.
func (c *Compiler) Dependencies(ctx context.Context, imports []string) (map[string]string, error) {
	archives, err := c.guest.tools.Archives(ctx, c.guest.target, imports)
	if err != nil || !slices.ContainsFunc(imports, func(path string) bool { return !c.deps.IsStd(path) }) {
		return archives, err
	}
	return archives, c.addDependencies(ctx, imports, archives)
}
