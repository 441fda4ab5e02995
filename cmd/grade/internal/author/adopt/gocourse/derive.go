package gocourse

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/skeleton"
	"example.com/grade/cmd/grade/internal/engine/deps"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// servesTests matches the names of files that are there for the tests, though they are no tests.
var servesTests = lazyregexp.New(`^(mock|fake)|_mock\.go$|test_?(helper|util)|^testing[._]`)

// deriveSkeleton makes the skeleton from the solution. inPlace means that the course had the
// solution where a skeleton would be.
func (c *conversion) deriveSkeleton(ctx context.Context, inPlace bool) error {
	c.skeleton = c.solution
	ex, err := c.load(false)
	if err != nil {
		return err
	}
	packages := deps.New(c.grader.Toolchain(), ex)

	var folders []string
	for _, f := range c.solution {
		folders = append(folders, f.Folder())
	}
	slices.Sort(folders)

	var derived []course.File
	for _, folder := range slices.Compact(folders) {
		source := course.InFolder(c.solution, folder)
		if course.InFolder(ex.Tests.Helpers, folder) == nil {
			if source, err = c.derivePackage(ctx, packages, folder); err != nil {
				return fmt.Errorf("no skeleton can be made from its solution: %w", err)
			}
		}
		derived = append(derived, source...)
	}
	c.skeleton = derived

	if inPlace {
		c.Notes = append(c.Notes, "The code passes its tests, so it became the reference, and the skeleton was made "+
			"from it. Read that before you hand it out: it still has the types and constants. If students are to "+
			"improve code that works, copy the reference over it.")
	} else {
		c.Notes = append(c.Notes, "There was no skeleton, so one was made from the solution.")
	}
	return nil
}

// derivePackage returns the skeleton of the solution's package in folder.
func (c *conversion) derivePackage(ctx context.Context, packages *deps.Set, folder string) ([]course.File, error) {
	pkg := &skeleton.Package{
		Source: course.InFolder(c.solution, folder), Fset: token.NewFileSet(), Info: skeleton.NewInfo(),
		Asked: c.code.namesInTests(folder),
	}
	syntax, unparsed := gosrc.Parse(pkg.Fset, "", pkg.Source, parser.ParseComments)
	if unparsed != nil {
		return nil, &unparsed[0]
	}
	checked, mistakes, err := packages.Check(ctx, path.Join(c.module.path, folder), pkg.Fset, syntax, pkg.Info, nil)
	if err != nil {
		return nil, err
	} else if len(mistakes) > 0 {
		return nil, mistakes[0]
	}
	pkg.Syntax, pkg.Types = syntax, checked

	given := slices.Clone(c.given)
	for _, f := range pkg.Source {
		if servesTests().MatchString(path.Base(f.Name)) {
			given = append(given, f.Name)
		}
	}
	return skeleton.Derive(pkg, given)
}

// namesInTests returns the identifiers in the tests of a folder, but for those of external tests,
// which can name nothing private.
func (c *code) namesInTests(folder string) map[string]bool {
	names := map[string]bool{}
	for _, f := range c.tests {
		if f.folder != folder || gosrc.IsTestName(f.syntax.Name.Name+".go") {
			continue
		}
		for n := range ast.Preorder(f.syntax) {
			if id, ok := n.(*ast.Ident); ok && id.Name != "_" && id.Name != "init" {
				names[id.Name] = true
			}
		}
	}
	return names
}
