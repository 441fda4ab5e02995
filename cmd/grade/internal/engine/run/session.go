package run

import (
	"context"
	"errors"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/observed"
)

// maxHeld is how many bytes of answers are gathered before they are judged.
const maxHeld = 16 << 20

// Session runs one submission. It owns a working folder and at most one process,
// and makes both when they are first needed. It keeps the process for as long as
// no trial can tell it from a new one.
//
// A Session is not safe for concurrent use. The caller must close it.
type Session struct {
	program Program
	folder  *folder  // nil until the first Run
	process *process // nil if none is running
	held    int64    // the memory that the answers of this Run take
	stack   int64    // the stack limit for the next process
	room    room     // what the disk had to spare

	printedLast bool // the last trials that were run printed something
	neverHold   bool // see [Session.runHeld]
}

// NewSession returns a session for p. It starts no process yet.
func NewSession(p Program) *Session { return &Session{program: p, stack: p.Limits.Stack} }

// Close ends the process and removes the working folder. It may be called more
// than once.
func (s *Session) Close() {
	s.Renew()
	if s.folder != nil {
		s.folder.remove()
		s.folder = nil
	}
}

// Renew ends the process, if there is one, so that the next trial runs in a new
// one.
func (s *Session) Renew() {
	if s.process != nil {
		s.process.stop()
		s.process = nil
	}
}

// Fresh reports whether all that the session's process has run has left it as good as new.
func (s *Session) Fresh() bool { return s.process != nil && s.process.fresh() }

// Run runs the trials in order, subtracts the time that they take from budget,
// and returns what each of them did. It stops after a trial whose last step ends
// the process, so the result may be shorter than trials.
//
// The first trial runs as if in a new process. With alone, so does every other.
// Without alone, a trial may meet what an earlier one left behind, and its
// result is then not marked Fresh. Run then also stops early once the answers
// take much memory; the caller judges those and calls again with the rest.
//
// An error means that ctx ended or that the grader failed, and comes with no
// trials.
func (s *Session) Run(ctx context.Context, trials []Trial, budget *Budget, alone bool) ([]observed.Trial, error) {
	if s.folder == nil {
		var err error
		if s.folder, err = newFolder(s.program.Cache); err != nil {
			return nil, err
		}
	}

	var out []observed.Trial
	s.held = 0
	for most := len(trials); len(out) < len(trials) && (alone || s.held < maxHeld); {
		wantFresh := alone || len(out) == 0
		if p := s.process; p != nil && (wantFresh && !p.fresh() || p.needsReplacing(&s.program)) {
			s.Renew()
		}

		// A trial that needs the folder goes alone, and the others go together.
		rest := trials[len(out):]
		rest = rest[:min(most, len(rest))]
		if n := slices.IndexFunc(rest, s.needsFolder); n >= 0 {
			rest = rest[:max(n, 1)]
		}
		done, err := s.runSome(ctx, rest, budget, alone)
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

// runSome runs at least the first of trials, which can go together, in the fastest way.
func (s *Session) runSome(ctx context.Context, trials []Trial, budget *Budget, alone bool) (out []observed.Trial, err error) {
	if !alone {
		if out, err = s.runHeld(ctx, trials, budget); out != nil || err != nil {
			return out, err
		}
	}
	out, err = s.runDeep(ctx, trials, budget, alone)
	s.printedLast = slices.ContainsFunc(out, func(t observed.Trial) bool {
		return t.Stderr != "" || slices.ContainsFunc(t.Steps, func(step observed.Observation) bool { return step.Printed != "" })
	})
	return out, err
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
		return step.System || step.KeepStderr || step.Stdin != nil || len(step.Files) > 0 || len(step.Read) > 0
	})
}

// runTogether runs one trial that needs the folder, or any number that don't.
func (s *Session) runTogether(
	ctx context.Context, trials []Trial, budget *Budget, alone bool,
) (out []observed.Trial, err error) {
	needsFolder := s.needsFolder(trials[0])
	if s.process == nil || needsFolder {
		if err := s.folder.reset(s.program.Data, s.process == nil); err != nil {
			return nil, err
		}
	}

	defer s.watchDisk(trials[0])()
	m := &monitor{ctx: ctx, session: s, budget: budget, checksFolder: needsFolder}
	if needsFolder {
		out = make([]observed.Trial, 1)
		out[0], err = m.stepwise(trials[0])
	} else {
		out, err = m.pipelined(trials, alone)
	}
	if err != nil {
		return nil, errors.Join(ctx.Err(), err)
	}
	s.room.ownFault = lastStep(out).End == observed.FolderFull
	return out, nil
}
