package run

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/observed"
)

// maxTraceback is how much of standard error is searched for a traceback.
const maxTraceback = 4 << 20

// halt ends a process that has broken a limit.
func (w *watch) halt(end observed.End) observed.Step {
	p := w.session.process
	// Listing a deep stack or many goroutines takes the runtime time and room.
	if !strings.HasPrefix(w.traceback(), fatalOpening) {
		p.dump()
		return w.postMortem(end, w.traceback())
	}
	if end != observed.StackOverflow {
		p.lastWords()
	}
	report := w.traceback()
	step := w.postMortem(end, report)
	step.End, step.Message = cause(report)
	return step
}

// died works out why the process stopped answering.
func (w *watch) died() (observed.Step, error) {
	s, p := w.session, w.session.process
	if p.garbled {
		return w.halt(observed.Garbled), nil
	}
	exit := p.Wait()
	w.budget.CPU -= max(exit.CPU-p.charged, 0)
	const runtimeStatus = 2
	report := ""
	if w.logEnd = size(s.folder.stderr); exit.Code == runtimeStatus || exit.Signal != "" {
		report = w.traceback()
	}
	flooded := w.flooded(size(s.folder.stdout), w.logEnd)
	step := w.postMortem(observed.Exited, report)
	switch {
	case flooded:
		step.End = observed.TooMuchOutput
	case report != "":
		step.End, step.Message = cause(report)
	case w.budget.CPU < 0:
		step.End = observed.OutOfTime
	case s.program.SelfContained && slices.Contains([]string{"SIGKILL", "SIGTERM", "SIGHUP", "SIGINT"}, exit.Signal):
		// Such code cannot send a signal, so somebody else did.
		return step, fmt.Errorf("the student's process was stopped from outside, by %s", exit.Signal)
	default:
		step.Exit, step.Message = exit.Code, exit.Signal
	}
	return step, w.ctx.Err()
}

// postMortem gathers what a process left behind, and ends the session's hold on it.
func (w *watch) postMortem(end observed.End, report string) observed.Step {
	s := w.session
	out := s.folder.stdout
	step := observed.Step{End: end, Printed: section(out, s.process.printed, size(out), s.program.Exercise.Limits.Output)}
	if calls, ok := overflowing(report); ok {
		step.Frames, step.Depth = goroutineFrames(calls), depthOf(calls, s.stack)
	} else {
		step.Frames, step.Depth = frames(report)
	}
	s.Renew()
	return step
}

// traceback returns the runtime's last words, and notes where the student's end.
func (w *watch) traceback() string {
	file := w.session.folder.stderr
	w.logEnd = size(file)
	// They come last, but can be too long to reach from the end.
	first := min(w.session.process.logged, w.logEnd)
	for _, from := range slices.Compact([]int64{max(first, w.logEnd-maxTraceback), first}) {
		text := section(file, from, min(w.logEnd, from+maxTraceback), maxTraceback)
		if own, report := splitReport(text); report != "" {
			w.logEnd = from + int64(len(own))
			return report
		}
	}
	return ""
}

// Writable reports an error if the disk that the session writes to is full.
// A student's printing then fails silently, so no failure can be trusted.
func (s *Session) Writable() error {
	if s.folder == nil {
		return nil
	}
	probe := filepath.Join(s.folder.dir, "probe")
	return errors.Join(os.WriteFile(probe, make([]byte, 8<<10), 0o600), os.Remove(probe))
}
