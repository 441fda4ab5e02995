package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/term"
)

// patience is how long a check may take before the terminal shows how far it is.
const patience = 500 * time.Millisecond

// A liveCheck follows a check on a terminal. While the check is slow, it shows the first failure
// and the progress, and it keeps what there is to print after an interrupt.
type liveCheck struct {
	out     io.Writer
	options report.Options
	screen  *term.Live // nil if the terminal cannot erase
	timer   *time.Timer

	mu       sync.Mutex
	results  []result.Result // by target, as far as each has come
	finished []bool
	showing  bool
}

// follow starts to follow the grading of n targets. The caller must call stop.
func (c *check) follow(n int) *liveCheck {
	l := &liveCheck{
		out: c.stdout, options: c.adjusted(c.reportOptions(c.stdout), "text"),
		results: make([]result.Result, n), finished: make([]bool, n),
	}
	if term.Interactive(c.stdout, os.Getenv) {
		l.screen = term.NewLive(c.stdout)
		if term.IsTerminal(c.stderr) {
			c.stderr = l.screen // so that a warning is not erased with the failure
		}
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	l.timer = time.AfterFunc(patience, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.showing = l.timer != nil
		l.draw()
	})
	return l
}

// update takes the result so far for target i.
func (l *liveCheck) update(i int, r result.Result, finished bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.results[i], l.finished[i] = r, finished
	l.draw()
}

// draw brings the screen up to date. The caller must hold l.mu.
func (l *liveCheck) draw() {
	if !l.showing {
		return
	}

	const footRows = 3 // an empty line, the progress and the cursor
	var body strings.Builder
	o := l.options
	if _, rows := term.Size(l.out); l.screen != nil {
		o.Width, o.Rows = term.Width(l.out), rows-footRows
	}
	failed := slices.IndexFunc(l.results, func(r result.Result) bool { return report.FirstFailure(r) >= 0 })
	if failed >= 0 {
		_ = report.First(&body, l.results[failed], o) // a builder takes anything
		body.WriteString("\n")
	}

	var foot strings.Builder
	_ = report.Busy(&foot, l.results, o)
	if l.screen != nil {
		l.screen.Show(body.String(), foot.String())
	} else if failed >= 0 {
		fmt.Fprint(l.out, body.String(), foot.String(), "\n")
		l.showing = false
	}
}

// stop makes way for the report.
func (l *liveCheck) stop() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.timer.Stop()
	l.timer, l.showing = nil, false
	if l.screen != nil {
		l.screen.Clear()
	}
}

// printSoFar writes what was known when the check was interrupted. It is called after stop.
func (l *liveCheck) printSoFar() (err error) {
	for i, r := range l.results {
		write := report.Unfinished
		if l.finished[i] {
			write = report.Text
		}
		if len(r.Cases) > 0 {
			err = errors.Join(err, write(l.out, r, l.options))
			fmt.Fprintln(l.out)
		}
	}
	return err
}
