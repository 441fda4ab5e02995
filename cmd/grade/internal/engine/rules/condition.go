package rules

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
)

// conditions works out what is certain about the outcome of a condition, from
// what the whole package does with each variable.
type conditions struct {
	src     source
	changed map[*types.Var]bool     // assigned after its declaration, or reachable by a pointer
	initial map[*types.Var]ast.Expr // the value in its declaration
	zero    map[*types.Var]bool     // declared without a value
	decoded map[*types.Var]bool     // a rune or its width, from package utf8
}

// fact says that a whole number, or the length of something, lies in a range.
type fact struct {
	of        ast.Expr
	isLength  bool
	low, high int64
}

// newConditions examines what src does with each of its variables.
func newConditions(src source) *conditions {
	c := &conditions{
		src:     src,
		changed: map[*types.Var]bool{},
		initial: map[*types.Var]ast.Expr{},
		zero:    map[*types.Var]bool{},
		decoded: map[*types.Var]bool{},
	}
	for _, file := range src.Files {
		for n := range ast.Preorder(file) {
			c.note(n)
		}
	}
	return c
}

// note records the variables that n declares or may change.
func (c *conditions) note(n ast.Node) {
	assignments(n, func(target, value ast.Expr) {
		id, _ := target.(*ast.Ident)
		if v := c.src.variable(target); v != nil && c.src.decodes(value) {
			c.decoded[v] = true
		}
		switch v := c.src.root(target); {
		case v == nil:
		case id == nil || c.src.Info.Defs[id] == nil || is[*ast.RangeStmt](n):
			c.changed[v] = true
		case value == nil:
			c.zero[v] = true
		case types.Identical(c.src.typeOf(value), v.Type()): // not one of several results
			c.initial[v] = value
		}
	})
	switch n := n.(type) {
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			c.changed[c.src.root(n.X)] = true
		}
	case *ast.SelectorExpr: // a method may have a pointer receiver
		if c.src.Info.Selections[n] != nil && c.src.Info.Selections[n].Kind() == types.MethodVal {
			c.changed[c.src.root(n.X)] = true
		}
	}
}

// unchanging returns the variable that e is, if it never changes.
func (c *conditions) unchanging(e ast.Expr) *types.Var {
	v := c.src.variable(e)
	if v == nil || c.changed[v] || v.Pkg() != c.src.Pkg || (v.Exported() && v.Kind() == types.PackageVar) {
		return nil
	}
	return v
}

// constant returns e's value, if it is a constant or a variable that stays one.
func (c *conditions) constant(e ast.Expr) constant.Value {
	v := c.unchanging(e)
	switch {
	case v == nil:
		return c.src.Info.Types[e].Value
	case c.zero[v] && isBasic(v.Type(), types.IsBoolean):
		return constant.MakeBool(false)
	case c.zero[v] && isBasic(v.Type(), types.IsInteger):
		return constant.MakeInt64(0)
	}
	return c.src.Info.Types[c.initial[v]].Value
}

// never reports whether cond cannot have that outcome, given the facts.
func (c *conditions) never(cond ast.Expr, outcome bool, facts []fact) bool {
	if v := c.constant(cond); v != nil && v.Kind() == constant.Bool {
		return constant.BoolVal(v) != outcome
	} else if isLong(cond) {
		return false
	}
	switch e := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		return e.Op == token.NOT && c.never(e.X, !outcome, facts)
	case *ast.BinaryExpr:
		if e.Op != token.LAND && e.Op != token.LOR {
			return c.neverCompares(e, outcome, facts)
		}
		if both := outcome == (e.Op == token.LAND); both {
			return c.never(e.X, outcome, facts) || c.never(e.Y, outcome, c.assume(e.X, outcome, facts))
		}
		return c.never(e.X, outcome, facts) && c.never(e.Y, outcome, facts)
	}
	return false
}

// neverCompares is [conditions.never] for a comparison.
func (c *conditions) neverCompares(e *ast.BinaryExpr, outcome bool, facts []fact) bool {
	if e.Op.Precedence() != token.EQL.Precedence() {
		return false
	}
	if x, y := c.constant(e.X), c.constant(e.Y); x != nil && y != nil && x.Kind() == y.Kind() {
		return x.Kind() != constant.Unknown && constant.Compare(x, e.Op, y) != outcome
	}
	if sameText(e.X, e.Y) && c.isPure(e.X) &&
		isBasic(c.src.typeOf(e.X), types.IsInteger|types.IsString|types.IsBoolean) {
		return (e.Op == token.EQL || e.Op == token.LEQ || e.Op == token.GEQ) != outcome
	}
	f, ok := c.compared(e, outcome, facts)
	return ok && f.low > f.high
}

// isPure reports whether evaluating e twice certainly gives the same value.
func (c *conditions) isPure(e ast.Expr) bool {
	return !contains(e, func(n ast.Node) bool {
		call, isCall := n.(*ast.CallExpr)
		unary, isUnary := n.(*ast.UnaryExpr)
		return (isCall && c.src.library(call) != "len") || (isUnary && unary.Op == token.ARROW)
	})
}

// assume returns the facts that hold once cond has had that outcome.
func (c *conditions) assume(cond ast.Expr, outcome bool, facts []fact) []fact {
	if isLong(cond) {
		return facts
	}
	switch e := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return c.assume(e.X, !outcome, facts)
		}
	case *ast.BinaryExpr:
		if (e.Op == token.LAND && outcome) || (e.Op == token.LOR && !outcome) {
			return c.assume(e.Y, outcome, c.assume(e.X, outcome, facts))
		}
		if f, ok := c.compared(e, outcome, facts); ok {
			return extend(facts, f)
		}
	}
	return facts
}

// compared returns the range that is left after a comparison with a constant.
func (c *conditions) compared(e *ast.BinaryExpr, outcome bool, facts []fact) (fact, bool) {
	if e.Op.Precedence() != token.EQL.Precedence() {
		return fact{}, false
	}

	// Work out whether the subject may be less than, equal to or more than the bound.
	subject, bound := e.X, c.constant(e.Y)
	less, more := e.Op == token.LSS || e.Op == token.LEQ, e.Op == token.GTR || e.Op == token.GEQ
	if bound == nil {
		subject, bound, less, more = e.Y, c.constant(e.X), more, less
	}
	equal := e.Op == token.EQL || e.Op == token.LEQ || e.Op == token.GEQ
	if e.Op == token.NEQ {
		less, more = true, true
	}
	if !outcome {
		less, equal, more = !less, !equal, !more
	}

	// A comparison with "" is a fact about the length.
	n, ok := asInt(bound)
	f := c.measured(subject)
	if bound != nil && bound.Kind() == constant.String && constant.StringVal(bound) == "" {
		f, ok = fact{of: subject, isLength: true, high: math.MaxInt64}, true
	} else if !isBasic(c.src.typeOf(subject), types.IsInteger) || n == math.MinInt64 || n == math.MaxInt64 {
		return fact{}, false
	}
	return c.recall(f, facts).narrow(n, less, equal, more), ok
}

// narrow keeps the numbers that are less than, equal to or more than n.
func (f fact) narrow(n int64, less, equal, more bool) fact {
	if !less {
		f.low = max(f.low, n)
	}
	if !more {
		f.high = min(f.high, n)
	}
	if !equal && f.low == n {
		f.low++
	}
	if !equal && f.high == n {
		f.high--
	}
	return f
}

// measured returns what is known of a number from its form alone.
func (c *conditions) measured(e ast.Expr) fact {
	f := fact{of: e, low: math.MinInt64, high: math.MaxInt64}
	if initial := c.initial[c.unchanging(e)]; initial != nil && c.src.length(initial) != nil {
		f.low = 0
	}
	if of := c.src.length(e); of != nil {
		f.of, f.isLength, f.low = of, true, 0
	} else if isBasic(c.src.typeOf(e), types.IsUnsigned) {
		f.low = 0
	}
	return f
}

// recall narrows f by the earlier facts about the same unchanging variable.
func (c *conditions) recall(f fact, facts []fact) fact {
	v := c.unchanging(f.of)
	if v == nil {
		return f
	}
	if _, slice := v.Type().Underlying().(*types.Slice); !slice && isShared(v.Type()) {
		return f // a map or channel grows without being assigned
	}
	for _, known := range facts {
		if known.isLength == f.isLength && c.src.variable(known.of) == v {
			f.low, f.high = max(f.low, known.low), min(f.high, known.high)
		}
	}
	return f
}
