package harness

import "example.com/grade/cmd/grade/internal/guest/wire"

// Only ever true is stored in these, so goroutines need no lock for them.
var (
	covered    [wire.MaxStatements]bool
	anyCovered bool
)

// Cover notes that the statement with this number is run. Only source that the grader
// has instrumented calls it.
func Cover(statement int) { covered[statement], anyCovered = true, true }

// ReportCovered tells the grader which statements have run so far, if any has.
func ReportCovered() {
	if !anyCovered {
		return
	}
	marks := make([]byte, len(covered))
	for i := range covered {
		if covered[i] {
			marks[i] = 1
		}
	}
	Report(wire.Event{State: wire.Covered, Log: string(marks)})
}
