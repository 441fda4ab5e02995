package run

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/grade/cmd/grade/internal/observed"
	"example.com/grade/cmd/grade/internal/wire"
)

// maxTraceback is how far from the end of standard error a traceback can start.
const maxTraceback = 4 << 20

// died works out why the process stopped answering.
func (w *watch) died() (observed.Step, error) {
	p := w.session.process
	if p.garbled {
		p.dump()
		return w.postMortem(observed.Garbled), nil
	}
	exit := p.Wait()
	w.budget.CPU -= max(exit.CPU-p.charged, 0)
	if w.flooded() && size(w.session.folder.stdout)-w.trialPrinted > w.session.program.Exercise.Limits.Output {
		return w.postMortem(observed.TooMuchOutput), nil
	}
	const runtimeStatus = 2
	report := ""
	if exit.Code == runtimeStatus || exit.Signal != "" {
		report = w.traceback()
	}
	step := w.postMortem(observed.Exited)
	step.Exit, step.Message = exit.Code, exit.Signal
	switch {
	case report != "":
		step.End, step.Message = cause(report)
	case w.budget.CPU < 0:
		step.End = observed.OutOfTime
	case exit.Signal == "SIGKILL" || exit.Signal == "SIGTERM" || exit.Signal == "SIGHUP" || exit.Signal == "SIGINT":
		if w.session.program.SelfContained {
			// Such code cannot send a signal, so somebody else did.
			return step, fmt.Errorf("the student's process was stopped from outside, by %s", exit.Signal)
		}
	}
	return step, w.ctx.Err()
}

// postMortem gathers what a process left behind, and ends the session's hold on it.
func (w *watch) postMortem(end observed.End) observed.Step {
	s := w.session
	out := s.folder.stdout
	step := observed.Step{End: end, Printed: section(out, s.process.printed, size(out), s.program.Exercise.Limits.Output)}
	if end != observed.Exited || w.ownStderr >= 0 {
		step.Frames = frames(w.traceback())
	}
	s.Renew()
	return step
}

// traceback returns the runtime's last words, and notes where they start.
func (w *watch) traceback() string {
	file := w.session.folder.stderr
	end := size(file)
	from := max(w.stderrStart, end-maxTraceback)
	text := section(file, from, end, maxTraceback)
	first := len(text)
	for _, opening := range []string{"panic: ", "fatal error: ", "runtime: goroutine stack exceeds", "runtime: out of memory", "SIGQUIT: ", "SIGSEGV: ", "runtime: VirtualAlloc"} {
		if i := strings.Index(text, opening); i >= 0 {
			first = min(first, i)
		}
	}
	if !strings.Contains(text[first:], "\ngoroutine ") && !strings.Contains(text[first:], "fatal error: ") {
		return ""
	}
	w.ownStderr = from + int64(first)
	return text[first:]
}

// cause reads the runtime's reason for ending the process.
func cause(report string) (observed.End, string) {
	head, _, _ := strings.Cut(report, "\n\n")
	if message, ok := strings.CutPrefix(head, "panic: "); ok {
		message, _, _ = strings.Cut(message, "\n[signal ")
		if function, ok := strings.CutPrefix(message, wire.BrokenPrefix); ok {
			return observed.Broken, function
		}
		return observed.Abandoned, message
	}
	_, fatal, _ := strings.Cut(head, "fatal error: ")
	fatal, _, _ = strings.Cut(fatal, "\n")
	switch {
	case strings.Contains(head, "stack exceeds"), strings.Contains(fatal, "stack overflow"):
		return observed.StackOverflow, ""
	case strings.Contains(head, "out of memory"), strings.Contains(head, "cannot allocate memory"), strings.Contains(head, "VirtualAlloc"):
		return observed.OutOfMemory, ""
	case strings.Contains(fatal, "deadlock"):
		return observed.Deadlock, ""
	case fatal == "":
		fatal, _, _ = strings.Cut(head, "\n")
	}
	return observed.Fatal, fatal
}

// Writable reports an error if the disk that the session writes to is full.
// A student's printing then fails silently, so no failure can be trusted.
func (s *Session) Writable() error {
	if s.folder == nil {
		return nil
	}
	probe := filepath.Join(s.folder.dir, "probe")
	return errors.Join(os.WriteFile(probe, make([]byte, 8<<10), 0o600), os.Remove(probe))
}
