package rules

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

const (
	// maxBaseCase is the most elements that a loop in a base case may handle.
	maxBaseCase = 8
	// maxThreshold is the largest input that a function may handle without its
	// recursion. Recursion that only starts above that size does not count.
	maxThreshold = 16
)

// work says how the recursion and the loops of a function divide the handling of
// one of its inputs.
type work struct {
	src  source
	prog *program
	flow *flow

	shares  shares             // how each value derives from the input
	scalar  bool               // the input is a number or a bool
	calls   []*call            // the recursive calls that depend on the input
	main    []*call            // those of them that work through all of it
	worker  map[*function]bool // the functions that make the main calls
	outcome map[vertex]bool    // the values made from what the main calls return or change
}

// newWork works out which of the recursive calls handle input, and what is made
// from their results.
func (g *flow) newWork(input *types.Var, calls []*call) *work {
	w := &work{
		src: g.src, prog: g.prog, flow: g,
		shares: g.trace(input), scalar: isScalar(input.Type()), worker: map[*function]bool{},
	}
	w.calls = recursiveCalls(keep(calls, func(c *call) bool {
		return w.carries(c, whole|size|element) && g.advances(g.cycles[c.fn])
	}))
	w.main = recursiveCalls(keep(w.calls, func(c *call) bool {
		return w.carries(c, whole) && !w.isRarelyReached(c.place) && !w.isDrained(c)
	}))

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
	return slices.ContainsFunc(c.args, func(arg ast.Expr) bool { return w.shares.has(arg, some) }) ||
		slices.ContainsFunc(w.flow.surroundings(c.callee), func(v vertex) bool { return w.shares.has(v, some) })
}

// surroundings returns the variables and fields that f captures, and those that
// its cycle uses but does not declare.
func (g *flow) surroundings(f *function) []vertex {
	if found, ok := g.around[f]; ok {
		return found
	}
	found, c := map[vertex]bool{}, g.cycles[f]
	for _, n := range g.prog.nodes {
		if id, ok := n.node.(*ast.Ident); ok && g.cycles[n.fn] == c {
			if v := g.src.variable(id); v != nil && !n.fn.owns(v) && (n.fn == f || !c.owns(v)) {
				found[v] = true
			}
		}
	}
	g.around[f] = slices.Collect(maps.Keys(found))
	return g.around[f]
}

// isDrained reports whether a loop has just emptied an argument of c.
func (w *work) isDrained(c *call) bool {
	return slices.ContainsFunc(w.prog.loops, func(l *loop) bool {
		s, ok := l.node.(*ast.ForStmt)
		if !ok || s.Cond == nil || l.fn != c.fn || s.End() > c.node.Pos() || hasBranch(s, token.BREAK) {
			return false
		}
		return slices.ContainsFunc(w.prog.known.assume(s.Cond, false, nil), func(f fact) bool {
			return f.isLength && f.high == 0 &&
				slices.ContainsFunc(c.args, func(arg ast.Expr) bool { return sameText(arg, f.of) })
		})
	})
}

// measures reports whether f is about the input or its size.
func (w *work) measures(f fact) bool { return w.shares.has(f.of, whole|size) }

// isRarelyReached reports whether a place is reached only for a large input or a
// negative one.
func (w *work) isRarelyReached(at place) bool {
	return slices.ContainsFunc(at.facts, func(f fact) bool {
		return w.measures(f) && (f.low > maxThreshold || f.high < 0)
	})
}

// isBaseCase reports whether the input is short at a place, or wherever its
// function is called.
func (w *work) isBaseCase(at place) bool {
	short := func(at place) bool {
		return slices.ContainsFunc(at.facts, func(f fact) bool { return w.measures(f) && f.high <= maxBaseCase })
	}
	return short(at) || (at.fn != w.prog.entry &&
		!slices.ContainsFunc(w.prog.calls, func(c *call) bool { return c.callee == at.fn && !short(c.place) }))
}

// loopThatAnswers returns a loop that walks the input and makes the answer, and
// that is no part of the recursion.
func (w *work) loopThatAnswers() *loop {
	for _, l := range w.prog.loops {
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

// walks reports whether l goes through the elements of the input.
func (w *work) walks(l *loop) bool {
	if w.countsThrough(l) {
		return true
	}
	over := slices.ContainsFunc(l.over, func(e ast.Expr) bool { return w.shares.has(e, whole|size) })
	if s, ok := l.node.(*ast.RangeStmt); w.scalar || !over || (ok && (s.Value != nil || w.src.isFunc(s.X))) {
		return over
	}
	// A loop that never looks at an element only counts or pads.
	return l.holds(func(e ast.Expr) bool { return w.shares.has(e, whole) })
}

// countsThrough reports whether a loop indexes the input by its own counter, up
// to a bound that varies.
func (w *work) countsThrough(l *loop) bool {
	s, ok := l.node.(*ast.ForStmt)
	if !ok || l.over == nil || w.scalar {
		return false
	}
	bound, ok := s.Cond.(*ast.BinaryExpr)
	return ok && !w.flow.isWidth(bound.X) && !w.flow.isWidth(bound.Y) && l.holds(func(e ast.Expr) bool {
		index, ok := e.(*ast.IndexExpr)
		return ok && w.shares.has(index.X, whole) && w.declaredIn(l, index.Index)
	})
}

// holds reports whether match holds for an expression in what l repeats.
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
	return w.flow.reach([]vertex{l}, func(e edge) bool {
		again := e.route == returned && w.flow.recursive[e.to]
		return (e.route == direct || e.route == returned) && !again && !stop[e.to]
	})
}

// answers reports whether the values in made include the function's result or, if
// it has none, an argument that it changes.
func (w *work) answers(made map[vertex]bool) bool {
	return made[w.prog.entry] || (len(w.prog.entry.results) == 0 &&
		slices.ContainsFunc(w.prog.entry.inputs(), func(v *types.Var) bool { return made[v] && w.flow.written[v] }))
}
