package sandbox

import (
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"
)

// A child is a started process that cannot outlive the grader, or a guest's turn in a [host].
type child struct {
	system *handle
	done   chan struct{} // closed once it has ended; err and result are set before that
	err    error         // from cmd.Wait
	result Exit

	ending sync.Mutex // so that a host is never killed once it has gone on to another guest
	killed bool
}

// launch starts cmd. The limits are for systems that set them from outside.
func launch(cmd *exec.Cmd, limits Limits) (*child, error) {
	c := &child{done: make(chan struct{})}
	started := make(chan error)
	go func() {
		// Linux kills the child when the thread that started it ends, so that
		// thread stays ours. Waiting would take up a thread anyway.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()

		var err error
		c.system, err = spawn(cmd, limits)
		started <- err
		if err != nil {
			return
		}

		c.err = cmd.Wait()
		c.system.release()
		c.finish(c.system.exit(cmd.ProcessState))
	}()

	if err := <-started; err != nil {
		return nil, err
	}
	return c, nil
}

// finish marks c as ended, and reports whether it has been killed.
func (c *child) finish(result Exit) (killed bool) {
	c.ending.Lock()
	defer c.ending.Unlock()
	c.result = result
	close(c.done)
	return c.killed
}

func (c *child) ended() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

func (c *child) kill() {
	c.ending.Lock()
	defer c.ending.Unlock()
	if !c.ended() {
		c.killed = true
		c.system.kill()
	}
}

// usage reads what the process uses. It reports false if the process has ended
// or is ending.
func (c *child) usage() (Usage, bool) {
	if c.ended() {
		return Usage{}, false
	}
	return c.system.usage()
}

// exit waits for the process to end, and returns how it did.
func (c *child) exit() Exit {
	<-c.done
	return c.result
}

func (h *handle) exit(state *os.ProcessState) Exit {
	if state == nil {
		return Exit{Code: -1}
	}

	exit := Exit{Code: state.ExitCode(), Signal: h.signal(state), CPU: state.UserTime() + state.SystemTime()}
	if exit.Signal != "" {
		exit.Code = -1
	}
	return exit
}

// supervise calls mayGoOn at every interval, and returns when the process has
// ended. It kills the process when mayGoOn returns false or stop is closed.
func (c *child) supervise(stop <-chan struct{}, interval time.Duration, mayGoOn func() bool) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-c.done:
			return
		case <-stop:
		case <-ticker.C:
			if mayGoOn() {
				continue
			}
		}
		c.kill()
		<-c.done
		return
	}
}
