package hosted

import (
	"context"
	"fmt"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/lms"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

const (
	// ownMemory is left for the grader and the reference while a submission runs.
	ownMemory = 256 << 20
	// MinMemory is the least that a container needs.
	MinMemory = ownMemory + 128<<20
	// casesShare is the part of a platform's time that goes to running cases.
	// The rest is for starting, compiling and reporting.
	casesShare = 0.7
)

// A Job is one student's work, and what the platform allows for grading it.
type Job struct {
	Course    string        // empty for the course in use
	Exercises []string      // empty for all
	Lang      *i18n.Lang    // the student's, if the platform tells
	Time      time.Duration // after which the platform kills the grader; 0 if never
	Memory    int64         // likewise, in bytes

	find func(context.Context, []*course.Exercise) ([]work, error)
}

// work is what was handed in for one exercise.
type work struct {
	course.Submission
	missing i18n.Text
}

// FolderJob grades whatever a student put in dir, however it is named or
// wrapped. It finds the same files as grading the whole class does.
func FolderJob(dir string) Job {
	return Job{find: func(ctx context.Context, exercises []*course.Exercise) ([]work, error) {
		handin, err := lms.One(ctx, dir, lms.Options{Exercises: exercises})
		if err != nil {
			return nil, err
		}
		found := make([]work, len(exercises))
		for i, w := range handin.Work {
			if w.Err != nil {
				return nil, w.Err
			}
			found[i] = work{Submission: w.Submission, missing: w.Missing}
			found[i].Notes, found[i].Attention = w.Notes, w.Attention
		}
		return found, nil
	}}
}

// Fit returns copies of the exercises whose limits are within what the platform
// allows, and the options to grade them with. A platform that steps in gives no
// feedback, and no marks.
func (j Job) Fit(exercises []*course.Exercise) ([]*course.Exercise, grader.Options, error) {
	options := grader.Options{WallTime: time.Duration(casesShare*float64(j.Time)) / time.Duration(len(exercises))}
	if j.Memory == 0 {
		return exercises, options, nil
	}
	if j.Memory < MinMemory {
		return nil, options, fmt.Errorf("the memory limit is %d MB, and compiling and running Go needs at least %d MB",
			j.Memory>>20, MinMemory>>20)
	}

	fitted := make([]*course.Exercise, len(exercises))
	for i, shared := range exercises {
		ex := *shared
		room := j.Memory - ownMemory
		if ex.LooksForRaces() {
			room /= sandbox.RaceGrowth
		}
		ex.Limits.Memory = min(ex.Limits.Memory, room)
		// A stack is copied as it grows, and endless recursion must show as that.
		ex.Limits.Stack = min(ex.Limits.Stack, ex.Limits.Memory/4)
		fitted[i] = &ex
	}
	return fitted, options, nil
}

// Grade grades the exercises one at a time, since each may use all the memory.
func (j Job) Grade(ctx context.Context, prepared []*grader.Exercise, o grader.Options) ([]result.Result, error) {
	exercises := make([]*course.Exercise, len(prepared))
	for i, e := range prepared {
		exercises[i] = e.Spec
	}
	found, err := j.find(ctx, exercises)
	if err != nil {
		return nil, err
	}
	results := make([]result.Result, len(prepared))
	for i, e := range prepared {
		if w := found[i]; w.missing.IsZero() {
			results[i] = e.Grade(ctx, w.Submission, o)
		} else {
			results[i] = e.Missing(w.Submission, w.missing)
		}
		e.Close()
	}
	return results, ctx.Err()
}
