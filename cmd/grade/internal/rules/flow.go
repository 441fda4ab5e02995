package rules

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// vertex is something that has a value: an expression, a variable or field, a
// *function for its results, or a *loop for what it works out.
type vertex interface{ Pos() token.Pos }

func (f *function) Pos() token.Pos { return f.node.Pos() }
func (l *loop) Pos() token.Pos     { return l.node.Pos() }

// route is how a value gets from one vertex to another.
type route uint8

const (
	direct   route = iota
	steering       // it only decides whether the other happens
	passed         // an argument to its parameter
	returned       // a result to its call
)

type edge struct {
	to    vertex
	route route
	keeps share
}

// flow says which values are made from which, in whatever order.
type flow struct {
	*program
	edges   map[vertex][]edge
	cycles  map[*function]*cycle
	effects map[*function]bool  // it does more than return a value
	written map[*types.Var]bool // changed in place, which a caller may see
	sums    []sum
	// recursive holds the calls from one member of a cycle to another.
	recursive map[vertex]bool
}

// sum is a place where every operand adds to the outcome.
type sum struct {
	outcome  vertex
	operands []ast.Expr
}

func newFlow(p *program) *flow {
	g := &flow{
		program: p, edges: map[vertex][]edge{}, cycles: findCycles(p.calls),
		effects: map[*function]bool{}, written: map[*types.Var]bool{}, recursive: map[vertex]bool{},
	}
	for _, n := range p.nodes {
		if e, ok := n.node.(ast.Expr); ok {
			g.expression(e, n.place)
		} else {
			g.statement(n.node, n.place)
		}
	}
	for _, l := range p.loops {
		g.loop(l)
	}
	for _, c := range p.calls {
		g.call(c)
	}
	g.spreadEffects()
	return g
}

func (g *flow) link(from, to vertex, r route, keeps share) {
	if from != nil {
		g.edges[from] = append(g.edges[from], edge{to, r, keeps})
	}
}

func (g *flow) expression(e ast.Expr, at place) {
	if g.cancels(e, at) {
		return
	}
	switch e := e.(type) {
	case *ast.Ident:
		if v := g.variable(e); v != nil {
			g.link(v, e, direct, whole)
		}
	case *ast.SelectorExpr:
		g.link(e.Sel, e, direct, whole)
		g.link(e.X, e, direct, whole)
	case *ast.IndexExpr:
		g.link(e.X, e, direct, element)
		g.link(e.Index, e, direct, nothing)
	case *ast.SliceExpr:
		g.slice(e)
	case *ast.BinaryExpr:
		g.binary(e)
	case *ast.CompositeLit:
		g.fields(e, func(field *types.Var, value ast.Expr) { g.link(value, field, direct, whole) })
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
		return g.isEmpty(e)
	}
	isZero := func(e ast.Expr) bool { n, ok := asInt(g.known.constant(e)); return ok && n == 0 }
	if b.Op == token.MUL || b.Op == token.AND {
		return isZero(b.X) || isZero(b.Y)
	}
	return (b.Op == token.REM && g.isInt(b.Y, 1)) || g.known.never(b, true, at.facts) || g.known.never(b, false, at.facts)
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

// isNarrow reports whether a slice has a fixed length, as s[:1] and s[i:i+2] do.
func (s Source) isNarrow(e *ast.SliceExpr) bool {
	if high, ok := ast.Unparen(e.High).(*ast.BinaryExpr); ok && e.Low != nil && high.Op == token.ADD {
		return sameText(high.X, e.Low) && s.isFixed(high.Y)
	}
	return e.High != nil && s.isFixed(e.High)
}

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

func (g *flow) callResult(e *ast.CallExpr, at place) {
	name, keeps := g.library(e), whole
	own := len(g.ownCallees(e)) > 0
	switch {
	case own:
		keeps = nothing // the callee's own flow knows better
	case g.length(e) != nil || name == "make":
		keeps = size
	case g.isConversion(e):
	case isScalar(g.typeOf(e)) && name != "min" && name != "max", hasAnyPrefix(name, "slices.", "Max", "Min"), hasAnyPrefix(name, "utf8.", "Decode"):
		keeps = element
	case name == "append":
		g.sums = append(g.sums, sum{e, e.Args})
	}
	recv := g.receiver(e)
	if recv != nil {
		g.link(recv, e, direct, keeps)
	}
	for _, arg := range e.Args {
		g.link(arg, e, direct, keeps)
	}
	switch {
	case own || g.isConversion(e):
	case recv != nil && name != "" && isShared(g.receiverType(e)) && !visitsAll(name):
		g.write(recv, e, at)
	case len(e.Args) > 0 && (overwrites(name) || hasAnyPrefix(name, "fmt.", "Fprint")):
		g.write(e.Args[0], e, at)
	case hasAnyPrefix(name, "fmt.", "Print") || name == "panic" || (name == "" && g.variable(e.Fun) != nil):
		g.effects[at.fn] = true
		if len(at.fn.results) == 0 { // printing or yielding is then how it answers
			g.assign(e, at.fn, at)
		}
	}
}

func (s Source) receiverType(e *ast.CallExpr) types.Type {
	if method, ok := s.named(e.Fun).(*types.Func); ok && method.Signature().Recv() != nil {
		return method.Signature().Recv().Type()
	}
	return types.Typ[types.Invalid]
}

func (g *flow) statement(n ast.Node, at place) {
	switch n := n.(type) {
	case *ast.RangeStmt:
		assignments(n, func(target, over ast.Expr) {
			if v := g.root(target); v != nil {
				g.link(over, v, direct, element)
				g.link(at.loops[len(at.loops)-1], v, direct, nothing)
			}
		})
	case *ast.ReturnStmt:
		g.returns(n, at)
	case *ast.BranchStmt:
		g.steer(at.fn, at, steering)
	case *ast.TypeSwitchStmt:
		assignments(n.Assign, func(_, value ast.Expr) {
			for _, clause := range n.Body.List {
				if v, ok := g.Info.Implicits[clause].(*types.Var); ok {
					g.link(value, v, direct, whole)
				}
			}
		})
	default:
		assignments(n, func(target, value ast.Expr) { g.assignment(n, target, value, at) })
	}
}

func (g *flow) assignment(stmt ast.Node, target, value ast.Expr, at place) {
	v := g.variable(target)
	if v == nil || is[*ast.SendStmt](stmt) {
		g.write(target, value, at)
		return
	}
	g.assign(value, v, at)
	g.effects[at.fn] = g.effects[at.fn] || !at.fn.owns(v)
	grows := false
	if s, ok := stmt.(*ast.AssignStmt); ok && s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		g.sums = append(g.sums, sum{v, []ast.Expr{target, value}})
		grows = true
	} else if value != nil {
		grows = contains(value, func(n ast.Node) bool { e, ok := n.(ast.Expr); return ok && g.variable(e) == v })
	}
	if grows {
		g.gather(v, at)
	}
}

// write records a change to part of what target leads to.
func (g *flow) write(target, value ast.Expr, at place) {
	v := g.root(target)
	if v == nil {
		return
	}
	g.written[v] = true
	g.effects[at.fn] = g.effects[at.fn] || !at.fn.owns(v) || v.Kind() != types.LocalVar
	holder := v
	if field, ok := g.named(target).(*types.Var); ok && field.IsField() {
		holder = field
		g.link(field, v, direct, element)
	}
	g.assign(value, holder, at)
	g.gather(holder, at)
}

func (g *flow) assign(value ast.Expr, to vertex, at place) {
	r := steering
	if value != nil {
		g.link(value, to, direct, whole)
		if g.isTrue(value) {
			r = direct // the conditions are the real value
		}
	}
	g.steer(to, at, r)
	for _, l := range at.loops {
		if value == nil || encloses(l.node, value.Pos()) {
			g.link(l, to, direct, nothing)
		}
	}
}

// gather records that a loop may rebuild in v the whole of what it walks.
func (g *flow) gather(v *types.Var, at place) {
	for _, l := range at.loops {
		if !isScalar(v.Type()) && !encloses(l.node, v.Pos()) {
			for _, over := range l.over {
				g.link(over, v, steering, rebuilt)
			}
		}
	}
}

func (g *flow) steer(to vertex, at place, r route) {
	for _, guard := range at.guards {
		g.link(guard, to, r, nothing)
	}
}

func (s Source) isTrue(e ast.Expr) bool {
	v := s.Info.Types[e].Value
	return v != nil && v.Kind() == constant.Bool && constant.BoolVal(v)
}

func (g *flow) returns(s *ast.ReturnStmt, at place) {
	g.steer(at.fn, at, steering)
	for _, result := range s.Results {
		// Giving up with a fixed value or an error is a check, not an answer.
		if g.isTrue(result) || (!g.isFixed(result) && !isError(g.typeOf(result))) {
			g.assign(result, at.fn, at)
		} else {
			g.link(result, at.fn, steering, nothing)
		}
	}
}

func isError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }

func (g *flow) loop(l *loop) {
	if is[*ast.CallExpr](l.node) {
		g.link(l, l.node, direct, nothing)
		return
	}
	// In `for … { if … { return false } }; return true`, the loop decides.
	i := slices.IndexFunc(l.fn.body.List, func(s ast.Stmt) bool { return s == l.node })
	if i >= 0 && i+1 < len(l.fn.body.List) && contains(l.node, is[*ast.ReturnStmt]) {
		if next, ok := l.fn.body.List[i+1].(*ast.ReturnStmt); ok && slices.ContainsFunc(next.Results, g.isTrue) {
			g.link(l, l.fn, direct, nothing)
		}
	}
}

// receives returns the parameter or receiver that gets argument i, or nil.
func (g *flow) receives(c *call, i int) *types.Var {
	e, ok := c.node.(*ast.CallExpr)
	if !ok || c.callee.receiver == nil {
		return c.callee.param(i)
	}
	if i == len(e.Args) {
		return c.callee.receiver
	}
	if sel, ok := ast.Unparen(e.Fun).(*ast.SelectorExpr); ok && g.Info.Types[sel.X].IsType() {
		if i--; i < 0 {
			return c.callee.receiver
		}
	}
	return c.callee.param(i)
}

func (g *flow) call(c *call) {
	keeps := whole
	if g.cycles[c.callee] != nil {
		keeps = element // what recursion gives back is no longer the input
		g.recursive[c.node] = g.cycles[c.fn] == g.cycles[c.callee]
	}
	g.link(c.callee, c.node, returned, keeps)
	if is[*ast.FuncLit](c.node) {
		g.link(c.node, c.fn, direct, nothing)
	}
	for i, arg := range c.args {
		if c.indirect {
			for _, param := range c.callee.params {
				g.link(arg, param, passed, element)
			}
		} else if param := g.receives(c, i); param != nil {
			g.link(arg, param, passed, whole)
		}
	}
}

// spreadEffects carries what functions change back to their callers.
func (g *flow) spreadEffects() {
	for f := range g.reached {
		for _, result := range f.results {
			g.link(result, f, direct, whole)
		}
	}
	linked := map[ast.Expr]bool{}
	for grew := true; grew; {
		grew = false
		for _, c := range g.calls {
			if g.effects[c.callee] && !g.effects[c.fn] {
				g.effects[c.fn], grew = true, true
			}
			for i, arg := range c.args {
				param, v := g.receives(c, i), g.root(arg)
				if !c.indirect && v != nil && g.written[param] && isShared(param.Type()) && !linked[arg] {
					linked[arg], g.written[v], grew = true, true, true
					g.link(param, v, returned, element)
					g.assign(nil, v, c.place)
				}
			}
		}
	}
}

// reach returns the vertices that those in from lead to, by edges that follow
// accepts.
func (g *flow) reach(from []vertex, follow func(edge) bool) map[vertex]bool {
	seen := map[vertex]bool{}
	for _, v := range from {
		seen[v] = true
	}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		for _, e := range g.edges[queue[0]] {
			if !seen[e.to] && follow(e) {
				seen[e.to] = true
				queue = append(queue, e.to)
			}
		}
	}
	return seen
}
