// Package harness is linked into a student's program, and into the reference's.
// It reads requests from the grader, runs the generated function that each
// names, and answers with what happened: a value, an error or a panic. It
// judges nothing and never sees an expected value. Package wire defines the
// messages.
//
// Only generated code calls this package. It calls [Start] before any of the
// student's code runs, [Initialising] from the submission, and [Serve] from
// main. The files are:
//   - harness.go, the start of the process and the loop over requests;
//   - call.go, which runs one step, and lift.go, which ends it on an error;
//   - fill.go, which turns the request's data into Go values;
//   - capture.go and capture_types.go, which turn results into [value.Value]
//     trees;
//   - streams.go and descriptors_*.go, which redirect the standard streams,
//     and terminal.go, which hands out the input a line at a time;
//   - state.go, which tells whether a trial has changed package variables;
//   - events.go, which writes answers, and news of Go tests;
//   - cover.go, which notes the statements that a student's own tests run;
//   - panics.go, which waits for a panic in another goroutine;
//   - race.go, which is for programs that have the race detector in them;
//   - zones*.go, which give every system the same time zones.
//
// The grader compiles this package from [Source]. It imports little, because
// every package that it imports adds to the link time of every check.
package harness

import (
	"bufio"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	"example.com/grade/cmd/grade/internal/guest/gate"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

// Table is what the generated code offers for one submission. Requests refer to
// its shapes and variables by index.
type Table struct {
	Name      string        // the name of the student's package
	Shapes    []func(*Call) // the steps' functions; nil where one does not compile
	Variables []any         // the cases' variables, each a **T
	State     [][]any       // pointers to every package variable
}

var (
	requests    *bufio.Reader // from the grader
	answers     *os.File      // to the grader
	hello       wire.Hello
	selected    int  // the index of the submission that runs
	initialised bool // that submission has called Initialising
	std         streams
	began       time.Time // when the last request came in
)

// Start closes the sandbox, reads the grader's [wire.Hello], applies its limits
// and redirects the standard streams. A generated package calls it from an init
// that runs before all of the student's code. If it fails, the process exits
// with [gate.FailedStatus].
//
// In a program that links several submissions, initTasks holds for each of them
// the state words of its packages' runtime.initTask. Start marks those of all
// but the selected submission as done, so that their initialisers never run.
func Start(initTasks [][]*uint32) {
	selected, _ = strconv.Atoi(os.Getenv(wire.SelectVariable))
	_ = os.Unsetenv(wire.SelectVariable)
	for _, tasks := range initTasks {
		for _, state := range tasks {
			if !slices.Contains(initTasks[selected], state) {
				const done = 2
				*state = done
			}
		}
	}

	folder := gate.Enter()

	in, out, err := takeWire()
	if err != nil {
		giveUp(err)
	}
	requests, answers = bufio.NewReaderSize(in, 64<<10), out
	if hello, err = wire.ReadHello(requests); err != nil {
		giveUp(err)
	}

	os.Args, began = hello.Args, time.Now()
	debug.SetMaxStack(int(hello.Stack))
	// Garbage must not count as memory in use.
	debug.SetMemoryLimit(hello.Memory / 2)
	if err := std.open(folder); err != nil {
		giveUp(err)
	}
	if hello.Folder != "" {
		if err := os.Chdir(hello.Folder); err != nil {
			giveUp(err)
		}
	}
	send(&wire.Answer{})
}

// Selected returns the index of the submission that runs, among those that are
// linked into the program.
func Selected() int { return selected }

// Initialising is called by a submission, with its import path, before its own
// initialisers run. It ends the process if that is not the selected submission.
// Skipping the others depends on the runtime's internals, and this checks at
// every start that it still works. The result is always true, so that the call
// can initialise a variable.
func Initialising(path string) bool {
	if path != hello.Path {
		os.Exit(gate.FailedStatus)
	}
	initialised = true
	return true
}

// Serve answers requests until the grader closes the connection, and then ends
// the process. tables has a function for each linked submission, of which only
// the selected one is called.
func Serve(tables ...func() *Table) {
	if !initialised {
		os.Exit(gate.FailedStatus)
	}
	brokenAtStart = brokenCalled.Load()
	table := tables[selected]()
	start := snapshot(table)
	send(&wire.Answer{})

	var spare []wire.Binding // a step has no use for its bindings once it has started
	for held := false; ; {
		request, err := wire.ReadRequest(requests, spare)
		if err != nil {
			os.Exit(0)
		}
		spare = request.Set

		began = time.Now()
		// Answers are held back only for code that cannot reach the streams.
		if !held {
			std.restore(request.NewStdin)
		}
		held = request.Hold
		step := Call{table: table, request: &request}
		answer := step.run()
		if hello.Race && request.Last {
			settle()
		}
		awaitPanics()

		if held {
			answer.Printed, answer.Logged = std.out.size, std.err.size
			answer.Took = int64(max(time.Since(began), 0))
			write(&answer, true)
			continue
		}
		answer.Clean = request.Last && (request.Inspect || start.nodes <= fewStateNodes) && start.holds(table)
		send(&answer)
	}
}

// send completes answer with the sizes of the output and the time taken, and
// writes it to the grader.
func send(answer *wire.Answer) {
	answer.Printed, answer.Logged = std.out.measure(), std.err.measure()
	answer.Took = int64(max(time.Since(began), 0))
	write(answer, false)
}

// giveUp ends the process for a fault that is not the student's.
func giveUp(err error) {
	_, _ = os.Stderr.WriteString("harness: " + err.Error() + "\n")
	os.Exit(gate.FailedStatus)
}
