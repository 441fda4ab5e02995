package rules

import (
	"go/ast"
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
	direct   route = iota // it is an operand of the other, or is assigned to it
	steering              // it only decides whether the other happens
	passed                // an argument to its parameter
	returned              // a result to its call
)

// edge says that a value goes into the making of another.
type edge struct {
	to    vertex
	route route
	keeps share // the most of an input that gets through
}

// flow is the data-flow graph of a [program]: it says which values are made from
// which. It ignores the order in which statements run.
type flow struct {
	src   source
	funcs *functions
	prog  *program

	edges     map[vertex][]edge    // by the vertex that they start from
	cycles    map[*function]*cycle // nil for a function that is not recursive
	effects   map[*function]bool   // it does more than return a value
	written   map[*types.Var]bool  // changed in place, which a caller may see
	sums      []sum
	recursive map[vertex]bool        // the calls from one member of a cycle to another
	around    map[*function][]vertex // the cached results of surroundings
}

// sum is a place where every operand adds to the outcome.
type sum struct {
	outcome  vertex
	operands []ast.Expr
}

// newFlow builds the data-flow graph of p.
func newFlow(p *program) *flow {
	g := &flow{
		src: p.src, funcs: p.funcs, prog: p,
		edges: map[vertex][]edge{}, cycles: findCycles(p.calls),
		effects: map[*function]bool{}, written: map[*types.Var]bool{}, recursive: map[vertex]bool{},
		around: map[*function][]vertex{},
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

// link adds an edge, unless from is nil.
func (g *flow) link(from, to vertex, r route, keeps share) {
	if from != nil {
		g.edges[from] = append(g.edges[from], edge{to, r, keeps})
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
	if sel, ok := ast.Unparen(e.Fun).(*ast.SelectorExpr); ok && g.src.Info.Types[sel.X].IsType() {
		if i--; i < 0 {
			return c.callee.receiver
		}
	}
	return c.callee.param(i)
}

// call links the arguments of c to the callee's parameters, and its results to c.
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
	for f := range g.prog.reached {
		for _, result := range f.results {
			g.link(result, f, direct, whole)
		}
	}

	linked := map[ast.Expr]bool{}
	for grew := true; grew; {
		grew = false
		for _, c := range g.prog.calls {
			if g.effects[c.callee] && !g.effects[c.fn] {
				g.effects[c.fn], grew = true, true
			}
			for i, arg := range c.args {
				param, v := g.receives(c, i), g.src.root(arg)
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
