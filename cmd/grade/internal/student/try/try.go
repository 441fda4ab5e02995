// Package try runs the steps that a student types on their own solution.
//
// There is no interpreter. Each step is compiled into the solution, and runs in a new process
// after those earlier steps that can have left something behind. So variables last, a step
// that crashes costs nothing, and a saved change takes effect at once.
//
// try.go has the session, and memory.go decides which steps it repeats. syntax.go makes steps
// of lines, input.go feeds a step that reads, and show.go prints what a step did. prompt.go has
// the loops that read steps from a terminal or a file.
package try

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Options say on what steps are tried, and where their outcomes go.
type Options struct {
	Grader   *grader.Grader
	Exercise *course.Exercise
	// Read returns the solution as it is now. It is called before each step.
	Read func(context.Context) (course.Submission, error)

	Out    io.Writer
	Report report.Options
}

// A Session is a sequence of steps that share their variables. It is not safe for concurrent
// use. The caller must close it.
type Session struct {
	options Options
	out     printer
	input   lineSource

	files    []course.File    // from which solution was made
	solution *grader.Solution // nil before the first step
	memory   []step           // the steps that are repeated before the next
	failed   bool
}

// A step is one thing that was typed.
type step struct {
	typed string
	code  string // the Go that is run, or "" for the whole program
	input grader.Input

	declares bool          // later steps need it to run to its end
	took     time.Duration // when it first ran
}

// New returns a session in which nothing has run yet.
func New(o Options) *Session {
	return &Session{options: o, out: printer{w: o.Out, options: o.Report}}
}

// Close removes the files that were built.
func (s *Session) Close() {
	if s.solution != nil {
		s.solution.Close()
		s.solution = nil
	}
}

// Failed reports whether any step did not compile or did not run to its end. To return an
// error is not to fail.
func (s *Session) Failed() bool { return s.failed }

// refresh builds the solution, unless its files are as they were.
func (s *Session) refresh(ctx context.Context) error {
	submission, err := s.options.Read(ctx)
	if err != nil {
		return err
	}
	same := func(a, b course.File) bool { return a.Name == b.Name && bytes.Equal(a.Data, b.Data) }
	if s.solution != nil && slices.EqualFunc(s.files, submission.Files, same) {
		return nil
	}

	solution, err := s.options.Grader.Open(ctx, s.options.Exercise, submission)
	if err != nil {
		return err
	}
	if ctx.Err() != nil {
		solution.Close() // a compiler that was interrupted proves nothing
		return ctx.Err()
	}
	if s.solution != nil {
		s.out.note(i18n.T("Your code has changed; the new version is used.",
			"Je code is veranderd; de nieuwe versie wordt gebruikt."))
	}
	s.Close()
	s.solution, s.files = solution, submission.Files
	return nil
}

// try runs what was typed, and shows the outcome. The error is the grader's own failure, or ctx's.
func (s *Session) try(ctx context.Context, typed string) error {
	if err := s.refresh(ctx); err != nil {
		return err
	}
	if refusal := s.solution.Refusal(); refusal != nil {
		s.failed = true
		s.out.stopped(refusal, s.solution.Diagnostics())
		return nil
	}
	next, remark := s.parse(typed)
	if !remark.IsZero() {
		s.out.note(remark)
		return nil
	}

	for {
		err := s.run(ctx, next)
		mistake, ok := errors.AsType[*grader.StepError](err)
		switch {
		case !ok || ctx.Err() != nil:
			return errors.Join(ctx.Err(), err)
		case mistake.Step < len(s.memory):
			s.forget(mistake.Step)
		default:
			s.failed = true
			s.refuse(s.solution.Explain(ctx, codeOf(s.memory, next), mistake))
			return ctx.Err()
		}
	}
}

// refuse shows why a step does not compile. The cause may be that the solution's own
// declaration was left out, so the solution's errors outside functions are shown too.
func (s *Session) refuse(d result.Diagnostic) {
	all := []result.Diagnostic{d}
	for _, other := range s.solution.Diagnostics() {
		if !other.Warning && !slices.Contains(s.solution.Functions(), other.Function) {
			all = append(all, other)
		}
	}
	s.out.diagnostics(all)
}

// run runs next after the steps in memory, shows what it did, and remembers what must last. A
// [*grader.StepError] is about next, or about a step in memory that no longer works.
func (s *Session) run(ctx context.Context, next step) error {
	earlier := s.memory
	if next.code == "" {
		earlier = nil // a whole program starts afresh
	}
	script, err := s.solution.Check(ctx, codeOf(earlier, next))
	if err != nil {
		return err
	}

	// The steps around next read its variables; see memory.go.
	effects := script.Effects[len(earlier)]
	steps := append(slices.Clone(earlier), next)
	at := len(earlier)
	if before, after, ok := probes(effects); ok {
		probed := append(slices.Clone(earlier), before, next, after)
		if with, err := s.solution.Check(ctx, codeOf(probed)); err == nil {
			script, steps, at = with, probed, at+1
		}
	}

	attempt, err := s.converse(ctx, script, steps, at)
	if mistake, ok := errors.AsType[*grader.StepError](err); ok {
		mistake.Step = min(mistake.Step, len(earlier))
		if next.code == "" {
			mistake.Step = len(s.memory)
		}
	}
	if err != nil {
		return err
	}

	tried := attempt.Steps[min(at, len(attempt.Steps)-1)]
	s.failed = s.failed || tried.Verdict != nil
	s.out.outcome(tried, s.solution.Diagnostics())
	if next.code != "" && !tried.Seen.End.Fatal() {
		s.remember(ctx, steps[at], effects, attempt, at)
	}
	return nil
}

// attempt runs the steps of script once. Those before the one at index at must go as they did
// before; if one does not, the error is a [*grader.StepError].
func (s *Session) attempt(ctx context.Context, script *grader.Script, steps []step, at int) (grader.Attempt, error) {
	var given []grader.Input
	var extra time.Duration
	for _, step := range steps {
		given, extra = append(given, step.input), extra+2*step.took
	}
	attempt, err := s.solution.Run(ctx, script, given, min(at, len(s.memory)), extra)
	if err != nil {
		return attempt, err
	}

	for i, tried := range attempt.Steps[:min(at, len(attempt.Steps))] {
		if end := tried.Seen.End; !tried.Seen.AtStart && (end.Fatal() || steps[i].declares && end != observed.Returned) {
			if i < len(s.memory) && steps[i].typed != "" {
				s.out.step(steps[i].typed)
				s.out.outcome(tried, s.solution.Diagnostics())
			}
			return attempt, &grader.StepError{Step: i, Cause: tried.Seen.Message}
		}
	}
	return attempt, nil
}

func codeOf(steps []step, more ...step) (code []string) {
	for _, step := range slices.Concat(steps, more) {
		code = append(code, step.code)
	}
	return code
}
