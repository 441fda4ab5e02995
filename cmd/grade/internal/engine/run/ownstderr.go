package run

import (
	"strings"

	"example.com/grade/cmd/grade/internal/guest/wire"
)

// withoutHarness returns standard error without what the grader has added to the
// program. Tracebacks get there if the student prints one, or if the step ends while
// another goroutine is crashing.
func withoutHarness(text string) string {
	text, _, _ = strings.Cut(text, panicOpening+wire.BrokenPrefix)
	if !strings.Contains(text, "goroutine ") {
		return text
	}

	var kept strings.Builder
	listing, served := false, false
	for text != "" {
		call, rest := cutLine(text)
		place, after := cutLine(rest)
		if !listing || !strings.HasPrefix(place, "\t") {
			listing, served = opensListing(call) || listing && strings.HasPrefix(call, "..."), false
			if !strings.HasPrefix(call, guestFolder) {
				kept.WriteString(call)
			}
			text = rest
			continue
		}

		// Only the grader's own files are compiled without a folder in their names.
		if served = served || servesSteps(call); !served && strings.Contains(place, "/") {
			kept.WriteString(call + place)
		}
		text = after
	}
	return kept.String()
}

// cutLine cuts text after its first line end.
func cutLine(text string) (line, rest string) {
	if i := strings.IndexByte(text, '\n'); i >= 0 {
		return text[:i+1], text[i+1:]
	}
	return text, ""
}

// opensListing reports whether a line ends in the heading of a goroutine's calls.
func opensListing(line string) bool {
	return strings.Contains(line, "goroutine ") && strings.HasSuffix(line, "]:\n")
}
