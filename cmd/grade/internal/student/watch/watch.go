// Package watch grades a student's work each time it is saved, and shows what to fix next.
package watch

import (
	"cmp"
	"context"
	"io"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/term"
)

// patience is how long a run may take before the screen says how far it is.
const patience = 400 * time.Millisecond

// A Course is read anew by each call, so that changes to it count.
type Course interface {
	// Grade calls partial, on the same goroutine, with the result so far after each failing case.
	Grade(ctx context.Context, name string, partial func(result.Result)) (result.Result, error)
	// Next returns the first exercise that does not pass, starting behind after
	// and ending with it; "" is before the first. It returns "" if all pass.
	Next(ctx context.Context, after string) (string, error)
	// Statement returns the exercise's Markdown.
	Statement(name string) (string, error)
}

// Options say what to watch, and where to show it.
type Options struct {
	Course Course
	// Dir is the course's folder.
	Dir string
	// Names are the course's exercises at the start.
	Names []string
	// Exercise is the one to start with; if empty, the first that does not pass.
	Exercise string
	// Follow turns to whichever exercise is saved.
	Follow bool

	Out    io.Writer
	Report report.Options
	// Keys is nil if there is no terminal. Out then gets plain lines, never a new screen.
	Keys <-chan rune
	// Try opens a prompt on the named exercise, and returns when that is closed. It may read Keys
	// meanwhile. failure is the one that is shown, or nil.
	Try func(ctx context.Context, name string, failure *result.Failure) error
}

// An update is news from a run.
type update struct {
	name   string
	result *result.Result // nil if the run has only found its exercise
	err    error
	final  bool
	// allPass means that no exercise is left to go on to.
	allPass bool
}

// A session is the loop, and the one run that it has going.
type session struct {
	Options
	view view

	cancel  context.CancelFunc
	updates chan update // nil between runs
	slow    <-chan time.Time
	latest  *result.Result // the run's result so far, until it is slow
}

// Run watches until ctx ends or the student quits.
func Run(ctx context.Context, o Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &session{Options: o, view: newView(o)}
	defer s.abandon()
	changes := observe(ctx, o.Dir, []string{"cases", "exercises", "reference", store.PristineDir("")}, true, pollInterval)
	s.start(ctx, o.Exercise, o.Exercise == "")
	resized := time.NewTicker(pollInterval)
	defer resized.Stop()
	for s.view.failed == nil {
		select {
		case <-ctx.Done():
			return nil
		case files := <-changes:
			if name, ok := s.affected(files); ok {
				s.start(ctx, name, name == "")
			}
		case u := <-s.updates:
			s.receive(u)
		case <-s.slow:
			s.slow = nil
			s.view.busy(s.latest)
		case <-resized.C:
			s.view.resize()
		case key, open := <-o.Keys:
			if !open || !s.press(ctx, unicode.ToLower(key)) {
				return nil
			}
		}
	}
	return s.view.failed
}

// press reports whether to go on. A key's letter works in either language.
func (s *session) press(ctx context.Context, key rune) bool {
	switch key {
	case 'q', term.KeyInterrupt, term.KeyEOF:
		return false
	case 'h':
		s.view.revealHint()
	case 'a':
		s.view.toggle(allFailures)
	case 's', 'o':
		s.view.toggle(statement)
	case ' ':
		s.view.turnPage(1)
	case 'b', 't':
		s.view.turnPage(-1)
	case term.KeyEscape:
		s.view.toggle(firstFailure)
	case 'n', 'v':
		s.start(ctx, s.view.name, true)
	case 'p':
		s.try(ctx)
	case 'r', term.KeyEnter:
		s.start(ctx, s.view.name, s.view.name == "")
	}
	return true
}

// try gives the terminal to the prompt, and grades again when that is closed.
func (s *session) try(ctx context.Context) {
	if s.view.name == "" {
		return
	}
	s.abandon()
	s.view.makeWay()
	if err := s.Try(ctx, s.view.name, s.view.failure()); err != nil {
		s.view.finish(update{err: err})
		return
	}
	s.view.draw()
	s.start(ctx, s.view.name, false)
}

// affected returns the exercise to grade now that files have changed.
func (s *session) affected(files []string) (name string, ok bool) {
	for _, file := range files {
		parts := strings.Split(strings.TrimPrefix(file, ".grade/"), "/")
		switch {
		case parts[0] == "cases":
			if stem := strings.TrimSuffix(parts[1], path.Ext(parts[1])); path.Ext(parts[1]) == ".yaml" && !slices.Contains(s.Names, stem) {
				s.Names = append(s.Names, stem)
			}
			return s.view.name, true
		case len(parts) < 3:
		case parts[1] == s.view.name:
			return s.view.name, true
		case s.Follow && parts[0] == "exercises" && path.Ext(file) == ".go" && slices.Contains(s.Names, parts[1]):
			name, ok = parts[1], true
		}
	}
	return name, ok
}

// start grades the named exercise, or with seek the next that needs work,
// in the place of any run that is going.
func (s *session) start(ctx context.Context, name string, seek bool) {
	s.abandon()
	if !seek {
		s.view.turnTo(name)
	}
	ctx, s.cancel = context.WithCancel(ctx)
	updates := make(chan update)
	s.updates, s.slow, s.latest = updates, time.After(patience), nil
	course, first := s.Course, s.Names[0]
	go func() {
		defer close(updates)
		last := update{name: name, final: true}
		if seek {
			next, err := course.Next(ctx, name)
			last.err, last.allPass = err, err == nil && next == ""
			if last.name = cmp.Or(next, name, first); err == nil {
				updates <- update{name: last.name}
			}
		}
		if last.err == nil {
			r, err := course.Grade(ctx, last.name, func(r result.Result) { updates <- update{name: last.name, result: &r} })
			last.result, last.err = &r, err
		}
		if ctx.Err() == nil {
			updates <- last
		}
	}()
}

// abandon ends the run, if there is one, and waits until it has.
func (s *session) abandon() {
	if s.updates != nil {
		s.cancel()
		for range s.updates {
			continue
		}
		s.updates, s.slow = nil, nil
	}
}

func (s *session) receive(u update) {
	if u.name == "" { // closed: the run was interrupted
		s.abandon()
		return
	}
	s.view.turnTo(u.name)
	switch {
	case u.final:
		s.abandon()
		s.view.finish(u)
	case u.result != nil:
		if s.latest = u.result; s.slow == nil {
			s.view.busy(s.latest)
		}
	}
}
