package rules

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

// serves reports whether a loop over the input only assists the recursion, and so
// is allowed. made is the result of [work.madeBy] for l.
func (w *work) serves(l *loop, made map[vertex]bool) bool {
	return w.isBaseCase(l.place) ||
		w.recursesIn(l) ||
		w.feeds(l, made) && !w.onlyCopies() ||
		w.handlesOneElement(l, made) ||
		w.addsToRecursion(l, made) ||
		w.readsOutcome(l, made) ||
		w.stopsEarly(l) ||
		w.isStepOfSearch(l)
}

// recursesIn reports whether the loop makes a main call, or starts the recursion
// on the whole input, as a tree walk or a search does.
func (w *work) recursesIn(l *loop) bool {
	return slices.ContainsFunc(w.prog.calls, func(c *call) bool {
		if s, ok := l.node.(*ast.ForStmt); ok && s.Cond != nil && encloses(s.Cond, c.node.Pos()) &&
			!slices.Contains(w.main, c) {
			return false // it only sets the loop's bound
		}
		starts := w.worker[c.callee] && w.flow.cycles[c.fn] != w.flow.cycles[c.callee] && w.carries(c, whole) &&
			w.flow.matters(c)
		return slices.Contains(c.loops, l) && (starts || slices.Contains(w.main, c))
	})
}

// feeds reports whether the loop prepares what the recursion works on: a copy,
// a partition, or a number that it needs beside the elements.
func (w *work) feeds(l *loop, made map[vertex]bool) bool {
	onward := w.flow.reach(slices.Collect(maps.Keys(made)), func(e edge) bool {
		return e.route == direct || e.route == passed
	})
	reads := w.readsElements()
	fed := func(v vertex) bool { return onward[v] && (reads || (w.shares.has(v, whole) && !w.scalar)) }

	return slices.ContainsFunc(w.prog.calls, func(c *call) bool {
		inner := w.flow.cycles[c.fn] == w.flow.cycles[c.callee]
		earlier := c.fn == l.fn && c.node.End() <= l.Pos()
		if !w.worker[c.callee] || earlier || (inner && !slices.Contains(w.main, c)) {
			return false
		}
		fedArg := func(arg ast.Expr) bool { return fed(arg) || (w.scalar && inner && made[arg]) }
		return slices.ContainsFunc(c.args, fedArg) ||
			slices.ContainsFunc(w.flow.surroundings(c.callee), func(v vertex) bool { return fed(v) && !w.worker[l.fn] })
	})
}

// readsElements reports whether the recursion takes elements out of the input
// without a loop.
func (w *work) readsElements() bool {
	return slices.ContainsFunc(w.prog.nodes, func(n located) bool {
		if !w.worker[n.fn] || len(n.loops) > 0 {
			return false
		}
		e, ok := n.node.(ast.Expr)
		return ok && w.shares.has(e, whole) &&
			slices.ContainsFunc(w.flow.edges[e], func(out edge) bool {
				return out.keeps == element && out.route == direct
			})
	})
}

// handlesOneElement reports whether the loop sets one element, picked outside
// it, against the others; for a number, whether it is a test in a helper.
func (w *work) handlesOneElement(l *loop, made map[vertex]bool) bool {
	if w.scalar {
		return !w.worker[l.fn] && len(l.fn.results) == 1 && isBasic(l.fn.results[0].Type(), types.IsBoolean) &&
			l.fn != w.prog.entry
	}
	return l.holds(func(e ast.Expr) bool {
		if v := w.src.variable(e); v != nil && (v.IsField() || encloses(l.node, v.Pos())) {
			return false
		}
		picked := is[*ast.Ident](e) || is[*ast.SliceExpr](e)
		if index, ok := e.(*ast.IndexExpr); ok {
			picked = w.shares.has(index.X, whole) &&
				!contains(index.Index, func(n ast.Node) bool { return w.declaredIn(l, n) })
		}
		return picked && w.shares[e] == element && !made[e] && !w.outcome[e]
	})
}

// declaredIn reports whether n is a variable that l declares.
func (w *work) declaredIn(l *loop, n ast.Node) bool {
	id, ok := n.(*ast.Ident)
	return ok && w.src.variable(id) != nil && encloses(l.node, w.src.variable(id).Pos())
}

// addsToRecursion reports whether the loop's result is only ever a term beside
// the recursion's.
func (w *work) addsToRecursion(l *loop, made map[vertex]bool) bool {
	var joint []vertex
	for _, s := range w.flow.sums {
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
		return is[*ast.Ident](e) && w.outcome[e] && !made[e] && !w.shares.has(e, whole) && isShared(w.src.typeOf(e))
	})
}

// stopsEarly reports whether the loop only takes the first few elements.
func (w *work) stopsEarly(l *loop) bool {
	body, ok := l.parts[0].(*ast.BlockStmt)
	if !ok {
		return false
	}
	var key ast.Expr
	if s, ok := l.node.(*ast.RangeStmt); ok {
		key = s.Key
	}

	return slices.ContainsFunc(body.List, func(stmt ast.Stmt) bool {
		test, ok := stmt.(*ast.IfStmt)
		if !ok || len(test.Body.List) == 0 {
			return isBreak(stmt)
		}
		last := test.Body.List[len(test.Body.List)-1]
		facts := w.prog.known.assume(test.Cond, true, nil)
		compare, _ := ast.Unparen(test.Cond).(*ast.BinaryExpr)
		if len(facts) != 1 || compare == nil || compare.Op == token.LAND || facts[0].low < 1 ||
			facts[0].low > maxBaseCase {
			return false
		}
		return isBreak(last) || (is[*ast.ReturnStmt](last) && key != nil && sameText(key, facts[0].of))
	})
}

func isBreak(stmt ast.Stmt) bool {
	jump, ok := stmt.(*ast.BranchStmt)
	return ok && jump.Tok == token.BREAK
}

// isStepOfSearch reports whether the loop adds one round's share to what a
// procedure prints or gathers, or looks at one of the candidates of a search.
func (w *work) isStepOfSearch(l *loop) bool {
	if !w.worker[l.fn] {
		return false
	}
	own := keep(w.main, func(c *call) bool { return c.fn == l.fn })
	branches := len(own) > 1 || len(own[0].loops) > 0
	return len(l.fn.results) == 0 || (branches && slices.ContainsFunc(l.guards, func(guard ast.Expr) bool {
		test, ok := ast.Unparen(guard).(*ast.BinaryExpr)
		return ok && w.shares.has(test, size) && !w.src.isFixed(test.X) && !w.src.isFixed(test.Y)
	}))
}
