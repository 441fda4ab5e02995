// Package observed describes what the grader saw a step do, before it is judged.
//
// It holds data only. Package run fills in a [Trial] with an [Observation] for each
// step, and package judge compares those with what was expected. end.go lists the
// ways in which a step can end, and what each implies for its process.
package observed

import "example.com/grade/cmd/grade/internal/guest/value"

// Observation is what one step did. Which fields are set depends on End.
type Observation struct {
	// End is how the step ended.
	End End
	// Value is the step's result. Its kind is [value.None] if there is none.
	Value value.Value
	// Constants are the submission's constants that the step's want may name, each
	// with its Name and Label.
	Constants []value.Value
	// Message is the text of the error or the panic, or a detail that End specifies.
	Message string
	// Frames are the lines of the student's code in the traceback, innermost first.
	Frames []Frame
	// Depth is the number of calls on the stack that Frames are from, where that
	// was too deep to list in full.
	Depth int
	// Accesses are the two sides of a data race, the earlier one first. They are
	// missing if the process ended before the detector had written them.
	Accesses []Access

	// Printed is what the step wrote to standard output.
	Printed string
	Stderr  string // what it wrote to standard error, if that was asked for
	Reads   []Read // when it read its input
	// Wrote holds the content of those of the requested files that exist, by name.
	Wrote map[string]string
	// Exit is the exit status, if the step ended the program.
	Exit int

	// Tests holds what was reported, if the step is a Go test that has started.
	Tests *Tests

	// AtStart means that all this happened while the package was being
	// initialised, before the step began.
	AtStart bool
}

// Frame is a line of the student's code in a traceback.
type Frame struct {
	File     string
	Line     int
	Function string // "Name" or "Type.Method"; for a closure, the function around it
	Count    int    // how often the traceback shows this line
}

// Access is one goroutine's use of the memory that a data race is about.
type Access struct {
	Write  bool
	Frames []Frame // innermost first; empty if none of the student's code was involved
}

// Trial is what came of running a sequence of steps that share their variables.
type Trial struct {
	// Steps has an observation for each step that ran, in order. It stops after
	// a step whose ending is [End.Fatal].
	Steps []Observation
	// Stderr is what the steps wrote to standard error. The middle of a long text is left out.
	Stderr string
	// Fresh means that nothing that ran before can have changed the outcome.
	Fresh bool
}
