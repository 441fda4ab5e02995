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

// Trial is what came of a session of steps. It ends early after a fatal step.
type Trial struct {
	Steps  []Observation
	Stderr string
	// Fresh means that nothing that ran before can have changed the outcome.
	Fresh bool
}
