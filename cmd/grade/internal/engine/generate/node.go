package generate

import (
	"cmp"
	"errors"
	"slices"
)

// node is one choice, with the choices that depend on it. Lower is simpler, and
// the zero node is the simplest value of any generator.
//
// A number is its distance from the simplest in its range, with a kid for the
// sign. A pick is an index, with what was picked as kids. A sequence has a kid
// for each element.
type node struct {
	n    uint64
	kids []node
	spec *spec // what last read the node; nil for signs and groups
}

// resize pads or cuts the kids.
func (n *node) resize(kids int) {
	if missing := kids - len(n.kids); missing > 0 {
		n.kids = append(slices.Clip(n.kids), make([]node, missing)...)
	}
	n.kids = n.kids[:kids]
}

func (n *node) clone() node {
	c := node{n: n.n, spec: n.spec}
	if len(n.kids) > 0 {
		c.kids = make([]node, len(n.kids))
		for i := range n.kids {
			c.kids[i] = n.kids[i].clone()
		}
	}
	return c
}

// visit calls f on n and everything below it.
func (n *node) visit(f func(*node)) {
	f(n)
	for i := range n.kids {
		n.kids[i].visit(f)
	}
}

// at returns the node that path leads to, or nil.
func (n *node) at(path []int) *node {
	for _, i := range path {
		if i >= len(n.kids) {
			return nil
		}
		n = &n.kids[i]
	}
	return n
}

func (n *node) isSequence() bool { return n.spec != nil && n.spec.sequence }

// encode writes each node as its choice and its number of kids.
func (n *node) encode(to Choices) Choices {
	to = append(to, n.n, uint64(len(n.kids)))
	for i := range n.kids {
		to = n.kids[i].encode(to)
	}
	return to
}

var errDamaged = errors.New("the recorded choices of a trial are damaged")

func decode(choices Choices) (node, error) {
	var root node
	if rest, ok := root.read(choices); !ok || len(rest) > 0 {
		return node{}, errDamaged
	}
	return root, nil
}

func (n *node) read(from Choices) (rest Choices, ok bool) {
	if len(from) < 2 || from[1] > uint64(len(from)/2) {
		return nil, false
	}
	n.n, n.kids, rest = from[0], make([]node, from[1]), from[2:]
	for i := range n.kids {
		if rest, ok = n.kids[i].read(rest); !ok {
			return nil, false
		}
	}
	return rest, true
}

// compare orders nodes as a dictionary would.
func compare(a, b node) int {
	if a.n != b.n {
		return cmp.Compare(a.n, b.n)
	}
	return slices.CompareFunc(a.kids, b.kids, compare)
}
