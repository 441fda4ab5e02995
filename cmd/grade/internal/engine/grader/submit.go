package grader

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"runtime/debug"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Grade grades one submission.
func (e *Exercise) Grade(ctx context.Context, s course.Submission, o Options) (r result.Result) {
	e.GradeAll(ctx, []course.Submission{s}, o, func(_ int, graded result.Result) { r = graded })
	return r
}

// GradeAll grades submissions one after the other, and calls done once with each
// one's index and result, in any order. The results are those of [Exercise.Grade],
// but a few dozen are several times as fast, since they are built together.
func (e *Exercise) GradeAll(
	ctx context.Context, submissions []course.Submission, o Options, done func(int, result.Result),
) {
	var pending []job
	for i, s := range submissions {
		if r, ok := e.Recall(s, o); ok {
			done(i, r)
		} else if len(s.Source()) == 0 && s.Refusal.IsZero() && (len(s.Tests) == 0 || !e.Spec.AsksForTests()) {
			done(i, e.withoutSource(s))
		} else {
			pending = append(pending, job{submission: s, done: func(r result.Result) { done(i, r) }})
		}
	}

	// A program that was built apart is never inconclusive.
	for _, j := range e.buildAndGrade(ctx, pending, e.Grader.config.Strategy, o) {
		e.buildAndGrade(ctx, []job{j}, compile.Apart, o)
	}
}

// A job is a submission that has to be built and run, and who is waiting for it.
type job struct {
	submission course.Submission
	done       func(result.Result)
}

// buildAndGrade finishes the jobs, except for those that it returns: they failed in
// a way that another submission in the same program may have caused.
func (e *Exercise) buildAndGrade(ctx context.Context, jobs []job, strategy compile.Strategy, o Options) (again []job) {
	submissions := make([]course.Submission, len(jobs))
	for i, j := range jobs {
		submissions[i] = j.submission
	}

	// A mark for which races were not looked for must not outlast the lack of a C compiler.
	o.Remember = o.Remember && e.Spec.LooksForRaces() == e.detects(ctx)

	tests := e.newTestPrograms(ctx, submissions, strategy)
	defer tests.each((*compile.TestBatch).Close)
	for i, program := range e.build(ctx, submissions, tests, strategy) {
		j := jobs[i]
		tests.index = i
		r, err := e.gradeProgram(ctx, program, tests, o)
		tests.each(func(batch *compile.TestBatch) { batch.Release(i) })
		if doubt, ok := errors.AsType[inconclusiveError](err); ok {
			e.reportFallback(doubt)
			again = append(again, j)
			continue
		}

		if err == nil {
			remarkOnAlterations(&r, program.Altered())
			err = e.weighSignatures(ctx, j.submission, o, &r)
		}
		if err == nil {
			r, err = e.remember(j.submission, o, e.describe(j.submission, r))
		}
		if err != nil {
			j.done(e.Ungraded(j.submission, err))
		} else {
			j.done(withRemarks(j.submission, r))
		}
	}
	return again
}

// build yields what came of building each submission, as [compile.Compiler.Build] does. Without
// steps there is no program to link, and the source is that which the Go tests are compiled with.
func (e *Exercise) build(
	ctx context.Context, submissions []course.Submission, tests testPrograms, strategy compile.Strategy,
) iter.Seq2[int, *compile.Program] {
	if e.Spec.NeedsAPI() {
		return e.compilerFor(ctx).Build(ctx, submissions, strategy)
	}
	return func(yield func(int, *compile.Program) bool) {
		for tests.index = range submissions {
			if !yield(tests.index, tests.root(ctx, e.Spec)) {
				return
			}
		}
	}
}

// reportFallback passes on why a shared program was no good, unless the student's
// own code explains it.
func (e *Exercise) reportFallback(doubt inconclusiveError) {
	switch {
	case errors.Is(doubt.cause, errNotIsolated):
		e.guests.plain.StopSharing(doubt.cause)
		if e.raceCompiler != nil {
			e.guests.race.StopSharing(doubt.cause)
		}
	case doubt.cause != nil:
		e.Grader.config.OnFallback(fmt.Errorf("a shared program could not be run: %w", doubt.cause))
	}
}

// gradeProgram returns the result for what came of building a submission. A bug
// that the submission trips is an error, so that it does not stop a whole class.
func (e *Exercise) gradeProgram(
	ctx context.Context, p *compile.Program, tests testPrograms, o Options,
) (r result.Result, err error) {
	if p.Err != nil {
		return r, p.Err
	}
	if p.Refused && (!testsOtherPackages(e.Spec) || !p.Submission().Refusal.IsZero()) {
		r = result.New(e.Spec, result.StatusFailed, result.CompileError)
		r.Reason, r.Diagnostics = p.Reason, p.Diagnostics
		return r, nil
	}

	defer func() {
		if bug := recover(); bug != nil {
			err = fmt.Errorf("a bug in grade: %v\n%s", bug, debug.Stack())
		}
	}()
	g := newGrading(e, p, tests, o)
	defer g.close()
	return g.gradeCases(ctx)
}

// Missing returns the result for work that was not handed in.
func (e *Exercise) Missing(s course.Submission, reason i18n.Text) result.Result {
	r := result.New(e.Spec, result.StatusMissing, result.NotImplemented)
	r.Reason = reason
	return withRemarks(s, e.describe(s, r))
}

// withoutSource is Missing for a submission without files. Its last note, if it
// has any, says why.
func (e *Exercise) withoutSource(s course.Submission) result.Result {
	reason := i18n.T("there is no .go file", "er is geen .go-bestand")
	if last := len(s.Notes) - 1; last >= 0 {
		reason, s.Notes = s.Notes[last], s.Notes[:last]
	}
	return e.Missing(s, reason)
}

// Ungraded returns the result for work that could not be graded because of err.
// It has the status error, and is never shown as a mark.
func (e *Exercise) Ungraded(s course.Submission, err error) result.Result {
	r := result.New(e.Spec, result.StatusError, result.Skipped)
	r.Reason = i18n.Describe(err)
	return withRemarks(s, e.describe(s, r))
}

// withRemarks puts what was noted in collecting s before the grader's own remarks.
// The cache holds results without it, since the same files can be found in many ways.
func withRemarks(s course.Submission, r result.Result) result.Result {
	r.Notes, r.Attention = slices.Concat(s.Notes, r.Notes), slices.Concat(s.Attention, r.Attention)
	return r
}

// describe adds to r what an appeal needs: what was graded, and how.
func (e *Exercise) describe(s course.Submission, r result.Result) result.Result {
	r.Sandbox, r.Files = string(e.Grader.config.Sandbox), nil
	for _, file := range s.Source() {
		r.Files = append(r.Files, result.File{
			Path:   filepath.ToSlash(filepath.Join(s.Dir, file.Name)),
			SHA256: fmt.Sprintf("%x", sha256.Sum256(file.Data)),
		})
	}
	return r
}
