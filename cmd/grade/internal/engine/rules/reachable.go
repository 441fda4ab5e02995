package rules

import (
	"go/ast"
	"go/token"
	"slices"
)

// program is the code that can run when one function is called.
type program struct {
	src   source
	funcs *functions
	known *conditions

	entry   *function
	opaque  map[*function]bool // treated as if from a library
	reached map[*function]bool
	nodes   []located // statements and expressions, outer before inner
	calls   []*call
	loops   []*loop
}

// place is what is known at a point in the code.
type place struct {
	fn     *function
	loops  []*loop    // those around it, the outermost first
	guards []ast.Expr // the conditions that it stands under
	facts  []fact
}

// maxContext bounds what a place remembers.
const maxContext = 64

// extend returns a new list that ends in item, after at most the last [maxContext]
// items of list.
func extend[T any](list []T, item T) []T {
	return append(slices.Clip(list[max(len(list)-maxContext, 0):]), item)
}

// located is a piece of code with what is known at that point.
type located struct {
	node ast.Node
	place
}

// call is a way from one function into another.
type call struct {
	located
	callee *function
	args   []ast.Expr // the receiver last, if there is one
	// indirect marks a function that a library or a range statement calls.
	indirect bool
}

// loop is a for statement, a backward goto, or a library function that visits
// every element.
type loop struct {
	located
	over  []ast.Expr // what decides how long it runs
	parts []ast.Node // what it repeats
}

// explore finds the code that can run when entry is called. It does not look into
// the opaque functions.
func explore(x *functions, known *conditions, entry *function, opaque map[*function]bool) *program {
	p := &program{src: x.src, funcs: x, known: known, entry: entry, opaque: opaque, reached: map[*function]bool{}}
	p.enter(entry)
	for _, result := range entry.results { // an iterator does its work later
		for _, f := range x.held[result] {
			p.connect(located{f.node, place{fn: entry}}, f, nil, true)
		}
	}
	return p
}

// enter walks the body of f, unless that was done before.
func (p *program) enter(f *function) {
	if !p.reached[f] {
		p.reached[f] = true
		p.block(f.body.List, place{fn: f})
	}
}

// connect records a call and walks its callee, unless that is opaque.
func (p *program) connect(at located, callee *function, args []ast.Expr, indirect bool) {
	if !p.opaque[callee] {
		p.calls = append(p.calls, &call{at, callee, args, indirect})
		p.enter(callee)
	}
}

// block walks the statements that can run. It returns the facts that hold
// afterwards, and whether execution can continue after the last statement.
func (p *program) block(list []ast.Stmt, at place) (facts []fact, goesOn bool) {
	goesOn = true
	start := at.facts
	for i, stmt := range list {
		if label, ok := stmt.(*ast.LabeledStmt); ok {
			goesOn, at.facts = true, start
			at = p.gotoLoop(label, list[i:], at)
		}
		if goesOn {
			at.facts, goesOn = p.statement(stmt, at)
		}
	}
	return at.facts, goesOn
}

// gotoLoop records the loop that a goto in rest makes by jumping back to label, and
// returns the place inside it. Without such a goto it returns at.
func (p *program) gotoLoop(label *ast.LabeledStmt, rest []ast.Stmt, at place) place {
	for i, stmt := range slices.Backward(rest) {
		if contains(stmt, func(n ast.Node) bool {
			target, ok := p.src.jumpsBack(n)
			return ok &&
				target == label.Pos()
		}) {
			body := &ast.BlockStmt{Lbrace: label.Pos(), List: rest[:i+1], Rbrace: stmt.End() - 1}
			return p.within(&loop{located{body, at}, exitTests(body), []ast.Node{body}})
		}
	}
	return at
}

// exitTests returns the conditions in a loop that has none of its own.
func exitTests(body ast.Node) (tests []ast.Expr) {
	for n := range ast.Preorder(body) {
		if branch, ok := n.(*ast.IfStmt); ok {
			tests = append(tests, branch.Cond)
		}
	}
	return tests
}

// within records a loop, and returns the place inside it.
func (p *program) within(l *loop) place {
	p.loops = append(p.loops, l)
	at := l.place
	at.loops = extend(at.loops, l)
	return at
}

// statement walks one statement, which may be nil. Its results are those of
// [program.block].
func (p *program) statement(stmt ast.Stmt, at place) (facts []fact, goesOn bool) {
	switch s := stmt.(type) {
	case nil:
	case *ast.BlockStmt:
		return p.block(s.List, at)
	case *ast.LabeledStmt:
		return p.statement(s.Stmt, at)
	case *ast.IfStmt:
		return p.ifStatement(s, at)
	case *ast.ForStmt:
		p.forStatement(s, at)
	case *ast.RangeStmt:
		p.rangeStatement(s, at)
	case *ast.SwitchStmt:
		return p.switchStatement(s, at)
	case *ast.TypeSwitchStmt:
		p.statement(s.Init, at)
		p.nodes = append(p.nodes, located{s, at})
		p.statement(s.Assign, at)
		p.block(s.Body.List, at)
	case *ast.SelectStmt:
		p.block(s.Body.List, at)
	case *ast.CaseClause:
		p.block(s.Body, at)
	case *ast.CommClause:
		p.statement(s.Comm, at)
		p.block(s.Body, at)
	default:
		p.simple(s, at)
		return at.facts, !p.leaves(s)
	}
	return at.facts, true
}

// leaves reports whether execution never continues with the statement after stmt.
func (p *program) leaves(stmt ast.Stmt) bool {
	if s, ok := stmt.(*ast.ExprStmt); ok {
		call, ok := s.X.(*ast.CallExpr)
		return ok && (p.src.library(call) == "panic" || p.src.library(call) == "os.Exit")
	}
	return is[*ast.ReturnStmt](stmt) || is[*ast.BranchStmt](stmt)
}

// under returns the place where cond has had the given outcome, and whether that
// outcome is possible.
func (p *program) under(cond ast.Expr, outcome bool, at place) (place, bool) {
	possible := !p.known.never(cond, outcome, at.facts)
	at.guards = extend(at.guards, cond)
	at.facts = p.known.assume(cond, outcome, at.facts)
	return at, possible
}

func (p *program) ifStatement(s *ast.IfStmt, at place) (facts []fact, goesOn bool) {
	p.statement(s.Init, at)
	p.simple(s.Cond, at)
	for i, branch := range []ast.Stmt{s.Body, s.Else} {
		inner, possible := p.under(s.Cond, i == 0, at)
		if !possible {
			continue
		}
		if after, ok := p.statement(branch, inner); ok && goesOn {
			facts = at.facts
		} else if ok {
			facts, goesOn = after, true
		}
	}
	return facts, goesOn
}

func (p *program) forStatement(s *ast.ForStmt, at place) {
	p.statement(s.Init, at)
	l := &loop{located{s, at}, exitTests(s.Body), []ast.Node{s.Body}}
	if s.Cond != nil {
		l.over, l.parts = []ast.Expr{s.Cond}, append(l.parts, s.Cond)
		if _, possible := p.under(s.Cond, true, at); !possible {
			p.simple(s.Cond, at)
			return
		}
	}

	at = p.within(l)
	if s.Cond != nil {
		p.simple(s.Cond, at)
		at.guards = extend(at.guards, s.Cond)
	}
	p.statement(s.Post, at)
	p.loopBody(l, s.Body, at)
}

func (p *program) rangeStatement(s *ast.RangeStmt, at place) {
	p.simple(s.X, at)
	if p.src.isEmpty(s.X) && isShared(p.src.typeOf(s.X)) || p.src.isInt(s.X, 0) {
		return
	}

	l := &loop{located{s, at}, []ast.Expr{s.X}, []ast.Node{s.Body}}
	at = p.within(l)
	p.nodes = append(p.nodes, located{s, at})
	if p.src.isFunc(s.X) {
		for _, f := range p.funcs.resolve(s.X) {
			p.connect(located{s.X, at}, f, nil, true)
		}
	}
	at.guards = extend(at.guards, s.X)
	p.loopBody(l, s.Body, at)
}

func (p *program) loopBody(l *loop, body *ast.BlockStmt, at place) {
	_, goesOn := p.block(body.List, at)
	if !goesOn && !hasBranch(body, token.CONTINUE) {
		l.over = nil // it only takes the first element
	}
}

// switchStatement walks the clauses that can run, as if they were a chain of if
// statements.
func (p *program) switchStatement(s *ast.SwitchStmt, at place) (facts []fact, goesOn bool) {
	p.statement(s.Init, at)
	if s.Tag != nil {
		p.simple(s.Tag, at)
	}

	// rest is the place where no clause has matched so far.
	rest, unmatched := at, true
	var fallback []ast.Stmt
	for _, stmt := range s.Body.List {
		clause, ok := stmt.(*ast.CaseClause)
		if !ok {
			continue
		} else if clause.List == nil {
			fallback = clause.Body
			continue
		}

		test := caseTest(s.Tag, clause.List)
		p.simple(test, rest)
		if inner, possible := p.under(test, true, rest); hasBranch(s, token.FALLTHROUGH) {
			inner.facts = at.facts
			p.block(clause.Body, inner)
			goesOn = true
		} else if possible && unmatched {
			_, ok := p.block(clause.Body, inner)
			goesOn = goesOn || ok
		}
		next, possible := p.under(test, false, rest)
		rest, unmatched = next, unmatched && possible
	}

	goesOn = goesOn || hasBranch(s, token.BREAK)
	if goesOn {
		if hasBranch(s, token.FALLTHROUGH) {
			rest.facts = at.facts
		}
		p.block(fallback, rest)
		return at.facts, true
	}
	if !unmatched {
		return nil, false
	}
	return p.block(fallback, rest)
}

// hasBranch reports whether n holds a branch statement of that kind, at any depth.
func hasBranch(n ast.Node, kind token.Token) bool {
	return contains(n, func(n ast.Node) bool {
		jump, ok := n.(*ast.BranchStmt)
		return ok && jump.Tok == kind
	})
}

// caseTest writes a case as a condition.
func caseTest(tag ast.Expr, list []ast.Expr) (test ast.Expr) {
	for _, e := range list {
		if tag != nil {
			e = &ast.BinaryExpr{X: tag, Op: token.EQL, Y: e}
		}
		if test != nil {
			e = &ast.BinaryExpr{X: test, Op: token.LOR, Y: e}
		}
		test = e
	}
	return test
}
