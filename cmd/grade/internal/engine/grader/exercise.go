package grader

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/planner"
	"example.com/grade/cmd/grade/internal/engine/run"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// UnsoundError means that the teacher's own Go is at fault: the skeleton or the
// reference does not compile, or the reference cannot answer a generated case.
type UnsoundError struct{ error }

func (e UnsoundError) Unwrap() error { return e.error }

// Exercise is an exercise that is ready to grade. It is safe for concurrent use.
type Exercise struct {
	*Grader
	*course.Exercise
	plan     *plan.Plan
	compiler *compile.Compiler
	teacher  teacher
	trials   trialStore
}

// Prepare checks ex's cases against its skeleton. Mistakes in them are
// diag.Error values, joined. Close the exercise after use.
func (g *Grader) Prepare(ctx context.Context, ex *course.Exercise) (*Exercise, error) {
	p, err := cached(g.cache, g.key("plan", ex.Name, ex.Digest), func() (*plan.Plan, error) { return planner.Plan(ctx, g.tools, ex) })
	if _, ok := errors.AsType[planner.SkeletonError](err); ok {
		err = UnsoundError{err}
	}
	if err != nil {
		return nil, err
	}
	e := &Exercise{Grader: g, Exercise: ex, plan: p}
	e.teacher.exercise = e
	e.compiler, err = compile.New(g.guest, ex, p)
	return e, err
}

// Close ends the teacher's process, if there is one.
func (e *Exercise) Close() { e.teacher.close() }

// Grade grades one submission.
func (e *Exercise) Grade(ctx context.Context, s course.Submission) (r result.Result) {
	e.GradeAll(ctx, []course.Submission{s}, func(_ int, graded result.Result) { r = graded })
	return r
}

func (e *Exercise) program(file string, index int, path string, selfContained bool) run.Program {
	return run.Program{
		File: file, Index: index, Path: path, SelfContained: selfContained,
		Mode: e.options.Sandbox, Name: e.Name, Limits: e.Limits, Data: e.Data, Types: e.plan.Types, Cache: e.cache, TimeZones: e.tools.TimeZones(),
	}
}

// describe adds what an appeal needs: what was graded, and how.
func (e *Exercise) describe(s course.Submission, r result.Result) result.Result {
	r.Sandbox, r.Notes, r.Files = string(e.options.Sandbox), s.Notes, nil
	for _, file := range s.Files {
		r.Files = append(r.Files, result.File{
			Path: filepath.ToSlash(filepath.Join(s.Dir, file.Name)), SHA256: fmt.Sprintf("%x", sha256.Sum256(file.Data)),
		})
	}
	return r
}

// Missing returns the result for work that was not handed in.
func (e *Exercise) Missing(s course.Submission, reason i18n.Text) result.Result {
	r := result.New(e.Exercise, result.StatusMissing, result.NotImplemented)
	r.Reason = reason
	return e.describe(s, r)
}

// failed returns the result for work that the grader could not grade.
func (e *Exercise) failed(s course.Submission, err error) result.Result {
	r := result.New(e.Exercise, result.StatusError, result.Skipped)
	r.Reason = i18n.Describe(err)
	return e.describe(s, r)
}
