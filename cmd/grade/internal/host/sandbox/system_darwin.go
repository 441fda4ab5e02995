package sandbox

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A handle identifies a process to the system.
type handle struct {
	pid     int
	process *os.Process
}

var sharedWatchdog = sync.OnceValues(startWatchdog)

func spawn(cmd *exec.Cmd, _ Limits) (*handle, error) {
	w, err := sharedWatchdog()
	if err != nil {
		return nil, err
	}
	if a := attributes(cmd); a.Pgid == 0 {
		a.Pgid = w.process.Process.Pid
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &handle{cmd.Process.Pid, cmd.Process}, nil
}

func self() *handle { return &handle{pid: os.Getpid()} }

// limitTool leaves tools to be watched: macOS cannot limit another process.
func (*handle) limitTool(Limits) error { return nil }

// written is zero, as macOS counts only what has reached the disk.
func (*handle) written() int64 { return 0 }

func (h *handle) kill() { _ = h.process.Kill() }

// release leaves whatever the process started to the watchdog.
func (*handle) release() {}

func (h *handle) interrupt() bool { return h.process.Signal(unix.SIGQUIT) == nil }

// taskInfo is struct proc_taskinfo of <sys/proc_info.h>.
type taskInfo struct {
	_, resident  uint64
	user, system uint64 // in ticks of the time base
	_, _         uint64
	_            [10]int32
	running      int32 // threads that are running or ready to
	_            int32
}

// usage makes the system call behind proc_pidinfo(3), which needs no cgo.
func (h *handle) usage() (Usage, bool) {
	const callPIDInfo, flavorTaskInfo = 2, 4
	var info taskInfo
	size, _, errno := syscall.Syscall6(syscall.SYS_PROC_INFO, callPIDInfo, uintptr(h.pid), flavorTaskInfo, 0,
		uintptr(unsafe.Pointer(&info)), unsafe.Sizeof(info))
	if errno != 0 || size != unsafe.Sizeof(info) {
		return Usage{}, false
	}
	return Usage{
		CPU:      time.Duration(float64(info.user+info.system) * nanosecondsPerTick()),
		Memory:   int64(info.resident),
		Runnable: info.running > 0,
	}, true
}

// nanosecondsPerTick is 1 on Intel, and about 42 on Apple's processors.
var nanosecondsPerTick = sync.OnceValue(func() float64 {
	perSecond, err := unix.SysctlUint64("hw.tbfrequency")
	if err != nil || perSecond == 0 {
		return 1
	}
	return float64(time.Second) / float64(perSecond)
})
