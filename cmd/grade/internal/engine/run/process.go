package run

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"time"

	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

const (
	// A process is replaced once it has used this much, so that the sandbox's
	// limits on a whole process never cut a case short.
	wornCPU    = 5 * time.Second
	wornOutput = 8 << 20
	// What one case leaves as garbage must not count against the next.
	wornMemoryShare = 8

	tokenLength = 8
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
	memory  int64         // resident, when last looked at
	// printed and logged are the output and standard error that steps have accounted for.
	printed, logged int64

	clean   bool // its variables are as they started, and it has no other goroutine
	tainted bool // it may have changed what it cannot look at
}

// fresh reports whether nothing that ran has left a trace in the process.
func (p *process) fresh() bool { return p.clean && !p.tainted }

// fileLimit is the size past which the system refuses to write to a file.
func fileLimit(p *Program) int64 { return maxFolderBytes + wornOutput + 2*p.Limits.Output }

func (s *Session) start(ctx context.Context, args []string) (*process, error) {
	p, f := &s.program, s.folder
	limits := p.Limits
	limits.Stack = s.stack
	if p.Mode == sandbox.Wasm {
		limits.Stack /= wasmStackShare
	}
	printed, logged := size(f.stdout), size(f.stderr)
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
		Args: append([]string{p.Name}, args...), Types: p.Types,
	}
	// Few answers are read ahead, since each can be large.
	proc := &process{
		Process: guest, requests: make(chan []byte, 2), answers: make(chan wire.Answer, 2), stopped: make(chan struct{}),
		printed: printed, logged: logged,
	}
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

func (p *process) worn(program *Program) bool {
	return p.charged > wornCPU || max(p.printed, p.logged) > wornOutput || p.memory > program.Limits.Memory/wornMemoryShare
}

// dump asks for a traceback, gives the process time to write it, and ends it.
func (p *process) dump() {
	if !p.Interrupt() {
		p.Kill()
	}
	p.lastWords()
}

// lastWords waits for a process that is writing a traceback to end. Its time
// for that is CPU time too, so that a busy machine loses no line.
func (p *process) lastWords() {
	const cpu, clock = time.Second, 3 * time.Second
	ended := make(chan sandbox.Exit, 1)
	go func() { ended <- p.Wait() }()
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for since, used := time.Now(), p.Usage().CPU; ; {
		select {
		case <-ended:
			return
		case <-ticker.C:
			if p.Usage().CPU-used > cpu || time.Since(since) > clock {
				p.Kill()
			}
		}
	}
}

func (p *process) stop() {
	p.Kill()
	p.Wait()
	close(p.stopped)
	close(p.requests)
	_ = p.Stdout.Close()
}
