package gosrc

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// Checked is a package that was parsed with its comments and type-checked.
// Its methods only read it, so it is safe for concurrent use.
//
// A function is named as [FuncName] names it: "Name" or "Type.Method".
type Checked struct {
	Fset  *token.FileSet
	Files []*ast.File
	Pkg   *types.Package
	Info  *types.Info // with the maps of [NewInfo]
}

// NewInfo returns an empty Info with the maps that a [Checked] needs.
func NewInfo() *types.Info {
	return &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Implicits:  map[ast.Node]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
		Instances:  map[*ast.Ident]types.Instance{},
	}
}

// Lookup returns the package-level object "Name", or the field or method
// "Type.Member", which may be a promoted one. It returns nil if there is none.
func (c Checked) Lookup(name string) types.Object {
	outer, inner, isMember := strings.Cut(name, ".")
	obj := c.Pkg.Scope().Lookup(outer)
	if obj != nil && isMember {
		obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, c.Pkg, inner)
	}
	return obj
}

// Declaration returns the declaration of the named function, or nil if the
// package has none.
func (c Checked) Declaration(name string) *ast.FuncDecl { return c.DeclarationOf(c.Lookup(name)) }

// DeclarationOf returns the declaration of obj, or nil if obj is not a function
// or method that the package declares.
func (c Checked) DeclarationOf(obj types.Object) *ast.FuncDecl {
	if _, ok := obj.(*types.Func); !ok || obj.Pkg() != c.Pkg {
		return nil
	}
	for _, file := range c.Files {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Pos() == obj.Pos() {
				return f
			}
		}
	}
	return nil
}
