// Package gotest is linked into a program of Go tests. It lets package harness run
// each test as a step, through package testing, and reports what testing makes of it.
//
// The student's code runs in the same process, so nothing that it can print, set or
// assign is believed. The flags of package testing are out of its reach (flags.go), and
// results are taken from testing before they are printed (events.go). They go to the
// grader at once, since a test may end the process.
//
// Only generated code calls this package. The grader compiles it from guest.GoTestSource.
package gotest

import (
	"encoding/hex"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/guest/harness"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

// Test is a function that go test runs. One of Test, Fuzz and Example is set.
type Test struct {
	Name    string
	Test    func(*testing.T)
	Fuzz    func(*testing.F)
	Example func()
	// Output is what Example must print. With Unordered, its lines may come in any order.
	Output    string
	Unordered bool
}

// Suite holds the tests of one package, as they were compiled with one submission.
type Suite struct {
	Tests []Test
	Main  func(*testing.M) // TestMain, or nil
	// Start is testing.MainStart with its first argument, whose type only the
	// generated code can import.
	Start func(*Hooks, []testing.InternalTest, []testing.InternalFuzzTarget, []testing.InternalExample) *testing.M
	State [][]any // see [harness.Table]
}

// Table returns a table with a shape for each test. The arguments of a shape are the
// name of the test or subtest to run, and a list of the subtests to leave out.
func (s Suite) Table() *harness.Table {
	harness.EndAtBroken()
	table := &harness.Table{State: s.State}
	for _, test := range s.Tests {
		table.Shapes = append(table.Shapes, func(call *harness.Call) {
			var name string
			var without []string
			call.Arg(0, &name)
			call.Arg(1, &without)
			s.run(test, name, without)
		})
	}
	return table
}

// run runs test as go test would, by way of TestMain if there is one.
func (s Suite) run(test Test, name string, without []string) {
	hooks := &Hooks{}
	var tests []testing.InternalTest
	var targets []testing.InternalFuzzTarget
	var examples []testing.InternalExample
	switch {
	case test.Test != nil:
		tests = append(tests, testing.InternalTest{Name: test.Name, F: func(t *testing.T) {
			listen(t, test.Name)
			test.Test(t)
		}})
	case test.Fuzz != nil:
		targets = append(targets, testing.InternalFuzzTarget{Name: test.Name, Fn: func(f *testing.F) {
			listen(f, test.Name)
			test.Fuzz(f)
		}})
	default:
		examples = append(examples, testing.InternalExample{
			Name: test.Name, Output: test.Output, Unordered: test.Unordered,
			F: func() {
				harness.Report(wire.Event{State: wire.Running, Test: test.Name})
				test.Example()
				hooks.example = test.Name
			},
		})
	}

	configure(name, without)
	hooks.m = s.Start(hooks, tests, targets, examples)
	if s.Main != nil {
		s.Main(hooks.m)
	} else {
		hooks.m.Run()
	}

	// The test's own goroutine is about to end, and must not be taken for a leak.
	const turns = 100
	for i := 0; i < turns && runtime.NumGoroutine() > 1; i++ {
		runtime.Gosched()
	}
}

// Hooks has the methods that take the place of those which go test gives package testing.
type Hooks struct {
	m       *testing.M
	example string // the example that has run to its end
}

// MatchString reports whether a part of a test's name is the one that [pattern] encoded.
func (*Hooks) MatchString(encoded, part string) (bool, error) {
	return encoded == hex.EncodeToString([]byte(part)), nil
}

// pattern encodes a test's name so that package testing finds no syntax in it but the slashes.
func pattern(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		parts[i] = hex.EncodeToString([]byte(part))
	}
	return strings.Join(parts, "/")
}

// SetPanicOnExit0 is called with false when M.Run is about to return. It reports the
// outcome, for TestMain may exit next.
func (h *Hooks) SetPanicOnExit0(running bool) {
	if running {
		return
	}
	state := wire.Passed
	if reflect.ValueOf(h.m).Elem().FieldByName("exitCode").Int() != 0 {
		state = wire.Failed
	}
	if h.example != "" {
		harness.Report(wire.Event{State: state, Test: h.example})
	}
	harness.ReportCovered()
	harness.Report(wire.Event{State: state})
}

// init refuses a Go whose package testing is not built as this package expects. It runs
// before the harness starts, so that the grader is blamed and no student.
func init() {
	_, hasExitCode := reflect.TypeFor[testing.M]().FieldByName("exitCode")
	if !hasExitCode || !canListen() {
		_, _ = os.Stderr.WriteString("this grade cannot run tests with " + runtime.Version() + "; update it\n")
		os.Exit(1)
	}
}
