package sandbox

import (
	"io"
	"os/exec"
	"strings"
)

// toolOutput holds the start of what a tool printed. When the system refuses a
// Go program memory or a write, only its output tells that from another failure.
type toolOutput struct{ stdout, stderr head }

// recordOutput copies the start of cmd's output, on its way to where cmd sends it.
func recordOutput(cmd *exec.Cmd) *toolOutput {
	c := &toolOutput{stdout: head{next: cmd.Stdout}, stderr: head{next: cmd.Stderr}}
	shared := cmd.Stdout == cmd.Stderr
	cmd.Stdout, cmd.Stderr = &c.stdout, &c.stderr
	if shared {
		cmd.Stderr = cmd.Stdout // one pipe keeps the order, and needs no lock
	}
	return c
}

// overrun returns the limit that the tool says it has hit, if any. It looks only
// at the starts and ends of lines, where no quoted source can stand.
func (c *toolOutput) overrun(limits Limits) Overrun {
	for line := range strings.Lines(string(c.stdout.kept) + "\n" + string(c.stderr.kept)) {
		line = strings.TrimSpace(line)
		switch {
		case limits.Memory > 0 && isOutOfMemory(line):
			return OverrunMemory
		case limits.FileSize > 0 && strings.HasSuffix(line, ": file too large"):
			return OverrunFileSize
		}
	}
	return OverrunNone
}

func isOutOfMemory(line string) bool {
	if why, ok := strings.CutPrefix(line, "fatal error: "); ok {
		return strings.Contains(why, "out of memory") || strings.Contains(why, "cannot allocate memory")
	}
	// The collector does not check all that it asks of the system. Only a fault
	// in the runtime itself starts so; one in the tool is a panic.
	return line == "SIGSEGV: segmentation violation"
}

// A head keeps the first bytes that pass through it.
type head struct {
	next io.Writer // may be nil
	kept []byte
}

func (h *head) Write(p []byte) (int, error) {
	const most = 8 << 10
	h.kept = append(h.kept, p[:min(len(p), most-len(h.kept))]...)
	if h.next == nil {
		return len(p), nil
	}
	return h.next.Write(p)
}
