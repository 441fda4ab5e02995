//go:build unix

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// A watchdog leads a process group, and kills it when the grader is gone. Linux
// can do that for a child but not for a grandchild, and macOS for neither.
type watchdog struct {
	process *exec.Cmd
	// writeEnd belongs to the pipe that the watchdog reads. It is never written
	// to, and closes when the grader ends, however that happens. A child holds a
	// copy from fork to exec, by when it has joined the group.
	writeEnd *os.File
}

// startWatchdog uses the shell, which starts far sooner than a second grader.
func startWatchdog() (*watchdog, error) {
	readEnd, writeEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer readEnd.Close()

	// A stopped member makes the system send SIGHUP to a group that is orphaned.
	cmd := exec.Command("/bin/sh", "-c", `trap "" HUP; read line; kill -s KILL 0`)
	cmd.Stdin, cmd.Dir, cmd.Env = readEnd, "/", []string{}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(fmt.Errorf("starting a watchdog: %w", err), writeEnd.Close())
	}
	return &watchdog{process: cmd, writeEnd: writeEnd}, nil
}

// release kills the group now.
func (w *watchdog) release() {
	_ = w.writeEnd.Close()
	_ = w.process.Wait() // it kills itself too
}

// guardDescendants gives cmd a watchdog of its own, where there is a shell, and
// returns the function that ends whatever cmd started.
func guardDescendants(cmd *exec.Cmd) (release func()) {
	w, err := startWatchdog()
	if err != nil {
		return func() {}
	}
	attributes(cmd).Pgid = w.process.Process.Pid
	return w.release
}

// attributes returns those of cmd, which is to start in another process group
// than the grader's, out of reach of a terminal's Ctrl-C.
func attributes(cmd *exec.Cmd) *syscall.SysProcAttr {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setpgid = true
	return cmd.SysProcAttr
}
