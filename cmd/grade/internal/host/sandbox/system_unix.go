//go:build unix

package sandbox

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// systemEnv is what a process needs to run, with temporary files going to dir.
func systemEnv(dir string) []string { return []string{"TMPDIR=" + dir} }

func (*handle) signal(state *os.ProcessState) string {
	status, ok := state.Sys().(syscall.WaitStatus)
	if !ok || !status.Signaled() {
		return ""
	}
	if name := unix.SignalName(status.Signal()); name != "" {
		return name
	}
	return status.Signal().String()
}

// reserveMemory sets addresses aside, at no cost until they are committed.
func reserveMemory(size int) (linearMemory, error) {
	return unix.Mmap(-1, 0, size, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
}

func commitMemory(memory []byte) error { return unix.Mprotect(memory, unix.PROT_READ|unix.PROT_WRITE) }

func releaseMemory(memory []byte) error { return unix.Munmap(memory) }
