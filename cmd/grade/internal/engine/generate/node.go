package generate

import (
	"cmp"
	"errors"
	"slices"
)

// A node is one choice, with the choices that depend on it. Lower is simpler, and
// the zero node is the simplest value of any generator.
//
// A number is its distance from the simplest in its range, with a child for the
// sign. A pick is an index, with what was picked as children. A sequence has a child
// for each element.
type node struct {
	n        uint64 // the choice
	children []node
	spec     *spec // what last read the node; nil for signs and groups
}

// resize gives n that many children, by adding zero nodes or dropping the last
// ones.
func (n *node) resize(children int) {
	if missing := children - len(n.children); missing > 0 {
		n.children = append(slices.Clip(n.children), make([]node, missing)...)
	}
	n.children = n.children[:children]
}

func (n *node) clone() node {
	c := node{n: n.n, spec: n.spec}
	if len(n.children) > 0 {
		c.children = make([]node, len(n.children))
		for i := range n.children {
			c.children[i] = n.children[i].clone()
		}
	}
	return c
}

// visit calls f on n and everything below it.
func (n *node) visit(f func(*node)) {
	f(n)
	for i := range n.children {
		n.children[i].visit(f)
	}
}

// at returns the node that path leads to, or nil.
func (n *node) at(path []int) *node {
	for _, i := range path {
		if i >= len(n.children) {
			return nil
		}
		n = &n.children[i]
	}
	return n
}

func (n *node) isSequence() bool { return n.spec != nil && n.spec.sequence }

// encode appends n and all nodes below it, each as its choice and its number of
// children.
func (n *node) encode(to Choices) Choices {
	to = append(to, n.n, uint64(len(n.children)))
	for i := range n.children {
		to = n.children[i].encode(to)
	}
	return to
}

var errDamaged = errors.New("the recorded choices of a trial are damaged")

// decode is the inverse of encode.
func decode(choices Choices) (node, error) {
	var root node
	if rest, ok := root.read(choices); !ok || len(rest) > 0 {
		return node{}, errDamaged
	}
	return root, nil
}

// read sets n to the tree at the start of from, and returns what follows it.
func (n *node) read(from Choices) (rest Choices, ok bool) {
	if len(from) < 2 || from[1] > uint64(len(from)/2) {
		return nil, false
	}
	n.n, n.children, rest = from[0], make([]node, from[1]), from[2:]
	for i := range n.children {
		if rest, ok = n.children[i].read(rest); !ok {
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
	return slices.CompareFunc(a.children, b.children, compare)
}
