package run

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"time"

	"example.com/grade/cmd/grade/internal/sandbox"
	"example.com/grade/cmd/grade/internal/wire"
)

const (
	// A process is replaced once it has used this much, so that the sandbox's
	// limits on a whole process never cut a case short.
	wornCPU    = 5 * time.Second
	wornOutput = 8 << 20

	tokenLength = 8
	// Under WebAssembly, filling the whole stack would take many seconds.
	wasmStackShare = 8
)

// A process is a running program. Goroutines of its own do the writing and the
// reading, so that a program that does neither cannot hold up the grader.
type process struct {
	*sandbox.Process
	requests chan []byte
	answers  chan wire.Answer // closed after the last; then garbled can be read
	garbled  bool
	stopped  chan struct{}

	charged time.Duration // the CPU time that budgets have paid for
	printed int64         // the output that steps have accounted for
}

// fileLimit is the size past which the system refuses to write to a file.
func fileLimit(p *Program) int64 { return maxFolderBytes + wornOutput + 2*p.Exercise.Limits.Output }

func start(ctx context.Context, p *Program, f *folder, args []string) (*process, error) {
	limits := p.Exercise.Limits
	if p.Mode == sandbox.Wasm {
		limits.Stack /= wasmStackShare
	}
	// The process can outlive this call's context; its session ends it.
	guest, err := sandbox.Start(context.WithoutCancel(ctx), sandbox.Spec{
		Mode: p.Mode, Program: p.File, Env: []string{wire.SelectVariable + "=" + strconv.Itoa(p.Index), "ZONEINFO=" + p.TimeZones},
		Dir: f.workDir(), Streams: f.dir, Stderr: f.stderr, CacheDir: p.Cache.Dir(),
		Limits: sandbox.Limits{
			Memory: limits.Memory, FileSize: fileLimit(p),
			CPU: 2 * (wornCPU + NewBudget(max(limits.Case, limits.Total), p.Mode).CPU),
		},
	})
	if err != nil {
		return nil, err
	}
	hello := wire.Hello{
		Token: rand.Text()[:tokenLength], Path: p.Path, Stack: limits.Stack, Memory: limits.Memory,
		Args: append([]string{p.Exercise.Name}, args...), Types: p.Types,
	}
	proc := &process{Process: guest, requests: make(chan []byte, 2), answers: make(chan wire.Answer, 16), stopped: make(chan struct{})}
	proc.requests <- hello.Append(nil)
	go proc.write()
	go proc.read(hello.Token)
	return proc, nil
}

func (p *process) write() {
	for request := range p.requests {
		_, _ = p.Stdin.Write(request) // a program that has died shows that in its answers
	}
}

func (p *process) read(token string) {
	defer close(p.answers)
	r := bufio.NewReaderSize(p.Stdout, 32<<10)
	for {
		answer, err := wire.ReadAnswer(r, token)
		if err != nil {
			if p.garbled = errors.Is(err, wire.ErrGarbled); !p.garbled {
				// Closing the wire is not yet the end: the limits go on holding.
				p.Wait()
			}
			return
		}
		select {
		case p.answers <- answer:
		case <-p.stopped:
			return
		}
	}
}

func (p *process) worn(f *folder) bool {
	return p.charged > wornCPU || p.printed > wornOutput || size(f.stderr) > wornOutput
}

// dump asks for a traceback, gives the process time to write it, and ends it.
func (p *process) dump() {
	if p.Interrupt() {
		timer := time.AfterFunc(time.Second, p.Kill)
		defer timer.Stop()
	} else {
		p.Kill()
	}
	p.Wait()
}

func (p *process) stop() {
	p.Kill()
	p.Wait()
	close(p.stopped)
	close(p.requests)
	_ = p.Stdout.Close()
}
