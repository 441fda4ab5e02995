package harness

import (
	"runtime"
	"time"
)

const (
	// With more than maxGoroutines no panic is looked for: listing many leaked
	// goroutines after every step would take too long.
	maxGoroutines = 32
	// maxParkedChecks bounds the wait for a goroutine that is blocked in a
	// deferred call. That may last for ever, and its panic then never ends the
	// program.
	maxParkedChecks = 200
)

// awaitPanics holds an answer back while another goroutine is panicking. Its
// deferred calls may have let the step return, and which of the two gets out
// first must not decide the verdict. Only the time for which that goroutine
// waits is bounded here, since how soon it gets a core depends on the machine.
func awaitPanics() {
	for checks := 0; checks < maxParkedChecks; time.Sleep(time.Millisecond) {
		found, parked := findPanic()
		if !found {
			return
		}
		if parked {
			checks++
		}
	}
}

// goroutines is findPanic's buffer.
var goroutines []runtime.StackRecord

// findPanic reports whether another goroutine is panicking, and whether that one
// waits in a deferred call. It reads a profile, because a traceback leaves out
// the panic of a goroutine that is between two deferred calls.
func findPanic() (found, parked bool) {
	if n := runtime.NumGoroutine(); n == 1 || n > maxGoroutines {
		return false, false
	}
	if goroutines == nil {
		goroutines = make([]runtime.StackRecord, maxGoroutines)
	}
	n, ok := runtime.GoroutineProfile(goroutines)
	if !ok {
		return false, false
	}

	for i := range n {
		parked = false
		frames := runtime.CallersFrames(goroutines[i].Stack())
		for more := true; more; {
			var frame runtime.Frame
			switch frame, more = frames.Next(); frame.Function {
			case "runtime.gopark":
				parked = true
			case "runtime.gopanic":
				return true, parked
			}
		}
	}
	return false, false
}
