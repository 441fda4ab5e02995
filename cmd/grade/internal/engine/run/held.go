package run

import (
	"context"
	"time"

	"example.com/grade/cmd/grade/internal/engine/observed"
)

const (
	// fewestHeld is the number of trials from which holding back their answers pays.
	fewestHeld = 16
	// heldTime is how long such trials may take. It is all that is lost if they never end.
	heldTime = 250 * time.Millisecond
)

// runHeld runs trials while the process holds back its answers, and sends many at once.
// For thousands of small steps, that is several times as fast.
//
// It then cannot be told which step printed something or ended the process. So if any
// does, runHeld forgets the whole attempt, and returns no trials. They must then be run
// the usual way, as all later ones of this session are. It also returns none if it is not
// worth trying: the trials are few, or those before them printed.
func (s *Session) runHeld(ctx context.Context, trials []Trial, budget *Budget) ([]observed.Trial, error) {
	if len(trials) < fewestHeld || s.printedLast || s.neverHold || s.program.Race {
		return nil, nil
	}

	if s.process == nil {
		if err := s.folder.reset(s.program.Data, true); err != nil {
			return nil, err
		}
	}

	most := s.program.budget(heldTime)
	start := Budget{CPU: min(budget.CPU, most.CPU), Blocked: min(budget.Blocked, most.Blocked), starts: budget.starts}
	left, held := start, s.held
	m := &monitor{ctx: ctx, session: s, budget: &left, holds: true}
	written := s.folder.written()
	out, err := m.pipelined(trials, false)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}

	if err != nil || lastStep(out).End.Fatal() || s.folder.written() != written {
		s.Renew()
		s.neverHold, s.held = true, held
		return nil, nil
	}
	m.refundWaiting()
	budget.CPU -= start.CPU - left.CPU
	budget.Blocked -= start.Blocked - left.Blocked
	budget.starts = left.starts
	return out, nil
}

// written returns the size of standard output and standard error together.
func (f *folder) written() int64 { return size(f.stdout) + size(f.stderr) }
