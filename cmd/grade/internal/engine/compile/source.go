package compile

import (
	"go/ast"
	"go/types"
	"strconv"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

type checked struct{ gosrc.Checked }

func origin(obj types.Object) types.Object {
	switch obj := obj.(type) {
	case *types.Func:
		return obj.Origin()
	case *types.Var:
		return obj.Origin()
	}
	return obj
}

func (s checked) brokenFrom(root ast.Node) string {
	for n := range s.Reach(root) {
		if call, ok := n.(*ast.CallExpr); ok && len(call.Args) == 1 {
			id, _ := call.Fun.(*ast.Ident)
			if name, ok := call.Args[0].(*ast.BasicLit); ok && id != nil && id.Name == brokenCall {
				if broken, _ := strconv.Unquote(name.Value); broken != "" {
					return broken
				}
			}
		}
	}
	return ""
}

// needs reports whether root leads to a use of one of the named package variables.
func (s checked) needs(root ast.Node, variables map[string]bool) bool {
	for n := range s.Reach(root) {
		id, _ := n.(*ast.Ident)
		if v, ok := s.Info.Uses[id].(*types.Var); ok && v.Parent() == s.Pkg.Scope() && variables[v.Name()] {
			return true
		}
	}
	return false
}

// callsAtStart reports whether a variable's initialiser makes a call.
func (checked) callsAtStart(spec ast.Spec) (calls bool) {
	ast.Inspect(spec, func(n ast.Node) bool {
		_, isCall := n.(*ast.CallExpr)
		_, isFunction := n.(*ast.FuncLit)
		calls = calls || isCall
		return !isFunction
	})
	return calls
}
