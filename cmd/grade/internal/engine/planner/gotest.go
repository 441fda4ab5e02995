package planner

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// testCalls returns the functions of the teacher's solution that a Go test names, itself or
// by way of other declarations of the tests. It goes by names alone.
func (p *planner) testCalls(test *course.Test) (calls []string) {
	ex := p.exercise
	if p.declared == nil {
		p.declared = map[course.Suite]map[string][]ast.Decl{}
		p.solution = declarationsIn(slices.Concat(ex.SkeletonSubmission().Source(), ex.ReferenceSubmission().Source()))
	}
	if p.declared[test.Suite()] == nil {
		p.declared[test.Suite()] = declarationsIn(ex.Tests.Files(test.Suite()))
	}

	inTests, seen := p.declared[test.Suite()], map[string]bool{}
	for pending := slices.Clone(inTests[test.Function()]); len(pending) > 0; pending = pending[1:] {
		for n := range ast.Preorder(pending[0]) {
			id, ok := n.(*ast.Ident)
			if !ok || seen[id.Name] {
				continue
			}
			seen[id.Name], pending = true, append(pending, inTests[id.Name]...)
			for _, decl := range p.solution[id.Name] {
				if f, ok := decl.(*ast.FuncDecl); ok && !slices.Contains(calls, gosrc.FuncName(f)) {
					calls = append(calls, gosrc.FuncName(f))
				}
			}
		}
	}
	return calls
}

// declarationsIn returns the declarations of files by their names, a method's without its type.
func declarationsIn(files []course.File) map[string][]ast.Decl {
	byName := map[string][]ast.Decl{}
	trees, _ := gosrc.Parse(token.NewFileSet(), "", files, 0)
	for _, tree := range trees {
		for _, decl := range tree.Decls {
			for _, name := range gosrc.DeclaredNames(decl) {
				name = name[strings.IndexByte(name, '.')+1:]
				byName[name] = append(byName[name], decl)
			}
		}
	}
	return byName
}
