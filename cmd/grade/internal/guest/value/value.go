// Package value is the tree in which a Go value leaves the student's process,
// and in which the grader holds what it expects.
package value

import "cmp"

// Value is a Go value, without its pointers and interfaces.
type Value struct {
	Kind Kind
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
	// Label is what String says of a value that an interface held.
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
	Nil
	Bool
	Int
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

// Form refines a [Kind], for reading and showing.
type Form uint8

// The forms of value. Stored answers hold these numbers: add only at the end.
const (
	Plain    Form = iota
	Rune          // Int
	Byte          // Int
	Duration      // Int
	Float32       // Float
	Time          // Opaque, in RFC 3339
	Error         // Opaque
	GoSyntax      // Opaque, by GoString
	Quoted        // Written: a scalar that is certainly text
	Null          // Written
	Sequence      // Written
	Mapping       // Written
)

// Compare orders map keys: whole numbers by size, the rest by their text.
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
