package planner

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"example.com/grade/cmd/grade/internal/engine/plan"
)

const (
	liftPrefix = plan.Prefix + "Lift"
	maxLifted  = 6 // the harness has Lift0 to Lift6
)

// A lift is a call whose trailing error ends the step.
type lift struct {
	values int      // its other results
	parent ast.Node // what the call stood in
}

// liftDeclarations returns stand-ins for the harness's Lift functions.
func liftDeclarations() string {
	var b strings.Builder
	fmt.Fprintf(&b, "func %slist[T any](T) []T { for {} }\nfunc %s0(error) {}\n", plan.Prefix, liftPrefix)
	for n := 1; n <= maxLifted; n++ {
		names := strings.Join(strings.Split("ABCDEF"[:n], ""), ", ")
		fmt.Fprintf(&b, "func %s%d[%s any](%[3]s, error) (%[3]s) { for {} }\n", liftPrefix, n, names)
	}
	return b.String()
}

func valueTypes(t types.Type) []types.Type {
	tuple, ok := t.(*types.Tuple)
	if !ok {
		return []types.Type{types.Default(t)}
	}
	var list []types.Type
	for v := range tuple.Variables() {
		list = append(list, v.Type())
	}
	return list
}

func endsInError(results []types.Type) bool {
	return len(results) > 0 && results[len(results)-1] != nil &&
		types.Identical(results[len(results)-1], types.Universe.Lookup("error").Type())
}

func isLift(call *ast.CallExpr) bool {
	id, ok := call.Fun.(*ast.Ident)
	return ok && strings.HasPrefix(id.Name, liftPrefix)
}

// liftCalls wraps the calls in file whose error nobody takes, and reports
// whether there were any.
func (p *planner) liftCalls(file *ast.File) (changed bool) {
	var path []ast.Node
	astutil.Apply(file, func(c *astutil.Cursor) bool {
		path = append(path, c.Node())
		return true
	}, func(c *astutil.Cursor) bool {
		path = path[:len(path)-1]
		call, ok := c.Node().(*ast.CallExpr)
		if !ok || isLift(call) || p.info.Types[call.Fun].IsType() {
			return true
		}
		results := valueTypes(p.info.TypeOf(call))
		if _, done := p.lifts[call]; done || !endsInError(results) || len(results) > maxLifted+1 {
			return true
		}
		around := slices.DeleteFunc(slices.Clone(path), func(n ast.Node) bool { _, paren := n.(*ast.ParenExpr); return paren })
		if !p.taken(call, len(results), around, file == p.script.file) {
			p.lifts[call] = lift{values: len(results) - 1, parent: around[len(around)-1]}
			name := &ast.Ident{Name: fmt.Sprint(liftPrefix, len(results)-1), NamePos: call.Pos()}
			c.Replace(&ast.CallExpr{Fun: name, Lparen: call.Pos(), Args: []ast.Expr{call}, Rparen: call.Rparen})
			changed = true
		}
		return true
	})
	return changed
}

// taken reports whether the code around a call with that many results deals
// with its error. Outside a step, whatever is valid Go does.
func (p *planner) taken(call *ast.CallExpr, results int, around []ast.Node, inStep bool) bool {
	switch parent := around[len(around)-1].(type) {
	case *ast.ExprStmt:
		// A step cannot be ended from another goroutine.
		return !inStep || slices.ContainsFunc(around, startsGoroutine)
	case *ast.GoStmt, *ast.DeferStmt:
		return true
	case *ast.AssignStmt:
		return results == 1 || len(parent.Rhs) == 1 && len(parent.Lhs) == results
	case *ast.ValueSpec:
		return results == 1 || len(parent.Values) == 1 && len(parent.Names) == results
	case *ast.ReturnStmt:
		return results == 1 || len(parent.Results) == 1 && enclosingResults(around) == results
	case *ast.CallExpr:
		if results == 1 || len(parent.Args) != 1 || ast.Unparen(parent.Args[0]) != call {
			return results == 1
		}
		t := p.info.TypeOf(parent.Fun)
		if f := p.callee(parent); f != nil {
			t = f.Type()
		}
		if _, builtin := p.info.Uses[calleeName(parent)].(*types.Builtin); builtin || p.info.Types[parent.Fun].IsType() {
			return false
		}
		if t == nil {
			return true // for now: a later round knows what is called
		}
		signature, ok := t.Underlying().(*types.Signature)
		if !ok {
			return true
		}
		if signature.Variadic() {
			return !inStep
		}
		return signature.Params().Len() == results
	}
	return results == 1
}

func startsGoroutine(n ast.Node) bool {
	if call, ok := n.(*ast.CallExpr); ok {
		selector, ok := call.Fun.(*ast.SelectorExpr)
		return ok && selector.Sel.Name == "Go"
	}
	_, ok := n.(*ast.GoStmt)
	return ok
}

func enclosingResults(around []ast.Node) int {
	for _, n := range slices.Backward(around) {
		switch f := n.(type) {
		case *ast.FuncLit:
			return f.Type.Results.NumFields()
		case *ast.FuncDecl:
			return f.Type.Results.NumFields()
		}
	}
	return 0
}

// calleeName returns the identifier that names what call calls, or nil.
func calleeName(call *ast.CallExpr) *ast.Ident {
	for fun := call.Fun; ; {
		switch f := ast.Unparen(fun).(type) {
		case *ast.Ident:
			return f
		case *ast.SelectorExpr:
			return f.Sel
		case *ast.IndexExpr:
			fun = f.X
		case *ast.IndexListExpr:
			fun = f.X
		default:
			return nil
		}
	}
}

// callee returns the declared function that call calls, or nil.
func (p *planner) callee(call *ast.CallExpr) *types.Func {
	f, _ := p.info.Uses[calleeName(call)].(*types.Func)
	return f
}

// finalCall returns the call that gives f its value, without its lift, or nil.
func (p *planner) finalCall(f *fragment) *ast.CallExpr {
	if f.last() == nil {
		return nil
	}
	call, _ := ast.Unparen(f.last().X).(*ast.CallExpr)
	if call != nil && isLift(call) {
		return call.Args[0].(*ast.CallExpr)
	}
	return call
}
