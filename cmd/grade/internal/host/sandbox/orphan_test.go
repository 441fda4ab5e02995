package sandbox

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strings"
	"testing"
	"time"
)

func init() { roles["grader"] = beGrader }

// beGrader starts a loop, as a tool or in a mode, and prints its id when it runs.
// After a Ctrl-C the grader says whether the loop lived through it.
func beGrader(args []string) error {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	ctx, ended := context.Background(), make(chan any, 1)
	backstop := Limits{CPU: 5 * time.Minute}
	if mode := Mode(args[0]); mode == "tool" || mode == "tool's child" {
		cmd := tool("spin")
		if mode != "tool" {
			cmd, backstop = tool("run", program(None), "spin"), Limits{}
		}
		cmd.Stdout = os.Stdout
		go func() {
			_, err := RunTool(ctx, cmd, backstop)
			ended <- err
		}()
	} else {
		p, err := Start(ctx, Spec{
			Mode: mode, Program: program(mode), Dir: args[1], CacheDir: args[2], Limits: backstop,
		})
		if err != nil {
			return err
		}
		fmt.Fprintln(p.Stdin, "spin")
		if _, err := bufio.NewReader(p.Stdout).ReadString('\n'); err != nil {
			return err
		}
		fmt.Println("ok", idOf(p.child.system))
		go func() { ended <- p.Wait() }()
	}
	<-interrupts
	select {
	case how := <-ended:
		return fmt.Errorf("the loop ended: %v", how)
	case <-time.After(200 * time.Millisecond):
		return nil
	}
}

// startGrader returns a grader, and the id of the looping process that it started.
func startGrader(t *testing.T, mode Mode, prepare func(*exec.Cmd)) (grader *exec.Cmd, loop int) {
	t.Helper()
	executable, err := os.Executable()
	check(t, err)
	grader = exec.Command(executable, "grader", string(mode), t.TempDir(), cacheDir)
	grader.Env = append(os.Environ(), envBuilt+"="+built)
	grader.Stderr = os.Stderr
	prepare(grader)
	output, err := grader.StdoutPipe()
	check(t, err)
	check(t, grader.Start())
	t.Cleanup(func() { _ = grader.Process.Kill() })
	_, err = fmt.Fscanf(output, "ok %d\n", &loop)
	check(t, err)
	t.Cleanup(func() {
		// A test that fails must not leave the loop running.
		if p, err := os.FindProcess(loop); err == nil && t.Failed() && isRunning(loop) {
			_ = p.Kill()
		}
	})
	if !isRunning(loop) {
		t.Fatal("the loop does not run")
	}
	return grader, loop
}

var guestsAndTools = []Mode{None, Native, Wasm, "tool", "tool's child"}

func TestKilledGraderLeavesNothing(t *testing.T) {
	inModes(t, guestsAndTools, func(t *testing.T, mode Mode) {
		grader, loop := startGrader(t, mode, func(*exec.Cmd) {})
		check(t, grader.Process.Kill())
		_ = grader.Wait()
		eventually(t, "the loop is gone", func() bool { return !isRunning(loop) })
	})
}

func TestGuestOutlivesTheThreadThatStartedIt(t *testing.T) {
	spec := newSpec(t, None)
	started := make(chan *Process)
	go func() {
		runtime.LockOSThread() // never unlocked, so the thread ends with the goroutine
		p, _ := Start(t.Context(), spec)
		started <- p
	}()
	p := <-started
	if p == nil {
		t.Fatal("not started")
	}
	defer p.Stdout.Close()
	fmt.Fprint(p.Stdin, "sleep\t100\necho\talive\n")
	check(t, p.Stdin.Close())
	if output, _ := io.ReadAll(p.Stdout); !strings.Contains(string(output), "alive") || p.Wait().Code != 0 {
		t.Errorf("the guest said %q and ended with %+v", output, p.Wait())
	}
}
