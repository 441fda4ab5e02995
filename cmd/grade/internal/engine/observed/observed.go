// Package observed is what the grader saw a step do, before it is judged.
package observed

import "example.com/grade/cmd/grade/internal/guest/value"

// Observation is what came of one step.
type Observation struct {
	End     End
	Value   value.Value
	Message string  // of the error, the panic or the runtime
	Frames  []Frame // the student's own, innermost first
	Depth   int     // of the stack that Frames are from, where it is too deep to list
	Printed string
	Wrote   map[string]string // the files that were asked for and exist
	Exit    int
	// AtStart means that it happened while the package was being initialised.
	AtStart bool
}

// Frame is a line of the student's in a traceback.
type Frame struct {
	File     string
	Line     int
	Function string // "Name" or "Type.Method"; for a closure, the function around it
	Count    int    // how often the traceback shows it
}

// End is how a step ended.
type End uint8

// The ways in which a step can end. Stored answers hold these numbers: add
// only at the end.
const (
	Returned End = iota
	Errored      // a lifted error
	Panicked
	Faulted     // a run-time error
	Broken      // it reached a function that does not compile, named in Message
	Changed     // it changed an argument; Value is a Tuple of before and after
	BadArgument // data sent with the step does not fit its Go type
	Goexit      // from here on, the process is gone
	Exited      // by os.Exit, or a signal named in Message
	Abandoned   // a panic that nothing could recover, as in another goroutine
	Fatal       // the runtime gave up, for the reason in Message
	Garbled     // it wrote into the conversation with the grader
	OutOfTime
	Blocked
	Deadlock
	StackOverflow
	OutOfMemory
	TooMuchOutput
	FolderFull
	OutOfTotal // the limit for all cases together was used up
)

// Fatal reports whether the process did not outlive the step.
func (e End) Fatal() bool { return e >= Goexit }

// Late reports whether the step was stopped by a clock, which a second run
// might not repeat.
func (e End) Late() bool { return e == OutOfTime || e == Blocked || e == OutOfTotal }

// Trial is what came of a session of steps. It ends early after a fatal step.
type Trial struct {
	Steps  []Observation
	Stderr string
	// Fresh means that nothing that ran before can have changed the outcome.
	Fresh bool
}
