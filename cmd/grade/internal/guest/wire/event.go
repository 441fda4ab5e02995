package wire

// Event is news about a Go test that is being run as a step. An [Answer] that holds
// one does not end the step.
type Event struct {
	State TestState
	// Test is the name of a test or a subtest. It is "" for the whole run of package
	// testing, of which only the outcome is reported.
	Test string
	Log  string // what a test has logged, if it failed or was skipped
}

// MaxStatements is the number of statements of which a program can tell whether they have run.
const MaxStatements = 1 << 16

// TestState is how far a Go test has come.
type TestState uint8

// The states of a test. Those from Passed on are final.
const (
	NoEvent TestState = iota
	Running
	Paused // it waits to be run in parallel with others
	// Covered is about no test. The Log of its event has a byte for each statement, which is
	// not zero if that has run.
	Covered
	Passed
	Skipped
	Failed
)

// Final reports whether a test in this state has ended.
func (s TestState) Final() bool { return s >= Passed }
