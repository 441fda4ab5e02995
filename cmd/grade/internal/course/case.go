package course

import (
	"strings"

	"example.com/grade/cmd/grade/internal/text/diag"
)

// Case is a session of steps that earns its points as a whole.
type Case struct {
	Pos    diag.Pos
	Name   string // never empty; for a hidden case, never taken from its steps
	Points float64
	Hints  []string
	Hidden bool
	Steps  []Step

	Generate *Generate // nil for a fixed case
	Rule     *Rule     // nil unless the case is about form; its steps must pass too
}

// Step is one thing to run and what is expected of it.
// A nil pointer means that the key was not given.
type Step struct {
	Pos diag.Pos
	Run Code // empty in a whole-program exercise, and where Repeat is set

	Stdin *string
	Files []File
	Args  []string // whole programs only

	Expect
	Tolerance *float64 // for floats in Want; without Want, for numbers in Output and Wrote
	Unordered bool
	Ignore    Leniency
	Check     Code // the name of a checker

	Mistakes []Mistake
	Repeat   *Repeat
}

// ExpectsNothing reports whether the teacher wrote down no outcome for s.
func (s *Step) ExpectsNothing() bool {
	return s.Want == nil && s.Error == nil && s.Panic == nil && s.Output == nil &&
		s.Exit == nil && len(s.Wrote) == 0 && s.Check.Text == ""
}

// Expect is a step's outcome as a teacher writes it down.
type Expect struct {
	Want   *Literal
	Error  *string
	Panic  *string
	Output *string
	Wrote  []File
	Exit   *int // whole programs only; 0 if not given
}

// Leniency lists the differences in Output and Wrote that do not count.
type Leniency struct {
	TrailingSpace bool
	LetterCase    bool
}

// Mistake is a hint for one particular wrong outcome.
type Mistake struct {
	Expect
	Hint string
}

// Code is Go source inside a case file or a statement.
type Code struct {
	Text string
	Pos  diag.Pos // of Text's first character
	// Block means that every line of Text has a line in the file, and starts
	// in Pos's column.
	Block bool
}

// At returns the position of the byte at offset in Text.
func (c Code) At(offset int) diag.Pos {
	before := c.Text[:min(max(offset, 0), len(c.Text))]
	pos := c.Pos
	if lines := strings.Count(before, "\n"); lines > 0 {
		if !c.Block {
			return pos
		}
		pos.Line += lines
		before = before[strings.LastIndexByte(before, '\n')+1:]
	}
	pos.Col += len([]rune(before))
	return pos
}

// Literal is a value as written, before a Go type gives it a meaning.
type Literal struct {
	Pos    diag.Pos
	Kind   LiteralKind
	Text   string    // a scalar's or a null's spelling
	Quoted bool      // written in quotes or as a block: certainly text
	Keys   []Literal // a mapping's keys
	Items  []Literal // a list's items, or a mapping's values
}

// LiteralKind is the form of a [Literal].
type LiteralKind uint8

// The forms of a literal.
const (
	Scalar LiteralKind = iota
	Null
	List
	Mapping
)
