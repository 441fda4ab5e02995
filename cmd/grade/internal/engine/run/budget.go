package run

import (
	"time"

	"example.com/grade/cmd/grade/internal/host/sandbox"
)

// Budget is the time that is left for a case. [Session.Run] subtracts from it,
// and stops a step once either kind of time is below zero.
type Budget struct {
	CPU     time.Duration // of all the threads of the process
	Blocked time.Duration // spent neither running nor waiting for a core
	// starts pays for starting processes, since how often that happens is the
	// grader's choice. Past it, the case itself pays.
	starts time.Duration
}

const (
	// blockedFactor is how much longer than its CPU time a case may sleep or wait.
	blockedFactor = 2
	// startsFactor is how many times its CPU time a case gets for starting processes.
	startsFactor = 5
)

// NewBudget returns the budget for a case with the given limit on CPU time. In a
// mode that runs code more slowly, the CPU time is stretched to match.
func NewBudget(limit time.Duration, mode sandbox.Mode) Budget {
	cpu := time.Duration(float64(limit) * mode.Slowdown())
	return Budget{CPU: cpu, Blocked: blockedFactor * limit, starts: startsFactor * cpu}
}

// UnderDetector returns b with its CPU time stretched for a program that has the
// race detector in it.
func (b Budget) UnderDetector() Budget {
	return Budget{CPU: sandbox.RaceSlowdown * b.CPU, Blocked: b.Blocked, starts: sandbox.RaceSlowdown * b.starts}
}

// AtMost returns b, cut down to what a limit of d would give at full speed.
func (b Budget) AtMost(d time.Duration) Budget {
	return Budget{CPU: min(b.CPU, d), Blocked: min(b.Blocked, blockedFactor*d), starts: min(b.starts, d)}
}

// Since returns how much of its limit a case has used between the earlier budget
// start and b. Blocked time counts for less than CPU time, as it does in the
// limit.
func (b Budget) Since(start Budget) time.Duration {
	return start.CPU - b.CPU + (start.Blocked-b.Blocked)/blockedFactor
}
