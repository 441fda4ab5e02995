package run

import (
	"fmt"
	"strings"

	"example.com/grade/cmd/grade/internal/observed"
	"example.com/grade/cmd/grade/internal/wire"
)

// pipelined sends all steps ahead, which saves a round trip for each.
// With alone, it stops after a trial that leaves a trace.
func (w *watch) pipelined(trials []Trial, alone bool) (out []observed.Trial, err error) {
	s := w.session
	if failure, err := w.ensureProcess(nil); failure != nil || err != nil {
		return []observed.Trial{{Steps: stepsOf(failure)}}, err
	}
	var requests []byte
	if s.folder.hasStdin {
		if _, err := s.folder.setStdin(nil); err != nil {
			return nil, err
		}
	}
	for i, trial := range trials {
		for j, step := range trial {
			step.First, step.NewStdin = j == 0, i == 0 && j == 0
			step.Inspect = j == len(trial)-1 && (alone || i == len(trials)-1)
			requests = step.Append(requests)
		}
	}
	s.process.requests <- requests
	for i, trial := range trials {
		out = append(out, observed.Trial{})
		for range trial {
			step, err := w.next()
			if out[i].Steps = append(out[i].Steps, step); err != nil || step.End.Fatal() {
				return out, err
			}
		}
		w.nextTrial()
		if alone && !s.clean {
			s.Renew()
			return out, nil
		}
	}
	return out, w.settle(&out[len(out)-1].Steps)
}

func stepsOf(step *observed.Step) []observed.Step {
	if step == nil {
		return nil
	}
	return []observed.Step{*step}
}

// stepwise runs a trial one step at a time, seeing to input and files between.
func (w *watch) stepwise(trial Trial) (out []observed.Step, err error) {
	f := w.session.folder
	for i, step := range trial {
		if step.NewStdin, err = f.setStdin(step.Stdin); err != nil {
			return nil, err
		}
		if err := f.put(step.Files); err != nil {
			return nil, err
		}
		step.Inspect = i == len(trial)-1
		seen, err := w.one(step, i == 0)
		if err != nil {
			return nil, err
		}
		if !seen.End.Fatal() && f.overfull() {
			seen.End = observed.FolderFull
			w.session.Renew()
		}
		seen.Wrote = f.read(step.Read)
		if out = append(out, seen); seen.End.Fatal() {
			return out, nil
		}
	}
	return out, w.settle(&out)
}

func (w *watch) one(step Step, first bool) (observed.Step, error) {
	s := w.session
	if step.Main {
		s.Renew()
	}
	step.First = first || s.process == nil
	before := size(s.folder.stdout)
	failure, err := w.ensureProcess(step.Args)
	var seen observed.Step
	switch {
	case err != nil:
		return seen, err
	case failure != nil:
		seen = *failure
	default:
		if step.Main {
			// What a program prints while it initialises is part of its output.
			s.process.printed = before
		}
		s.process.requests <- step.Append(nil)
		seen, err = w.next()
	}
	if step.Main {
		if seen.End == observed.Exited && seen.Message == "" {
			seen.End = observed.Returned
		}
		// Another run, with other input, may get further.
		seen.AtStart = false
		s.Renew()
	}
	return seen, err
}

// ensureProcess returns what went wrong if the student's package does not start.
func (w *watch) ensureProcess(args []string) (*observed.Step, error) {
	s := w.session
	if s.process != nil {
		return nil, nil
	}
	p, err := start(w.ctx, &s.program, s.folder, args)
	if err != nil {
		return nil, err
	}
	s.process, p.printed = p, size(s.folder.stdout)
	// The first answer comes before any of the student's code, so no student
	// can pass a failure off as the grader's.
	switch contained, err := w.next(); {
	case err != nil:
		return nil, err
	case contained.End == observed.OutOfTime:
		return &contained, nil
	case contained.End == observed.OutOfMemory:
		contained.AtStart = true
		return &contained, nil
	case contained.End != observed.Returned:
		return nil, fmt.Errorf("the program did not start (exit status %d %s): %s",
			contained.Exit, contained.Message, strings.TrimSpace(w.stderr()))
	}
	initialised, err := w.next()
	if err != nil || initialised.End == observed.Returned {
		s.clean = true
		return nil, err
	}
	initialised.AtStart = true
	return &initialised, nil
}

// observe turns an answer into an observation.
func (w *watch) observe(answer *wire.Answer) observed.Step {
	s := w.session
	end := [...]observed.End{
		wire.Returned: observed.Returned, wire.Errored: observed.Errored, wire.Panicked: observed.Panicked,
		wire.Faulted: observed.Faulted, wire.Broken: observed.Broken, wire.Goexit: observed.Goexit,
		wire.Changed: observed.Changed, wire.Misfit: observed.Misfit,
	}[answer.End]
	step := observed.Step{End: end, Value: answer.Value, Message: answer.Message, Frames: frames(answer.Stack)}
	limit := s.program.Exercise.Limits.Output
	if answer.Printed-w.trialPrinted > limit || answer.Printed >= fileLimit(&s.program) {
		step = observed.Step{End: observed.TooMuchOutput}
	}
	step.Printed = section(s.folder.stdout, s.process.printed, answer.Printed, limit)
	s.process.printed, s.clean = answer.Printed, !answer.Dirty
	if step.End.Fatal() {
		s.Renew()
	}
	return step
}
