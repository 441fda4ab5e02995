package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"

	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"

	"example.com/grade/cmd/grade/internal/guest/gate"
)

// envLauncher holds [preparations] as JSON, and makes the grader's executable a
// launcher: a process that prepares what a guest's gate cannot, and then becomes
// that guest by execve.
const envLauncher = "GRADE_SANDBOX_LAUNCHER"

// failureFD is where a launcher writes why it failed. It closes when the guest starts.
const failureFD = gate.RulesetFD + 1

// preparations are what a launcher is to do.
type preparations struct {
	Program  string // the guest; without one, the launcher exits once it has prepared
	Loopback bool   // bring up the network of the namespace that it was started in
	Rules    bool   // it has Landlock rules at gate.RulesetFD, to which it may add
	// Stage, if set, is a folder in which the rules allow programs to start. The
	// launcher then enforces the rules itself, and starts the guest from there.
	Stage string
}

// A launcher takes over in an init, because that runs on the main thread. Only that
// thread has the signal that ends a process with the grader, and execve drops the others.
func init() {
	encoded, ok := os.LookupEnv(envLauncher)
	if !ok {
		return
	}
	runtime.LockOSThread()
	unix.CloseOnExec(failureFD)

	var p preparations
	err := errors.Join(os.Unsetenv(envLauncher), json.Unmarshal([]byte(encoded), &p))
	if err == nil {
		err = p.carryOut()
	}
	if err != nil {
		_, _ = unix.Write(failureFD, []byte(err.Error()))
		syscall.Exit(gate.FailedStatus)
	}
	syscall.Exit(0)
}

// carryOut runs in the launcher. It does not return if the guest starts.
func (p preparations) carryOut() error {
	if p.Loopback {
		if err := openLoopback(); err != nil {
			return err
		}
	}
	if p.Loopback && p.Rules {
		// Without it, package net gives a listener a queue of only 128 connections.
		_ = allowFromProc("/proc/sys/net/core/somaxconn")
	}
	if p.Program == "" {
		return nil
	}

	program, env := p.Program, os.Environ()
	if p.Stage != "" {
		program, env = filepath.Join(p.Stage, programName), append(env, gate.EnvLandlocked+"=1")
		if err := linkOrCopy(p.Program, program); err != nil {
			return err
		}
		if err := enforceRules(); err != nil {
			return err
		}
	}
	return &os.PathError{Op: "start", Path: p.Program, Err: syscall.Exec(program, []string{programName}, env)}
}

// enforceRules confines the calling thread, and so the program that it becomes.
func enforceRules() error {
	// The C library finds its stack in maps, and the race detector its settings in environ.
	if err := errors.Join(allowFromProc("/proc/self/maps"), allowFromProc("/proc/self/environ")); err != nil {
		return err
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("giving up privileges: %w", err)
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, gate.RulesetFD, 0, 0); errno != 0 {
		return fmt.Errorf("applying the Landlock rules: %w", errno)
	}
	return unix.Close(gate.RulesetFD)
}

// allowFromProc lets the guest read a file in /proc. A rule holds for one inode,
// and /proc makes a new one for a file that nobody has open, so a descriptor is
// left open for the guest to inherit.
func allowFromProc(path string) error {
	if _, err := unix.Open(path, unix.O_PATH, 0); err != nil {
		return &os.PathError{Op: "open", Path: path, Err: err}
	}
	return allow(gate.RulesetFD, path, ll.AccessFSReadFile)
}

func linkOrCopy(program, to string) error {
	if os.Link(program, to) == nil {
		return nil
	}
	content, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o700)
}

// viaLauncher starts the guest of cmd through a launcher, and returns once that
// has become the guest. rules may be nil.
func viaLauncher(cmd *exec.Cmd, spec Spec, p preparations, rules *os.File) (*Process, error) {
	p.Program, p.Loopback, p.Rules = cmd.Path, spec.Loopback, rules != nil
	encoded, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	failures, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer failures.Close()

	cmd.Path, cmd.Env = "/proc/self/exe", append(slices.Clip(cmd.Env), envLauncher+"="+string(encoded))
	cmd.ExtraFiles = []*os.File{gate.RulesetFD - 3: rules, failureFD - 3: theirs}
	if p.Loopback {
		inOwnNetwork(cmd)
	}
	guest, err := connect(cmd, spec, spec.Limits)
	_ = theirs.Close()
	if err != nil {
		return nil, err
	}

	failure, err := io.ReadAll(failures)
	if err == nil && len(failure) > 0 {
		err = errors.New(string(failure))
	}
	if err != nil {
		guest.discard()
		return nil, err
	}
	return guest, nil
}

// discard ends a process that no caller gets to see.
func (p *Process) discard() {
	p.Kill()
	p.Wait()
	_ = errors.Join(p.Stdin.Close(), p.Stdout.Close())
}
