package rules

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// statement adds the edges for a statement.
func (g *flow) statement(n ast.Node, at place) {
	switch n := n.(type) {
	case *ast.RangeStmt:
		assignments(n, func(target, over ast.Expr) {
			if v := g.src.root(target); v != nil {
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
				if v, ok := g.src.Info.Implicits[clause].(*types.Var); ok {
					g.link(value, v, direct, whole)
				}
			}
		})
	default:
		assignments(n, func(target, value ast.Expr) { g.assignment(n, target, value, at) })
	}
}

// assignment adds the edges for one target of stmt. value is nil if none is
// written, as in x++.
func (g *flow) assignment(stmt ast.Node, target, value ast.Expr, at place) {
	v := g.src.variable(target)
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
		grows = contains(value, func(n ast.Node) bool { e, ok := n.(ast.Expr); return ok && g.src.variable(e) == v })
	}
	if grows {
		g.gather(v, at)
	}
}

// write records a change to part of what target leads to.
func (g *flow) write(target, value ast.Expr, at place) {
	v := g.src.root(target)
	if v == nil {
		return
	}
	g.written[v] = true
	g.effects[at.fn] = g.effects[at.fn] || !at.fn.owns(v) || v.Kind() != types.LocalVar
	holder := v
	if field, ok := g.src.named(target).(*types.Var); ok && field.IsField() {
		holder = field
		g.link(field, v, direct, element)
	}
	g.assign(value, holder, at)
	g.gather(holder, at)
}

// assign links to a vertex the value that it gets, and the conditions and loops
// under which it gets it.
func (g *flow) assign(value ast.Expr, to vertex, at place) {
	r := steering
	if value != nil {
		g.link(value, to, direct, whole)
		if g.src.isTrue(value) {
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

// steer links the conditions that hold at a place to a vertex.
func (g *flow) steer(to vertex, at place, r route) {
	for _, guard := range at.guards {
		g.link(guard, to, r, nothing)
	}
}

// returns links what s returns to its function.
func (g *flow) returns(s *ast.ReturnStmt, at place) {
	g.steer(at.fn, at, steering)
	for _, result := range s.Results {
		// Giving up with a fixed value or an error is a check, not an answer.
		if g.src.isTrue(result) || (!g.src.isFixed(result) && !isError(g.src.typeOf(result))) {
			g.assign(result, at.fn, at)
		} else {
			g.link(result, at.fn, steering, nothing)
		}
	}
}

func isError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }

// loop links l to a result that it decides without assigning anything.
func (g *flow) loop(l *loop) {
	if is[*ast.CallExpr](l.node) {
		g.link(l, l.node, direct, nothing)
		return
	}
	// In `for … { if … { return false } }; return true`, the loop decides.
	i := slices.IndexFunc(l.fn.body.List, func(s ast.Stmt) bool { return s == l.node })
	if i >= 0 && i+1 < len(l.fn.body.List) && contains(l.node, is[*ast.ReturnStmt]) {
		if next, ok := l.fn.body.List[i+1].(*ast.ReturnStmt); ok && slices.ContainsFunc(next.Results, g.src.isTrue) {
			g.link(l, l.fn, direct, nothing)
		}
	}
}
