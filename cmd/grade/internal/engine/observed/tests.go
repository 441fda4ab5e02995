package observed

import (
	"strings"

	"example.com/grade/cmd/grade/internal/guest/wire"
)

// Bounds on what is kept of one run of a Go test.
const (
	maxTests     = 500_000
	maxTestBytes = 64 << 20
	maxLogBytes  = 1 << 20
)

// Tests holds what a Go test and its subtests have reported. The zero value is empty.
type Tests struct {
	// All holds the last event of each test, in the order in which they started. A test
	// that has failed stays so, even if it is run again.
	All []wire.Event
	// Outcome is that of the whole run of package testing, or NoEvent if it did not end.
	Outcome wire.TestState
	// Covered is the Log of the last event whose state is [wire.Covered].
	Covered string
	// Failing is the last test to fail before its parents did.
	Failing string

	index           map[string]int
	bytes, logBytes int
}

// Add records an event. Past the bounds, it leaves out logs first and then new tests.
func (t *Tests) Add(event wire.Event) {
	if event.State == wire.Covered {
		t.Covered = event.Log
		return
	}
	if event.Test == "" {
		t.Outcome = max(t.Outcome, event.State)
		return
	}
	if t.logBytes += len(event.Log); t.logBytes > maxLogBytes {
		event.Log = ""
	}

	if event.State == wire.Failed && !strings.HasPrefix(t.Failing, event.Test+"/") {
		t.Failing = event.Test
	}

	switch i, known := t.index[event.Test]; {
	case known && t.All[i].State != wire.Failed:
		t.All[i] = event
	case !known && len(t.All) < maxTests && t.bytes < maxTestBytes:
		if t.index == nil {
			t.index = map[string]int{}
		}
		t.index[event.Test], t.All, t.bytes = len(t.All), append(t.All, event), t.bytes+len(event.Test)
	}
}

// Of returns the last event of the named test, or the zero Event if it has not started.
func (t *Tests) Of(name string) wire.Event {
	if i, ok := t.index[name]; ok {
		return t.All[i]
	}
	return wire.Event{}
}

// Innermost returns the tests whose state is wanted, except those with such a subtest.
func (t *Tests) Innermost(wanted func(wire.TestState) bool) (tests []wire.Event) {
	parents := map[string]bool{}
	for _, test := range t.All {
		for name := test.Test; wanted(test.State) && strings.Contains(name, "/"); {
			name = name[:strings.LastIndexByte(name, '/')]
			parents[name] = true
		}
	}
	for _, test := range t.All {
		if wanted(test.State) && !parents[test.Test] {
			tests = append(tests, test)
		}
	}
	return tests
}

// In returns the innermost tests that are in the given state.
func (t *Tests) In(state wire.TestState) []wire.Event {
	return t.Innermost(func(s wire.TestState) bool { return s == state })
}
