package course

import (
	"slices"

	"example.com/grade/cmd/grade/internal/text/diag"
)

// Rule is a demand on how a function is written, or on a submission as a whole. Kind says which
// of the fields after it apply.
type Rule struct {
	Pos      diag.Pos // of the function's name, or else of the rule's
	Kind     RuleKind
	Function string // "Name" or "Type.Method"

	// Calls lists what a [Forbid] rule forbids, such as "sort.Ints",
	// "strings.Builder.WriteString", "sort.*" or "append".
	Calls []string

	// AtLeast is the number of assertions that an [Assertions] rule asks for.
	AtLeast int
	// Including lists what those assertions must cover.
	Including []Requirement
	// Settled is a boolean expression that selects the assertions which are checked against
	// the reference. If it is empty, all of them are.
	Settled Code

	// Cover is the percentage of statements that [OwnTests] must run, and Catch that of mutants
	// which they must fail on. Zero asks for nothing.
	Cover, Catch float64
}

// RuleKind names a rule as a case file does.
type RuleKind string

// The rules.
const (
	Recursive  RuleKind = "recursive"  // recursion does the function's work
	NoLoops    RuleKind = "no-loops"   // the function has no for and no backward goto
	Forbid     RuleKind = "forbid"     // the function uses none of [Rule.Calls]
	Documented RuleKind = "documented" // the function has a doc comment in the student's own words
	Assertions RuleKind = "assertions" // the doc comment has examples, which are run
	Unchanged  RuleKind = "unchanged"  // the function leaves its arguments as they were; needs steps that call it

	Gofmt    RuleKind = "gofmt"     // the student's files are laid out as gofmt does it
	Vet      RuleKind = "vet"       // go vet finds nothing in the student's source
	OwnTests RuleKind = "own-tests" // the student has written tests that pass, and are thorough
)

// IsAboutFunction reports whether a rule of this kind has a [Rule.Function].
func (k RuleKind) IsAboutFunction() bool { return k != Gofmt && k != Vet && k != OwnTests }

// AsksForTests reports whether any case of e has the rule [OwnTests].
func (e *Exercise) AsksForTests() bool {
	return slices.ContainsFunc(e.Cases, func(c Case) bool { return c.HasRule(OwnTests) })
}

// Requirement is something that at least one of a student's assertions must show.
type Requirement struct {
	Description string // the teacher's words
	Holds       Code   // a boolean expression over the parameters and `want`
}
