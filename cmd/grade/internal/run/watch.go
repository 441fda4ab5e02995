package run

import (
	"context"
	"time"

	"example.com/grade/cmd/grade/internal/observed"
)

const (
	pollInterval = 10 * time.Millisecond
	// The working folder is walked less often than the process is looked at.
	pollsPerWalk = 5
	shownStderr  = 4 << 10
)

// A watch holds a process to the limits while the grader waits for answers.
type watch struct {
	ctx     context.Context
	session *Session
	budget  *Budget

	polls    int
	lastPoll time.Time
	// Where the current trial's output starts; standard error is only measured
	// for all of the watch's trials together.
	trialPrinted, stderrStart int64
	trials                    int64
	ownStderr                 int64 // where the runtime's traceback starts, or -1
}

func (w *watch) startTrials() {
	f := w.session.folder
	w.trialPrinted, w.stderrStart, w.trials, w.ownStderr = size(f.stdout), size(f.stderr), 1, -1
	w.lastPoll = time.Now()
}

func (w *watch) nextTrial() {
	w.trialPrinted = w.session.process.printed
	w.trials++
}

// stderr returns what the student's code wrote to standard error.
func (w *watch) stderr() string {
	end := w.ownStderr
	if end < 0 {
		end = size(w.session.folder.stderr)
	}
	return section(w.session.folder.stderr, w.stderrStart, end, shownStderr)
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
				p.dump()
				return w.postMortem(end), nil
			}
			timer.Reset(pollInterval)
		}
	}
}

// poll returns the limit that is broken, or Returned.
func (w *watch) poll() observed.End {
	p := w.session.process
	usage := p.Usage()
	used := usage.CPU - p.charged
	w.budget.CPU, p.charged = w.budget.CPU-used, usage.CPU
	// A long gap means that the grader did not run, which is nobody's fault.
	if idle := min(time.Since(w.lastPoll), 3*pollInterval) - used; !usage.Runnable && idle > 0 && len(p.answers) == 0 {
		w.budget.Blocked -= idle
	}
	w.lastPoll = time.Now()
	w.polls++
	switch {
	case usage.Memory > w.session.program.Exercise.Limits.Memory:
		return observed.OutOfMemory
	case w.flooded():
		return observed.TooMuchOutput
	case !w.session.program.SelfContained && (w.polls%pollsPerWalk == 0 || w.budget.CPU < 0) && w.session.folder.overfull():
		return observed.FolderFull
	case w.budget.CPU < 0:
		return observed.OutOfTime
	case w.budget.Blocked < 0:
		return observed.Blocked
	}
	return observed.Returned
}

func (w *watch) flooded() bool {
	f, limit := w.session.folder, w.session.program.Exercise.Limits.Output
	// Answers that are on their way may account for some of the output.
	ahead := int64(len(w.session.process.answers))
	return ahead == 0 && size(f.stdout)-w.trialPrinted > limit || size(f.stderr)-w.stderrStart > limit*(w.trials+ahead)
}

// settle charges what the last steps used, and blames the last one if that
// breaks a limit: a verdict must not depend on when the grader happened to look.
func (w *watch) settle(steps *[]observed.Step) error {
	if w.session.process == nil || len(*steps) == 0 {
		return w.ctx.Err()
	}
	w.trials = max(w.trials-1, 1)
	w.lastPoll = time.Now()
	if end := w.poll(); end != observed.Returned {
		last := &(*steps)[len(*steps)-1]
		*last = observed.Step{End: end, Printed: last.Printed}
		w.session.Renew()
	}
	return w.ctx.Err()
}
