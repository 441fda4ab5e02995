package sandbox

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// A handle identifies a process and its process group to the system.
type handle struct{ pid, group int }

// spawn starts cmd, and has the kernel kill it when the calling thread ends.
func spawn(cmd *exec.Cmd, _ Limits) (*handle, error) {
	a := attributes(cmd)
	a.Pdeathsig = unix.SIGKILL
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &handle{pid: cmd.Process.Pid, group: cmp.Or(a.Pgid, cmd.Process.Pid)}, nil
}

func self() *handle { return &handle{pid: os.Getpid()} }

// limitTool sets the limits that a guest's gate would. A tool is still loading
// when they arrive, and is watched besides.
func (h *handle) limitTool(l Limits) error {
	err := h.lower(unix.RLIMIT_CORE, 0)
	for resource, most := range map[int]int64{
		unix.RLIMIT_DATA:  l.ceiling(),
		unix.RLIMIT_FSIZE: l.FileSize,
		unix.RLIMIT_CPU:   l.cpuSeconds(),
	} {
		if most > 0 {
			err = errors.Join(err, h.lower(resource, uint64(most)))
		}
	}
	return err
}

func (h *handle) lower(resource int, most uint64) error {
	var inherited unix.Rlimit
	if err := unix.Getrlimit(resource, &inherited); err != nil {
		return err
	}
	most = min(most, inherited.Max)
	err := unix.Prlimit(h.pid, resource, &unix.Rlimit{Cur: most, Max: most}, nil)
	if errors.Is(err, unix.ESRCH) {
		return nil // it has finished already
	}
	return err
}

// written is zero, as the kernel limits the size of files here.
func (*handle) written() int64 { return 0 }

func (h *handle) kill() { _ = unix.Kill(-h.group, unix.SIGKILL) }

// release ends whatever the process left running.
func (h *handle) release() { h.kill() }

// interrupt aims at the busiest running thread: the runtime can always print
// the stack of the thread that takes the signal, but not that of another.
func (h *handle) interrupt() bool {
	busiest := thread{id: h.pid, ticks: -1}
	for t := range h.threads {
		if t.runnable && t.ticks > busiest.ticks {
			busiest = t
		}
	}
	return unix.Tgkill(h.pid, busiest.id, unix.SIGQUIT) == nil || unix.Kill(h.pid, unix.SIGQUIT) == nil
}

// cpu uses clock_getcpuclockid(3), which counts in nanoseconds, not ticks.
func (h *handle) cpu() (time.Duration, bool) {
	var cpu unix.Timespec
	err := unix.ClockGettime(int32(^h.pid<<3|2), &cpu)
	return time.Duration(cpu.Nano()), err == nil
}

func (h *handle) usage() (Usage, bool) {
	cpu, ok := h.cpu()
	if !ok {
		return Usage{}, false
	}

	u := Usage{CPU: cpu}
	for t := range h.threads {
		u.Memory = max(u.Memory, t.resident)
		if t.runnable {
			u.Runnable = true
			break
		}
	}
	return u, true
}

type thread struct {
	id       int
	runnable bool
	ticks    int64 // of CPU time
	resident int64 // bytes, of the whole process
}

// threads yields the threads of the process.
func (h *handle) threads(yield func(thread) bool) {
	tasks := "/proc/" + strconv.Itoa(h.pid) + "/task/"
	dir, err := os.Open(tasks)
	if err != nil {
		return
	}
	defer dir.Close()
	ids, _ := dir.Readdirnames(-1) // threads come and go: take those that were listed
	for _, id := range ids {
		if t, ok := readThread(tasks, id); ok && !yield(t) {
			return
		}
	}
}

// readThread parses proc_pid_stat(5). Fields are counted from the end of the
// program's name, which may hold anything.
func readThread(tasks, id string) (thread, bool) {
	const state, userTime, systemTime, residentPages = 0, 11, 12, 21
	stat, err := os.ReadFile(tasks + id + "/stat")
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if err != nil || len(fields) <= residentPages {
		return thread{}, false
	}

	number := func(text string) int64 {
		n, _ := strconv.ParseInt(text, 10, 64)
		return n
	}
	return thread{
		id:       int(number(id)),
		runnable: fields[state] == "R" || fields[state] == "D",
		ticks:    number(fields[userTime]) + number(fields[systemTime]),
		resident: number(fields[residentPages]) * int64(os.Getpagesize()),
	}, true
}
