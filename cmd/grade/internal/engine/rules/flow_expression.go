package rules

import (
	"go/ast"
	"go/token"
	"go/types"
)

// expression links the operands of e to e.
func (g *flow) expression(e ast.Expr, at place) {
	if g.cancels(e, at) {
		return
	}
	switch e := e.(type) {
	case *ast.Ident:
		if v := g.src.variable(e); v != nil {
			g.link(v, e, direct, whole)
		}
	case *ast.SelectorExpr:
		g.selector(e)
	case *ast.IndexExpr:
		g.link(e.X, e, direct, element)
		g.link(e.Index, e, direct, nothing)
	case *ast.SliceExpr:
		g.slice(e)
	case *ast.BinaryExpr:
		g.binary(e)
	case *ast.CompositeLit:
		g.src.fields(e, func(field *types.Var, value ast.Expr) { g.link(value, field, direct, whole) })
		for _, part := range e.Elts {
			g.link(part, e, direct, element)
		}
	case *ast.CallExpr:
		g.callResult(e, at)
	case *ast.FuncLit:
	default:
		ast.Inspect(e, func(n ast.Node) bool {
			if n != e && n != nil {
				g.link(n, e, direct, whole)
			}
			return n == e
		})
	}
}

// cancels reports whether e's value is the same whatever its operands are.
func (g *flow) cancels(e ast.Expr, at place) bool {
	b, ok := e.(*ast.BinaryExpr)
	if !ok {
		return g.src.isEmpty(e)
	}
	isZero := func(e ast.Expr) bool { n, ok := asInt(g.prog.known.constant(e)); return ok && n == 0 }
	if b.Op == token.MUL || b.Op == token.AND {
		return isZero(b.X) || isZero(b.Y)
	}
	return (b.Op == token.REM && g.src.isInt(b.Y, 1)) || g.prog.known.never(b, true, at.facts) ||
		g.prog.known.never(b, false, at.facts)
}

func (g *flow) selector(e *ast.SelectorExpr) {
	g.link(e.Sel, e, direct, whole)
	g.link(e.X, e, direct, whole)
	for _, method := range g.funcs.resolve(e) { // a method value binds its receiver
		if method.receiver != nil {
			g.link(e.X, method.receiver, passed, whole)
		}
	}
}

func (g *flow) slice(e *ast.SliceExpr) {
	keeps := whole
	if g.isNarrow(e) {
		keeps = element
	}
	g.link(e.X, e, direct, keeps)
	for _, bound := range []ast.Expr{e.Low, e.High} {
		if bound != nil {
			g.link(bound, e, direct, nothing)
		}
	}
}

// isNarrow reports whether a slice has a fixed number of elements, as s[:1],
// s[i:i+2] and s[len(s)-1:] do.
func (g *flow) isNarrow(e *ast.SliceExpr) bool {
	if e.High == nil {
		low, ok := ast.Unparen(e.Low).(*ast.BinaryExpr)
		return ok && low.Op == token.SUB && g.src.length(low.X) != nil && g.isWidth(low.Y)
	}
	if high, ok := ast.Unparen(e.High).(*ast.BinaryExpr); ok && e.Low != nil && high.Op == token.ADD &&
		sameText(high.X, e.Low) {
		return g.isWidth(high.Y)
	}
	return g.isWidth(e.High)
}

// isWidth reports whether e is a constant, or the width of a rune or two.
func (g *flow) isWidth(e ast.Expr) bool {
	if b, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && b.Op == token.ADD {
		return g.isWidth(b.X) && g.isWidth(b.Y)
	}
	return g.src.isFixed(e) || g.prog.known.decoded[g.src.variable(e)] || g.src.decodes(e)
}

// binary links the operands of e to it, except those that cancel out, as in x - x.
func (g *flow) binary(e *ast.BinaryExpr) {
	operands := []ast.Expr{e.X, e.Y}
	if left, ok := ast.Unparen(e.X).(*ast.BinaryExpr); e.Op == token.SUB && sameText(e.X, e.Y) {
		operands = nil
	} else if ok && e.Op != left.Op && isAdditive(e.Op) && isAdditive(left.Op) && sameText(left.Y, e.Y) {
		operands = []ast.Expr{left.X} // a + x - x
	} else if ok && e.Op == token.SUB && left.Op == token.ADD && sameText(left.X, e.Y) {
		operands = []ast.Expr{left.Y} // x + a - x
	}
	for _, operand := range operands {
		g.link(operand, e, direct, whole)
	}
	if isAdditive(e.Op) || e.Op == token.MUL {
		g.sums = append(g.sums, sum{e, operands})
	}
}

func isAdditive(op token.Token) bool { return op == token.ADD || op == token.SUB }

// callResult links the arguments and the receiver of e to its result, and records
// what a library function changes or prints.
func (g *flow) callResult(e *ast.CallExpr, at place) {
	// Decide how much of an argument is left in the result.
	name, keeps := g.src.library(e), whole
	own := len(g.prog.ownCallees(e)) > 0
	switch {
	case own:
		keeps = nothing // the callee's own flow knows better
	case g.src.length(e) != nil || name == "make":
		keeps = size
	case g.src.isConversion(e):
	case isScalar(g.src.typeOf(e)) && name != "min" &&
		name != "max", hasAnyPrefix(name, "slices.", "Max", "Min"), g.src.decodes(e):
		keeps = element
	case name == "append":
		g.sums = append(g.sums, sum{e, e.Args})
	}

	recv := g.src.receiver(e)
	if recv != nil {
		g.link(recv, e, direct, keeps)
	}
	for _, arg := range e.Args {
		g.link(arg, e, direct, keeps)
	}

	// Record the side effects of a function that is not looked into.
	switch {
	case own || g.src.isConversion(e):
	case recv != nil && name != "" && isShared(g.src.receiverType(e)) && !visitsAll(name):
		g.write(recv, e, at)
	case len(e.Args) > 0 && (overwrites(name) || hasAnyPrefix(name, "fmt.", "Fprint")):
		g.write(e.Args[0], e, at)
	case hasAnyPrefix(name, "fmt.", "Print") || name == "panic" || (name == "" && g.src.variable(e.Fun) != nil):
		g.effects[at.fn] = true
		if len(at.fn.results) == 0 { // printing or yielding is then how it answers
			g.assign(e, at.fn, at)
		}
	}
}
