package grader

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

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
	var jobs []job
	var pending []course.Submission
	for i, s := range submissions {
		if r, ok := e.Recall(s); ok {
			done(i, r)
		} else if len(s.Files) == 0 && s.Refusal.IsZero() {
			done(i, e.withoutSource(s))
		} else {
			jobs = append(jobs, job{submission: s, done: func(r result.Result) { done(i, e.remember(s, e.describe(s, r))) }})
			pending = append(pending, s)
		}
	}
	share := func() bool { return !e.options.LinkApart && !e.cannotShare.Load() }
	bundles := &compile.Bundles{Packages: make([]*compile.Package, len(jobs))}
	if share() && !e.options.NoBundles {
		// If this fails, each is compiled on its own.
		_ = guarded(func() error {
			if len(pending) == 1 {
				bundles.Packages[0] = e.compiler.Solo(ctx, pending[0])
			} else if len(pending) > 1 {
				bundles = e.compiler.Bundle(ctx, pending)
			}
			return nil
		})
		defer bundles.Close()
	}
	var together []job
	for i, j := range jobs {
		switch j.Package = bundles.Packages[i]; {
		case j.Package == nil && !e.compile(ctx, &j):
		case j.Shareable && share():
			together = append(together, j)
		default:
			e.linkAndRun(ctx, []job{j})
		}
	}
	if len(together) > 0 {
		e.linkAndRun(ctx, together)
	}
}

func (e *Exercise) withoutSource(s course.Submission) result.Result {
	reason := i18n.T("there is no .go file", "er is geen .go-bestand")
	if last := len(s.Notes) - 1; last >= 0 {
		reason, s.Notes = s.Notes[last], s.Notes[:last]
	}
	return e.Missing(s, reason)
}

// compile gives j a package of its own. If there is nothing to run, it finishes
// the job and returns false.
func (e *Exercise) compile(ctx context.Context, j *job) bool {
	err := guarded(func() (err error) {
		j.Package, err = e.compiler.Submission(ctx, j.submission)
		return err
	})
	if err != nil {
		j.done(e.failed(j.submission, err))
	} else if j.Failed {
		e.refuse(*j, j.Reason)
	}
	return err == nil && !j.Failed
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
	if len(jobs) == 1 && jobs[0].Bundled() && !e.compile(ctx, &jobs[0]) {
		return
	}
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
