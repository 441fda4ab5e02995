package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
	"time"
)

// envHost holds a [Spec] as JSON, and makes the grader's executable the host of
// that guest. A process of its own can be killed and measured; stopping a
// module from inside makes it several times slower.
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
	if spec, ok := os.LookupEnv(envHost); ok {
		os.Exit(serve(spec))
	}
	canHost.Store(true)
}

// A greeting is the JSON object that the host writes before the guest's output.
type greeting struct {
	Failure  string // why the guest cannot run
	TooLarge bool   // the failure is [ErrTooLarge]
	Used     Usage  // by the host so far
}

// startWasm starts a host for the module, and waits until that has compiled it.
func startWasm(ctx context.Context, spec Spec) (*Process, error) {
	cmd, err := hostCommand(spec)
	if err != nil {
		return nil, err
	}
	p, err := connect(cmd, spec, Limits{})
	if err != nil {
		return nil, err
	}

	hello, err := p.awaitGreeting(ctx)
	if err != nil {
		p.Kill()
		p.Wait()
		return nil, errors.Join(err, p.Stdin.Close(), p.Stdout.Close())
	}
	return &Process{Stdin: p.Stdin, Stdout: p.Stdout, child: p.child, mode: Wasm, base: hello.Used}, nil
}

// hostCommand returns the command that starts the grader's own executable as the
// host of a module.
func hostCommand(spec Spec) (*exec.Cmd, error) {
	if !canHost.Load() {
		return nil, errors.New("this program does not call sandbox.ServeIfChild")
	}
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}

	spec.Stderr = nil // the host inherits it
	encoded, err := json.Marshal(spec)
	if err != nil {
		return nil, err
	}
	env := append(systemEnv(spec.Dir), envHost+"="+string(encoded))
	// The same argv[0] leads to the same main, where a test binary has several.
	return &exec.Cmd{Path: executable, Args: os.Args[:1], Env: env}, nil
}

// awaitGreeting waits for the host to be ready, and holds it to compileLimits
// meanwhile.
func (p *Process) awaitGreeting(ctx context.Context) (greeting, error) {
	var hello greeting
	greeted := make(chan error, 1)
	go func() { greeted <- json.NewDecoder(byteByByte{p.Stdout}).Decode(&hello) }()

	ticker := time.NewTicker(backstopInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return greeting{}, ctx.Err()
		case <-ticker.C:
			if !p.within(compileLimits) {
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

// byteByByte keeps a decoder from reading past its value.
type byteByByte struct{ from io.Reader }

func (r byteByByte) Read(p []byte) (int, error) { return r.from.Read(p[:min(len(p), 1)]) }
