// Package course is the model of a course: its exercises and their cases, as
// the teacher wrote them, with the position of everything that can be wrong.
package course

import (
	"time"

	"example.com/grade/cmd/grade/internal/text/diag"
)

// File is a file in memory. Name is slash-separated and relative.
type File struct {
	Name string
	Data []byte
}

// Exercise is everything that a course holds under one name.
type Exercise struct {
	Name   string
	Title  string // the case file's title, else Name
	Path   string // "cases/<name>.yaml", as diagnostics name it
	Source []byte // the case file, as UTF-8 with LF line ends
	// Digest changes with anything that can change a mark or its feedback:
	// the case file and the files it names, skeleton, data, reference, answers.
	Digest string

	Limits     Limits
	Imports    Imports
	Helpers    Code // declarations that steps may use
	Checkers   Code // declarations that exist only in the teacher's process
	Cases      []Case
	Equivalent []Equivalent
	// Withheld is the worth of the cases that a handout left out.
	// It is no part of the maximum score.
	Withheld float64

	Statement string // README.md
	Examples  []Case // the statement's sessions, which verify runs

	Skeleton  []File // exercises/<name>/*.go, without tests
	Data      []File // the skeleton's data files, put in every working folder
	Reference []File // reference/<name>/*.go, without tests; nil if absent
	Answers   []byte // cases/<name>.answers: generated cases, worked out; nil if absent
}

// MaxScore is the sum of the cases' points.
func (e *Exercise) MaxScore() float64 {
	total := 0.0
	for i := range e.Cases {
		total = AddPoints(total, e.Cases[i].Points)
	}
	return total
}

// Limits bound what a submission may use. Sizes are in bytes.
type Limits struct {
	Case, Total                   time.Duration
	Memory, Output, Source, Stack int64
}

// DefaultLimits hold where a case file sets none.
var DefaultLimits = Limits{
	Case:   2 * time.Second,
	Total:  30 * time.Second,
	Memory: 1536 << 20,
	Output: 1 << 20,
	Source: 50000,
	Stack:  128 << 20,
}

// Imports changes which packages a submission may import.
// An entry covers its subpackages too.
type Imports struct {
	Allow, Deny []string
	Places      map[string]diag.Pos // where each entry is written
}

// Equivalent marks a mutant of the reference that no case can tell from it.
type Equivalent struct {
	Pos      diag.Pos
	Function string // "Name" or "Type.Method"
	From, To string // the source text that the mutation replaces, and with what
	Reason   string
}

// Stub is the body of a function that a skeleton leaves to the student, and
// StubMessage the message with which it panics.
const (
	Stub        = `panic("` + StubMessage + `")`
	StubMessage = "TODO"
)
