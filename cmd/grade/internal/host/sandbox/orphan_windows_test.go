package sandbox

import "golang.org/x/sys/windows"

func isRunning(pid int) bool {
	process, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid))
	if err != nil {
		return false
	}
	defer windows.CloseHandle(process)
	event, _ := windows.WaitForSingleObject(process, 0)
	return event != windows.WAIT_OBJECT_0
}

// idOf returns the process id, or 0 if the process has been released.
func idOf(h *handle) int {
	id, _ := windows.GetProcessId(h.process)
	return int(id)
}
