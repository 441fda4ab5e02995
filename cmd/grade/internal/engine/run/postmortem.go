package run

import (
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/observed"
)

// maxTraceback is how much of standard error is searched for a traceback.
const maxTraceback = 4 << 20

// runtimeStatus is the exit status with which the Go runtime ends a program.
const runtimeStatus = 2

// halt ends a process that has broken the limit end, and returns the observation
// of the step that it was in. If the process was crashing already, the cause of
// that crash takes the place of end.
func (m *monitor) halt(end observed.End) observed.Observation {
	p := m.session.process
	// Listing a deep stack or many goroutines takes the runtime time and room.
	if !strings.HasPrefix(m.crashReport(), fatalOpening) {
		p.stopWithTraceback()
		return m.postMortem(end, m.crashReport())
	}

	if end != observed.StackOverflow {
		p.awaitTraceback()
	}
	report := m.crashReport()
	step := m.postMortem(end, report)
	step.End, step.Message = cause(report)
	return step
}

// died works out why the process stopped answering. It returns an error if that
// was not the doing of the student.
func (m *monitor) died() (observed.Observation, error) {
	s, p := m.session, m.session.process
	if p.garbled {
		return m.halt(observed.Garbled), nil
	}

	exit := p.guest.Wait()
	m.budget.CPU -= max(exit.CPU-p.charged, 0)
	if stoppedByDetector(exit) {
		if found, ok := m.detectorReport(); ok {
			found.Printed = m.postMortem(found.End, "").Printed
			return found, m.ctx.Err()
		}
	}

	report := ""
	if m.logEnd = size(s.folder.stderr); exit.Code == runtimeStatus || exit.Signal != "" {
		report = m.crashReport()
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

// postMortem returns an observation with the output of the last step and the
// student's lines in report, and ends the process.
func (m *monitor) postMortem(end observed.End, report string) observed.Observation {
	s := m.session
	out := s.folder.stdout
	printed := section(out, s.process.printed, size(out), s.program.Limits.Output)
	step := observed.Observation{End: end, Printed: printed}
	if calls, ok := overflowing(report); ok {
		step.Frames, step.Depth = goroutineFrames(calls), depthOf(calls, s.stack)
	} else {
		step.Frames, step.Depth = frames(report)
	}
	s.Renew()
	return step
}

// crashReport returns the runtime's report on standard error, or "" if there is
// none. It also notes where the student's own part of standard error ends.
func (m *monitor) crashReport() string {
	file := m.session.folder.stderr
	m.logEnd = size(file)

	// The report comes last, but its start can be too far from the end.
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
