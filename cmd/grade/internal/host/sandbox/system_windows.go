package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// killedStatus is the exit status of a process that the grader killed.
const killedStatus = 0x4b494c4c

var ntResumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// A handle holds a process and its job object. The job's processes are killed
// when the grader's handle to it closes.
type handle struct {
	mu           sync.Mutex
	job, process windows.Handle // zero once released
	progress     progress
}

// systemEnv is what a process needs to run, with temporary files going to dir.
func systemEnv(dir string) []string {
	return []string{"SYSTEMROOT=" + os.Getenv("SYSTEMROOT"), "TMP=" + dir, "TEMP=" + dir}
}

// spawn starts cmd suspended, so that none of it runs outside its job, and in a
// process group of its own, which a console's Ctrl-C does not reach.
func spawn(cmd *exec.Cmd, limits Limits) (*handle, error) {
	job, err := newJob(limits)
	if err != nil {
		return nil, fmt.Errorf("making a job object: %w", err)
	}
	h := &handle{job: job}

	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP
	if err := cmd.Start(); err != nil {
		h.release()
		return nil, err
	}

	if err := h.assign(cmd.Process.Pid); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		h.release()
		return nil, fmt.Errorf("putting a process in a job object: %w", err)
	}
	return h, nil
}

func newJob(limits Limits) (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}

	var info windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	basic := &info.BasicLimitInformation
	basic.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	if limits.Memory > 0 {
		basic.LimitFlags |= windows.JOB_OBJECT_LIMIT_PROCESS_MEMORY
		info.ProcessMemoryLimit = uintptr(limits.ceiling())
	}
	if limits.CPU > 0 {
		basic.LimitFlags |= windows.JOB_OBJECT_LIMIT_PROCESS_TIME
		basic.PerProcessUserTimeLimit = limits.cpuSeconds() * int64(time.Second/tick)
	}

	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)))
	if err != nil {
		return 0, errors.Join(err, windows.CloseHandle(job))
	}
	return job, nil
}

// assign puts a suspended process in the job, and lets it run.
func (h *handle) assign(pid int) (err error) {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME |
		windows.PROCESS_QUERY_INFORMATION | windows.PROCESS_VM_READ
	if h.process, err = windows.OpenProcess(access, false, uint32(pid)); err != nil {
		return err
	}
	if err := windows.AssignProcessToJobObject(h.job, h.process); err != nil {
		return err
	}
	if status, _, _ := ntResumeProcess.Call(uintptr(h.process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// guardDescendants has nothing to add: a job holds all that its process starts.
func guardDescendants(*exec.Cmd) (release func()) { return func() {} }

func self() *handle { return &handle{process: windows.CurrentProcess()} }

// limitTool has nothing to add to the job's limits.
func (*handle) limitTool(Limits) error { return nil }

func (h *handle) kill() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.job != 0 {
		_ = windows.TerminateJobObject(h.job, killedStatus)
	}
}

// release ends whatever the process left running.
func (h *handle) release() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, open := range []windows.Handle{h.job, h.process} {
		if open != 0 {
			_ = windows.CloseHandle(open)
		}
	}
	h.job, h.process = 0, 0
}

// interrupt cannot ask: Windows has no signal that makes Go print its stacks.
func (*handle) interrupt() bool { return false }

// signal names a kill as the other systems do.
func (*handle) signal(state *os.ProcessState) string {
	if state.ExitCode() == killedStatus {
		return "SIGKILL"
	}
	return ""
}
