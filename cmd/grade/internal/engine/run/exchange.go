package run

import (
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

// pipelined sends all steps ahead, which saves a round trip for each.
// With alone, it stops after a trial that leaves a trace.
func (w *watch) pipelined(trials []Trial, alone bool) (out []observed.Trial, err error) {
	s := w.session
	newStdin, err := s.folder.setStdin(nil)
	if err != nil {
		return nil, err
	}
	seen := w.beginTrial()
	if failure, err := w.ensureProcess(nil); err != nil {
		return nil, err
	} else if failure != nil {
		seen.Steps = append(seen.Steps, *failure)
		return []observed.Trial{w.endTrial(seen)}, nil
	}
	s.process.requests <- encode(trials, newStdin, alone)
	for i, trial := range trials {
		for range trial {
			step, err := w.next()
			if seen.Steps = append(seen.Steps, step); err != nil || step.End.Fatal() {
				// Memory and output may be those of the trials around it.
				if len(trials) > 1 && (step.End == observed.OutOfMemory || step.End == observed.TooMuchOutput) {
					seen.Fresh = false
				}
				return append(out, w.endTrial(seen)), err
			}
		}
		if i == len(trials)-1 || alone && !s.process.fresh() || !alone && s.held >= maxHeld || s.process.worn(&s.program) {
			break
		}
		out = append(out, w.endTrial(seen))
		seen = w.beginTrial()
	}
	w.settle(seen.Steps)
	if out = append(out, w.endTrial(seen)); len(out) < len(trials) {
		s.Renew() // it has gone on to trials that nobody waits for
	}
	return out, w.ctx.Err()
}

func encode(trials []Trial, newStdin, alone bool) (requests []byte) {
	for i, trial := range trials {
		for j, step := range trial {
			step.First, step.Last = j == 0, j == len(trial)-1
			step.NewStdin, step.Inspect = newStdin && requests == nil, alone || i == len(trials)-1
			requests = step.Append(requests)
		}
	}
	return requests
}

// stepwise runs a trial one step at a time, seeing to input and files between.
func (w *watch) stepwise(trial Trial) (seen observed.Trial, err error) {
	f := w.session.folder
	seen = w.beginTrial()
	for i, step := range trial {
		if step.NewStdin, err = f.setStdin(step.Stdin); err != nil {
			return seen, err
		}
		if err := f.put(step.Files); err != nil {
			return seen, err
		}
		step.First, step.Last, step.Inspect = i == 0, i == len(trial)-1, true
		got, err := w.one(step)
		if err != nil {
			return seen, err
		}
		// Failing to write is what a full folder leads to, so it comes first.
		if f.overfull() {
			got = observed.Step{End: observed.FolderFull, Printed: got.Printed, Frames: got.Frames}
			w.session.Renew()
		}
		got.Wrote = f.read(step.Read)
		if seen.Steps = append(seen.Steps, got); got.End.Fatal() {
			break
		}
	}
	w.settle(seen.Steps)
	return w.endTrial(seen), w.ctx.Err()
}

func (w *watch) one(step Step) (observed.Step, error) {
	s := w.session
	if step.Main {
		return w.wholeProgram(step)
	}
	if s.process == nil {
		// What the initialisers have read of the input stays read.
		step.First, step.NewStdin = true, false
	}
	if failure, err := w.ensureProcess(nil); err != nil {
		return observed.Step{}, err
	} else if failure != nil {
		return *failure, nil
	}
	s.process.tainted = s.process.tainted || step.System || !s.program.SelfContained
	s.process.requests <- step.Append(nil)
	return w.next()
}

// wholeProgram runs main in a process of its own, which is free to exit.
func (w *watch) wholeProgram(step Step) (observed.Step, error) {
	s := w.session
	s.Renew()
	defer s.Renew()
	printed := size(s.folder.stdout)
	failure, err := w.ensureProcess(step.Args)
	if err != nil {
		return observed.Step{}, err
	}
	seen := make([]observed.Step, 1)
	if failure != nil {
		seen[0] = *failure
	} else {
		// What a program prints while it initialises is part of its output.
		s.process.printed = printed
		step.First, step.NewStdin = true, false
		s.process.requests <- step.Append(nil)
		seen[0], err = w.next()
		w.settle(seen)
	}
	if seen[0].End == observed.Exited && seen[0].Message == "" {
		seen[0].End, seen[0].AtStart = observed.Returned, false
	}
	return seen[0], err
}

// observe turns an answer into an observation.
func (w *watch) observe(answer *wire.Answer) observed.Step {
	s, p := w.session, w.session.process
	end := [...]observed.End{
		wire.Returned: observed.Returned, wire.Errored: observed.Errored, wire.Panicked: observed.Panicked,
		wire.Faulted: observed.Faulted, wire.Broken: observed.Broken, wire.Goexit: observed.Goexit,
		wire.Changed: observed.Changed, wire.Misfit: observed.Misfit,
	}[answer.End]
	step := observed.Step{End: end, Value: answer.Value, Message: answer.Message}
	if end == observed.Faulted {
		// The path depends on the submission's place in the class.
		step.Message = strings.ReplaceAll(step.Message, s.program.Path+".", "")
	}
	step.Frames, _ = frames(answer.Stack)
	if w.flooded(answer.Printed, answer.Logged) || answer.Printed >= fileLimit(&s.program) {
		step = observed.Step{End: observed.TooMuchOutput}
	}
	step.Printed = section(s.folder.stdout, p.printed, answer.Printed, s.program.Exercise.Limits.Output)
	p.printed, p.logged, p.clean, w.logEnd = answer.Printed, answer.Logged, answer.Clean, answer.Logged
	// On a busy machine, it may have been the grader that the process waited for.
	w.budget.Blocked, w.idle = w.budget.Blocked+max(w.idle-time.Duration(answer.Took), 0), 0
	s.held += weight(&step.Value) + int64(len(step.Message)+len(step.Printed))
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
