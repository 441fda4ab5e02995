// Package lms finds each student's work in a folder or a zip, as a learning
// platform exports it and as students really hand it in.
//
// [Open] only lists the students; [Export.Load] reads one student's files.
// [Path] reads one solution in the same way. Nothing is extracted to disk, and no
// link is followed out of its folder.
//
// This package knows who handed in what, and when. Which of those files answer an
// exercise is decided by [submission.Upload.Choose]. Each learning platform has a
// file of its own, and a line in the table in platform.go.
package lms

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/submission"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Options say what to look for.
type Options struct {
	// Exercises are the ones to grade.
	Exercises []*course.Exercise
	// Others is the rest of the course, so that another week's work is left
	// alone. Only Name is needed; Title and Skeleton make it surer.
	Others []*course.Exercise
	// Deadline may be zero. Times that an export gives without a zone are read
	// in its Location, or without a deadline in the local zone.
	Deadline time.Time
	// Dues gives exercises a deadline of their own, which takes the place of Deadline.
	// Deadline must then be one of them. It may be nil.
	Dues map[string]Due
	// Roster adds those who handed in nothing, and ids to those who did.
	Roster []roster.Student
	// Skip reports whether the folder at an absolute path is to be taken as not
	// there, as the grader's own output is. It may be nil.
	Skip func(dir string) bool
}

// Export is a class's work, opened.
type Export struct {
	Platform roster.Platform
	Students []roster.Student // sorted by name
	Warnings []string         // for the teacher, about the export as a whole

	catalog  *submission.Catalog
	deadline time.Time
	dues     map[string]Due
	timed    bool // some work has a time to hold against the deadline
	zone     *time.Location
	roster   []roster.Student
	attempts map[string][]attempt // by student's Name, the latest first
	files    []io.Closer
}

// Handin is what one student handed in.
type Handin struct {
	Work     []Work   // one for each of Options.Exercises, in that order
	Warnings []string // for the teacher; they do not name the student
}

// Work is one student's work for one exercise.
type Work struct {
	// Submission is what to grade, if the work is [Work.Found]. Its Dir tells where the
	// files are in the hand-in, such as "week1.zip/src". It has no notes or attention of
	// its own, so that students with the same files can share a result.
	Submission course.Submission
	Missing    i18n.Text // why there is nothing to grade
	Err        error     // the grader's own failure: never a mark

	Submitted time.Time // zero if the export does not tell
	Late      bool
	Notes     []i18n.Text // for the student: what was left out or guessed
	Attention []i18n.Text // for the teacher: why these may not be the files to grade

	// Earlier has the other attempts that could count, the latest first; see [Due.WeighLate].
	Earlier []Work

	untouched bool // it is the skeleton
}

// Found reports whether there is something to grade.
func (w *Work) Found() bool { return w.Err == nil && w.Missing.IsZero() }

// Open lists the students in the folder or zip at path.
func Open(path string, opts Options) (*Export, error) {
	e := &Export{
		Platform: roster.Plain,
		catalog:  submission.NewCatalog(opts.Exercises, opts.Others),
		deadline: opts.Deadline,
		dues:     opts.Dues,
		zone:     time.Local,
		roster:   opts.Roster,
	}
	if !opts.Deadline.IsZero() {
		e.zone = opts.Deadline.Location()
	}
	people, err := e.listPath(path, opts.Skip)
	if err == nil && len(people) == 0 {
		err = errors.New("it holds nobody's work: expected a folder for each student, or a learning platform's export")
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), e.Close())
	}
	e.enrol(people)
	return e, nil
}

// Load reads the work of the student with the given Name. Of adjustments it
// uses the extensions. It is safe for concurrent use.
func (e *Export) Load(ctx context.Context, student string, adjustments roster.Adjustments) Handin {
	attempts, known := e.attempts[student]
	if !known {
		unknown := Work{Err: fmt.Errorf("the class has no student %q", student)}
		return Handin{Work: slices.Repeat([]Work{unknown}, len(e.catalog.Asked))}
	}
	l := newLoader(e, attempts)
	l.student = student
	return l.load(ctx, adjustments)
}

func (l *loader) load(ctx context.Context, adjustments roster.Adjustments) (h Handin) {
	for _, ex := range l.catalog.Asked {
		extension := adjustments[roster.Slot{Student: l.student, Exercise: ex.Name}].Extension
		h.Work = append(h.Work, l.workDue(ctx, ex, extension))
	}
	l.noteStrays(h.Work)
	h.Warnings = l.finish(h.Work)
	return h
}

// Close releases the export's files.
func (e *Export) Close() error {
	var errs []error
	for _, f := range e.files {
		errs = append(errs, f.Close())
	}
	e.files = nil
	return errors.Join(errs...)
}

func (e *Export) warnf(format string, args ...any) {
	e.Warnings = append(e.Warnings, fmt.Sprintf(format, args...))
}
