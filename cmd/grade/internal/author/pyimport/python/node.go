// Package python parses the Python that tests are written in: expressions,
// assignments, assertions and imports, but no compound statements.
//
// No library fits. The parser of go-python/gpython (v0.2.0, of 2023) is that of
// Python 3.4: it refuses f-strings, 1_000 and f(*a, *b), and it adds an
// interpreter's half millisecond of initialisation to every start of the grader.
// Starlark's has no `is`, sets, f-strings or chained comparisons.
package python

import "iter"

// Kind is the form of a Node.
type Kind uint8

// The kinds of node, with what their Text and Items hold.
const (
	Name          Kind = iota // Text
	None                      //
	Bool                      // Text: "true" or "false"
	Int                       // Text: in decimal, with its sign
	Float                     // Text: with its sign, without underscores
	String                    // Text: the value
	Bytes                     // Text: the value
	FString                   // Items: a String or a Field each
	Field                     // Text: what follows the expression, such as "!r" or ":.2f"; Items: the expression
	List                      // Items
	Tuple                     // Items
	Set                       // Items
	Dict                      // Items: key, value, key, value
	Call                      // Items: the function, then the arguments
	Keyword                   // Text: the parameter; Items: the argument
	Starred                   // Text: "*" or "**"; Items: the operand
	Attribute                 // Text; Items: the object
	Index                     // Items: the object, and the index or a Slice
	Slice                     // Items: start, stop and step, each None if left out
	Unary                     // Text: the operator; Items: the operand
	Binary                    // Text: the operator, "and" and "or" too; Items: left and right
	Compare                   // Text: the operator; Items: left and right
	Chain                     // Items: a Compare each, whose right is the next one's left
	Conditional               // Items: value, condition, alternative
	Lambda                    // Items: the parameters, then the body
	Comprehension             // Text: the opening bracket; Items: the element, then a For each
	For                       // Items: target, iterable, then the conditions
	Assign                    // Text: "=", "+=" and so on; Items: target and value
	Assert                    // Items: the condition
	Import                    // Text: the module after "from", if any; Items: a Keyword each, from the name bound to the Name imported
)

// Node is an expression or a statement.
type Node struct {
	Kind   Kind
	Text   string
	Items  []*Node
	Source string // as it was written
}

// All yields n and everything in it, outermost first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, item := range n.Items {
		if !item.walk(yield) {
			return false
		}
	}
	return true
}

// IsSequence reports whether n is a list or a tuple that is written out.
func (n *Node) IsSequence() bool { return n.Kind == List || n.Kind == Tuple }

// IsDisplay reports whether n is a collection that is written out.
func (n *Node) IsDisplay() bool { return n.IsSequence() || n.Kind == Set || n.Kind == Dict }

// IsConstant reports whether n is None, or a bool, number or text as such.
func (n *Node) IsConstant() bool { return None <= n.Kind && n.Kind <= Bytes }

// IsLiteral reports whether n is a constant, or a display of literals.
func (n *Node) IsLiteral() bool {
	for part := range n.All() {
		if !part.IsConstant() && !part.IsDisplay() {
			return false
		}
	}
	return true
}

// Callee returns the plain name that n calls, or "".
func (n *Node) Callee() string {
	if n.Kind == Call && n.Items[0].Kind == Name {
		return n.Items[0].Text
	}
	return ""
}
