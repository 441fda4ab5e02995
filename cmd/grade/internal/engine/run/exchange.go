package run

import (
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

// pipelined runs trials that do not need the folder. It sends all their steps
// ahead, which saves a round trip for each. With alone, it stops after a trial
// that leaves state behind.
func (m *monitor) pipelined(trials []Trial, alone bool) (out []observed.Trial, err error) {
	s := m.session
	newStdin, err := s.folder.setStdin(nil)
	if err != nil {
		return nil, err
	}

	seen := m.beginTrial()
	if failure, err := m.ensureProcess(nil); err != nil {
		return nil, err
	} else if failure != nil {
		seen.Steps = append(seen.Steps, *failure)
		return []observed.Trial{m.endTrial(seen)}, nil
	}

	s.process.requests <- encode(trials, newStdin, alone, m.holds)
	out = make([]observed.Trial, 0, len(trials))
	for i, trial := range trials {
		seen.Steps = make([]observed.Observation, 0, len(trial))
		for range trial {
			step, err := m.next()
			seen.Steps = append(seen.Steps, step)
			if err != nil || step.End.Fatal() {
				// Memory and output may be those of the trials around it.
				if len(trials) > 1 && (step.End == observed.OutOfMemory || step.End == observed.TooMuchOutput) {
					seen.Fresh = false
				}
				return append(out, m.endTrial(seen)), err
			}
		}

		enough := alone && !s.process.fresh() || !alone && s.held >= maxHeld
		if i == len(trials)-1 || enough || s.process.needsReplacing(&s.program) {
			break
		}
		out = append(out, m.endTrial(seen))
		seen = m.beginTrial()
	}

	m.chargeLastSteps(seen.Steps)
	if out = append(out, m.endTrial(seen)); len(out) < len(trials) {
		s.Renew() // it has gone on to trials that nobody waits for
	}
	return out, m.ctx.Err()
}

// encode returns the requests for all steps of the trials, as they go over the
// wire. With hold, all answers but the last may be held back.
func encode(trials []Trial, newStdin, alone, hold bool) (requests []byte) {
	for i, trial := range trials {
		if i == 1 {
			requests = slices.Grow(requests, len(requests)*len(trials)) // the others are much like the first
		}
		for j, step := range trial {
			step.First, step.Last = j == 0, j == len(trial)-1
			step.NewStdin, step.Inspect = newStdin && requests == nil, alone || i == len(trials)-1
			step.Hold = hold && (!step.Last || i < len(trials)-1)
			requests = step.Append(requests)
		}
	}
	return requests
}

// stepwise runs a trial one step at a time. It provides the input and the files
// of each step before it runs, and reads the files that it wrote afterwards.
func (m *monitor) stepwise(trial Trial) (seen observed.Trial, err error) {
	f := m.session.folder
	seen = m.beginTrial()
	for i, step := range trial {
		if step.NewStdin, err = f.setStdin(step.Stdin); err != nil {
			return seen, err
		}
		if err := f.put(step.Files); err != nil {
			return seen, err
		}

		step.First, step.Last, step.Inspect = i == 0, i == len(trial)-1, true
		m.stepPrintStart, m.stepLogStart = size(f.stdout), size(f.stderr)
		got, err := m.one(step)
		if err != nil {
			return seen, err
		}
		if step.Stdin != nil {
			got.Reads = f.readsOf(got.Printed, m.stepPrintStart, len(*step.Stdin))
		}
		if step.KeepStderr {
			got.Stderr = withoutHarness(section(f.stderr, m.stepLogStart, m.logEnd, m.session.program.Limits.Output))
		}

		m.session.lookAtDisk()
		// Failing to write is what a full folder leads to, so it comes first.
		if f.overfull() {
			got = observed.Observation{End: observed.FolderFull, Printed: got.Printed, Frames: got.Frames}
			m.session.Renew()
		}
		got.Wrote = f.read(step.Read)
		if seen.Steps = append(seen.Steps, got); got.End.Fatal() {
			break
		}
	}

	m.chargeLastSteps(seen.Steps)
	return m.endTrial(seen), m.ctx.Err()
}

// one runs a single step, and starts a process for it if there is none.
func (m *monitor) one(step Action) (observed.Observation, error) {
	s := m.session
	if step.Main {
		return m.wholeProgram(step)
	}

	if s.process == nil {
		// What the initialisers have read of the input stays read.
		step.First, step.NewStdin = true, false
	}
	if failure, err := m.ensureProcess(nil); err != nil {
		return observed.Observation{}, err
	} else if failure != nil {
		return *failure, nil
	}

	m.stepPrintStart, m.stepLogStart = s.process.printed, s.process.logged
	s.process.untracked = s.process.untracked || step.System || !s.program.SelfContained
	s.process.requests <- step.Append(nil)
	return m.next()
}

// wholeProgram runs main in a process of its own, which is free to exit.
func (m *monitor) wholeProgram(step Action) (observed.Observation, error) {
	s := m.session
	s.Renew()
	defer s.Renew()

	failure, err := m.ensureProcess(step.Args)
	if err != nil {
		return observed.Observation{}, err
	}

	seen := make([]observed.Observation, 1)
	if failure != nil {
		seen[0] = *failure
	} else {
		// What a program prints while it initialises is part of its output.
		s.process.printed = m.stepPrintStart
		step.First, step.NewStdin = true, false
		s.process.requests <- step.Append(nil)
		seen[0], err = m.next()
		m.chargeLastSteps(seen)
	}

	if seen[0].End == observed.Exited && seen[0].Message == "" {
		seen[0].End, seen[0].AtStart = observed.Returned, false
	}
	return seen[0], err
}

// observe turns an answer into an observation, and notes what it says about the
// process.
func (m *monitor) observe(answer *wire.Answer) observed.Observation {
	s, p := m.session, m.session.process
	end := [...]observed.End{
		wire.Returned: observed.Returned, wire.Errored: observed.Errored, wire.Panicked: observed.Panicked,
		wire.Faulted: observed.Faulted, wire.Broken: observed.Broken, wire.Goexit: observed.Goexit,
		wire.Changed: observed.Changed, wire.BadArgument: observed.BadArgument,
	}[answer.End]
	step := observed.Observation{End: end, Value: answer.Value, Constants: answer.Constants.Elems, Message: answer.Message}
	if end == observed.Faulted {
		// This message names a method by its import path, which depends on the route.
		step.Message = strings.Replace(step.Message, "value method "+s.program.Path+".", "value method ", 1)
	}

	step.Frames, _ = frames(answer.Stack)
	if m.flooded(answer.Printed, answer.Logged) || answer.Printed >= fileLimit(&s.program) {
		step = observed.Observation{End: observed.TooMuchOutput}
	}
	step.Printed = section(s.folder.stdout, p.printed, answer.Printed, s.program.Limits.Output)

	p.printed, p.logged, p.clean, m.logEnd = answer.Printed, answer.Logged, answer.Clean, answer.Logged
	if m.took += time.Duration(answer.Took); !m.holds {
		m.refundWaiting()
	}
	s.held += weight(&step.Value) + weight(&answer.Constants) + int64(len(step.Message)+len(step.Printed))

	if step.End.Fatal() {
		s.Renew()
	}
	return step
}

// weight estimates the bytes that v takes.
func weight(v *value.Value) int64 {
	const node = 100
	total := int64(node + len(v.Type) + len(v.Text) + len(v.Name) + len(v.Label))
	for i := range v.Elems {
		total += weight(&v.Elems[i])
	}
	return total
}
