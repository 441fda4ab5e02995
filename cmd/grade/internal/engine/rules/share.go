package rules

import (
	"go/ast"
	"go/types"
)

// share is a set of ways in which a value derives from an input. On an edge, it
// is the most that gets through.
type share uint8

const (
	nothing share = 0
	whole   share = 1 << iota // the input, or a stretch or copy of it
	size                      // its length
	element                   // an element, or something worked out from elements
	rebuilt                   // only on an edge: a loop over the input makes a new whole
)

// shares says how each value derives from one input.
type shares map[vertex]share

// has reports whether v derives from the input in any of the given ways.
func (s shares) has(v vertex, some share) bool { return s[v]&some != 0 }

// trace follows input through the graph, and returns how each value derives from
// it.
func (g *flow) trace(input *types.Var) shares {
	s := shares{input: whole}
	for queue := []vertex{input}; len(queue) > 0; queue = queue[1:] {
		for _, e := range g.edges[queue[0]] {
			if more := g.through(e, s[queue[0]], isScalar(input.Type())); s[e.to]|more != s[e.to] {
				s[e.to] |= more
				queue = append(queue, e.to)
			}
		}
	}
	return s
}

// through returns how the value at the end of e derives from the input, given how
// the value at its start does.
func (g *flow) through(e edge, from share, scalarInput bool) share {
	t := g.typeAt(e.to)
	switch {
	case e.keeps == nothing:
		return nothing
	case e.keeps == rebuilt && from&(whole|size) == 0:
		return nothing
	case e.keeps == rebuilt:
		return whole
	case e.keeps == element && (e.route == returned || from&whole == 0 || !isTree(t, map[types.Type]bool{})):
		return element
	case from&whole == 0 || scalarInput:
		return from
	case e.keeps == size || (isScalar(t) && is[*ast.BinaryExpr](asNode(e.to))):
		return from&^whole | size
	case isScalar(t):
		return from&^whole | element
	}
	return from
}

func asNode(v vertex) ast.Node {
	n, _ := v.(ast.Node)
	return n
}

func (g *flow) typeAt(v vertex) types.Type {
	switch v := v.(type) {
	case ast.Expr:
		return g.src.typeOf(v)
	case *types.Var:
		return v.Type()
	}
	return types.Typ[types.Invalid]
}

// isTree reports whether a t can hold more of its own kind. Open says of each
// type that was met whether it is still being looked into.
func isTree(t types.Type, open map[types.Type]bool) bool {
	if again, met := open[t]; met {
		return again
	}
	open[t] = true
	defer func() { open[t] = false }()
	switch u := t.Underlying().(type) {
	case *types.Interface:
		_, generic := t.(*types.TypeParam)
		return !generic
	case interface{ Elem() types.Type }:
		return isTree(u.Elem(), open)
	case *types.Struct:
		for field := range u.Fields() {
			if len(open) > maxContext || isTree(field.Type(), open) {
				return true
			}
		}
	}
	return false
}
