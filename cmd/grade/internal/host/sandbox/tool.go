package sandbox

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"time"
)

// Overrun names the limit that stopped a tool.
type Overrun int

// The limits that a tool can overrun.
const (
	OverrunNone Overrun = iota
	OverrunCPU
	OverrunMemory
	OverrunFileSize
)

const (
	toolInterval = 20 * time.Millisecond
	// maxStalledLooks is two minutes of being neither busy nor ready to run.
	// Counting looks leaves out the time that a laptop sleeps.
	maxStalledLooks = int(2 * time.Minute / toolInterval)
)

// RunTool runs a trusted Go tool, such as the compiler, on untrusted input. It
// sets limits and contains nothing. The error is that of cmd.Run, or of ctx if
// that ended; it is never nil with an overrun. A tool with a CPU limit that
// stays blocked for minutes is stopped with an error and no overrun, as the
// input is not to blame for that.
//
// A tool without limits may start others, as the go command does, and they end
// with it. That costs a second process, which tools with limits are spared.
func RunTool(ctx context.Context, cmd *exec.Cmd, limits Limits) (Overrun, error) {
	return runTool(ctx, cmd, &toolWatch{limits: limits, patience: maxStalledLooks})
}

func runTool(ctx context.Context, cmd *exec.Cmd, w *toolWatch) (Overrun, error) {
	if err := ctx.Err(); err != nil {
		return OverrunNone, err
	}
	if w.limits == (Limits{}) {
		defer guardOffspring(cmd)()
	}
	complaints := overhear(cmd)
	c, err := launch(cmd, w.limits)
	if err != nil {
		return OverrunNone, err
	}
	if err := c.system.limitTool(w.limits); err != nil {
		c.kill()
		<-c.done
		return OverrunNone, fmt.Errorf("limiting %s: %w", filepath.Base(cmd.Path), err)
	}
	c.watch(ctx.Done(), toolInterval, func() bool { return w.look(c) })
	switch {
	case c.err == nil:
		return OverrunNone, nil
	case ctx.Err() != nil:
		return OverrunNone, ctx.Err()
	case w.stalled > w.patience:
		return OverrunNone, fmt.Errorf("%s made no progress and was stopped: %w", filepath.Base(cmd.Path), c.err)
	case w.overrun != OverrunNone:
		return w.overrun, c.err
	case exceeds(c.exit().CPU, w.limits.CPU):
		return OverrunCPU, c.err
	default:
		return complaints.overrun(w.limits), c.err
	}
}

// A toolWatch holds a running tool against its limits.
type toolWatch struct {
	limits   Limits
	patience int // how many stalled looks in a row to bear

	overrun Overrun
	cpu     time.Duration
	stalled int
}

// look reports whether the tool may go on.
func (w *toolWatch) look(c *child) bool {
	u, alive := c.usage()
	switch {
	case !alive:
	case exceeds(u.Memory, w.limits.Memory):
		w.overrun = OverrunMemory
	case exceeds(u.CPU, w.limits.CPU):
		w.overrun = OverrunCPU
	case exceeds(c.system.written(), w.limits.FileSize):
		w.overrun = OverrunFileSize
	case u.Runnable || u.CPU > w.cpu || w.limits.CPU == 0:
		w.cpu, w.stalled = u.CPU, 0
	default:
		w.stalled++
	}
	return w.overrun == OverrunNone && w.stalled <= w.patience
}
