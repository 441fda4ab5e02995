package course

import "example.com/grade/cmd/grade/internal/text/diag"

// Rule is a demand on how a function is written.
type Rule struct {
	Pos      diag.Pos // of the function's name
	Kind     RuleKind
	Function string // "Name" or "Type.Method"

	Calls []string // Forbid: "sort.Ints", "strings.Builder.WriteString", "sort.*", "append"

	AtLeast   int           // Assertions
	Including []Requirement // Assertions
	// Settled says of which assertions the reference is the judge; of all, if it is empty.
	Settled Code
}

// RuleKind names a rule as a case file does.
type RuleKind string

// The rules.
const (
	Recursive  RuleKind = "recursive"
	NoLoops    RuleKind = "no-loops"
	Forbid     RuleKind = "forbid"
	Documented RuleKind = "documented"
	Assertions RuleKind = "assertions"
	Unchanged  RuleKind = "unchanged" // needs steps that call the function
)

// Requirement is something that at least one of a student's assertions must show.
type Requirement struct {
	Description string // the teacher's words
	Holds       Code   // a boolean expression over the parameters and `want`
}
