// Package course is the model of a course: its exercises and their cases as the teacher wrote
// them, and the submissions that are graded against them. Package casefile builds the model
// from YAML, package store adds the other files of an exercise, and the engine grades with it.
// This package reads and writes no files.
//
// An [Exercise] has cases, and a [Case] is a sequence of steps that earns its points as a
// whole. A [Step] runs some Go, or the whole program, and says what must come of it. Whatever
// a teacher can get wrong carries its position, so that a later stage can point at the line.
//
// The files are:
//
//	course.go      an exercise, its limits and its imports
//	case.go        cases, steps, and the code and values in them
//	kind.go        which kind a case or a step is
//	generate.go    how the inputs of a generated case are drawn
//	rule.go        demands on how a function is written
//	environment.go the race detector and the network
//	given.go       what a submission must keep of the skeleton, and what it must add
//	gotest.go      the teacher's Go tests, and the cases that run them
//	module.go      the Go module that an exercise is part of
//	submission.go  a student's solution
//	digest.go      the hash that identifies an exercise
//	variant.go     copies of an exercise with other cases
//	points.go      adding points without rounding errors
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

// Exercise is everything that a course holds under one name. Once it is read, it may be shared
// between goroutines and must not be changed; [Exercise.Variant] makes a copy that may be.
type Exercise struct {
	Name   string // the name of the case file without its extension, and of the skeleton's folder
	Title  string // the case file's title, else Name
	Path   string // "cases/<name>.yaml", as diagnostics name it
	Source []byte // the case file, as UTF-8 with LF line ends

	// Digest identifies the exercise in caches. It changes with anything that can change a
	// mark or its feedback; see [Exercise.ComputeDigest].
	Digest string

	Limits     Limits
	Imports    Imports
	Network    Network
	Helpers    Code   // declarations that steps may use
	Checkers   Code   // declarations that exist only in the reference's process, never in a student's
	Cases      []Case // in the order of the case file
	Equivalent []Equivalent
	// Withheld is the number of points of the cases that a handout left out. It is not part of
	// the maximum score.
	Withheld float64

	// Protected lists the skeleton's files whose declarations are graded as the teacher wrote
	// them. It is the case file's list, even an empty one, or else the [GivenFiles].
	Protected Names
	// Declares lists what a student must declare, as "Name" or "Type.Method". It is never
	// supplied from the skeleton.
	Declares   Names
	Signatures Signatures

	Statement string // the text of README.md in the skeleton's folder; may be empty
	Examples  []Case // the examples in the statement, which verify runs and which earn no points

	Skeleton  []File // exercises/<name>/*.go, without tests
	Data      []File // the skeleton's data files, put in every working folder
	Reference []File // reference/<name>/*.go, without tests; nil if absent
	Answers   []byte // cases/<name>.answers: generated cases, worked out; nil if absent

	// SkeletonPackages and ReferencePackages hold the Go files in subfolders, without tests.
	// Each is named by its path from the exercise's folder.
	SkeletonPackages, ReferencePackages []File
	// Tests holds the teacher's Go tests. Its files are read only if [Exercise.HasTests].
	Tests  Tests
	Module Module
}

// MaxScore returns the sum of the cases' points.
func (e *Exercise) MaxScore() float64 {
	total := 0.0
	for i := range e.Cases {
		total = AddPoints(total, e.Cases[i].Points)
	}
	return total
}

// Limits bound what a submission may use. Sizes are in bytes.
type Limits struct {
	Case   time.Duration // the time for one case
	Total  time.Duration // the time for all the cases of one submission
	Memory int64         // the memory of the student's process
	Output int64         // what the student's code prints
	Source int64         // the size of the student's Go source
	Stack  int64         // the stack of one goroutine
}

// DefaultLimits are the limits that apply where a case file sets none.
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
	Allow, Deny []string            // import paths to add to the default set, and to take out of it
	Places      map[string]diag.Pos // where each entry is written
}

// Equivalent is a teacher's statement that a mutant of the reference behaves like the
// reference itself, so that verify does not ask for a case that tells them apart.
type Equivalent struct {
	Pos      diag.Pos
	Function string // "Name" or "Type.Method"
	From, To string // the source text that the mutation replaces, and with what
	Reason   string // why the change makes no difference, in the teacher's words
}

// Stub is the body of a function that a skeleton leaves to the student, and
// StubMessage the message with which it panics.
const (
	Stub        = `panic("` + StubMessage + `")`
	StubMessage = "TODO"
)
