package sandbox

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/experimental/sysfs"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"

	"example.com/grade/cmd/grade/internal/guest/gate"
)

// fatalStatus is the exit status of a Go program after a fatal error.
const fatalStatus = 2

// TrapMark ends the report that the host writes to [Spec.Stderr] when a module
// traps. Such a report lists no goroutines, so a reader recognises it by this
// text.
const TrapMark = "\n\nthe module has trapped"

// serve hosts the guest that encoded describes, and returns its exit status.
func serve(encoded string) int {
	ctx := context.Background()
	run, err := prepare(ctx, encoded)
	if err != nil {
		// wazero has no error value for variables that do not fit.
		tooLarge := strings.Contains(err.Error(), "section memory: min") && strings.Contains(err.Error(), "over limit")
		greet(greeting{Failure: err.Error(), TooLarge: tooLarge})
		return gate.FailedStatus
	}

	// From here on, growth is the guest's. With one processor, this process's
	// collector cannot spin while it waits for a guest that it cannot preempt.
	debug.FreeOSMemory()
	runtime.GOMAXPROCS(1)
	used, _ := self().usage()
	greet(greeting{Used: used})

	_, err = run.Call(ctx)
	return exitStatus(err)
}

// greet sends the greeting. If that fails, the grader notices that none came.
func greet(hello greeting) {
	if encoded, err := json.Marshal(hello); err == nil {
		_, _ = os.Stdout.Write(encoded)
	}
}

// prepare returns the guest's entry point. None of the guest has run yet.
func prepare(ctx context.Context, encoded string) (api.Function, error) {
	var spec Spec
	if err := json.Unmarshal([]byte(encoded), &spec); err != nil {
		return nil, err
	}
	files, err := newGuestFS(spec)
	if err != nil {
		return nil, err
	}

	host, compiled, err := compileModule(ctx, spec)
	if err != nil {
		return nil, err
	}
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, host); err != nil {
		return nil, err
	}

	memory, err := reserveMemory(int(memoryPages(spec.Limits)) * pageSize)
	if err != nil {
		return nil, fmt.Errorf("reserving the module's memory: %w", err)
	}
	allocator := experimental.MemoryAllocatorFunc(func(_, _ uint64) experimental.LinearMemory { return memory })
	ctx = experimental.WithMemoryAllocator(ctx, allocator)

	module, err := host.InstantiateModule(ctx, compiled, moduleConfig(spec, files))
	if err != nil {
		return nil, err
	}
	run := module.ExportedFunction("_start")
	if run == nil {
		return nil, errors.New("the module is not a WASI command")
	}
	return run, nil
}

func moduleConfig(spec Spec, files *guestFS) wazero.ModuleConfig {
	config := wazero.NewModuleConfig().
		WithStartFunctions().
		WithArgs(programName).
		// Given an *os.File, wazero would let the guest make it non-blocking.
		WithStdin(struct{ io.Reader }{os.Stdin}).
		WithStdout(struct{ io.Writer }{os.Stdout}).
		WithStderr(&limitedWriter{os.Stderr, spec.Limits.FileSize}).
		WithFSConfig(wazero.NewFSConfig().(sysfs.FSConfig).WithSysFSMount(files, "/")).
		WithSysWalltime().WithSysNanotime().WithSysNanosleep().
		WithRandSource(rand.Reader).
		WithEnv("PWD", "/"+guestDir).WithEnv("TMPDIR", "/"+guestDir)
	for _, variable := range guestEnv(spec, "/"+guestStreams) {
		name, value, _ := strings.Cut(variable, "=")
		config = config.WithEnv(name, value)
	}
	return config
}

// exitStatus reports a trap as Go reports a fatal error. The most likely one is
// recursion that fills the host's stack before the guest's own.
func exitStatus(err error) int {
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[*sys.ExitError](err); ok {
		return int(exit.ExitCode())
	}
	fmt.Fprintln(os.Stderr, "fatal error:", strings.TrimPrefix(err.Error(), "wasm error: ")+TrapMark)
	return fatalStatus
}

// A limitedWriter stops a file from growing past a limit, as RLIMIT_FSIZE does.
type limitedWriter struct {
	file  *os.File
	limit int64
}

func (w *limitedWriter) Write(p []byte) (int, error) {
	var size int64
	if info, err := w.file.Stat(); err == nil && info.Mode().IsRegular() {
		size = info.Size()
	}
	fitting := fit(p, size, w.limit)
	n, err := w.file.Write(fitting)
	if err == nil && len(fitting) < len(p) {
		err = io.ErrShortWrite
	}
	return n, err
}
