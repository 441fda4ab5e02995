package sandbox

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"
)

func tool(args ...string) *exec.Cmd { return exec.Command(program(None), args...) }

func TestRunTool(t *testing.T) {
	generous := Limits{Memory: 1 << 30, FileSize: 1 << 30, CPU: time.Hour}
	for _, test := range []struct {
		name   string
		args   []string
		limits Limits
		want   Overrun
		fails  bool
		output string
		notOn  string
	}{
		{name: "success", args: []string{"echo", "hello"}, limits: generous, output: "hello"},
		{name: "no limits", args: []string{"keep", "8"}},
		{name: "waiting is no CPU time", args: []string{"sleep", "400"}, limits: Limits{CPU: 200 * time.Millisecond}},
		{name: "failure", args: []string{"fail", "bad input"}, limits: generous, fails: true, output: "bad input"},
		{
			name:   "quoted source",
			args:   []string{"fail", `a.go:1: "fatal error: out of memory: file too large" is not used`},
			limits: generous, fails: true,
		},
		{name: "loop", args: []string{"spin"}, limits: Limits{CPU: 100 * time.Millisecond}, want: OverrunCPU},
		{
			name: "resident memory", args: []string{"keep-and-wait", "48"}, limits: Limits{Memory: 32 << 20},
			want: OverrunMemory,
		},
		{
			name: "one huge allocation", args: []string{"keep-and-wait", "1024"}, limits: Limits{Memory: 32 << 20},
			want: OverrunMemory,
		},
		{
			name: "refused allocation", args: []string{"fail", "fatal error: runtime: out of memory"},
			limits: generous, want: OverrunMemory,
		},
		{
			name: "large file", args: []string{"flood", "out"}, limits: Limits{FileSize: 1 << 20},
			want: OverrunFileSize, notOn: "darwin",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			if test.notOn == runtime.GOOS {
				t.Skip("this system has no such limit")
			}
			var output bytes.Buffer
			cmd := tool(test.args...)
			cmd.Dir, cmd.Stdout, cmd.Stderr = t.TempDir(), &output, &output
			got, err := RunTool(t.Context(), cmd, test.limits)
			_, failed := errors.AsType[*exec.ExitError](err)
			if got != test.want || failed != (test.fails || test.want != OverrunNone) || failed != (err != nil) ||
				!strings.Contains(output.String(), test.output) {
				t.Errorf("RunTool = %v, %v, want overrun %v; output:\n%.500s", got, err, test.want, &output)
			}
		})
	}
}

// In RunTool, the kernel's later limit would end the loop with the same result.
func TestMonitorStopsAToolAtItsCPULimit(t *testing.T) {
	c, err := launch(tool("spin"), Limits{})
	check(t, err)
	defer c.exit()
	defer c.kill()

	const limit = 20 * time.Millisecond
	eventually(t, "it is past the limit", func() bool {
		u, _ := c.usage()
		return u.CPU > limit
	})
	monitor := toolMonitor{limits: Limits{CPU: limit}, maxStalled: maxStalledPolls}
	if mayGoOn := monitor.poll(c); mayGoOn || monitor.overrun != OverrunCPU {
		t.Errorf("poll = %v, with overrun %v", mayGoOn, monitor.overrun)
	}
}

func TestRunToolKeepsStreamsApart(t *testing.T) {
	var stdout, stderr bytes.Buffer
	cmd := tool("complain", "20000")
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	_, err := RunTool(t.Context(), cmd, Limits{})
	if err != nil || stdout.Len() != 0 || stderr.Len() != 20000 {
		t.Errorf("RunTool: %v, with %d and %d bytes of output", err, stdout.Len(), stderr.Len())
	}
}

func TestRunToolStopsWithContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	output, w := io.Pipe()
	go func() {
		_, _ = output.Read(make([]byte, 100))
		cancel()
	}()
	cmd := tool("spin")
	cmd.Stdout = w
	overrun, err := RunTool(ctx, cmd, Limits{CPU: time.Hour})
	if overrun != OverrunNone || !errors.Is(err, context.Canceled) {
		t.Errorf("RunTool = %v, %v", overrun, err)
	}
}

func TestStalledToolIsNotTheInputsFault(t *testing.T) {
	monitor := &toolMonitor{limits: Limits{CPU: time.Hour}, maxStalled: 3}
	overrun, err := runTool(t.Context(), tool("sleep", "3600000"), monitor)
	if overrun != OverrunNone || err == nil || !strings.Contains(err.Error(), "no progress") {
		t.Errorf("runTool = %v, %v", overrun, err)
	}
}

func TestAbsentTool(t *testing.T) {
	overrun, err := RunTool(t.Context(), exec.Command(program(None)+"-absent"), Limits{})
	if overrun != OverrunNone || err == nil {
		t.Errorf("RunTool = %v, %v", overrun, err)
	}
}

// BenchmarkRunTool shows what limits add to running a command.
func BenchmarkRunTool(b *testing.B) {
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			_, err := tool("echo", "").CombinedOutput()
			check(b, err)
		}
	})
	b.Run("limited", func(b *testing.B) {
		for b.Loop() {
			_, err := RunTool(b.Context(), tool("echo", ""), Limits{Memory: 1 << 30, FileSize: 1 << 30, CPU: time.Hour})
			check(b, err)
		}
	})
}
