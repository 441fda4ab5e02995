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

// A lift describes a call whose last result is an error that no code handles. If
// that error is not nil it ends the step; otherwise the call has its other results.
type lift struct {
	values int      // its other results
	parent ast.Node // what the call stood in
}

// liftDeclarations returns declarations with the signatures of the harness's
// Lift functions, and of the function that [typeExample] uses, for
// type-checking.
func liftDeclarations() string {
	var b strings.Builder
	fmt.Fprintf(&b, "func %slist[T any](T) []T { for {} }\nfunc %s0(error) {}\n", plan.Prefix, liftPrefix)
	for n := 1; n <= maxLifted; n++ {
		names := strings.Join(strings.Split("ABCDEF"[:n], ""), ", ")
		fmt.Fprintf(&b, "func %s%d[%s any](%[3]s, error) (%[3]s) { for {} }\n", liftPrefix, n, names)
	}
	return b.String()
}

// isLift reports whether call is a wrapper that liftCalls has added.
func isLift(call *ast.CallExpr) bool {
	id, ok := call.Fun.(*ast.Ident)
	return ok && strings.HasPrefix(id.Name, liftPrefix)
}

// liftCalls wraps each call in file whose error no code handles in a Lift
// function, and reports whether there were any.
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

		around := slices.DeleteFunc(slices.Clone(path), func(n ast.Node) bool {
			_, paren := n.(*ast.ParenExpr)
			return paren
		})
		if !p.handlesError(call, len(results), around, file == p.script.file) {
			p.lifts[call] = lift{values: len(results) - 1, parent: around[len(around)-1]}
			name := &ast.Ident{Name: fmt.Sprint(liftPrefix, len(results)-1), NamePos: call.Pos()}
			c.Replace(&ast.CallExpr{Fun: name, Lparen: call.Pos(), Args: []ast.Expr{call}, Rparen: call.Rparen})
			changed = true
		}
		return true
	})
	return changed
}

// handlesError reports whether the code around a call with that many results
// deals with its error. The nodes in around enclose the call, innermost last.
// Outside a step, that is in helpers and checkers, all valid Go counts as
// handling it.
func (p *planner) handlesError(call *ast.CallExpr, results int, around []ast.Node, inStep bool) bool {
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

		// The call's results are the whole argument list of another call.
		t := p.info.TypeOf(parent.Fun)
		if f := p.callee(parent); f != nil {
			t = f.Type()
		}
		_, builtin := p.info.Uses[calleeName(parent)].(*types.Builtin)
		if builtin || p.info.Types[parent.Fun].IsType() {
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

// startsGoroutine reports whether n is a go statement, or a call of a method Go
// such as that of a WaitGroup.
func startsGoroutine(n ast.Node) bool {
	if call, ok := n.(*ast.CallExpr); ok {
		selector, ok := call.Fun.(*ast.SelectorExpr)
		return ok && selector.Sel.Name == "Go"
	}
	_, ok := n.(*ast.GoStmt)
	return ok
}

// enclosingResults returns the number of results of the innermost function in
// around.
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
