// Package value is the tree in which a Go value leaves the student's process,
// and in which the grader holds what it expects.
package value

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

// The kinds of value.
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
)

// Form refines a [Kind], for reading and showing.
type Form uint8

// The forms of value.
const (
	Plain    Form = iota
	Rune          // Int
	Byte          // Int
	Duration      // Int
	Float32       // Float
	Time          // Opaque, in RFC 3339
	Error         // Opaque
	GoSyntax      // Opaque, by GoString
)
