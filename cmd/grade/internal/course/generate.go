package course

import "example.com/grade/cmd/grade/internal/text/diag"

// Generate makes a case run many times, each time with other inputs.
// The reference supplies whatever a step does not expect itself.
type Generate struct {
	Given []Input // the variables, in the order in which they are drawn
	Where Code    // a boolean expression that the inputs must satisfy; may be empty
	Count int     // the number of trials; ignored with All
	All   bool    // try every combination of the inputs instead of drawing them
}

// Input is a generated variable that the steps of a case or a move can use.
type Input struct {
	Pos  diag.Pos
	Name string
	// Type is the variable's Go type. Unless the teacher gave one, it follows from Gen. It is
	// empty if only the compiler can tell: for an expression, and for what is drawn from one.
	Type Code
	Gen  Gen
}

// Gen is a generator: it describes a set of values to draw from. Kind says which of the other
// fields apply, as their comments note.
type Gen struct {
	Pos  diag.Pos
	Kind GenKind

	Ints     Span       // GenInt
	Floats   [2]float64 // GenFloat: the lowest and the highest value
	Constant Constant   // GenConstant
	Alphabet []rune     // GenChar, GenText
	Length   Span       // GenText, GenList
	Distinct Distinct   // GenList
	Parts    []Gen      // GenOneOf: the choices; GenJoin: the pieces; GenList: the one element
	From     string     // GenFrom: an earlier input that is a list
	Expr     Code       // GenExpr: evaluated in the reference's process; only directly under an Input
}

// GenKind is the kind of a [Gen].
type GenKind uint8

// The kinds of generator.
const (
	GenInt      GenKind = iota // a whole number in a range
	GenFloat                   // a float64 in a range
	GenConstant                // always the same value
	GenOneOf                   // a value of one of several generators
	GenChar                    // a character of an alphabet
	GenText                    // a string of characters of an alphabet
	GenJoin                    // the values of several generators, joined into a string
	GenList                    // a slice of values of one generator
	GenFrom                    // an element of an earlier input
	GenExpr                    // the value of a Go expression
)

// Constant is a fixed value in a generator, such as one of a list of choices.
type Constant struct {
	Type string // "int", "float64", "bool" or "string"
	Text string // as strconv formats it; a string as it is
}

// Span is a range of whole numbers that includes both ends.
type Span struct{ Min, Max int64 }

// Distinct says whether a generated list may repeat an element.
type Distinct uint8

// The ways to treat repeats.
const (
	Repeats               Distinct = iota // elements may be equal
	NoRepeats                             // all elements differ
	NoRepeatsIgnoringCase                 // all elements differ in more than letter case
)

// Repeat is a random sequence of moves.
type Repeat struct {
	Times Span   // how many moves are made
	Pick  []Move // the moves to choose from
}

// Move is one thing that a [Repeat] can pick. Its inputs are drawn afresh
// each time, and its steps hold no further Repeat.
type Move struct {
	Pos    diag.Pos
	Weight int // how often it is picked, relative to the other moves; at least 1
	Given  []Input
	Steps  []Step
}
