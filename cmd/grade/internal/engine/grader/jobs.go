package grader

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// GradeAll grades submissions one after the other, and calls done once with
// each one's index and result. It links them into one program where it can,
// which for a few dozen is several times as fast as grading each on its own.
func (e *Exercise) GradeAll(ctx context.Context, submissions []course.Submission, done func(int, result.Result)) {
	var finish []func(result.Result)
	var pending []course.Submission
	for i, s := range submissions {
		if r, ok := e.Recall(s); ok {
			done(i, r)
		} else if len(s.Files) == 0 && s.Refusal.IsZero() {
			done(i, e.withoutSource(s))
		} else {
			finish = append(finish, func(r result.Result) { done(i, e.remember(s, e.describe(s, r))) })
			pending = append(pending, s)
		}
	}
	strategy := compile.Fastest
	if e.options.LinkApart {
		strategy = compile.Apart
	} else if e.options.NoBundles {
		strategy = compile.SharedLink
	}
	var again []int
	for i, p := range e.compiler.Build(ctx, pending, strategy) {
		if r, conclusive := e.runProgram(ctx, pending[i], p); conclusive {
			finish[i](r)
		} else {
			again = append(again, i)
		}
	}
	for _, i := range again {
		for _, p := range e.compiler.Build(ctx, pending[i:i+1], compile.Apart) {
			r, _ := e.runProgram(ctx, pending[i], p)
			finish[i](r)
		}
	}
}

func (e *Exercise) withoutSource(s course.Submission) result.Result {
	reason := i18n.T("there is no .go file", "er is geen .go-bestand")
	if last := len(s.Notes) - 1; last >= 0 {
		reason, s.Notes = s.Notes[last], s.Notes[:last]
	}
	return e.Missing(s, reason)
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

func (e *Exercise) runProgram(ctx context.Context, s course.Submission, p *compile.Program) (r result.Result, conclusive bool) {
	if p.Err != nil {
		return e.failed(s, p.Err), true
	}
	if p.Refused {
		r = result.New(e.Exercise, result.StatusFailed, result.CompileError)
		r.Reason, r.Diagnostics = p.Reason, p.Diagnostics
		return r, true
	}
	g := &grading{Exercise: e, pkg: p, unfit: p.DroppedSteps, shared: p.Shared}
	err := guarded(func() (err error) {
		r, err = g.run(ctx, e.program(p.File, p.Index, p.Path, p.SelfContained))
		return err
	})
	if err != nil {
		r = e.failed(s, err)
	}
	return r, !errors.Is(err, errNeedsOwnProgram)
}
