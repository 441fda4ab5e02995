//go:build unix

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// A watchdog leads a process group, and kills it when the grader is gone. It
// serves macOS, whose kernel cannot do that.
type watchdog struct {
	group int
	// leash is never written to: it closes when the grader ends, however that
	// happens. A child holds a copy from fork to exec, by when it has joined.
	leash *os.File
}

// startWatchdog uses the shell, which starts far sooner than a second grader.
func startWatchdog() (*watchdog, error) {
	collar, leash, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer collar.Close()
	// A stopped member makes the system send SIGHUP to a group that is orphaned.
	cmd := exec.Command("/bin/sh", "-c", `trap "" HUP; read line; kill -s KILL 0`)
	cmd.Stdin, cmd.Dir, cmd.Env = collar, "/", []string{}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(fmt.Errorf("starting a watchdog: %w", err), leash.Close())
	}
	return &watchdog{group: cmd.Process.Pid, leash: leash}, nil
}

// guard makes cmd start in the watchdog's group, which is also out of reach of
// a terminal's Ctrl-C.
func (w *watchdog) guard(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setpgid, cmd.SysProcAttr.Pgid = true, w.group
}
