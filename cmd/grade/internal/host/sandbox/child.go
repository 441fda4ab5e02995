package sandbox

import (
	"os/exec"
	"runtime"
	"time"
)

// A child is a started process that cannot outlive the grader.
type child struct {
	cmd    *exec.Cmd
	system *handle
	done   chan struct{} // closed once the process is gone
	err    error         // from cmd.Wait; set before done closes
}

// launch starts cmd. The limits are for systems that set them from outside.
func launch(cmd *exec.Cmd, limits Limits) (*child, error) {
	c := &child{cmd: cmd, done: make(chan struct{})}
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
		close(c.done)
	}()

	if err := <-started; err != nil {
		return nil, err
	}
	return c, nil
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
	if !c.ended() {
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
	state := c.cmd.ProcessState
	if state == nil {
		return Exit{Code: -1}
	}

	exit := Exit{Code: state.ExitCode(), Signal: c.system.signal(state), CPU: state.UserTime() + state.SystemTime()}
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
