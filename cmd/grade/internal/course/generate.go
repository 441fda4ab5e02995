package course

import "example.com/grade/cmd/grade/internal/text/diag"

// Generate makes a case run many times, each time with other inputs.
// The reference supplies whatever a step does not expect itself.
type Generate struct {
	Given []Input
	Where Code // a boolean expression over the inputs; may be empty
	Count int  // the number of trials; ignored with All
	All   bool // every combination of the inputs
}

// Input is a variable that the steps can use.
type Input struct {
	Pos  diag.Pos
	Name string
	// Type is the variable's Go type. Unless the teacher gave one, it follows
	// from the generator, and is empty for an expression and what is drawn from one.
	Type Code
	Gen  Gen
}

// Gen describes a set of values. Kind says which other fields count.
type Gen struct {
	Pos  diag.Pos
	Kind GenKind

	Ints     Span       // GenInt
	Floats   [2]float64 // GenFloat
	Constant Constant   // GenConstant
	Alphabet []rune     // GenChar, GenText
	Length   Span       // GenText, GenList
	Distinct Distinct   // GenList
	Parts    []Gen      // GenOneOf: the choices; GenJoin: the pieces; GenList: the one element
	From     string     // GenFrom: an earlier input that is a list
	Expr     Code       // GenExpr: evaluated beside the reference; only directly under an Input
}

// GenKind is the kind of a [Gen].
type GenKind uint8

// The kinds of generator.
const (
	GenInt GenKind = iota
	GenFloat
	GenConstant
	GenOneOf
	GenChar
	GenText
	GenJoin
	GenList
	GenFrom
	GenExpr
)

// Constant is one choice in a list of choices.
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
	Repeats Distinct = iota
	NoRepeats
	NoRepeatsIgnoringCase
)

// Repeat is a random sequence of moves.
type Repeat struct {
	Times Span
	Pick  []Move
}

// Move is one thing that a [Repeat] can pick. Its inputs are drawn afresh
// each time, and its steps hold no further Repeat.
type Move struct {
	Pos    diag.Pos
	Weight int
	Given  []Input
	Steps  []Step
}
