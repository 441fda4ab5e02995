// Package overview writes what a batch gives a teacher: the marks as CSV and
// as a workbook, feedback for each student, the sources for a plagiarism
// detector, and one page that shows what to teach next.
//
// Everything is made from a [result.Report], whose results hold hidden detail.
// Only [WriteFeedback] and [WriteMoodleFeedback] write for students, and they
// leave that detail out. The same report always gives the same bytes. Details
// that are shelved are read back for one student at a time, and are not kept.
package overview

import (
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
)

// Sources returns the files that were graded for a result, if there are any.
// Results are asked for one at a time, and the files are not kept.
type Sources func(r *result.Result) ([]course.File, error)

// Feedback returns a result as plain text, with all the detail that it holds:
// also its mark, and whether it is late, adjusted, missing or ungraded.
type Feedback func(r result.Result) string

// Put stores one file of a folder. The name is relative and slash-separated,
// is valid on every system, and differs from all others by more than case.
type Put func(name string, data []byte) error
