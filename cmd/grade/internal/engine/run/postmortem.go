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
func (m *monitor) halt(end observed.End) observed.Observation {
	p := m.session.process
	// Listing a deep stack or many goroutines takes the runtime time and room.
	if !strings.HasPrefix(m.traceback(), fatalOpening) {
		p.dump()
		return m.postMortem(end, m.traceback())
	}
	if end != observed.StackOverflow {
		p.lastWords()
	}
	report := m.traceback()
	step := m.postMortem(end, report)
	step.End, step.Message = cause(report)
	return step
}

// died works out why the process stopped answering.
func (m *monitor) died() (observed.Observation, error) {
	s, p := m.session, m.session.process
	if p.garbled {
		return m.halt(observed.Garbled), nil
	}
	exit := p.Wait()
	m.budget.CPU -= max(exit.CPU-p.charged, 0)
	const runtimeStatus = 2
	report := ""
	if m.logEnd = size(s.folder.stderr); exit.Code == runtimeStatus || exit.Signal != "" {
		report = m.traceback()
	}
	flooded := m.flooded(size(s.folder.stdout), m.logEnd)
	step := m.postMortem(observed.Exited, report)
	switch {
	case flooded:
		step.End = observed.TooMuchOutput
	case report != "":
		step.End, step.Message = cause(report)
	case m.budget.CPU < 0:
		step.End = observed.OutOfTime
	case s.program.SelfContained && slices.Contains([]string{"SIGKILL", "SIGTERM", "SIGHUP", "SIGINT"}, exit.Signal):
		// Such code cannot send a signal, so somebody else did.
		return step, fmt.Errorf("the student's process was stopped from outside, by %s", exit.Signal)
	default:
		step.Exit, step.Message = exit.Code, exit.Signal
	}
	return step, m.ctx.Err()
}

// postMortem gathers what a process left behind, and ends the session's hold on it.
func (m *monitor) postMortem(end observed.End, report string) observed.Observation {
	s := m.session
	out := s.folder.stdout
	step := observed.Observation{End: end, Printed: section(out, s.process.printed, size(out), s.program.Limits.Output)}
	if calls, ok := overflowing(report); ok {
		step.Frames, step.Depth = goroutineFrames(calls), depthOf(calls, s.stack)
	} else {
		step.Frames, step.Depth = frames(report)
	}
	s.Renew()
	return step
}

// traceback returns the runtime's last words, and notes where the student's end.
func (m *monitor) traceback() string {
	file := m.session.folder.stderr
	m.logEnd = size(file)
	// They come last, but can be too long to reach from the end.
	first := min(m.session.process.logged, m.logEnd)
	for _, from := range slices.Compact([]int64{max(first, m.logEnd-maxTraceback), first}) {
		text := section(file, from, min(m.logEnd, from+maxTraceback), maxTraceback)
		if own, report := splitReport(text); report != "" {
			m.logEnd = from + int64(len(own))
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
