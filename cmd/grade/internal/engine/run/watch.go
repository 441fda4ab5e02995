package run

import (
	"context"
	"time"

	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

const (
	pollInterval = 10 * time.Millisecond
	// The working folder is walked less often than the process is looked at.
	pollsPerWalk = 5
	shownStderr  = 4 << 10
	// reportRoom holds enough of the runtime's report to know it from a flood.
	reportRoom = 64 << 10
)

// A watch holds a process to the limits while the grader waits for answers.
type watch struct {
	ctx     context.Context
	session *Session
	budget  *Budget
	walks   bool // the working folder can fill up

	polls    int
	lastPoll time.Time
	idle     time.Duration // charged as blocked since the last answer
	// Where the current trial's output and standard error start, and where the
	// student's part of the latter ends so far.
	printStart, logStart, logEnd int64
}

func (w *watch) beginTrial() observed.Trial {
	s := w.session
	if p := s.process; p != nil {
		w.printStart, w.logStart = p.printed, p.logged
	} else {
		w.printStart, w.logStart = size(s.folder.stdout), size(s.folder.stderr)
	}
	if w.logEnd = w.logStart; w.lastPoll.IsZero() {
		w.lastPoll = time.Now()
	}
	return observed.Trial{Fresh: s.process == nil || s.process.fresh()}
}

func (w *watch) endTrial(seen observed.Trial) observed.Trial {
	seen.Stderr = section(w.session.folder.stderr, w.logStart, w.logEnd, shownStderr)
	return seen
}

// next waits for an answer, or for the process to die or break a limit.
func (w *watch) next() (observed.Step, error) {
	p := w.session.process
	select {
	case answer, ok := <-p.answers:
		if ok {
			return w.observe(&answer), nil
		}
	default:
	}
	timer := time.NewTimer(pollInterval - time.Since(w.lastPoll))
	defer timer.Stop()
	for {
		select {
		case <-w.ctx.Done():
			return observed.Step{}, w.ctx.Err()
		case answer, ok := <-p.answers:
			if ok {
				return w.observe(&answer), nil
			}
			return w.died()
		case <-timer.C:
			if end := w.poll(); end != observed.Returned {
				return w.halt(end), nil
			}
			timer.Reset(pollInterval)
		}
	}
}

// charge takes the CPU time that the process has used from the budget.
func (w *watch) charge() (usage sandbox.Usage, used time.Duration) {
	p := w.session.process
	usage = p.Usage()
	used = usage.CPU - p.charged
	w.budget.CPU, p.charged, p.memory = w.budget.CPU-used, usage.CPU, usage.Memory
	return usage, used
}

// chargeCheaply is charge for work that may have been brief. Measuring memory
// costs more than most cases do, and filling it takes time.
func (w *watch) chargeCheaply() {
	p := w.session.process
	if cpu := p.CPU(); cpu-p.charged < pollInterval {
		w.budget.CPU, p.charged = w.budget.CPU-(cpu-p.charged), cpu
	} else {
		w.charge()
	}
}

// poll returns the limit that is broken, or Returned.
func (w *watch) poll() observed.End {
	p, f := w.session.process, w.session.folder
	usage, used := w.charge()
	// Answers that are on their way may account for the time and the output.
	caughtUp := len(p.answers) == 0
	// A long gap means that the grader did not run, which is nobody's fault.
	if idle := min(time.Since(w.lastPoll), 3*pollInterval) - used; !usage.Runnable && idle > 0 && caughtUp {
		w.budget.Blocked, w.idle = w.budget.Blocked-idle, w.idle+idle
	}
	w.polls++
	defer func() { w.lastPoll = time.Now() }()
	switch {
	case caughtUp && w.overflowed():
		return observed.StackOverflow
	case caughtUp && w.flooded(size(f.stdout), size(f.stderr)-reportRoom):
		return observed.TooMuchOutput
	case w.walks && w.polls%pollsPerWalk == 0 && f.overfull():
		return observed.FolderFull
	}
	return w.overrun()
}

// overflowed reports whether the runtime has said enough of a stack overflow.
func (w *watch) overflowed() bool {
	file := w.session.folder.stderr
	end := size(file)
	_, report := splitReport(section(file, max(w.session.process.logged, end-reportRoom), end, reportRoom))
	_, ok := overflowing(report)
	return ok
}

// overrun returns the limit of memory or time that is broken, or Returned.
func (w *watch) overrun() observed.End {
	switch {
	case w.session.process.memory > w.session.program.Exercise.Limits.Memory:
		return observed.OutOfMemory
	case w.budget.CPU < 0:
		return observed.OutOfTime
	case w.budget.Blocked < 0:
		return observed.Blocked
	}
	return observed.Returned
}

// flooded reports whether the trial has written too much, given the streams' sizes.
func (w *watch) flooded(printed, logged int64) bool {
	return max(printed-w.printStart, logged-w.logStart) > w.session.program.Exercise.Limits.Output
}

// settle charges what the last steps used, and blames the last one if that
// breaks a limit: a verdict must not depend on when the grader happened to look.
func (w *watch) settle(steps []observed.Step) {
	if w.session.process == nil || len(steps) == 0 {
		return
	}
	w.chargeCheaply()
	if end := w.overrun(); end != observed.Returned {
		last := &steps[len(steps)-1]
		*last = observed.Step{End: end, Printed: last.Printed}
		w.session.Renew()
	}
}
