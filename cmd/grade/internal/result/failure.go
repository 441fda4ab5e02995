package result

import (
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Failure explains why a case failed. Only Message is always set. Its strings are already cut
// to a size that can be shown, as package abridge describes, but hold a student's text as it
// is, so a report must escape them.
type Failure struct {
	// Message says what went wrong, in one sentence.
	Message i18n.Text `json:"message"`
	// Function is the function at fault, "Name" or "Type.Method": the one that
	// is not written, does not compile or breaks a rule, else the one called.
	// For a compile error, the result's diagnostics with this Function say why.
	Function string `json:"function,omitempty"`
	// Declaration is where the student declares Function.
	Declaration *Location `json:"declaration,omitempty"`
	// Suspect is the declaration of another function than Function, if the cases that pass and
	// fail point to that one as the cause of a wrong answer. It is a guess.
	Suspect *Location `json:"suspect,omitempty"`
	// Calls lists the student's functions that a wrong answer's steps name, and Reaches those and
	// all that they can lead to. They are set only on request, and are not stored.
	Calls   []string `json:"-"`
	Reaches []string `json:"-"`
	// Incompatible marks a compile error that is not in the student's code: the case does not
	// fit what that code declares. Trace then holds the types that are involved.
	Incompatible bool `json:"incompatible,omitempty"`

	// Steps are the steps that led to Call, as Go that can be pasted.
	Steps []string `json:"steps,omitempty"`
	// Call is the step that failed; for a whole program, its command line.
	Call string `json:"call,omitempty"`
	// Helpers has the source of the teacher's functions that Steps and Call use. Where a body
	// could give something away, an ellipsis stands in its place.
	Helpers []string `json:"helpers,omitempty"`
	// Stdin is the standard input of that step.
	Stdin string `json:"stdin,omitempty"`
	// Dialogue is that step as a terminal would have shown it, if it read its input.
	Dialogue []Turn `json:"dialogue,omitempty"`
	// Shrunk means that the inputs are the smallest found to fail.
	Shrunk bool `json:"shrunk,omitempty"`

	// Subtest is the full name of the Go test or subtest that failed, and Log what it logged.
	Subtest string `json:"subtest,omitempty"`
	Log     string `json:"log,omitempty"`
	// Skipped means that Subtest did not fail, but skipped itself.
	Skipped bool `json:"skipped,omitempty"`
	// AlsoFailed holds the other subtests that failed, by name. A long list is cut.
	AlsoFailed []FailedSubtest `json:"also_failed,omitempty"`

	// Want and Got are the expected and the actual outcome of Call. Either may be nil.
	Want *Outcome `json:"want,omitempty"`
	Got  *Outcome `json:"got,omitempty"`
	// Differences lists places where those two differ.
	Differences []Difference `json:"differences,omitempty"`

	Printed string `json:"printed,omitempty"` // standard output that no step expected
	Stderr  string `json:"stderr,omitempty"`  // what was written to standard error
	// Trace holds the student's own lines, innermost first: where it panicked,
	// looped or broke a rule.
	Trace []Location `json:"trace,omitempty"`

	Help i18n.Text `json:"help,omitzero"` // the grader's guess at the cause
	// Hints are the teacher's hints, in the order in which to reveal them. A hint for this
	// particular mistake comes first.
	Hints []string `json:"hints,omitempty"`

	// Test is a Go test that repeats the failure; it is made only on request.
	Test string `json:"-"`
}

// FailedSubtest is the full name of a subtest that failed, and what it logged.
type FailedSubtest struct {
	Subtest string `json:"subtest"`
	Log     string `json:"log,omitempty"`
}

// Outcome is what a step did or should do.
type Outcome struct {
	Aspect Aspect `json:"aspect"`
	Text   string `json:"text"`
	File   string `json:"file,omitempty"` // the file's name, for AspectFile
	// Match is set where an expected Text is not the whole text, but a part or a pattern.
	Match course.Match `json:"match,omitempty"`
}

// Turn is what a step printed before it read a line of its input, and that line with its line
// end. The last turn may have only what was printed.
type Turn struct {
	Printed string `json:"printed,omitempty"`
	Typed   string `json:"typed,omitempty"`
}

// Aspect says what an [Outcome]'s text is.
type Aspect string

// The aspects of an outcome.
const (
	AspectValue   Aspect = "value"   // Go syntax, on one line
	AspectError   Aspect = "error"   // an error's message
	AspectPanic   Aspect = "panic"   // a panic's message
	AspectOutput  Aspect = "output"  // printed text, of any number of lines
	AspectStderr  Aspect = "stderr"  // text on standard error, likewise
	AspectFile    Aspect = "file"    // a file's content
	AspectExit    Aspect = "exit"    // an exit status
	AspectNothing Aspect = "nothing" // no error and no panic; the text is empty
)

// Difference is one place where two outcomes differ.
type Difference struct {
	Path string `json:"path,omitempty"` // inside a value: `[2].Naam`
	Line int    `json:"line,omitempty"` // inside text, from 1
	// Want and Got are the parts there, in Go syntax, so a line is quoted.
	// One is empty where that side has no such part.
	Want string `json:"want,omitempty"`
	Got  string `json:"got,omitempty"`
	// Note points out what is hard to see, such as a trailing space.
	Note i18n.Text `json:"note,omitzero"`
}
