// Package harness is linked into a student's program, where it runs the steps
// that the grader asks for and says what came of them. It judges nothing.
//
// The grader compiles it from source, so it imports little: every package here
// adds to the link time of every check.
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

// Table is what the generated code offers for one submission.
type Table struct {
	Name      string        // the name of the student's package
	Shapes    []func(*Call) // nil where a step does not compile
	Variables []any         // the cases' variables, each a **T
	State     [][]any       // pointers to every package variable
}

var (
	requests    *bufio.Reader
	answers     *os.File
	hello       wire.Hello
	selected    int
	initialised bool
	std         streams
	began       time.Time // when the last request came in
)

// Start closes the sandbox and takes over the standard streams. A generated
// package calls it from an init that runs before all of the student's code.
//
// initTasks holds, for each linked submission, the state words of its packages'
// runtime.initTask. All but the selected submission's are marked as done.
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
	send(&wire.Answer{})
}

// Selected returns the index of the submission that runs.
func Selected() int { return selected }

// Initialising is called by a submission before its own initialisers. Skipping
// the others' leans on the runtime's internals; this proves it at every start.
func Initialising(path string) bool {
	if path != hello.Path {
		os.Exit(gate.FailedStatus)
	}
	initialised = true
	return true
}

// Serve answers steps until the grader hangs up.
func Serve(tables ...func() *Table) {
	if !initialised {
		os.Exit(gate.FailedStatus)
	}
	table := tables[selected]()
	start := snapshot(table)
	send(&wire.Answer{})
	for {
		request, err := wire.ReadRequest(requests)
		if err != nil {
			os.Exit(0)
		}
		began = time.Now()
		std.restore(request.NewStdin)
		step := Call{table: table, request: &request}
		answer := step.run()
		awaitPanics()
		answer.Clean = request.Last && (request.Inspect || start.nodes <= fewStateNodes) && start.holds(table)
		send(&answer)
	}
}

var sendBuffer []byte

func send(answer *wire.Answer) {
	answer.Printed, answer.Logged = std.out.measure(), std.err.measure()
	answer.Took = int64(max(time.Since(began), 0))
	sendBuffer = answer.Append(sendBuffer[:0], hello.Token)
	if _, err := answers.Write(sendBuffer); err != nil {
		os.Exit(1)
	}
}

// giveUp ends the process for a fault that is not the student's.
func giveUp(err error) {
	_, _ = os.Stderr.WriteString("harness: " + err.Error() + "\n")
	os.Exit(gate.FailedStatus)
}
