// Package wire is the conversation between the grader and a student's process.
//
// The grader sends one [Hello] and then steps; the process sends an [Answer]
// when it is contained, one when it is initialised, and one for each step. No
// message holds an expected value. Whatever the process sends is untrusted, and
// is decoded within limits.
package wire

import "example.com/grade/cmd/grade/internal/guest/value"

// Limits on one message, and on the values in it.
const (
	MaxFrame = 32 << 20
	MaxNodes = 500_000
	MaxDepth = 20_000
	MaxStray = 1 << 20
)

// SelectVariable is the environment variable that holds the index of the
// submission to run, in a program that links several.
const SelectVariable = "GRADE_SUBMISSION"

// BrokenPrefix starts the message of the panic that stands in for a function
// that does not compile. The function's name follows.
const BrokenPrefix = "grade: does not compile: "

// Hello sets the process up, before any of the student's code runs.
type Hello struct {
	Token  string // starts every answer, so that stray output is never taken for one
	Path   string // the import path of the submission to run
	Stack  int64
	Memory int64
	Args   []string
	Types  []TypeView
}

// TypeView says how a type of the exercise's is seen. It comes from the
// skeleton, so that what a student adds to a type changes no verdict.
type TypeView struct {
	Name   string
	Struct bool
	Fields []string // the exported ones
	Method string   // without Fields: "GoString", "String", "Error" or none
}

// Request asks the process to run one function of its table.
type Request struct {
	Shape int
	Args  []value.Value
	Set   []Binding
	// Bare lists types to be seen by their structure in spite of their Method.
	Bare []string

	First    bool // a trial starts: its variables are reset
	Capture  bool // the step's value is wanted
	NewStdin bool // the input file has changed
	Last     bool // a trial ends: look whether it has left a trace, if that is cheap
	Inspect  bool // with Last: look even if it is not
}

// Binding gives a case's variable a value.
type Binding struct {
	Variable int
	Value    value.Value
}

// Answer is what came of a step.
type Answer struct {
	End     End
	Value   value.Value // for Changed: a Tuple of the argument before and after
	Message string
	Stack   string // a traceback, with a panic
	Printed int64  // the size of the output file after the step
	Logged  int64  // likewise for standard error
	Took    int64  // nanoseconds by the clock, without waiting for the grader
	Clean   bool   // it looked, and found nothing that a later trial could notice
}

// End is how a step ended, in the process's own view.
type End uint8

// The ways in which a step can end.
const (
	Returned End = iota
	Errored      // a lifted error
	Panicked
	Faulted // a run-time error
	Broken  // it reached a function that does not compile, named in Message
	Goexit
	Changed     // it changed an argument that it had to leave alone
	BadArgument // data sent with the step does not fit its Go type
)
