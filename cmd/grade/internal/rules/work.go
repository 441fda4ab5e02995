package rules

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
)

const (
	// A loop over at most baseCase elements is part of a base case.
	baseCase = 8
	// Recursion that starts only above seldom elements is not how a function works.
	seldom = 16
)

// work is how recursion and loops divide the handling of one input.
type work struct {
	*flow
	shares
	scalar bool
	calls  []*call // the recursive calls that depend on the input
	main   []*call // those of them that work through all of it
	// worker holds the functions that make the main calls.
	worker map[*function]bool
	// outcome holds the values made from what the main calls return or change.
	outcome map[vertex]bool
}

func (g *flow) newWork(input *types.Var, calls []*call) *work {
	w := &work{flow: g, shares: g.trace(input), scalar: isScalar(input.Type()), worker: map[*function]bool{}}
	w.calls = recursiveCalls(keep(calls, func(c *call) bool { return w.carries(c, whole|size|element) && g.advances(g.cycles[c.fn]) }))
	w.main = recursiveCalls(keep(w.calls, func(c *call) bool { return w.carries(c, whole) && !w.isSeldom(c.place) }))
	var results []vertex
	for _, c := range w.main {
		w.worker[c.fn] = true
		results = append(results, c.node)
	}
	w.outcome = g.reach(results, func(e edge) bool { return e.route == direct || e.route == returned })
	return w
}

// carries reports whether the callee gets some share of the input: as an
// argument, or in a variable or field that it can see.
func (w *work) carries(c *call, some share) bool {
	return slices.ContainsFunc(c.args, func(arg ast.Expr) bool { return w.has(arg, some) }) ||
		slices.ContainsFunc(w.surroundings(w.cycles[c.callee]), func(v vertex) bool { return w.has(v, some) })
}

// surroundings returns the variables and fields that a cycle uses but does not declare.
func (g *flow) surroundings(c *cycle) []vertex {
	if c.surroundings == nil {
		c.surroundings = []vertex{}
		for _, n := range g.nodes {
			if id, ok := n.node.(*ast.Ident); ok && g.cycles[n.fn] == c {
				if v := g.variable(id); v != nil && !c.owns(v) {
					c.surroundings = append(c.surroundings, v)
				}
			}
		}
	}
	return c.surroundings
}

func (w *work) measures(f fact) bool { return w.has(f.of, whole|size) }

func (w *work) isSeldom(at place) bool {
	return slices.ContainsFunc(at.facts, func(f fact) bool { return w.measures(f) && (f.low > seldom || f.high < 0) })
}

// isBaseCase reports whether the input is short at a place, or wherever its
// function is called.
func (w *work) isBaseCase(at place) bool {
	short := func(at place) bool {
		return slices.ContainsFunc(at.facts, func(f fact) bool { return w.measures(f) && f.high <= baseCase })
	}
	return short(at) || (at.fn != w.entry &&
		!slices.ContainsFunc(w.flow.calls, func(c *call) bool { return c.callee == at.fn && !short(c.place) }))
}

// loopThatAnswers returns a loop that walks the input and makes the answer, and
// that is no part of the recursion.
func (w *work) loopThatAnswers() *loop {
	for _, l := range w.loops {
		if !w.walks(l) {
			continue
		}
		made := w.madeBy(l)
		if w.answers(made) && (len(w.main) == 0 || !w.serves(l, made)) {
			return l
		}
	}
	return nil
}

func (w *work) walks(l *loop) bool {
	over := slices.ContainsFunc(l.over, func(e ast.Expr) bool { return w.has(e, whole|size) })
	if s, ok := l.node.(*ast.RangeStmt); w.scalar || !over || (ok && (s.Value != nil || w.isFunc(s.X))) {
		return over
	}
	// A loop that never looks at an element only counts or pads.
	return l.holds(func(e ast.Expr) bool { return w.has(e, whole) })
}

func (l *loop) holds(match func(ast.Expr) bool) bool {
	return slices.ContainsFunc(l.parts, func(part ast.Node) bool {
		return contains(part, func(n ast.Node) bool { e, ok := n.(ast.Expr); return ok && match(e) })
	})
}

// madeBy returns the values that are made from what l works out in one round of
// the recursion, and not from those in except.
func (w *work) madeBy(l *loop, except ...vertex) map[vertex]bool {
	stop := map[vertex]bool{}
	for _, v := range except {
		stop[v] = true
	}
	return w.reach([]vertex{l}, func(e edge) bool {
		again := e.route == returned && w.recursive[e.to]
		return (e.route == direct || e.route == returned) && !again && !stop[e.to]
	})
}

func (w *work) answers(made map[vertex]bool) bool {
	return made[w.entry] || (len(w.entry.results) == 0 &&
		slices.ContainsFunc(w.entry.inputs(), func(v *types.Var) bool { return made[v] && w.written[v] }))
}

// serves reports whether a loop over the input is a helper of the recursion.
func (w *work) serves(l *loop, made map[vertex]bool) bool {
	return w.isBaseCase(l.place) || w.recursesIn(l) || w.feeds(l, made) || w.handlesOneElement(l, made) ||
		w.addsToRecursion(l, made) || w.readsOutcome(l, made)
}

// recursesIn reports whether the loop makes a main call, or starts the recursion
// on the whole input, as a tree walk or a search does.
func (w *work) recursesIn(l *loop) bool {
	return slices.ContainsFunc(w.flow.calls, func(c *call) bool {
		starts := w.worker[c.callee] && w.cycles[c.fn] != w.cycles[c.callee] && w.carries(c, whole) && w.matters(c)
		return slices.Contains(c.loops, l) && (starts || slices.Contains(w.main, c))
	})
}

// feeds reports whether the loop prepares what the recursion works on: a copy,
// a partition, or a number that it needs beside the elements.
func (w *work) feeds(l *loop, made map[vertex]bool) bool {
	onward := w.reach(slices.Collect(maps.Keys(made)), func(e edge) bool { return e.route == direct || e.route == passed })
	reads := w.readsElements()
	fed := func(v vertex) bool { return onward[v] && (reads || (w.has(v, whole) && !w.scalar)) }
	return slices.ContainsFunc(w.flow.calls, func(c *call) bool {
		inner := w.cycles[c.fn] == w.cycles[c.callee]
		if !w.worker[c.callee] || (inner && !slices.Contains(w.main, c)) || (c.fn == l.fn && c.node.Pos() < l.Pos() && !w.scalar && !encloses(c.node, l.Pos())) {
			return false
		}
		return slices.ContainsFunc(c.args, func(arg ast.Expr) bool { return fed(arg) || (w.scalar && inner && made[arg]) }) ||
			slices.ContainsFunc(w.surroundings(w.cycles[c.callee]), func(v vertex) bool { return fed(v) && !w.worker[l.fn] })
	})
}

// readsElements reports whether the recursion takes elements out of the input
// without a loop.
func (w *work) readsElements() bool {
	return slices.ContainsFunc(w.nodes, func(n located) bool {
		if !w.worker[n.fn] || len(n.loops) > 0 {
			return false
		}
		e, ok := n.node.(ast.Expr)
		return ok && w.has(e, whole) && slices.ContainsFunc(w.edges[e], func(out edge) bool { return out.keeps == element && out.route == direct })
	})
}

// handlesOneElement reports whether the loop sets one element, picked outside
// it, against the others; for a number, whether it is a test in a helper.
func (w *work) handlesOneElement(l *loop, made map[vertex]bool) bool {
	if w.scalar {
		return !w.worker[l.fn] && len(l.fn.results) == 1 && isBasic(l.fn.results[0].Type(), types.IsBoolean) && l.fn != w.entry
	}
	return l.holds(func(e ast.Expr) bool {
		if v := w.variable(e); v != nil && (v.IsField() || encloses(l.node, v.Pos())) {
			return false
		}
		picked := is[*ast.Ident](e) || is[*ast.SliceExpr](e)
		if index, ok := e.(*ast.IndexExpr); ok {
			picked = w.has(index.X, whole) && !contains(index.Index, func(n ast.Node) bool { return w.declaredIn(l, n) })
		}
		return picked && w.shares[e] == element && !made[e] && !w.outcome[e]
	})
}

func (w *work) declaredIn(l *loop, n ast.Node) bool {
	id, ok := n.(*ast.Ident)
	return ok && w.variable(id) != nil && encloses(l.node, w.variable(id).Pos())
}

// addsToRecursion reports whether the loop's result is only ever a term beside
// the recursion's.
func (w *work) addsToRecursion(l *loop, made map[vertex]bool) bool {
	var joint []vertex
	for _, s := range w.sums {
		for i, mine := range s.operands {
			for j, other := range s.operands {
				if i != j && made[mine] && w.outcome[other] && !encloses(l.node, other.Pos()) {
					joint = append(joint, s.outcome)
				}
			}
		}
	}
	return !w.answers(w.madeBy(l, joint...))
}

// readsOutcome reports whether the loop goes over a list that recursion made.
func (w *work) readsOutcome(l *loop, made map[vertex]bool) bool {
	return l.holds(func(e ast.Expr) bool {
		return is[*ast.Ident](e) && w.outcome[e] && !made[e] && !w.has(e, whole) && isShared(w.typeOf(e))
	})
}
