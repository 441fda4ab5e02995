package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"
)

// backstopInterval is how often a guest is held against its [Limits].
const backstopInterval = 50 * time.Millisecond

// Process is a guest that [Start] has started. Its methods are safe for
// concurrent use, and may be called after the guest has ended.
type Process struct {
	Stdin  io.WriteCloser // the guest's descriptor 0; closed when the process ends
	Stdout io.ReadCloser  // the guest's descriptor 1; the caller closes it

	child *child
	mode  Mode
	base  Usage // what the host of a module had used before the guest ran

	mu  sync.Mutex
	cpu time.Duration // the latest reading
}

// Start starts a guest, and returns when it is about to run. The guest is killed
// when ctx ends, when it passes its limits, and when the grader ends. The caller
// must close the Stdout of the result.
//
// An error that wraps [ErrTooLarge] is the guest's fault. Any other is that of
// the grader or the machine.
func Start(ctx context.Context, spec Spec) (*Process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}

	p, err := start(ctx, spec)
	if err != nil {
		return nil, fmt.Errorf("sandbox %s: %w", spec.Mode, err)
	}

	go func() {
		p.child.supervise(ctx.Done(), backstopInterval, func() bool { return p.within(spec.Limits) })
		_ = p.Stdin.Close()
	}()
	return p, nil
}

func start(ctx context.Context, spec Spec) (*Process, error) {
	if err := spec.resolvePaths(); err != nil {
		return nil, err
	}
	switch spec.Mode {
	case None:
		return startUncontained(spec)
	case Native:
		return startNative(spec)
	case Wasm:
		return startWasm(ctx, spec)
	default:
		return nil, errors.New("not a mode that a program can run in")
	}
}

// resolvePaths makes paths absolute, since the guest starts in another folder.
func (s *Spec) resolvePaths() error {
	if s.Program == "" || s.Dir == "" {
		return errors.New("a guest needs a program and a working folder")
	}
	for _, path := range []*string{&s.Program, &s.Dir, &s.Streams, &s.CacheDir} {
		if *path == "" {
			continue
		}
		absolute, err := filepath.Abs(*path)
		if err != nil {
			return err
		}
		*path = absolute
	}
	return nil
}

// connect launches cmd with pipes of its own: those of package exec are closed
// by Wait, even under a reader.
func connect(cmd *exec.Cmd, spec Spec, limits Limits) (*Process, error) {
	guestIn, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer guestIn.Close()
	stdout, guestOut, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, stdin.Close())
	}
	defer guestOut.Close()

	cmd.Stdin, cmd.Stdout = guestIn, guestOut
	if spec.Stderr != nil {
		cmd.Stderr = spec.Stderr
	}
	c, err := launch(cmd, limits)
	if err != nil {
		return nil, errors.Join(err, stdin.Close(), stdout.Close())
	}
	return &Process{Stdin: stdin, Stdout: stdout, child: c, mode: spec.Mode}, nil
}

// within reports whether the guest has kept to its limits on CPU time and
// memory.
func (p *Process) within(limits Limits) bool {
	u := p.Usage()
	return !exceeds(u.CPU, limits.CPU) && !exceeds(u.Memory, limits.ceiling())
}

func exceeds[N ~int64](used, limit N) bool { return limit > 0 && used > limit }

// Usage returns what the guest is using now. Its CPU time never goes down from
// one call to the next. A guest that has ended has only CPU time.
func (p *Process) Usage() Usage {
	u, alive := p.child.usage()
	switch {
	case alive:
		u.CPU -= p.base.CPU
		u.Memory = max(0, u.Memory-p.base.Memory)
	case p.child.ended():
		u = Usage{CPU: p.Wait().CPU}
	default:
		u = Usage{Runnable: true} // on its way out, which is not being blocked
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	p.cpu = max(p.cpu, u.CPU)
	u.CPU = p.cpu
	return u
}

// CPU returns the CPU time of [Process.Usage], at a small part of its cost.
func (p *Process) CPU() time.Duration {
	cpu, ok := p.child.system.cpu()
	if !ok || p.child.ended() {
		return p.Usage().CPU
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cpu = max(p.cpu, cpu-p.base.CPU)
	return p.cpu
}

// Interrupt asks the guest to write its goroutines' stacks to [Spec.Stderr] and
// exit, and reports whether it could ask. A guest can ignore the request.
func (p *Process) Interrupt() bool {
	return p.mode != Wasm && !p.child.ended() && p.child.system.interrupt()
}

// Kill ends the guest, if it is still running. It does not wait for that.
func (p *Process) Kill() { p.child.kill() }

// Stop ends a guest that exits at the end of its input, and waits for that. In mode Wasm
// it gives the guest a moment to do so, since its host can then start the next one sooner.
func (p *Process) Stop() {
	const moment = 200 * time.Millisecond
	if p.mode == Wasm {
		_ = p.Stdin.Close()
		defer time.AfterFunc(moment, p.Kill).Stop()
	} else {
		p.Kill()
	}
	p.Wait()
}

// Wait waits for the guest to end, and returns how it did. It may be called more
// than once. Stdout stays open, so that the guest's last output can be read.
func (p *Process) Wait() Exit {
	exit := p.child.exit()
	exit.CPU = max(0, exit.CPU-p.base.CPU)
	return exit
}
