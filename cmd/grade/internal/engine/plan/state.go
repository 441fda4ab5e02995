package plan

import (
	"go/ast"
	"go/types"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// LeavesState reports whether the code under root may leave something behind that
// the harness cannot see in the variables of the packages own. info must hold the
// Types and Uses of that code. In doubt, the answer is yes.
//
// That is so if it uses a package that is not [SelfContained], sets a timer, reads
// input, or gets hold of memory that belongs to the standard library.
func LeavesState(info *types.Info, root ast.Node, own ...*types.Package) bool {
	l := library{info: info, own: own, lent: map[*ast.Ident]bool{}}
	for n := range ast.Preorder(root) {
		if call, ok := n.(*ast.CallExpr); ok {
			l.noteLent(call)
		}
		if id, ok := n.(*ast.Ident); ok && l.keepsState(id) || slices.ContainsFunc(gosrc.Modified(n), l.owns) {
			return true
		}
	}
	return false
}

// A library answers questions about a piece of code's use of the standard library.
type library struct {
	info *types.Info
	own  []*types.Package
	lent map[*ast.Ident]bool // variables that are only handed to their own package
}

// object returns the identifier that e ends in, and its object if that is the library's.
func (l library) object(e ast.Expr) (*ast.Ident, types.Object) {
	id, _ := ast.Unparen(e).(*ast.Ident)
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		id = selector.Sel
	}
	if obj := l.info.Uses[id]; obj != nil && obj.Pkg() != nil && !slices.Contains(l.own, obj.Pkg()) {
		return id, obj
	}
	return id, nil
}

// noteLent records the variables that call hands to a function of their own package,
// as unicode.Is(unicode.Greek, r) does. No self-contained package changes those.
func (l library) noteLent(call *ast.CallExpr) {
	_, callee := l.object(call.Fun)
	if _, ok := callee.(*types.Func); !ok {
		return
	}
	operands := slices.Clone(call.Args)
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		operands = append(operands, selector.X)
	}
	for _, operand := range operands {
		if id, obj := l.object(operand); obj != nil && obj.Pkg() == callee.Pkg() {
			l.lent[id] = true
		}
	}
}

// keepsState reports whether the mere use of id can leave state behind.
func (l library) keepsState(id *ast.Ident) bool {
	_, obj := l.object(id)
	switch {
	case obj == nil:
		return false
	case !SelfContained(obj.Pkg().Path()):
		return true
	case isPackageVariable(obj):
		// A copy of a map, slice or pointer leads to the same memory.
		return !l.lent[id] && !isImmutable(obj.Type())
	}
	return slices.Contains([]string{"AfterFunc", "Scan", "Scanf", "Scanln", "NewAt", "SliceAt"}, obj.Name()) &&
		obj.Parent() == obj.Pkg().Scope()
}

// owns reports whether e, which is assigned to or has its address taken, may be
// memory of the library's.
func (l library) owns(e ast.Expr) bool {
	if _, obj := l.object(e); isPackageVariable(obj) {
		return true
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return l.owns(e.X)
	case *ast.IndexExpr:
		return l.owns(e.X)
	case *ast.StarExpr:
		// A function can return the address of a variable, as Time.Location does.
		named, ok := types.Unalias(l.info.TypeOf(e)).(*types.Named)
		return ok && named.Obj().Pkg() != nil && !slices.Contains(l.own, named.Obj().Pkg()) || l.owns(e.X)
	}
	return false
}

func isPackageVariable(obj types.Object) bool {
	v, ok := obj.(*types.Var)
	return ok && v.Parent() == v.Pkg().Scope()
}

// isImmutable reports whether a copy of a library's variable of type t gives no way
// to change the original. Its interfaces, such as io.EOF, hold nothing exported.
func isImmutable(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic, *types.Interface:
		return true
	case *types.Struct:
		return t.NumFields() == 0
	}
	return false
}
