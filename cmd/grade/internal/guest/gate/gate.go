// Package gate is the first code that runs in a student's program. It applies
// the limits and the containment that package sandbox prepared.
//
// The package is compiled from [Source] by the bare compiler and linked into
// every such program, so it has no assembly and imports next to nothing. It
// starts no goroutine and no timer: either would silence the runtime's report
// of a deadlock.
package gate

import "syscall"

// FailedStatus is the exit status of a program that could not be contained.
// A student can exit with it too, but only after the harness has started.
const FailedStatus = 125

// The environment variables by which package sandbox instructs the gate. Enter
// removes them.
const (
	EnvStreams  = "GRADE_GATE_STREAMS"   // the folder with the stream files
	EnvMemory   = "GRADE_GATE_MEMORY"    // most bytes of memory to map
	EnvFileSize = "GRADE_GATE_FILE_SIZE" // most bytes in a file
	EnvCPU      = "GRADE_GATE_CPU"       // most seconds of processor time
	EnvFilter   = "GRADE_GATE_FILTER"    // the seccomp program in hexadecimal; asks for the native sandbox
	// EnvLandlocked says that the program was started under the Landlock rules. Go cannot
	// apply them to all threads of a program that has the race detector in it.
	EnvLandlocked = "GRADE_GATE_LANDLOCKED"
)

const (
	// RulesetFD is the descriptor of the Landlock ruleset in the native sandbox.
	RulesetFD = 3
	// OwnPID stands for the program's process id in the seccomp program, which
	// is built before there is one. No real id is this large.
	OwnPID = 0x7ffffff1
)

// Enter confines every thread of this process, as the environment variables
// above instruct, and then removes those variables. It cannot be undone. Enter
// returns the folder that holds the files for the standard streams.
//
// It must be called once, before any of the student's code runs. If any part of
// the confinement fails, it prints why and exits with [FailedStatus], so the
// student's code never runs with less.
func Enter() (streams string) {
	streams, ok := syscall.Getenv(EnvStreams)
	if !ok {
		fail("this program runs only when the grader starts it")
	}

	confine()
	for _, name := range []string{EnvStreams, EnvMemory, EnvFileSize, EnvCPU, EnvFilter, EnvLandlocked} {
		must("clearing the environment", syscall.Unsetenv(name))
	}
	return streams
}

// must ends the program if err, the error of what it was doing, is not nil.
func must(doing string, err error) {
	if err != nil {
		fail(doing + ": " + err.Error())
	}
}

// fail prints why the program cannot be confined, and ends it.
func fail(why string) {
	println("sandbox: " + why)
	syscall.Exit(FailedStatus)
}
