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

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

// Program is one submission in a linked program.
type Program struct {
	File  string
	Index int    // its place among the submissions in File
	Path  string // its import path
	// SelfContained means that it keeps state only in its own variables.
	SelfContained bool

	Name   string        // what the program sees as os.Args[0]
	Limits course.Limits // on memory, stack and output; time is in the Budget
	Data   []course.File // the files that every trial finds in its working folder

	Mode      sandbox.Mode
	Types     []wire.TypeView
	Cache     *cache.Cache
	TimeZones string // a database for systems that have none
}

// Action is a request with what it needs around it.
type Action struct {
	wire.Request
	Stdin  *string
	Files  []course.File
	Read   []string // the files to read afterwards
	System bool     // it may change the process or the working folder
	// Main runs the whole program, in a process of its own, with Args.
	Main bool
	Args []string
}

// Trial is a list of steps that share their variables and working folder.
type Trial []Action

// Budget is the time that is left for a case.
type Budget struct {
	CPU     time.Duration
	Blocked time.Duration // spent neither running nor waiting for a core
	// starts pays for starting processes, since how often that happens is the
	// grader's choice. Past it, the case itself pays.
	starts time.Duration
}

const (
	// blockedFactor is how much longer than its CPU time a case may sleep or wait.
	blockedFactor = 2
	startsFactor  = 5
)

// NewBudget returns the budget for a limit on CPU time.
func NewBudget(limit time.Duration, mode sandbox.Mode) Budget {
	cpu := time.Duration(float64(limit) * mode.Slowdown())
	return Budget{CPU: cpu, Blocked: blockedFactor * limit, starts: startsFactor * cpu}
}

// AtMost returns b, cut down to what a limit of d would give at full speed.
func (b Budget) AtMost(d time.Duration) Budget {
	return Budget{CPU: min(b.CPU, d), Blocked: min(b.Blocked, blockedFactor*d), starts: min(b.starts, d)}
}

// Since returns how much of its limit a case has used since it had start left.
func (b Budget) Since(start Budget) time.Duration {
	return start.CPU - b.CPU + (start.Blocked-b.Blocked)/blockedFactor
}

// maxHeld is how many bytes of answers are gathered before they are judged.
const maxHeld = 16 << 20

// Session runs one submission. It keeps a process for as long as that is as
// good as a fresh one. It is not safe for concurrent use.
type Session struct {
	program Program
	folder  *folder
	process *process
	held    int64 // the memory that the answers of this Run take
	stack   int64 // the limit for the next process
}

// NewSession returns a session that starts its process when it is needed.
func NewSession(p Program) *Session { return &Session{program: p, stack: p.Limits.Stack} }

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
// runs as if in a fresh process; with alone, each does. Without alone, it also
// stops once the answers take much memory. What it takes is subtracted from budget.
func (s *Session) Run(ctx context.Context, trials []Trial, budget *Budget, alone bool) (out []observed.Trial, err error) {
	if s.folder == nil {
		if s.folder, err = newFolder(s.program.Cache); err != nil {
			return nil, err
		}
	}
	s.held = 0
	for most := len(trials); len(out) < len(trials) && (alone || s.held < maxHeld); {
		if p := s.process; p != nil && (!p.fresh() && (alone || len(out) == 0) || p.worn(&s.program)) {
			s.Renew()
		}
		rest := trials[len(out):]
		rest = rest[:min(most, len(rest))]
		if n := slices.IndexFunc(rest, s.needsFolder); n >= 0 {
			rest = rest[:max(n, 1)]
		}
		done, err := s.runDeep(ctx, rest, budget, alone)
		if err != nil {
			s.Renew()
			return nil, err
		}
		if out = append(out, done...); lastStep(done).End.Fatal() {
			break
		}
		if len(done) < len(rest) {
			most = 1 // it keeps state, so sending trials ahead is wasted
		}
	}
	return out, nil
}

// lastStep returns the step that the trials ended with, if any ran.
func lastStep(trials []observed.Trial) observed.Observation {
	steps := trials[len(trials)-1].Steps
	if len(steps) == 0 {
		return observed.Observation{}
	}
	return steps[len(steps)-1]
}

// needsFolder reports whether the grader has to act before or after t's steps.
func (s *Session) needsFolder(t Trial) bool {
	return !s.program.SelfContained || slices.ContainsFunc(t, func(step Action) bool {
		return step.System || step.Stdin != nil || len(step.Files) > 0 || len(step.Read) > 0
	})
}

// runTogether runs one trial that needs the folder, or any number that don't.
func (s *Session) runTogether(ctx context.Context, trials []Trial, budget *Budget, alone bool) (out []observed.Trial, err error) {
	needsFolder := s.needsFolder(trials[0])
	if s.process == nil || needsFolder {
		if err := s.folder.reset(s.program.Data, s.process == nil); err != nil {
			return nil, err
		}
	}
	m := &monitor{ctx: ctx, session: s, budget: budget, walks: needsFolder}
	if needsFolder {
		out = make([]observed.Trial, 1)
		out[0], err = m.stepwise(trials[0])
	} else {
		out, err = m.pipelined(trials, alone)
	}
	if err != nil {
		return nil, errors.Join(ctx.Err(), err)
	}
	return out, nil
}
