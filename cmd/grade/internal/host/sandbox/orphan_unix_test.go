//go:build unix

package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// isRunning takes a zombie for gone: a container may have nobody to reap it.
func isRunning(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ")
}

func idOf(h *handle) int { return h.pid }

// A terminal sends its Ctrl-C to the whole process group of the grader.
func TestCtrlCReachesOnlyTheGrader(t *testing.T) {
	inModes(t, guestsAndTools, func(t *testing.T, mode Mode) {
		grader, loop := startGrader(t, mode, func(cmd *exec.Cmd) {
			cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		})
		check(t, syscall.Kill(-grader.Process.Pid, syscall.SIGINT))
		check(t, grader.Wait())
		eventually(t, "the loop is gone", func() bool { return !isRunning(loop) })
	})
}
