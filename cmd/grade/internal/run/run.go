// Package run asks a student's program for its answers, within the limits.
//
// It knows no expected value. Whatever the program does, the outcome is an
// observation; an error means that the grader itself failed.
package run

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/cache"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/observed"
	"example.com/grade/cmd/grade/internal/sandbox"
	"example.com/grade/cmd/grade/internal/wire"
)

// Program is one submission in a linked program.
type Program struct {
	File  string
	Index int    // its place among the submissions in File
	Path  string // its import path
	// SelfContained means that it keeps state only in its own variables.
	SelfContained bool

	Mode      sandbox.Mode
	Exercise  *course.Exercise
	Types     []wire.TypeView
	Cache     *cache.Cache
	TimeZones string // a database for systems that have none
}

// Step is a request with what it needs around it.
type Step struct {
	wire.Step
	Stdin  *string
	Files  []course.File
	Read   []string // the files to read afterwards
	System bool     // it may change the process or the working folder
	// Main runs the whole program, in a process of its own, with Args.
	Main bool
	Args []string
}

// Trial is a list of steps that share their variables and working folder.
type Trial []Step

// Budget is the time that is left for a case.
type Budget struct {
	CPU     time.Duration
	Blocked time.Duration // spent neither running nor waiting for a core
}

// blockedFactor is how much longer than its CPU time a case may sleep or wait.
const blockedFactor = 2

// NewBudget returns the budget for a limit on CPU time.
func NewBudget(limit time.Duration, mode sandbox.Mode) Budget {
	return Budget{CPU: time.Duration(float64(limit) * mode.Slowdown()), Blocked: blockedFactor * limit}
}

// Session runs one submission. It keeps a process for as long as that is as
// good as a fresh one. It is not safe for concurrent use.
type Session struct {
	program Program
	folder  *folder
	process *process
	clean   bool // nothing that ran has left a trace in process
}

// NewSession returns a session that starts its process when it is needed.
func NewSession(p Program) *Session { return &Session{program: p} }

// Close ends the process and removes its folder.
func (s *Session) Close() {
	s.Renew()
	if s.folder != nil {
		s.folder.remove()
		s.folder = nil
	}
}

// Renew ends the process, so that what follows runs in a new one.
func (s *Session) Renew() {
	if s.process != nil {
		s.process.stop()
		s.process = nil
	}
}

// Run runs the trials in order and stops after one that ends fatally. The first
// runs as if in a fresh process; with alone, each does. What it takes is
// subtracted from budget.
func (s *Session) Run(ctx context.Context, trials []Trial, budget *Budget, alone bool) (out []observed.Trial, err error) {
	if s.folder == nil {
		if s.folder, err = newFolder(s.program.Cache); err != nil {
			return nil, err
		}
	}
	most := len(trials)
	for len(out) < len(trials) {
		if s.process != nil && (!s.clean && (alone || len(out) == 0) || s.process.worn(s.folder)) {
			s.Renew()
		}
		rest := trials[len(out):]
		rest = rest[:min(most, len(rest))]
		if n := slices.IndexFunc(rest, s.needsFolder); n >= 0 {
			rest = rest[:max(n, 1)]
		}
		done, err := s.runTogether(ctx, rest, budget, alone)
		if err != nil {
			s.Renew()
			return nil, err
		}
		out = append(out, done...)
		if steps := done[len(done)-1].Steps; len(steps) > 0 && steps[len(steps)-1].End.Fatal() {
			break
		}
		if len(done) < len(rest) {
			most = 1 // it keeps state, so sending trials ahead is wasted
		}
	}
	return out, nil
}

// needsFolder reports whether the grader has to act before or after t's steps.
func (s *Session) needsFolder(t Trial) bool {
	return !s.program.SelfContained || slices.ContainsFunc(t, func(step Step) bool {
		return step.System || step.Stdin != nil || len(step.Files) > 0 || len(step.Read) > 0
	})
}

// runTogether runs one trial that needs the folder, or any number that don't.
func (s *Session) runTogether(ctx context.Context, trials []Trial, budget *Budget, alone bool) ([]observed.Trial, error) {
	fresh := s.process == nil || s.clean
	needsFolder := s.needsFolder(trials[0])
	if s.process == nil || needsFolder {
		if err := s.folder.reset(s.program.Exercise.Data, s.process == nil); err != nil {
			return nil, err
		}
	}
	w := &watch{ctx: ctx, session: s, budget: budget}
	w.startTrials()
	var out []observed.Trial
	var err error
	if needsFolder {
		out = make([]observed.Trial, 1)
		out[0].Steps, err = w.stepwise(trials[0])
		s.clean = s.clean && s.program.SelfContained && !slices.ContainsFunc(trials[0], func(step Step) bool { return step.System })
	} else {
		out, err = w.pipelined(trials, alone)
	}
	if err != nil {
		return nil, errors.Join(ctx.Err(), err)
	}
	for i := range out {
		out[i].Fresh = fresh && (i == 0 || alone || s.process != nil && s.clean)
	}
	out[len(out)-1].Stderr = w.stderr()
	return out, nil
}
