package sandbox

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"sync"
	"time"
)

// hostLinger is how long a host waits for another guest.
const hostLinger = 2 * time.Second

// A host is the grader's end of a process that runs one module, for one guest after another.
// Loading the module's machine code takes longer than most guests do.
type host struct {
	module  moduleID
	process *Process
	output  *bufio.Reader // of process.Stdout
}

// A moduleID holds all that a module's machine code depends on.
type moduleID struct {
	path          string
	size, changed int64
	pages         uint32
}

func identify(spec Spec) (moduleID, error) {
	info, err := os.Stat(spec.Program)
	if err != nil {
		return moduleID{}, err
	}
	return moduleID{spec.Program, info.Size(), info.ModTime().UnixNano(), memoryPages(spec.Limits)}, nil
}

// startHost starts the grader's own executable as a host, which waits for its first order.
func startHost(module moduleID, dir string) (*host, error) {
	if !canHost.Load() {
		return nil, errors.New("this program does not call sandbox.ServeIfChild")
	}
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}

	// The same argv[0] leads to the same main, where a test binary has several.
	cmd := &exec.Cmd{Path: executable, Args: os.Args[:1], Env: append(systemEnv(dir), envHost+"=1")}
	process, err := connect(cmd, Spec{}, Limits{})
	if err != nil {
		return nil, err
	}
	return &host{module: module, process: process, output: bufio.NewReaderSize(process.Stdout, 32<<10)}, nil
}

// close ends the host. Its output must no longer be needed.
func (h *host) close() {
	h.process.Kill()
	h.process.Wait()
	_ = h.process.Stdin.Close()
	_ = h.process.Stdout.Close()
}

// idleHosts are the hosts that are between two guests.
var idleHosts struct {
	sync.Mutex
	timers map[*host]*time.Timer // each closes its host
}

// rest makes h an idle host.
func (h *host) rest() {
	idleHosts.Lock()
	defer idleHosts.Unlock()
	if idleHosts.timers == nil {
		idleHosts.timers = map[*host]*time.Timer{}
	}
	idleHosts.timers[h] = time.AfterFunc(hostLinger, func() {
		idleHosts.Lock()
		delete(idleHosts.timers, h)
		idleHosts.Unlock()
		h.close()
	})
}

// takeIdleHost returns an idle host of module, which is then the caller's, or nil.
func takeIdleHost(module moduleID) *host {
	idleHosts.Lock()
	defer idleHosts.Unlock()
	for h, timer := range idleHosts.timers {
		if h.module == module && timer.Stop() {
			delete(idleHosts.timers, h)
			return h
		}
	}
	return nil
}
