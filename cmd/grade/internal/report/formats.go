package report

import (
	"io"

	"example.com/grade/cmd/grade/internal/result"
)

// formats are all the formats that [Write] knows, in the order in which help and
// messages list them. Each is implemented in format_<name>.go.
var formats = []format{
	{name: "text", write: writeText, batch: true, hidden: shownOnRequest},
	{name: "json", write: writeJSON, batch: true, hidden: shownOnRequest},
	{name: "junit", write: writeJUnit, batch: true, hidden: shownOnRequest},
	{name: "tap", write: writeTAP, batch: true, hidden: shownOnRequest},
	{name: "markdown", write: writeMarkdown, batch: true, hidden: shownOnRequest},
	{name: "github", write: writeGitHub, batch: true, hidden: neverShown},
	{name: "editor", write: writeEditor, hidden: shownOnRequest},
	{name: "gradescope", write: writeGradescope, hidden: shownUnlessHosted},
	{name: "exercism", write: writeExercism, hidden: neverShown},
	{name: "dodona", write: writeDodona, hidden: shownOnRequest},
	{name: "classroom50", write: writeClassroom50, hidden: neverShown},
}

// format is one way to write a report.
type format struct {
	name string // as the user gives it to --format
	// write gets results from which the hidden policy has already removed what
	// may not be shown. It must escape all text in them. The writer keeps its first error
	// for [Write] to return.
	write func(io.Writer, *result.Report, Options) error
	// batch means that it can hold the results of several students. Their details may then be
	// shelved, so write takes them one at a time from [eachWhole], and keeps none.
	batch  bool
	hidden hiddenPolicy
}

func findFormat(name string) (format, bool) {
	for _, f := range formats {
		if f.name == name {
			return f, true
		}
	}
	return format{}, false
}

// Formats returns the names that [Write] accepts. The caller may change the slice.
func Formats() []string {
	var names []string
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

// SuitsBatch reports whether the format can hold the results of several students.
func SuitsBatch(format string) bool {
	f, _ := findFormat(format)
	return f.batch
}
