// Package batch grades a class: from a learning platform's download to marks,
// feedback and a filled gradebook.
//
// [Open] reads the teacher's files, so that a mistake in them shows before
// anyone is graded. [Class.Grade] gives a [Run], and so does [Merge] from the
// shards of one. [Run.Write] makes the same files of either.
package batch

import (
	"errors"
	"fmt"
	"os"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/gradebook"
	"example.com/grade/cmd/grade/internal/classroom/lms"
	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
)

// Input says whose work to grade, and as what.
type Input struct {
	Path      string // a folder or a zip
	Exercises []*course.Exercise
	Others    []*course.Exercise // the rest of the course
	Deadline  time.Time          // may be zero
	Adjust    string             // the file of manual marks and extensions; may be empty
	Shard     Shard
}

// A Class is work that is ready to be graded.
type Class struct {
	Input
	out         *Output
	export      *lms.Export
	book        *gradebook.Book // nil without a gradebook
	adjustments roster.Adjustments
}

// Open lists the students, and reads the gradebook and the adjustments.
func Open(in Input, out *Output) (_ *Class, err error) {
	c := &Class{Input: in, out: out}
	if err := out.spare(in.Path, in.Adjust); err != nil {
		return nil, err
	}
	if err := out.spareStudents(in.Path); err != nil {
		return nil, err
	}
	if err := out.earlier.admit(in.Shard); err != nil {
		return nil, err
	}
	teachers := gradebook.Options{Exercises: in.Exercises, Others: in.Others, Column: out.Column, Deadline: in.Deadline}
	search := lms.Options{Exercises: in.Exercises, Others: in.Others, Deadline: in.Deadline, Skip: out.skipper(in.Path)}
	if out.Gradebook != "" {
		if c.book, err = gradebook.Read(out.Gradebook, teachers); err != nil {
			return nil, err
		}
		search.Roster = c.book.Roster
	} else if out.Column != "" {
		return nil, errColumnAlone
	}
	if c.export, err = lms.Open(in.Path, search); err != nil {
		return nil, err
	}
	if in.Adjust == "" {
		c.adjustments = out.earlier.adjustments()
	} else if c.adjustments, err = gradebook.ReadAdjustments(in.Adjust, c.export.Students, teachers); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

var errColumnAlone = errors.New("--column names a column of the gradebook: give that with --gradebook")

// Close releases the class's files.
func (c *Class) Close() error { return c.export.Close() }

// A Run is a graded class, or one shard of it.
type Run struct {
	record
	sources *store
	book    *gradebook.Book // nil without a gradebook
	bookExt string
	// carried is the number of adjustments that were taken from earlier results.
	carried int
	// announced is the number of warnings, from the first on, that [Engine.Warn] was given.
	announced int
}

// Close releases the run's scratch file.
func (r *Run) Close() error { return r.sources.close() }

// keepFile puts a file of the teacher's in the store, and returns its hash.
func (r *Run) keepFile(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("reading it again: %w", err)
	}
	return r.sources.put(data)
}
