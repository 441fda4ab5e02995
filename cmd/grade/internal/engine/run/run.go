// Package run runs a linked program and reports what it did.
//
// A [Session] owns one submission's process and working folder. It sends the
// process a request for each [Action], and turns each answer into an
// observed.Observation. While it waits, a monitor reads the process's CPU
// time, memory and output, and ends the process if it breaks a limit. If the
// process dies instead of answering, the cause and the student's line are read
// from the crash report that the Go runtime left on standard error.
//
// The process is not trusted. Whatever it does, the outcome is an observation: a
// Go error from this package means that the grader or the machine failed, and
// must not cost a mark. The package knows no expected value, and judges nothing.
package run

import (
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

// Program describes one submission in a linked program, and how to run it.
// A [Session] only reads the slices, so several sessions may share them.
type Program struct {
	File  string // the executable or module; it must exist until the session is closed
	Index int    // the submission's place among those that are linked into File
	Path  string // the submission's import path
	// SelfContained means that the submission keeps state only in its own
	// variables and goroutines, where the harness can see it. Without it, no
	// process is taken to be fresh once it has run a step.
	SelfContained bool

	// Folder is the subfolder of the working folder that the process starts in, or "".
	// Data must have a file in it.
	Folder string

	Name string        // what the program sees as os.Args[0]
	Data []course.File // the files that every trial finds in its working folder
	// Limits bound memory, stack and output. Time is bounded by the [Budget] of
	// each call; the limits on time here only size the sandbox's backstop.
	Limits course.Limits

	// Race says that File has the race detector in it. The limit on memory is then
	// stretched to allow for that; for time, see [Budget.UnderDetector].
	Race     bool
	Loopback bool // the process gets a network of its own

	Mode      sandbox.Mode    // how the process is contained; File must be built for it
	Types     []wire.TypeView // how the harness is to read values of the exercise's types
	Cache     *cache.Cache    // provides the working folder
	TimeZones string          // the path of a time zone database, for systems that have none
}

// residentLimit is how much memory the whole process may hold.
func (p *Program) residentLimit() int64 {
	if p.Race {
		return sandbox.RaceGrowth * p.Limits.Memory
	}
	return p.Limits.Memory
}

// budget returns what a limit on CPU time comes to for this program.
func (p *Program) budget(limit time.Duration) Budget {
	if p.Race {
		return NewBudget(limit, p.Mode).UnderDetector()
	}
	return NewBudget(limit, p.Mode)
}

// Action is one step to run: the request for the process, and what the grader
// does before and after it. The session sets the request's First, Last, Inspect
// and NewStdin itself.
type Action struct {
	wire.Request
	Stdin  *string       // the step's standard input; nil gives none
	Files  []course.File // written to the working folder before the step
	Read   []string      // the files to read from the working folder after the step
	System bool          // the step's own code may change the process or the working folder
	// KeepStderr asks for what it writes to standard error.
	KeepStderr bool

	// Main runs the whole program, in a process of its own, with the arguments Args.
	Main bool
	Args []string
}

// Trial is a list of steps that run in order, and share their variables and
// their working folder.
type Trial []Action
