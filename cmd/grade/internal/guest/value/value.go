// Package value represents a Go value as a tree of plain data. The harness
// sends a step's results to the grader in this form, and the grader holds
// arguments and expected values in it.
//
// value.go has the tree, and is linked into a student's program. format.go
// prints a tree in Go syntax, and is used by the grader only. Whether two
// values are equal is for package judge to decide.
package value

import "cmp"

// Value is a Go value in which each pointer and interface has been replaced by
// what it holds. The zero Value is of kind [None].
type Value struct {
	Kind Kind // says which of the fields below count
	Form Form
	// Zero is set on an Opaque value that is its type's zero value.
	Zero bool
	// Type is the Go type without the exercise's package name: "[]*Kaart".
	// It is for showing and never decides equality.
	Type string
	// Text is a scalar as strconv formats it, a string as it is, or what an
	// Opaque value says of itself.
	Text string
	// Name is the field's name, in the Elems of a Struct.
	Name string
	// Label is the other way to write a value that an interface held: the
	// result of its Error or String method or, for an Opaque value, its
	// underlying scalar. For a constant it is the name with the type, as in "Colour(Red)".
	Label string
	// Elems holds the elements of a List or Tuple, the fields of a Struct, or
	// a Map's keys and values in turn.
	Elems []Value
}

// Kind is the structure of a [Value].
type Kind uint8

// The kinds of value. Stored answers hold these numbers: add only at the end.
const (
	None Kind = iota // no value at all
	Nil              // a nil pointer, interface, channel or function
	Bool
	Int // of any size, signed or not
	Float
	Complex
	String
	List // a slice or array, or what a channel or iterator yields
	Map
	Struct
	Tuple  // several results
	Opaque // known only by its GoString, String or Error method
	Cycle  // a way back to an enclosing value; Text says how many references up
	Cut    // left out, because it is too large or cannot be seen into
	// Written is an expected value that waits for the dynamic type of the
	// value that it is compared with.
	Written
)

// Form refines a [Kind]. It says how a value is read from a case file and how
// it is shown.
type Form uint8

// The forms of value. Stored answers hold these numbers: add only at the end.
const (
	Plain    Form = iota // nothing more is known than the kind
	Rune                 // an Int that is a rune
	Byte                 // an Int that is a byte
	Duration             // an Int that is a time.Duration, in nanoseconds
	Float32              // a Float or Complex of single precision
	Time                 // an Opaque time.Time, in RFC 3339
	Error                // an Opaque value whose text comes from Error
	GoSyntax             // an Opaque value whose text comes from GoString
	Quoted               // a Written scalar in quotes, which is certainly text
	Null                 // a Written null
	Sequence             // a Written list
	Mapping              // a Written mapping, with keys and values in turn
	Constant             // a Written name of one of the exercise's constants
)

// Compare orders map keys, and returns -1, 0 or +1 as [cmp.Compare] does. Whole
// numbers are ordered by size. Other values are ordered by their text, then by
// their elements, and then by their type.
func Compare(a, b *Value) int {
	if a.Kind == Int && b.Kind == Int && a.Text != "" && b.Text != "" {
		order := cmp.Or(cmp.Compare(len(a.Text), len(b.Text)), cmp.Compare(a.Text, b.Text))
		switch negativeA, negativeB := a.Text[0] == '-', b.Text[0] == '-'; {
		case negativeA && negativeB:
			return -order
		case negativeA == negativeB:
			return order
		}
	}

	order := cmp.Compare(a.Text, b.Text)
	for i := 0; order == 0 && i < min(len(a.Elems), len(b.Elems)); i++ {
		order = Compare(&a.Elems[i], &b.Elems[i])
	}
	return cmp.Or(order, cmp.Compare(a.Type, b.Type))
}
