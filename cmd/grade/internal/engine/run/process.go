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
	replaceAtCPU    = 5 * time.Second
	replaceAtOutput = 8 << 20
	// It is also replaced once it holds one part in so many of its memory limit,
	// so that the garbage of one case does not count against the next.
	replaceAtMemoryShare = 8

	tokenLength = 8
)

// A process is a running program, owned by a [Session]. One goroutine writes its
// requests and another reads its answers, so that a program that neither reads
// nor writes cannot hold up the grader. The reader sets garbled; all other
// fields belong to the goroutine that uses the session.
type process struct {
	guest    *sandbox.Process
	requests chan []byte
	answers  chan []wire.Answer // those that came in together; closed after the last, and then garbled can be read
	pending  []wire.Answer      // taken from that channel, and not yet looked at
	garbled  bool               // it sent something that is not an answer
	stopped  chan struct{}      // closed when nobody waits for answers any more

	charged time.Duration // the CPU time that budgets have paid for
	memory  int64         // resident, when last looked at
	// printed and logged are the output and standard error that steps have accounted for.
	printed, logged int64

	// clean means that, by the harness's last answer, the variables are as they
	// started and no other goroutine is left.
	clean bool
	// untracked means that code has run that may have changed state which the
	// harness cannot see, such as the environment or the current directory.
	untracked bool
}

// fresh reports whether the process is still as good as a new one.
func (p *process) fresh() bool { return p.clean && !p.untracked }

// fileLimit is the size past which the system refuses to write to a file.
func fileLimit(p *Program) int64 { return maxFolderBytes + replaceAtOutput + 2*p.Limits.Output }

// start starts a process with the given arguments, and sends it the greeting.
// The caller must stop it.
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
		Mode:     p.Mode,
		Program:  p.File,
		Env:      []string{wire.SelectVariable + "=" + strconv.Itoa(p.Index), "ZONEINFO=" + p.TimeZones},
		Dir:      f.workDir(),
		Streams:  f.dir,
		Stderr:   f.stderr,
		CacheDir: p.Cache.Dir(),
		Race:     p.Race,
		Loopback: p.Loopback,
		Limits: sandbox.Limits{
			Memory:   p.residentLimit(),
			FileSize: fileLimit(p),
			CPU:      2 * (replaceAtCPU + p.budget(max(limits.Case, limits.Total)).CPU),
		},
	})
	if err != nil {
		return nil, err
	}

	hello := wire.Hello{
		Token: rand.Text()[:tokenLength], Path: p.Path, Stack: limits.Stack, Memory: limits.Memory,
		Args: append([]string{p.Name}, args...), Types: p.Types, Race: p.Race, Folder: p.Folder,
	}
	// Few answers are read ahead, since each can be large.
	proc := &process{
		guest:    guest,
		requests: make(chan []byte, 2),
		answers:  make(chan []wire.Answer, 2),
		stopped:  make(chan struct{}),
		printed:  printed,
		logged:   logged,
	}
	proc.requests <- hello.Append(nil)
	go proc.write()
	go proc.read(hello.Token)
	return proc, nil
}

func (p *process) write() {
	for request := range p.requests {
		_, _ = p.guest.Stdin.Write(request) // a program that has died shows that in its answers
	}
}

// read passes on the answers that start with token, until the process has ended
// or sends something else.
func (p *process) read(token string) {
	defer close(p.answers)
	r := bufio.NewReaderSize(p.guest.Stdout, 32<<10)
	for {
		answers, err := wire.ReadAnswers(r, token)
		if len(answers) > 0 {
			select {
			case p.answers <- answers:
			case <-p.stopped:
				return
			}
		}
		if err != nil {
			if p.garbled = errors.Is(err, wire.ErrGarbled); !p.garbled {
				// Closing the wire is not yet the end: the limits go on holding.
				p.guest.Wait()
			}
			return
		}
	}
}

// needsReplacing reports whether the process has used so much that the next
// trial should get a new one.
func (p *process) needsReplacing(program *Program) bool {
	return p.charged > replaceAtCPU ||
		max(p.printed, p.logged) > replaceAtOutput ||
		p.memory > program.residentLimit()/replaceAtMemoryShare
}

// stopWithTraceback asks for a traceback, gives the process time to write it,
// and ends it.
func (p *process) stopWithTraceback() {
	if !p.guest.Interrupt() {
		p.guest.Kill()
	}
	p.awaitTraceback()
}

// awaitTraceback waits for a process that is writing a traceback to end, and
// kills it if that takes too long. Waiting for a core does not count, so that a
// busy machine loses no line.
func (p *process) awaitTraceback() {
	const mostCPU, mostBlocked = time.Second, 3 * time.Second
	ended := make(chan sandbox.Exit, 1)
	go func() { ended <- p.guest.Wait() }()

	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	startCPU, blocked := p.guest.Usage().CPU, time.Duration(0)
	for {
		select {
		case <-ended:
			return
		case <-ticker.C:
			usage := p.guest.Usage()
			if !usage.Runnable {
				blocked += pollInterval
			}
			if usage.CPU-startCPU > mostCPU || blocked > mostBlocked {
				p.guest.Kill()
			}
		}
	}
}

// stop ends the process, waits for it, and lets its two goroutines end. It must
// be called exactly once.
func (p *process) stop() {
	p.guest.Stop()
	close(p.stopped)
	close(p.requests)
	_ = p.guest.Stdout.Close()
}
