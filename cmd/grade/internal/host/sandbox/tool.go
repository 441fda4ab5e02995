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
	OverrunNone     Overrun = iota // the tool kept to its limits
	OverrunCPU                     // Limits.CPU
	OverrunMemory                  // Limits.Memory
	OverrunFileSize                // Limits.FileSize
)

const (
	toolInterval = 20 * time.Millisecond
	// maxStalledPolls is two minutes of being neither busy nor ready to run.
	// Counting polls leaves out the time that a laptop sleeps.
	maxStalledPolls = int(2 * time.Minute / toolInterval)
)

// RunTool runs a trusted Go tool, such as the compiler, on untrusted input, and
// waits for it. It sets limits and contains nothing. The caller prepares cmd and
// does not start it.
//
// RunTool returns the limit that stopped the tool, if any. The error is that of
// cmd.Run, or of ctx if that ended; it is never nil with an overrun. A tool with
// a CPU limit that stays blocked for minutes is stopped with an error and no
// overrun, as the input is not to blame for that.
//
// A tool without limits may start others, as the go command does, and they end
// with it. That costs a second process, which tools with limits are spared.
func RunTool(ctx context.Context, cmd *exec.Cmd, limits Limits) (Overrun, error) {
	return runTool(ctx, cmd, &toolMonitor{limits: limits, maxStalled: maxStalledPolls})
}

func runTool(ctx context.Context, cmd *exec.Cmd, w *toolMonitor) (Overrun, error) {
	if err := ctx.Err(); err != nil {
		return OverrunNone, err
	}
	if w.limits == (Limits{}) {
		defer guardDescendants(cmd)()
	}

	output := recordOutput(cmd)
	c, err := launch(cmd, w.limits)
	if err != nil {
		return OverrunNone, err
	}
	if err := c.system.limitTool(w.limits); err != nil {
		c.kill()
		<-c.done
		return OverrunNone, fmt.Errorf("limiting %s: %w", filepath.Base(cmd.Path), err)
	}

	c.supervise(ctx.Done(), toolInterval, func() bool { return w.poll(c) })
	switch {
	case c.err == nil:
		return OverrunNone, nil
	case ctx.Err() != nil:
		return OverrunNone, ctx.Err()
	case w.stalled > w.maxStalled:
		return OverrunNone, fmt.Errorf("%s made no progress and was stopped: %w", filepath.Base(cmd.Path), c.err)
	case w.overrun != OverrunNone:
		return w.overrun, c.err
	case exceeds(c.exit().CPU, w.limits.CPU):
		return OverrunCPU, c.err
	default:
		return output.overrun(w.limits), c.err
	}
}

// A toolMonitor holds a running tool against its limits.
type toolMonitor struct {
	limits     Limits
	maxStalled int // how many polls in a row may find the tool blocked

	overrun Overrun
	cpu     time.Duration
	stalled int
}

// poll reads the tool's usage, and reports whether the tool may go on.
func (w *toolMonitor) poll(c *child) bool {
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
	return w.overrun == OverrunNone && w.stalled <= w.maxStalled
}
