// Package wire defines the messages between the grader and a student's process,
// and their encoding.
//
// The grader sends one [Hello], and then a [Request] for each step. The process
// sends one [Answer] when its sandbox is closed, one when the submission is
// initialised, and one for each request. No message holds an expected value.
//
// wire.go and event.go have the messages, encode.go writes them and decode.go reads them. The
// grader cannot trust what the process sends, so decoding stays within limits
// whatever the input is.
package wire

import "example.com/grade/cmd/grade/internal/guest/value"

// Limits on one message, and on the values in it.
const (
	MaxFrame = 32 << 20 // bytes in a message
	MaxNodes = 500_000  // values that the process captures for one result
	MaxDepth = 20_000   // levels to which it captures them
	MaxStray = 1 << 20  // bytes of other output that are skipped before an answer
)

// SelectVariable is the environment variable that holds the index of the
// submission to run, in a program that links several.
const SelectVariable = "GRADE_SUBMISSION"

// BrokenPrefix starts the message of the panic that stands in for a function
// that does not compile. The function's name follows.
const BrokenPrefix = "grade: does not compile: "

// Hello is the grader's first message. It sets the process up before any of the
// student's code runs.
type Hello struct {
	Token  string     // starts every answer, so that stray output is never taken for one
	Path   string     // the import path of the submission to run
	Stack  int64      // the limit on a goroutine's stack, in bytes
	Memory int64      // the limit on memory, in bytes
	Args   []string   // the value of os.Args
	Types  []TypeView // the exercise's types
	Folder string     // the subfolder of the working folder to run in, or ""
	Race   bool       // the program has the race detector in it
}

// TypeView says how values of one of the exercise's types are captured. It
// comes from the skeleton, so that what a student adds to a type changes no
// verdict.
type TypeView struct {
	Name   string   // without package name or type arguments
	Struct bool     // the type is a struct
	Fields []string // a struct's exported fields
	// Method gives the text by which a type without Fields is compared. It is
	// "GoString", "String", "Error" or empty.
	Method string
}

// Request asks the process to run one step.
type Request struct {
	Shape int           // the index of the step's function in the harness's table
	Args  []value.Value // the data for that function
	Set   []Binding     // the variables to assign before it runs
	// Bare lists types to capture by their structure, although they have a Method.
	Bare []string

	First    bool // the step starts a trial, so all variables must hold their zero value
	Capture  bool // the step's value is wanted
	NewStdin bool // the input file has changed
	Last     bool // the step ends a trial, so [Answer.Clean] is wanted if it is cheap to find out
	Inspect  bool // with Last: it is wanted even if it is not cheap
	// Hold lets the answer wait for later ones. It then has no news of the output or the variables.
	Hold bool
}

// Binding gives a case's variable a value.
type Binding struct {
	Variable int // an index in the harness's table
	Value    value.Value
}

// Answer says what came of a step, or of a stage of the start.
type Answer struct {
	// Event, if it is not zero, is all that this message holds. The step goes on.
	Event Event

	End End
	// Value is the step's value, if the request asked for it. For [Changed] it
	// is a tuple of the argument before and after the step.
	Value value.Value
	// Constants has a field for each of the submission's constants that Value may
	// have to be compared with.
	Constants value.Value
	// Message is the text of an error or a panic, the name of a function that
	// does not compile, or what is wrong with an argument.
	Message string
	Stack   string // a traceback, for a panic or a Goexit
	Printed int64  // the size of the output file after the step
	Logged  int64  // likewise for standard error
	Took    int64  // nanoseconds by the clock, without waiting for the grader
	// Clean says that the process has checked its package variables, and found
	// no change that a later trial could notice.
	Clean bool
}

// End says how a step ended, as far as the process itself can tell.
type End uint8

// The ways in which a step can end.
const (
	Returned    End = iota // it ran to its end
	Errored                // a call returned an error that the step does not handle
	Panicked               // it called panic
	Faulted                // it caused a run-time error, such as an index out of range
	Broken                 // it reached a function that does not compile, named in Message
	Goexit                 // it called runtime.Goexit
	Changed                // it changed an argument that it had to leave alone
	BadArgument            // data sent with the step does not fit its Go type
)
