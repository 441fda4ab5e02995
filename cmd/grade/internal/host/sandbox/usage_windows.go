package sandbox

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// tick is the unit in which Windows counts time.
const tick = 100 * time.Nanosecond

var (
	kernel32             = windows.NewLazySystemDLL("kernel32.dll")
	getProcessMemoryInfo = kernel32.NewProc("K32GetProcessMemoryInfo")
	getProcessIoCounters = kernel32.NewProc("GetProcessIoCounters")
	getSystemTimes       = kernel32.NewProc("GetSystemTimes")
)

// memoryCounters is PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	size, _       uint32
	_, workingSet uintptr
	_             [6]uintptr
}

func (h *handle) usage() (Usage, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	var created, exited, kernel, user windows.Filetime
	if h.process == 0 || windows.GetProcessTimes(h.process, &created, &exited, &kernel, &user) != nil {
		return Usage{}, false
	}

	memory := memoryCounters{size: uint32(unsafe.Sizeof(memoryCounters{}))}
	ok, _, _ := getProcessMemoryInfo.Call(uintptr(h.process), uintptr(unsafe.Pointer(&memory)), uintptr(memory.size))
	if ok == 0 {
		return Usage{}, false
	}

	cpu := duration(kernel) + duration(user)
	runnable := h.progress.runnable(time.Now(), cpu, idleTime())
	return Usage{CPU: cpu, Memory: int64(memory.workingSet), Runnable: runnable}, true
}

// written is all that the process wrote, since no limit exists for one file.
func (h *handle) written() int64 {
	h.mu.Lock()
	defer h.mu.Unlock()
	var counters windows.IO_COUNTERS
	if h.process != 0 {
		_, _, _ = getProcessIoCounters.Call(uintptr(h.process), uintptr(unsafe.Pointer(&counters))) // zero if it fails
	}
	return int64(counters.WriteTransferCount)
}

// idleTime is how long the machine's cores have had nothing to do.
func idleTime() time.Duration {
	var idle windows.Filetime
	_, _, _ = getSystemTimes.Call(uintptr(unsafe.Pointer(&idle)), 0, 0) // zero if it fails, which reads as busy
	return duration(idle)
}

func duration(t windows.Filetime) time.Duration {
	return time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime)) * tick
}
