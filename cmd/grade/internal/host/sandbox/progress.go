package sandbox

import "time"

const (
	// idleEvidence is how long cores must stand idle, while a process uses
	// none, to show that it wants none. It spans a few ticks of a coarse clock.
	idleEvidence = 50 * time.Millisecond
	// longestStarvation is above the four seconds after which Windows gives a
	// waiting thread a turn, however busy the machine is.
	longestStarvation = 6 * time.Second
)

// progress estimates [Usage.Runnable] on Windows, which tells the states of
// threads only in a list of all on the machine.
type progress struct {
	// The readings when the process was last seen to use the processor.
	at        time.Time
	cpu, idle time.Duration
}

// runnable takes the process's CPU time and the machine's idle time so far.
func (p *progress) runnable(now time.Time, cpu, idle time.Duration) bool {
	if p.at.IsZero() || cpu > p.cpu {
		*p = progress{at: now, cpu: cpu, idle: idle}
	}
	waited := now.Sub(p.at)
	if waited < idleEvidence {
		return true
	}
	return idle-p.idle < idleEvidence && waited < longestStarvation
}
