package grader

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"

	"example.com/grade/cmd/grade/internal/compile"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/i18n"
	"example.com/grade/cmd/grade/internal/plan"
	"example.com/grade/cmd/grade/internal/planner"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/run"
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

// A job is a compiled submission that waits to be linked and run.
type job struct {
	submission course.Submission
	*compile.Package
	done func(result.Result)
}

// GradeAll grades submissions one after the other, and calls done once with
// each one's index and result. It links them into one program where it can,
// which for a few dozen is several times as fast as grading each on its own.
func (e *Exercise) GradeAll(ctx context.Context, submissions []course.Submission, done func(int, result.Result)) {
	var together []job
	for i, s := range submissions {
		if r, ok := e.Recall(s); ok {
			done(i, r)
			continue
		}
		j := job{submission: s, done: func(r result.Result) { done(i, e.remember(s, e.describe(s, r))) }}
		if len(s.Files) == 0 && s.Refusal.IsZero() {
			reason := i18n.T("there is no .go file", "er is geen .go-bestand")
			if last := len(s.Notes) - 1; last >= 0 {
				reason, s.Notes = s.Notes[last], s.Notes[:last]
			}
			done(i, e.Missing(s, reason))
			continue
		}
		err := guarded(func() (err error) {
			j.Package, err = e.compiler.Submission(ctx, s)
			return err
		})
		if err != nil {
			done(i, e.failed(s, err))
			continue
		}
		switch {
		case j.Failed:
			e.refuse(j, j.Reason)
		case j.Shareable && !e.options.LinkApart && !e.cannotShare.Load():
			together = append(together, j)
		default:
			e.linkAndRun(ctx, []job{j})
		}
	}
	if len(together) > 0 {
		e.linkAndRun(ctx, together)
	}
}

// guarded keeps a bug that one submission trips from stopping the whole class.
func guarded(work func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("a bug in grade: %v\n%s", p, debug.Stack())
		}
	}()
	return work()
}

func (e *Exercise) refuse(j job, reason i18n.Text) {
	r := result.New(e.Exercise, result.StatusFailed, result.CompileError)
	r.Reason, r.Diagnostics = reason, j.Diagnostics
	j.Close()
	j.done(r)
}

func (e *Exercise) linkAndRun(ctx context.Context, jobs []job) {
	dir, err := e.cache.TempDir()
	defer func() { _ = os.RemoveAll(dir) }()
	file := filepath.Join(dir, "program.exe")
	var linked compile.Linked
	if err == nil {
		packages := make([]*compile.Package, len(jobs))
		for i, j := range jobs {
			packages[i] = j.Package
		}
		linked, err = e.compiler.Link(ctx, packages, file)
	}
	refused := !linked.Refusal.IsZero()
	switch {
	case len(jobs) > 1 && ctx.Err() == nil && (refused || err != nil):
		e.linkAndRun(ctx, jobs[:len(jobs)/2])
		e.linkAndRun(ctx, jobs[len(jobs)/2:])
		return
	case refused:
		e.refuse(jobs[0], linked.Refusal)
		return
	}
	for i, j := range jobs {
		var r result.Result
		failure := err
		if err == nil {
			g := &grading{Exercise: e, pkg: j.Package, unfit: linked.Unfit[i], shared: len(jobs) > 1}
			failure = guarded(func() (err error) {
				r, err = g.run(ctx, e.program(file, i, j.Path, j.SelfContained))
				return err
			})
		}
		if errors.Is(failure, errNeedsOwnProgram) {
			e.linkAndRun(ctx, jobs[i:i+1])
			continue
		}
		if failure != nil {
			r = e.failed(j.submission, failure)
		}
		j.Close()
		j.done(r)
	}
}

func (e *Exercise) program(file string, index int, path string, selfContained bool) run.Program {
	return run.Program{
		File: file, Index: index, Path: path, SelfContained: selfContained,
		Mode: e.options.Sandbox, Exercise: e.Exercise, Types: e.plan.Types, Cache: e.cache, TimeZones: e.tools.TimeZones(),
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
