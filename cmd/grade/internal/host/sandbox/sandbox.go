// Package sandbox runs a student's program, and the tools that read a student's
// source, so that neither can harm the machine or outlive the grader.
//
// The student's program is called the guest. It is a Go program that calls
// gate.Enter before anything else: [Start] prepares the rules and limits, and
// the gate applies them from inside. In mode [Wasm], the guest is a module that
// runs in a second copy of the grader's executable, called the host. A guest with the
// race detector or a network is started by such a copy, the launcher. The limits
// set here are only a last resort; a caller enforces exact ones by polling
// [Process.Usage].
//
// The compiler and the linker are trusted, but their input is not. [RunTool]
// runs them with limits, and without containment.
//
// docs/containment.md lists what holds on each system.
package sandbox

import (
	"os"
	"time"
)

// Mode is a way to contain a guest.
type Mode string

// The modes.
const (
	// Auto is a user's request to choose. [Start] does not take it, because
	// the choice decides what the guest is compiled for.
	Auto Mode = "auto"
	// Native contains a guest with Landlock and seccomp. It needs Linux; see [Probe].
	Native Mode = "native"
	// Wasm runs a guest that is built for GOOS=wasip1 under wazero, on any system.
	Wasm Mode = "wasm"
	// None only sets limits: the guest can do whatever the grader's user can.
	None Mode = "none"
)

// wasmSlowdown is rounded up from BenchmarkSlowdown's results.
const wasmSlowdown = 10

// Slowdown returns the factor by which a caller should stretch time limits,
// because code runs more slowly in this mode. It is 1 for all modes but [Wasm].
func (m Mode) Slowdown() float64 {
	if m == Wasm {
		return wasmSlowdown
	}
	return 1
}

// What the race detector costs, and how it ends a guest.
const (
	// RaceSlowdown is the factor by which a caller should stretch limits on CPU
	// time for a guest with [Spec.Race]. Go's documentation gives 2 to 20.
	RaceSlowdown = 10
	// RaceGrowth is that factor for memory. The detector keeps two bytes for each
	// that the program uses, and more for each goroutine.
	RaceGrowth = 4
	// RaceStatus is the exit status with which the detector ends a guest, at its
	// first race, after writing a report to [Spec.Stderr].
	RaceStatus = 66
)

// Spec describes a guest to [Start]. The caller owns the files and folders that
// it names: it makes them beforehand, and removes them after the guest has
// ended.
type Spec struct {
	Mode    Mode   // any but Auto
	Program string // an executable, or a module in mode Wasm
	// Env adds to the guest's environment, which has nothing of the grader's.
	// A native guest may read the time zones that ZONEINFO names here.
	Env []string
	Dir string // the working folder, which must exist; the guest may change all in it
	// Streams is a folder with the existing files "stdin", "stdout", "stderr" and
	// "reads". The guest may open those four and nothing else there.
	Streams  string
	Stderr   *os.File // a regular file that gets the runtime's tracebacks; nil discards them
	Limits   Limits
	CacheDir string // keeps mode Wasm's machine code; give a cache's Dir, so that it is trimmed

	// Race says that Program is built with the race detector, which mode Wasm does
	// not have. Such a guest can read its own file until [Start] returns, so it must
	// run no untrusted code before it has heard from the caller.
	Race bool
	// Loopback gives the guest a network of its own, with nothing else on it; see
	// [ProbeLoopback]. In mode Wasm every guest has one, inside its module.
	Loopback bool
}

// Limits bound the resources of a whole process. A zero field means no limit.
type Limits struct {
	// Memory is resident memory in bytes. Since the system counts memory that
	// is merely reserved too, it refuses allocations only well past this.
	Memory   int64
	FileSize int64         // of each file, in bytes; a write past it fails
	CPU      time.Duration // for the whole process, which is killed past it
}

// ceiling is the memory past which the system refuses allocations. It
// leaves room for the runtime's tables and for the holes in a heap, which Go
// never unmaps.
func (l Limits) ceiling() int64 {
	if l.Memory == 0 {
		return 0
	}
	return 2*l.Memory + 128<<20
}

// cpuSeconds is the limit for the kernel, which only has to act when the
// grader is suspended.
func (l Limits) cpuSeconds() int64 {
	if l.CPU == 0 {
		return 0
	}
	return int64(l.CPU/time.Second) + 2
}

// Usage is one reading of the resources that a process uses.
type Usage struct {
	CPU    time.Duration // of all threads, since the guest began to run
	Memory int64         // resident bytes
	// Runnable says that a thread is running, or waiting for a core or the
	// disk: time that passes is then no sign that the guest is blocked.
	Runnable bool
}

// Exit says how a process ended.
type Exit struct {
	Code   int           // -1 after a signal
	Signal string        // such as "SIGKILL"; "" if the process exited by itself
	CPU    time.Duration // of all threads, over the guest's whole run
}

// streamFiles are the names in [Spec.Streams].
var streamFiles = [...]string{"stdin", "stdout", "stderr", "reads"}
