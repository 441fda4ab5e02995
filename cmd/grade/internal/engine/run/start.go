package run

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

// plainStart is more than a process takes to start when it has nothing to initialise.
const plainStart = 20 * time.Millisecond

// longestLoad is how long the system may hold up a program before its first
// instruction. macOS and Windows scan each new executable for malware, which takes
// seconds during which the process seems to be blocked.
const longestLoad = time.Minute

// ensureProcess starts a process with args, unless one is running, and waits
// until the student's package is initialised. If the student is to blame that it
// gets no further, ensureProcess returns the observation that says why;
// otherwise that result is nil.
func (m *monitor) ensureProcess(args []string) (*observed.Observation, error) {
	s := m.session
	if s.process != nil {
		return nil, nil
	}

	p, err := s.start(m.ctx, args)
	if errors.Is(err, sandbox.ErrTooLarge) {
		return &observed.Observation{End: observed.OutOfMemory, AtStart: true}, nil
	}
	if err != nil {
		return nil, err
	}
	s.process, m.lastPoll = p, time.Now()
	printed, before := p.printed, *m.budget

	// The first answer comes before any of the student's code, so no student
	// can pass a failure off as the grader's.
	m.budget.Blocked = longestLoad
	contained, err := m.next()
	m.budget.Blocked = before.Blocked
	switch {
	case err != nil:
		return nil, err
	case contained.End == observed.OutOfTime:
		return &contained, nil
	case contained.End == observed.Returned:
	case contained.End == observed.OutOfMemory || contained.End == observed.TooMuchOutput:
		contained.AtStart = true
		return &contained, nil
	case contained.End == observed.Blocked:
		return nil, fmt.Errorf("the system did not start the program within %v", longestLoad)
	default:
		return nil, fmt.Errorf("the program did not start (exit status %d %s): %s",
			contained.Exit, contained.Message, strings.TrimSpace(m.endTrial(observed.Trial{}).Stderr))
	}

	initialised, err := m.next()
	if err != nil {
		return nil, err
	}
	if initialised.End != observed.Returned {
		s.Renew()
		if !initialised.End.Fatal() {
			initialised.End = observed.Garbled // the harness says no such thing here
		}
		initialised.AtStart = true
		initialised.Printed = section(s.folder.stdout, printed, size(s.folder.stdout), s.program.Limits.Output)
		return &initialised, nil
	}
	p.clean = true
	m.chargeCheaply()

	// How often a process starts is the grader's choice, so the case is repaid.
	free := s.program.budget(plainStart).CPU
	if cost := max(m.budget.Since(before)-free, 0); cost <= before.starts && m.budget.CPU >= 0 {
		before.starts -= cost
		*m.budget = before
	}
	return nil, nil
}
