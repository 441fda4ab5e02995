package repair

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// This file decides whether a submission can notice at run time that a type has gained
// or lost a method. That takes a value of the type in an interface. In doubt, it can.

// seeks reports whether the submission may ask a value in an interface for the method.
func (s *Source) seeks(method string) bool {
	if soughtByLibrary[method].signature != "" {
		return true
	}
	has := func(e ast.Expr) bool {
		t := s.Checked.Info.TypeOf(e)
		return t != nil && types.IsInterface(t) && types.NewMethodSet(t).Lookup(s.Checked.Pkg, method) != nil
	}
	reflects := func(path string) bool { return path == "reflect" || strings.HasSuffix(path, "/template") }

	for _, file := range s.handedIn() {
		found := slices.ContainsFunc(gosrc.ImportPaths(file.Syntax), reflects)
		for n := range ast.Preorder(file.Syntax) {
			switch n := n.(type) {
			case *ast.TypeAssertExpr:
				found = found || has(n.Type)
			case *ast.CaseClause:
				found = found || slices.ContainsFunc(n.List, has)
			}
		}
		if found {
			return true
		}
	}
	return false
}

// A boxing asks where code puts values that hold a type in an interface.
type boxing struct {
	checked    gosrc.Checked
	typ        *types.TypeName
	valuesOnly bool // a pointer to the type does not count
}

// boxingOf returns the boxing of the submission's type of that name, if it has one.
func (s *Source) boxingOf(name string) (b boxing, ok bool) {
	obj := s.Checked.Pkg.Scope().Lookup(name)
	if obj == nil {
		return b, false
	}
	named, ok := types.Unalias(obj.Type()).(*types.Named)
	if !ok {
		return b, false
	}
	return boxing{checked: s.Checked, typ: named.Obj()}, true
}

// find returns a value under root that may end up in an interface, or nil. It looks
// for one that holds the type, beside any interface that it would fit.
func (b boxing) find(root ast.Node) ast.Expr {
	var held []ast.Expr
	var interfaces []*types.Interface
	operands, seen := map[ast.Expr]bool{}, map[types.Type]bool{}
	for n := range ast.Preorder(root) {
		e, _ := n.(ast.Expr)
		switch e := e.(type) {
		case *ast.SelectorExpr:
			operands[e.X] = true
		case *ast.IndexExpr:
			operands[e.X] = true
		case *ast.Ident:
			// Only the declaration of a generic function shows its constraints.
			if f, ok := b.checked.Info.Uses[e].(*types.Func); ok {
				b.walk(f.Type(), seen, func(t types.Type) { interfaces = appendInterface(interfaces, t) })
			}
		}
		typed, ok := b.checked.Info.Types[e]
		if !ok {
			continue
		}
		b.walk(typed.Type, seen, func(t types.Type) { interfaces = appendInterface(interfaces, t) })
		if _, isFunction := typed.Type.(*types.Signature); typed.IsValue() && !isFunction && !operands[e] &&
			b.holds(typed.Type) {
			held = append(held, e)
		}
	}

	for _, e := range held {
		fits := false
		b.walk(b.checked.Info.TypeOf(e), map[types.Type]bool{}, func(t types.Type) {
			fits = fits || slices.ContainsFunc(interfaces, func(i *types.Interface) bool { return hasMethodsOf(t, i) })
		})
		if fits {
			return e
		}
	}
	return nil
}

func appendInterface(list []*types.Interface, t types.Type) []*types.Interface {
	if i, ok := t.Underlying().(*types.Interface); ok {
		return append(list, i)
	}
	return list
}

// hasMethodsOf reports whether t is no interface, and has a method of each name that i has.
func hasMethodsOf(t types.Type, i *types.Interface) bool {
	for method := range i.Methods() {
		if found, _, _ := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name()); found == nil {
			return false
		}
	}
	return !types.IsInterface(t)
}

// holds reports whether a value of type t is or leads to one of b's type.
func (b boxing) holds(t types.Type) (found bool) {
	b.walk(t, map[types.Type]bool{}, func(t types.Type) {
		named, ok := t.(*types.Named)
		found = found || ok && named.Obj() == b.typ
	})
	return found
}

// walk visits t and the types that it is made of, but none that is in seen. It does
// not look inside the types of other packages.
func (b boxing) walk(t types.Type, seen map[types.Type]bool, visit func(types.Type)) {
	if t = types.Unalias(t); t == nil || seen[t] {
		return
	}
	seen[t] = true
	visit(t)

	var inner []types.Type
	switch t := t.(type) {
	case *types.Named:
		inner = slices.Collect(t.TypeArgs().Types())
		if t.Obj().Pkg() == b.checked.Pkg {
			inner = append(inner, t.Origin().Underlying())
		}
	case *types.Struct:
		for field := range t.Fields() {
			inner = append(inner, field.Type())
		}
	case *types.Tuple:
		for v := range t.Variables() {
			inner = append(inner, v.Type())
		}
	case *types.Signature:
		inner = []types.Type{t.Params(), t.Results()}
	case *types.Map:
		inner = []types.Type{t.Key(), t.Elem()}
	case *types.Pointer:
		if !b.valuesOnly {
			inner = []types.Type{t.Elem()}
		}
	case interface{ Elem() types.Type }:
		inner = []types.Type{t.Elem()}
	}
	for _, t := range inner {
		b.walk(t, seen, visit)
	}
}

// promotion returns a selector under root that takes the member from an embedded field
// of a value that holds b's type, or nil. With that method on the type, it might not.
func (b boxing) promotion(root ast.Node, member string) ast.Expr {
	for n := range ast.Preorder(root) {
		selector, _ := n.(*ast.SelectorExpr)
		selection := b.checked.Info.Selections[selector]
		if selection != nil && selector.Sel.Name == member && len(selection.Index()) > 1 && b.holds(selection.Recv()) {
			return selector.Sel
		}
	}
	return nil
}

// A search returns a place under root that is of interest, or nil.
type search func(root ast.Node) ast.Expr

// noticing returns a search for code that may behave otherwise if the type that is named
// in "Type.Method" has that method, which it now lacks or inherits.
func (s *Source) noticing(function string) search {
	typ, method, _ := strings.Cut(function, ".")
	b, named := s.boxingOf(typ)
	if !named {
		return func(ast.Node) ast.Expr { return nil }
	}
	_, inherits := s.Checked.Lookup(function).(*types.Func)
	dynamic := inherits || s.seeks(method)
	return func(root ast.Node) ast.Expr {
		if at := b.promotion(root, method); at != nil || !dynamic {
			return at
		}
		return b.find(root)
	}
}

// finds reports whether the search has a result anywhere in files.
func (find search) finds(files []*gosrc.File) bool {
	for p := range partsOf(files...) {
		if find(p.node) != nil {
			return true
		}
	}
	return false
}
