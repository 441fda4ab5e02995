package run

import (
	"strings"

	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

// raceOpening is how the race detector starts a report.
const raceOpening = "==================\nWARNING: DATA RACE\n"

// detectorReport returns the observation that the race detector's last words call
// for, and reports whether it has written any. It also notes where the student's
// own part of standard error ends.
func (m *monitor) detectorReport() (step observed.Observation, ok bool) {
	if !m.session.program.Race {
		return step, false
	}
	file := m.session.folder.stderr
	end := size(file)
	from := max(m.logStart, end-maxTraceback)
	text := section(file, from, end, maxTraceback)

	if own, report, raced := strings.Cut(text, raceOpening); raced {
		m.logEnd = from + int64(len(own))
		return observed.Observation{End: observed.DataRace, Accesses: accesses(report)}, true
	}
	if before, _, failed := strings.Cut(text, "ThreadSanitizer failed to allocate"); failed {
		m.logEnd = from + int64(strings.LastIndexByte(before, '\n')+1)
		return observed.Observation{End: observed.OutOfMemory}, true
	}
	return step, false
}

// stoppedByDetector reports whether a process may have been ended by the race
// detector, or have crashed while that was writing its report.
func stoppedByDetector(exit sandbox.Exit) bool {
	return exit.Code == sandbox.RaceStatus || exit.Code == runtimeStatus || exit.Signal != ""
}

// accesses reads the two accesses from the detector's report, the earlier one first.
// A report has a paragraph for each, such as this one:
//
//	Previous write at 0x00c000012345 by goroutine 8:
//	  student1.(*Pile).Push()
//	      source/pile.go:5 +0x64
func accesses(report string) (found []observed.Access) {
	report, _, _ = strings.Cut(report, "\n==================")
	for paragraph := range strings.SplitSeq(report, "\n\n") {
		heading, calls, _ := strings.Cut(paragraph, "\n")
		kind, _, ok := strings.Cut(strings.ToLower(heading), " at 0x")
		if !ok || len(found) == 2 {
			break
		}
		// With a tab before each place, it reads like any other traceback.
		calls = strings.NewReplacer("\n      ", "\n\t", "\n  ", "\n").Replace("\n" + calls)
		access := observed.Access{Write: strings.HasSuffix(kind, "write"), Frames: goroutineFrames(calls)}
		found = append([]observed.Access{access}, found...)
	}
	return found
}
