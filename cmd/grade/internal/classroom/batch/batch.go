// Package batch grades a class: from a learning platform's download to marks,
// feedback and a filled gradebook.
//
// [Open] reads the teacher's files, so that a mistake in them shows before
// anyone is graded. [Class.Grade] gives a [Run], and so does [Merge] from the
// shards of one, and [Reopen] from its folder. [Run.Write] makes the same files of each.
package batch

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/gradebook"
	"example.com/grade/cmd/grade/internal/classroom/policy"
	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
)

// Input says whose work to grade, and as what.
type Input struct {
	// Paths are folders and zips. If there are several, a table is one export's worksheet.
	Paths     []string
	Term      *policy.Term // may be nil
	Exercises []*course.Exercise
	Others    []*course.Exercise // the rest of the course
	Deadline  time.Time          // may be zero; for exercises to which Term gives none
	Adjust    string             // the file of manual marks and extensions; may be empty
	Shard     Shard
}

// A Class is work that is ready to be graded.
type Class struct {
	Input
	out         *Output
	book        *gradebook.Book // nil without a gradebook
	exports     []*export
	people      []person
	adjustments roster.Adjustments
	warnings    []string // about the class as a whole
}

// Open lists the students, and reads the gradebook and the adjustments.
func Open(in Input, out *Output) (_ *Class, err error) {
	c := &Class{Input: in, out: out, warnings: in.termWarnings()}
	if err := cmp.Or(out.spare(in.Paths...), out.spare(in.Adjust), out.earlier.admit(in.Shard)); err != nil {
		return nil, err
	}
	for _, path := range in.Paths {
		if err := out.spareStudents(path); err != nil {
			return nil, err
		}
	}

	teachers := in.teachersOptions(out.Column)
	if out.Gradebook != "" {
		if c.book, err = gradebook.Read(out.Gradebook, teachers); err != nil {
			return nil, err
		}
	} else if out.Column != "" {
		return nil, errColumnAlone
	}

	if err = c.openExports(teachers); err == nil {
		err = c.enrol(teachers)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

var errColumnAlone = errors.New("--column names a column of the gradebook: give that with --gradebook")

// Close releases the class's files.
func (c *Class) Close() (err error) {
	for _, e := range c.exports {
		if e.work != nil {
			err = errors.Join(err, e.work.Close())
		}
	}
	return err
}

// A Run is a graded class, or one shard of it.
type Run struct {
	record
	sources *store
	details shelf           // of the results
	book    *gradebook.Book // nil without a gradebook
	form    form
	// strays warns of markers' edits that are about none of the results.
	strays []string
	// reopened reports that the run was read from its folder, and not graded.
	reopened bool
	// carried is the number of adjustments that were taken from earlier results.
	carried int
	// announced is the number of warnings, from the first on, that [Engine.Warn] was given.
	announced int
}

// newRun returns an empty run, whose scratch files are in the given folder.
func newRun(scratch string) (*Run, error) {
	sources, err := newStore(scratch)
	if err != nil {
		return nil, err
	}
	details, err := newStore(scratch)
	if err != nil {
		return nil, errors.Join(err, sources.close())
	}
	return &Run{sources: sources, details: shelf{details}}, nil
}

// Close releases the run's scratch files. The details of its results can then no longer be read.
func (r *Run) Close() error { return errors.Join(r.sources.close(), r.details.store.close()) }

// keepFile puts a file of the teacher's in the store, and returns its hash.
func (r *Run) keepFile(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("reading it again: %w", err)
	}
	return r.sources.put(data)
}
