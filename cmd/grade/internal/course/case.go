package course

import (
	"strings"

	"example.com/grade/cmd/grade/internal/text/diag"
)

// Case is a sequence of steps that share their variables. It earns all of its points if every
// step passes, and none otherwise, unless it is Partial. [Case.Kind] says how it is graded.
type Case struct {
	Pos    diag.Pos
	Name   string // never empty; for a hidden case, never taken from its steps
	Points float64
	Hints  []string // shown after a failure, in the order in which to reveal them
	Hidden bool     // students see only the case's name, status and score
	Race   bool     // the case runs under the race detector, and fails on a data race
	Steps  []Step

	// Generate says how the inputs are drawn. It is set if [Case.DrawsInputs].
	Generate *Generate
	// Rule is the demand on how a function is written. It is set for a [RuleCase].
	Rule *Rule
	// Test is the Go test to run. It is set for a [TestCase].
	Test *Test
	// Partial means that the case earns its points in proportion to its parts that pass: the
	// subtests of its Go test, or its steps that expect something.
	Partial bool
}

// Step is one thing to run, with its input and what is expected of it. It runs the Go in Run,
// the moves of Repeat, or else the whole program; see [Step.RunsProgram]. A nil pointer means
// that the case file does not have that key.
type Step struct {
	Pos diag.Pos
	Run Code // an expression or statements

	Stdin *string  // the standard input
	Files []File   // put in the working folder before the step runs
	Args  []string // the command-line arguments; for whole programs only

	Expect
	// Tolerance is how far floats in Want may be off. Without Want, it applies to the numbers
	// in Output and Wrote.
	Tolerance *float64
	Unordered bool     // the list in Want, or without one the lines of Output, may come in any order
	Ignore    Leniency // differences in text that do not count
	Check     Code     // the name of a function in [Exercise.Checkers] that judges the value, or a program's output

	Mistakes []Mistake // hints for particular wrong outcomes
	Repeat   *Repeat   // if set, the step is a random sequence of moves, and has nothing else
}

// ExpectsNothing reports whether the teacher wrote down no outcome for s.
func (s *Step) ExpectsNothing() bool {
	return s.Want == nil && s.Error == nil && s.Panic == nil && s.Output == nil && s.Stderr == nil &&
		s.Exit == nil && len(s.Wrote) == 0 && s.Check.Text == ""
}

// Expect is a step's outcome as a teacher writes it down. At most one of Want, Error and Panic
// is set.
type Expect struct {
	Want   *Literal // the value
	Error  *Text    // the message of the error that is returned
	Panic  *Text    // the message of the panic
	Output *Text    // what is printed to standard output
	Stderr *Text    // what is written to standard error
	Wrote  []File   // files that must be in the working folder afterwards
	Exit   *int     // the exit status of a whole program; nil expects 0
}

// Leniency lists the differences in Output, Stderr and Wrote that do not count.
type Leniency struct {
	TrailingSpace bool // white space at the end of a line
	LetterCase    bool // upper case against lower case
	Numbers       bool // the spelling of a number, such as 4.0 for 4
	Prompts       bool // in Output: text on a line that is still open when input is read
}

// Mistake is a hint that is shown when a step has one particular wrong outcome, which its
// Expect describes.
type Mistake struct {
	Expect
	Hint string
}

// Code is Go source inside a case file or a statement.
type Code struct {
	Text string
	Pos  diag.Pos // of Text's first character
	// Block reports that every line of Text is a line in the file, and starts in Pos's column.
	// That is so for a YAML block that is written with |.
	Block bool
}

// At returns the position in the file of the byte at offset in c.Text. Past the first line of
// code that is not a Block, it returns c.Pos.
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

// Literal is a YAML value as the teacher wrote it. It has no Go type yet: whether 1 is an int,
// a float64 or a string depends on the type of what the step returns.
type Literal struct {
	Pos    diag.Pos
	Kind   LiteralKind
	Text   string    // a scalar's or a null's spelling
	Quoted bool      // written in quotes or as a block, so it is certainly text
	Keys   []Literal // a mapping's keys, in the order of their values in Items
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
