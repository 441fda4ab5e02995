package gosrc

import (
	"go/ast"
	"go/types"
	"slices"
)

// UsesBuiltinPrint reports whether the package calls the built-in print or println.
func (c Checked) UsesBuiltinPrint() bool {
	for _, obj := range c.Info.Uses {
		if obj == types.Universe.Lookup("print") || obj == types.Universe.Lookup("println") {
			return true
		}
	}
	return false
}

// FormatsItself looks at the calls on one line of the named function, for one of package fmt or
// log that is given a variable on which it will call method, such as "Card.String". It returns
// the names of that callee and that variable, or two empty strings.
func (c Checked) FormatsItself(function string, line int, method string) (callee, variable string) {
	f, called := c.Declaration(function), c.Lookup(method)
	if f == nil || called == nil || !slices.Contains([]string{"String", "GoString", "Error", "Format"}, called.Name()) {
		return "", ""
	}

	for n := range ast.Preorder(f) {
		call, ok := n.(*ast.CallExpr)
		if !ok || line < c.Fset.Position(call.Pos()).Line || line > c.Fset.Position(call.End()).Line ||
			!c.formats(call) {
			continue
		}
		for _, arg := range call.Args {
			if t := c.Info.TypeOf(arg); t != nil && isVariable(arg) {
				if found, _, _ := types.LookupFieldOrMethod(t, false, c.Pkg, called.Name()); found == called {
					return types.ExprString(call.Fun), types.ExprString(arg)
				}
			}
		}
	}
	return "", ""
}

// formats reports whether call is one of a function in package fmt or log.
func (c Checked) formats(call *ast.CallExpr) bool {
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	f, ok := c.Info.Uses[selector.Sel].(*types.Func)
	return ok && f.Pkg() != nil && (f.Pkg().Path() == "fmt" || f.Pkg().Path() == "log")
}

// isVariable reports whether e is a bare name, perhaps after * or &.
func isVariable(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.StarExpr:
		return isVariable(e.X)
	case *ast.UnaryExpr:
		return isVariable(e.X)
	case *ast.Ident:
		return true
	}
	return false
}
