package run

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

// How the runtime starts its report of a program that it ends.
const (
	panicOpening = "panic: "
	fatalOpening = "fatal error: "
)

// splitReport finds the runtime's report at the end of standard error, and what
// the student's code wrote before it. That may use the same words, but then no
// goroutine is listed after them.
func splitReport(text string) (own, report string) {
	listing := max(strings.LastIndex(text, "\ngoroutine "), strings.LastIndex(text, sandbox.TrapMark))
	if listing < 0 {
		return text, ""
	}
	start := lastOpening(text[:listing])
	if start < 0 {
		return text, ""
	}

	// Goroutines that fail at the same time each write a report, and the first is whole.
	for {
		earlier := lastOpening(text[:start])
		if earlier < 0 || text[earlier] != text[start] || !isWholeReport(text[earlier:start]) {
			break
		}
		start = earlier
	}

	// Some reports have a few lines before their opening.
	own = text[:start]
	prefaces := []string{"runtime: goroutine stack exceeds", "runtime: out of memory", "runtime: VirtualAlloc"}
	for _, preface := range prefaces {
		const longestPreface = 300
		if i := strings.LastIndex(own, preface); i >= 0 && start-i < longestPreface {
			own = own[:i]
		}
	}
	return own, text[start:]
}

// isWholeReport reports whether text, which starts with an opening, goes on to list a
// goroutine, and ends with the last call of a listing.
func isWholeReport(text string) bool {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	last := lines[len(lines)-1]
	return strings.Contains(text, "\n\ngoroutine ") && strings.HasPrefix(last, "\t") && strings.Contains(last, ".go:")
}

// lastOpening returns where the last report in text starts, or -1.
func lastOpening(text string) int {
	openings := []string{panicOpening, fatalOpening, "SIGQUIT: quit", "SIGSEGV: segmentation violation\n"}
	start := -1
	for _, opening := range openings {
		start = max(start, strings.LastIndex(text, opening))
	}

	// A panic's message can hold an opening, and a second panic is indented under the first.
	for at := start; at > 0; {
		line := strings.LastIndexByte(text[:at], '\n') + 1
		opensLine := func(opening string) bool { return strings.HasPrefix(text[line:], opening) }
		if slices.ContainsFunc(openings, opensLine) {
			return line
		}
		if line == 0 || text[line] != '\t' {
			break
		}
		at = line - 1
	}
	return start
}

// cause returns how a step ended according to the runtime's report, and the
// message to show with that.
func cause(report string) (observed.End, string) {
	head, _, _ := strings.Cut(report, "\n\n")
	if message, ok := strings.CutPrefix(head, panicOpening); ok {
		message, _, _ = strings.Cut(message, "\n[signal ")
		if function, ok := strings.CutPrefix(message, wire.BrokenPrefix); ok {
			message = wire.BrokenPrefix + function[:strings.IndexAny(function+" ", " \n")]
		}
		return observed.Abandoned, message
	}

	reason, _, _ := strings.Cut(strings.TrimPrefix(head, fatalOpening), "\n")
	switch {
	case strings.Contains(reason, "stack overflow"):
		return observed.StackOverflow, ""
	case strings.Contains(reason, "out of memory"), strings.Contains(reason, "cannot allocate memory"):
		return observed.OutOfMemory, ""
	case strings.Contains(reason, "deadlock"):
		return observed.Deadlock, ""
	}
	return observed.Fatal, reason
}
