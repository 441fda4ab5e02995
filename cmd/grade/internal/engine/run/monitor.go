package run

import (
	"context"
	"time"

	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/text/abridge"
)

const (
	// pollInterval is how often a process is held against its limits.
	pollInterval = 10 * time.Millisecond
	// The working folder is walked less often than the process is looked at.
	pollsPerWalk = 5
	// reportRoom is how far standard error may pass its limit while the process
	// runs, so that a crash report is not taken for the student's output.
	reportRoom = 64 << 10
)

// A monitor runs one batch of trials, and holds the process to its limits while
// it waits for the answers. It borrows the session and the budget from
// [Session.Run].
type monitor struct {
	ctx          context.Context
	session      *Session
	budget       *Budget
	checksFolder bool // the steps can fill the working folder
	holds        bool // the process holds back its answers

	polls    int
	lastPoll time.Time
	// Since the last refund: the time that was charged as blocked, and that the steps say they took.
	idle, took time.Duration
	// Where the current trial's output and standard error start, and where the
	// student's part of the latter ends so far.
	printStart, logStart, logEnd int64
	// Likewise for the current step, of a trial that is run step by step.
	stepPrintStart, stepLogStart int64
}

// beginTrial notes where the output of the next trial starts, and returns its
// record.
func (m *monitor) beginTrial() observed.Trial {
	s := m.session
	if p := s.process; p != nil {
		m.printStart, m.logStart = p.printed, p.logged
	} else {
		m.printStart, m.logStart = size(s.folder.stdout), size(s.folder.stderr)
	}
	if m.logEnd = m.logStart; m.lastPoll.IsZero() {
		m.lastPoll = time.Now()
	}
	return observed.Trial{Fresh: s.process == nil || s.process.fresh()}
}

// endTrial adds to a record what the trial wrote to standard error.
func (m *monitor) endTrial(seen observed.Trial) observed.Trial {
	if m.logEnd <= m.logStart {
		return seen
	}
	text := withoutHarness(section(m.session.folder.stderr, m.logStart, m.logEnd, reportRoom))
	seen.Stderr = abridge.Text(text)
	return seen
}

// next waits for the answer that ends a step, or for the process to die or break a limit.
func (m *monitor) next() (step observed.Observation, err error) {
	p := m.session.process
	var tests *observed.Tests
	defer func() { step.Tests = tests }()
	note := func(event wire.Event) {
		if tests == nil {
			tests = &observed.Tests{}
		}
		tests.Add(event)
	}

	var timer *time.Timer
	for {
		for len(p.pending) > 0 {
			answer := &p.pending[0]
			if p.pending = p.pending[1:]; answer.Event.State == wire.NoEvent {
				return m.observe(answer), nil
			}
			note(answer.Event)
		}

		if timer == nil {
			timer = time.NewTimer(pollInterval - time.Since(m.lastPoll))
		}
		var open bool
		select {
		case <-m.ctx.Done():
			return observed.Observation{}, m.ctx.Err()
		case p.pending, open = <-p.answers:
			if !open {
				return m.died()
			}
		case <-timer.C:
			if end := m.poll(); end != observed.Returned {
				return m.halt(end), nil
			}
			timer.Reset(pollInterval)
		}
	}
}

// refundWaiting gives back the blocked time that the steps cannot have spent. On a busy
// machine, it may have been the grader that the process waited for.
func (m *monitor) refundWaiting() {
	m.budget.Blocked += max(m.idle-m.took, 0)
	m.idle, m.took = 0, 0
}

// charge takes the CPU time that the process has used from the budget.
func (m *monitor) charge() (usage sandbox.Usage, used time.Duration) {
	p := m.session.process
	usage = p.guest.Usage()
	used = usage.CPU - p.charged
	m.budget.CPU, p.charged, p.memory = m.budget.CPU-used, usage.CPU, usage.Memory
	return usage, used
}

// chargeCheaply is charge for work that may have been brief. Measuring memory
// costs more than most cases do, and filling it takes time.
func (m *monitor) chargeCheaply() {
	p := m.session.process
	if cpu := p.guest.CPU(); cpu-p.charged < pollInterval {
		m.budget.CPU, p.charged = m.budget.CPU-(cpu-p.charged), cpu
	} else {
		m.charge()
	}
}

// poll looks at the process once. It charges the time since the last look, and
// returns the limit that is broken, or Returned if none is.
func (m *monitor) poll() observed.End {
	p, f := m.session.process, m.session.folder
	usage, used := m.charge()

	// Answers that are on their way may account for the time and the output.
	caughtUp := len(p.answers) == 0
	// A long gap means that the grader did not run, which is nobody's fault.
	if idle := min(time.Since(m.lastPoll), 3*pollInterval) - used; !usage.Runnable && idle > 0 && caughtUp {
		m.budget.Blocked, m.idle = m.budget.Blocked-idle, m.idle+idle
	}

	m.session.lookAtDisk()
	m.polls++
	defer func() { m.lastPoll = time.Now() }()
	switch {
	case caughtUp && m.overflowed():
		return observed.StackOverflow
	case caughtUp && m.flooded(size(f.stdout), size(f.stderr)-reportRoom):
		return observed.TooMuchOutput
	case m.checksFolder && m.polls%pollsPerWalk == 0 && f.overfull():
		return observed.FolderFull
	}
	return m.overrun()
}

// overflowed reports whether the runtime has written enough of its report of a
// stack overflow to name the function.
func (m *monitor) overflowed() bool {
	file := m.session.folder.stderr
	end := size(file)
	_, report := splitReport(section(file, max(m.session.process.logged, end-reportRoom), end, reportRoom))
	_, ok := overflowing(report)
	return ok
}

// overrun returns the limit of memory or time that is broken, or Returned.
func (m *monitor) overrun() observed.End {
	switch {
	case m.session.process.memory > m.session.program.residentLimit():
		return observed.OutOfMemory
	case m.budget.CPU < 0:
		return observed.OutOfTime
	case m.budget.Blocked < 0:
		return observed.Blocked
	}
	return observed.Returned
}

// flooded reports whether the trial has written too much, given the streams' sizes.
func (m *monitor) flooded(printed, logged int64) bool {
	return max(printed-m.printStart, logged-m.logStart) > m.session.program.Limits.Output
}

// chargeLastSteps charges what the steps used since the last poll, and blames
// the last one if that breaks a limit. A verdict must not depend on when the
// grader happened to look.
func (m *monitor) chargeLastSteps(steps []observed.Observation) {
	if m.session.process == nil || len(steps) == 0 {
		return
	}
	m.chargeCheaply()
	if end := m.overrun(); end != observed.Returned {
		last := &steps[len(steps)-1]
		*last = observed.Observation{End: end, Printed: last.Printed, Tests: last.Tests}
		m.session.Renew()
	}
}
