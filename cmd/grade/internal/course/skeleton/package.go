// Package skeleton makes a skeleton from a reference solution: the same
// declarations, with a stub where the student is to write a function.
//
// There are two ways to do so, for two readers. [Derive] writes a skeleton for
// students, and [API] makes one that only the grader sees. They differ as follows:
//
//	                      Derive                        API
//	needs                 a package that type-checks    files that parse
//	follows a reference   to the object that it names   to everything of that name
//	comments              kept                          dropped
//	exported functions    all                           those that the caller wants
//	a computed variable   keeps only its type           keeps its value, and what that calls
//	private fields        dropped from every struct     dropped from exported structs
//	whole files           can be given as they are      no
package skeleton

import (
	"go/ast"
	"go/token"
	"go/types"

	"example.com/grade/cmd/grade/internal/course"
)

// A Package is a Go package that has been parsed, with its comments, and type-checked.
type Package struct {
	Source []course.File
	Fset   *token.FileSet
	Syntax []*ast.File // in the order of Source
	Types  *types.Package
	Info   *types.Info // as [NewInfo] returned it, filled in by the type checker
	// Asked holds private names that [Derive] treats as if they were exported, such as those
	// that Go tests use. It may be nil.
	Asked map[string]bool
}

// isAsked reports whether students are to declare something of this name.
func (p *Package) isAsked(name string) bool { return token.IsExported(name) || p.Asked[name] }

// NewInfo returns an empty record of what [Derive] needs from the type checker.
func NewInfo() *types.Info {
	return &types.Info{
		Defs:      map[*ast.Ident]types.Object{},
		Uses:      map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{},
	}
}

// between returns the source text from one position up to another.
func (p *Package) between(from, to token.Pos) string {
	for i, file := range p.Syntax {
		if file.FileStart <= from && from <= file.FileEnd {
			return string(p.Source[i].Data[from-file.FileStart : to-file.FileStart])
		}
	}
	return ""
}

func (p *Package) text(n ast.Node) string { return p.between(n.Pos(), n.End()) }

// comment returns a comment with its line end, or nothing for nil.
func (p *Package) comment(c *ast.CommentGroup) string {
	if c == nil {
		return ""
	}
	return p.text(c) + "\n"
}
