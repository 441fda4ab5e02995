package rules

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// checkRecursive demands that f has a cycle of calls that can run, that matters to
// the outcome, and that works through an input without a loop doing that work
// instead. api names the exercise's exported functions.
func checkRecursive(src source, f *declared, api map[string]bool) *Violation {
	x := indexFunctions(src)
	entry := x.byNode[f.code]
	if held := x.held[asVar(f.obj)]; entry == nil && len(held) > 0 {
		entry = held[0]
	}
	if entry == nil {
		return notRecursive(f)
	}

	g := newFlow(exploreOwnWork(x, entry, api))
	calls := recursiveCalls(g.prog.calls)
	if len(calls) == 0 {
		return g.explainAbsence(f)
	}

	used := recursiveCalls(keep(calls, g.matters))
	if len(used) == 0 {
		return recursionViolation(f, calls[0].node.Pos(), i18n.T(
			"this recursive call adds nothing to the answer",
			"deze recursieve aanroep draagt niets bij aan het antwoord"))
	}

	if len(entry.inputs()) == 0 {
		return nil
	}
	return g.checkInputs(f, used)
}

func asVar(obj types.Object) *types.Var {
	v, _ := obj.(*types.Var)
	return v
}

// recursionViolation returns the violation of the rule that f is recursive. why
// completes the sentence after "but".
func recursionViolation(f *declared, pos token.Pos, why i18n.Text) *Violation {
	return &Violation{i18n.T("%s must be recursive, but %s.", "%s moet recursief zijn, maar %s.", f.name, why), pos}
}

func notRecursive(f *declared) *Violation {
	return recursionViolation(f, f.pos, i18n.T(
		"it does not call itself, and uses no helper that does",
		"roept zichzelf niet aan, en gebruikt ook geen hulpfunctie die dat doet"))
}

// exploreOwnWork finds the code that entry can run. It leaves out the exercise's
// other functions, which have rules of their own, unless they call entry back.
func exploreOwnWork(x *functions, entry *function, api map[string]bool) *program {
	known := newConditions(x.src)
	cycles := findCycles(explore(x, known, entry, nil).calls)
	opaque := map[*function]bool{}
	for _, f := range x.all {
		opaque[f] = api[f.name] && f != entry && (cycles[entry] == nil || cycles[entry] != cycles[f])
	}
	return explore(x, known, entry, opaque)
}

// explainAbsence returns the violation for a function in which no recursive call
// can run.
func (g *flow) explainAbsence(f *declared) *Violation {
	for n := range ast.Preorder(g.prog.entry.body) {
		if e, ok := n.(*ast.CallExpr); ok && slices.Contains(g.funcs.resolve(e.Fun), g.prog.entry) {
			return recursionViolation(f, e.Pos(), i18n.T(
				"this recursive call can never run",
				"deze recursieve aanroep wordt nooit uitgevoerd"))
		}
	}
	for _, l := range g.prog.loops {
		if l.fn == g.prog.entry && !is[*ast.CallExpr](l.node) {
			return doneByLoop(f, l)
		}
	}
	return notRecursive(f)
}

// doneByLoop returns the violation for a function whose work is done by l.
func doneByLoop(f *declared, l *loop) *Violation {
	if e, ok := l.node.(*ast.CallExpr); ok {
		return recursionViolation(f, l.Pos(), i18n.T(
			"here %s does the work",
			"hier doet %s het werk", types.ExprString(e.Fun)))
	}
	return recursionViolation(f, l.Pos(), i18n.T("here a loop does the work", "hier doet een lus het werk"))
}

// matters reports whether leaving a call out could change the outcome.
func (g *flow) matters(c *call) bool {
	if g.effects[c.callee] {
		return true
	}
	return !g.isConstant(g.cycles[c.callee]) && g.reach([]vertex{c.node}, func(edge) bool { return true })[g.prog.entry]
}

// isConstant reports whether a cycle can only ever return one fixed value.
func (g *flow) isConstant(c *cycle) bool {
	values := map[string]bool{}
	for _, n := range g.prog.nodes {
		s, ok := n.node.(*ast.ReturnStmt)
		if !ok || g.cycles[n.fn] != c {
			continue
		}
		switch {
		case len(s.Results) != 1:
			return false
		case g.src.isFixed(s.Results[0]):
			values[types.ExprString(s.Results[0])] = true
		case !slices.ContainsFunc(c.calls, func(inner *call) bool { return inner.node == ast.Unparen(s.Results[0]) }):
			return false
		}
	}
	return len(values) <= 1
}

// checkInputs returns nil if the calls work through at least one of the inputs of
// f. Inputs that have elements are tried before numbers.
func (g *flow) checkInputs(f *declared, calls []*call) *Violation {
	var busy *loop
	for _, scalars := range []bool{false, true} {
		for _, input := range g.prog.entry.inputs() {
			if isScalar(input.Type()) != scalars {
				continue
			}
			w := g.newWork(input, calls)
			l := w.loopThatAnswers()
			if l == nil && len(w.calls) > 0 {
				return nil
			} else if busy == nil {
				busy = l
			}
		}
		// Recursion on a number does not make up for a loop over a list.
		if busy != nil {
			return doneByLoop(f, busy)
		}
	}
	return recursionViolation(f, calls[0].node.Pos(), i18n.T(
		"this recursive call does not work through the input",
		"deze recursieve aanroep werkt de invoer niet af"))
}

// advances reports whether anything differs from one round of a cycle to the next.
func (g *flow) advances(c *cycle) bool {
	return slices.ContainsFunc(c.calls, func(inner *call) bool {
		if g.effects[inner.fn] || inner.indirect {
			return true
		}
		for i, arg := range inner.args {
			v := g.prog.known.unchanging(arg)
			same := v != nil && inner.fn.owns(v) && slices.Contains(inner.fn.inputs(), v) &&
				(inner.fn != inner.callee || v == g.receives(inner, i))
			if !same && !g.src.isFixed(arg) {
				return true
			}
		}
		return false
	})
}
