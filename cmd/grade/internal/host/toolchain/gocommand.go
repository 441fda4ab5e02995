package toolchain

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/host/sandbox"
)

// goRun is a way to run the go command: offline, and ignoring the user's
// settings and the module in the current directory.
type goRun struct {
	command string
	dir     string
	env     []string
	flags   []string // come after the subcommand
	onLine  func()   // called for each line on standard error
}

func (in *installation) goRun(p platform) goRun {
	return goRun{command: in.goCommand(), dir: in.Root, env: in.env(p)}
}

// env is what the go command and the tools must agree on.
func (in *installation) env(p platform) []string {
	return slices.Concat(in.Settings, p.env(), []string{"GOROOT=" + in.Root})
}

// output runs the go command with args, and returns its standard output.
func (r goRun) output(ctx context.Context, args ...string) ([]byte, error) {
	inherited := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(setting), "=")
		kept := name == "GOPATH" || name == "GOMODCACHE" || strings.HasPrefix(name, "GOENV_")
		return strings.HasPrefix(name, "GO") && !kept
	})
	fixed := []string{"GOENV=off", "GO111MODULE=off", "GOWORK=off", "GOTOOLCHAIN=local", "GOPROXY=off", "CGO_ENABLED=0"}

	var stdout bytes.Buffer
	stderr := capture{onLine: r.onLine}
	cmd := exec.Command(r.command, slices.Concat(args[:1], r.flags, args[1:])...)
	cmd.Dir, cmd.Env = r.dir, slices.Concat(inherited, fixed, r.env)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if _, err := sandbox.RunTool(ctx, cmd, sandbox.Limits{}); err != nil {
		return nil, failure("go "+args[0], err, lastLines(stderr.String()))
	}
	return stdout.Bytes(), nil
}

// failure is the error of a command that is not to blame on its input.
func failure(command string, err error, output string) error {
	if output == "" {
		return fmt.Errorf("%s: %w", command, err)
	}
	return fmt.Errorf("%s: %w: %s", command, err, output)
}

const shownLines = 4

func lastLines(output string) string {
	lines := strings.Split(strings.TrimSpace(output), "\n")
	return strings.Join(lines[max(0, len(lines)-shownLines):], "\n")
}

func firstLines(output string) string {
	lines := strings.SplitN(strings.TrimSpace(output), "\n", shownLines+1)
	return strings.Join(lines[:min(len(lines), shownLines)], "\n")
}

// capture keeps the start of what a process prints.
type capture struct {
	kept   []byte
	onLine func()
}

func (c *capture) Write(p []byte) (int, error) {
	const limit = 1 << 20
	c.kept = append(c.kept, p[:min(len(p), limit-len(c.kept))]...)
	if c.onLine != nil {
		for range bytes.Count(p, []byte("\n")) {
			c.onLine()
		}
	}
	return len(p), nil
}

func (c *capture) String() string { return string(c.kept) }
