package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"
)

// envHost makes the grader's executable a [host]. A process of its own can be killed
// and measured; stopping a module from inside makes it several times slower.
const envHost = "GRADE_SANDBOX_HOST"

// compileLimits bound the host while it compiles a module to machine code.
var compileLimits = Limits{Memory: 2 << 30, CPU: 5 * time.Minute}

// ErrTooLarge means that a guest cannot even start within its limit of memory.
// That is the guest's fault, unlike the other errors of [Start].
var ErrTooLarge = errors.New("the module needs too much memory to start")

// canHost records that this executable calls ServeIfChild. One that does not
// would start itself over and over.
var canHost atomic.Bool

// ServeIfChild must be called first in main, and in the TestMain of tests that
// use mode Wasm. If this process was started to host a module, it does so and
// exits.
func ServeIfChild() {
	if _, ok := os.LookupEnv(envHost); ok {
		os.Exit(serve())
	}
	canHost.Store(true)
}

// For each guest, the grader sends its host an order and then the guest's input. The host
// sends a greeting and then the guest's output. If the guest exits with status 0, the host
// adds its own [Usage], and waits for the next order. Otherwise it ends as the guest did.

// An order describes a guest.
type order struct {
	Spec   Spec   // without Stderr
	Stderr string // the name of that file, or ""
}

// A greeting says whether a guest is about to run.
type greeting struct {
	Failure  string // why the guest cannot run
	TooLarge bool   // the failure is [ErrTooLarge]
	Used     Usage  // by the host so far
}

// startWasm has a host run the module, and waits until that has compiled it.
func startWasm(ctx context.Context, spec Spec) (*Process, error) {
	module, err := identify(spec)
	if err != nil {
		return nil, err
	}
	if h := takeIdleHost(module); h != nil {
		if p, err := h.start(ctx, spec); err == nil {
			return p, nil
		}
	}

	h, err := startHost(module, spec.Dir)
	if err != nil {
		return nil, err
	}
	return h.start(ctx, spec)
}

// start starts a guest, which then owns h. After an error, h is closed.
func (h *host) start(ctx context.Context, spec Spec) (p *Process, err error) {
	defer func() {
		if err != nil {
			h.close()
		}
	}()
	o := order{Spec: spec}
	if o.Spec.Stderr = nil; spec.Stderr != nil {
		o.Stderr = spec.Stderr.Name()
	}
	if err := writeMessage(h.process.Stdin, o); err != nil {
		return nil, fmt.Errorf("the host of the module did not start: %w", err)
	}
	hello, err := h.awaitGreeting(ctx)
	if err != nil {
		return nil, err
	}

	// Unlike an io.Pipe, this lets a guest end while nobody has read its last output.
	stdout, guestOut, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	guestIn, stdin := io.Pipe()
	guest := &child{system: h.process.child.system, done: make(chan struct{})}
	go h.attend(guest, guestIn, guestOut)
	return &Process{Stdin: stdin, Stdout: stdout, child: guest, mode: Wasm, base: hello.Used}, nil
}

// attend passes on a guest's input and output, and marks it as ended when it or the host has.
// It then lets the host rest, or closes it.
func (h *host) attend(guest *child, input *io.PipeReader, output *os.File) {
	sent, returned := make(chan error, 1), make(chan Usage, 1)
	go func() {
		stream := streamWriter{h.process.Stdin}
		_, _ = io.Copy(stream, input)
		sent <- errors.Join(stream.Close(), input.Close())
	}()
	go func() {
		defer close(returned)
		_, err := io.Copy(output, &streamReader{from: h.output})
		_ = output.Close()
		if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
			h.process.Kill() // nobody reads the guest's output any more
		} else if used, err := readMessage[Usage](h.output); err == nil {
			returned <- used
		}
	}()

	select {
	case used, ok := <-returned:
		if !ok {
			break
		}
		killed := guest.finish(Exit{CPU: used.CPU})
		if _ = input.Close(); <-sent == nil && !killed {
			h.rest()
			return
		}
		h.close()
		return
	case <-h.process.child.done:
	}

	guest.finish(h.process.child.exit())
	_ = input.Close()
	<-returned // the guest's last output is still wanted
	h.close()
}

// awaitGreeting waits for the host to be ready, and holds it to compileLimits
// meanwhile.
func (h *host) awaitGreeting(ctx context.Context) (greeting, error) {
	var hello greeting
	greeted := make(chan error, 1)
	go func() {
		var err error
		hello, err = readMessage[greeting](h.output)
		greeted <- err
	}()

	ticker := time.NewTicker(backstopInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return greeting{}, ctx.Err()
		case <-ticker.C:
			if !h.process.within(compileLimits) {
				return greeting{}, ErrTooLarge
			}
		case err := <-greeted:
			if err != nil {
				return greeting{}, fmt.Errorf("the host of the module did not start: %w", err)
			}
			if hello.TooLarge {
				return greeting{}, ErrTooLarge
			}
			if hello.Failure != "" {
				return greeting{}, errors.New(hello.Failure)
			}
			return hello, nil
		}
	}
}
