package sandbox

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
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

// A server is a host from the inside.
type server struct {
	input    *bufio.Reader
	runtime  wazero.Runtime // nil until the first order
	compiled wazero.CompiledModule
}

// serve runs guests until one fails or the grader has gone, and returns the exit status.
func serve() int {
	s := &server{input: bufio.NewReaderSize(os.Stdin, 64<<10)}
	for {
		o, err := readMessage[order](s.input)
		if err != nil {
			return 0
		}
		input := &streamReader{from: s.input}
		if status := s.run(context.Background(), o, input); status != 0 {
			return status
		}

		// If any of this fails, so does reading the next order.
		used, _ := self().usage()
		_ = streamWriter{os.Stdout}.Close()
		_ = writeMessage(os.Stdout, used)
		_, _ = io.Copy(io.Discard, input)
	}
}

// run greets the grader, runs one guest, and returns its exit status. Nothing of the
// guest is left afterwards: its memory is given back, and its files are closed.
func (s *server) run(ctx context.Context, o order, input io.Reader) int {
	var module api.Module
	stderr, err := os.OpenFile(cmp.Or(o.Stderr, os.DevNull), os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		defer stderr.Close()
		// A crash of this process, as for lack of memory, is reported like the guest's own.
		_ = debug.SetCrashOutput(stderr, debug.CrashOptions{})
		defer func() { _ = debug.SetCrashOutput(nil, debug.CrashOptions{}) }()
		module, err = s.instantiate(ctx, o.Spec, input, stderr)
	}
	if err != nil {
		// wazero has no error value for variables that do not fit.
		tooLarge := strings.Contains(err.Error(), "section memory: min") && strings.Contains(err.Error(), "over limit")
		_ = writeMessage(os.Stdout, greeting{Failure: err.Error(), TooLarge: tooLarge})
		return gate.FailedStatus
	}
	defer module.Close(ctx)

	// From here on, growth is the guest's. With one processor, this process's
	// collector cannot spin while it waits for a guest that it cannot preempt.
	debug.FreeOSMemory()
	runtime.GOMAXPROCS(1)
	used, _ := self().usage()
	_ = writeMessage(os.Stdout, greeting{Used: used}) // else the grader notices that none came

	_, err = module.ExportedFunction(entryPoint).Call(ctx)
	return exitStatus(err, stderr)
}

// entryPoint is the function that runs a WASI command.
const entryPoint = "_start"

// instantiate returns a new instance of the module, none of which has run yet.
func (s *server) instantiate(ctx context.Context, spec Spec, input io.Reader, stderr *os.File) (api.Module, error) {
	files, err := newGuestFS(spec)
	if err != nil {
		return nil, err
	}
	if s.runtime == nil {
		if s.runtime, s.compiled, err = compileModule(ctx, spec); err != nil {
			return nil, err
		}
		if _, err := wasi_snapshot_preview1.Instantiate(ctx, s.runtime); err != nil {
			return nil, err
		}
	}
	if s.compiled.ExportedFunctions()[entryPoint] == nil {
		return nil, errors.New("the module is not a WASI command")
	}

	memory, err := reserveMemory(int(memoryPages(spec.Limits)) * pageSize)
	if err != nil {
		return nil, fmt.Errorf("reserving the module's memory: %w", err)
	}
	allocator := experimental.MemoryAllocatorFunc(func(_, _ uint64) experimental.LinearMemory { return memory })
	config := moduleConfig(spec, files).
		WithStdin(input).WithStdout(streamWriter{os.Stdout}).WithStderr(&limitedWriter{stderr, spec.Limits.FileSize})
	return s.runtime.InstantiateModule(experimental.WithMemoryAllocator(ctx, allocator), s.compiled, config)
}

func moduleConfig(spec Spec, files *guestFS) wazero.ModuleConfig {
	config := wazero.NewModuleConfig().
		WithStartFunctions().
		WithArgs(programName).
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
func exitStatus(err error, stderr io.Writer) int {
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[*sys.ExitError](err); ok {
		return int(exit.ExitCode())
	}
	fmt.Fprintln(stderr, "fatal error:", strings.TrimPrefix(err.Error(), "wasm error: ")+TrapMark)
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
