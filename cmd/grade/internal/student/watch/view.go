package watch

import (
	"io"
	"math"
	"slices"

	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/term"
)

// A pane is what the screen shows above its status lines.
type pane int

const (
	firstFailure pane = iota
	allFailures
	statement
)

// A view is what the student sees.
type view struct {
	out     io.Writer
	options report.Options
	course  Course
	screen  bool
	failed  error // why out takes no more

	name    string
	pane    pane
	shown   *result.Result
	latest  *result.Result // the last whole result that compiled
	before  *result.Result // the one before latest in which some case stood otherwise
	problem error
	running bool
	allPass bool
	// hints is how many were revealed, by the first hint of their list.
	hints map[string]int
	// page is the part of the pane on the screen, of pages in all.
	page, pages int
	rows        int
	drawn       string
}

func newView(o Options) view {
	_, rows := term.Size(o.Out)
	return view{rows: rows, out: o.Out, options: o.Report, course: o.Course, screen: o.Keys != nil, hints: map[string]int{}}
}

func (v *view) turnTo(name string) {
	if name != v.name {
		v.name, v.pane, v.page, v.allPass = name, firstFailure, 0, false
		v.shown, v.latest, v.before, v.problem = nil, nil, nil, nil
	}
}

// busy shows that a run takes a while, and the failure that it has found, if any.
func (v *view) busy(partial *result.Result) {
	first := partial != nil && (!v.running || v.shown == nil)
	v.running, v.shown, v.problem = true, partial, nil
	if v.screen || first {
		v.draw()
	}
}

func (v *view) finish(u update) {
	if u.err == nil && report.Ran(*u.result) {
		// Editors that format on saving save twice, which must not wipe the news.
		if v.latest == nil || !slices.EqualFunc(v.latest.Cases, u.result.Cases, func(a, b result.Case) bool { return a.Status == b.Status }) {
			v.before = v.latest
		}
		v.latest = u.result
	}
	v.running, v.shown, v.problem, v.allPass = false, u.result, u.err, u.allPass
	if u.err != nil {
		v.shown = nil
	}
	if v.page = 0; v.pane == statement {
		v.pane = firstFailure
	}
	v.drawn = "" // a save deserves an answer, even the same one
	v.draw()
}

func (v *view) toggle(to pane) {
	if v.pane == to {
		to = firstFailure
	}
	v.pane, v.page = to, 0
	v.draw()
}

// turnPage goes forward or back, and round at the ends.
func (v *view) turnPage(by int) {
	if v.pages > 1 {
		v.page = (v.page + by + v.pages) % v.pages
		v.draw()
	}
}

// failure returns the first failure, or nil if there is none or its code does not compile.
func (v *view) failure() *result.Failure {
	if v.shown == nil {
		return nil
	}
	r := report.ForStudent(*v.shown)
	if i := report.FirstFailure(r); i >= 0 && r.Cases[i].Status != result.CompileError {
		return r.Cases[i].Failure
	}
	return nil
}

// hintList returns the hints for the first failure.
func (v *view) hintList() []string {
	if f := v.failure(); f != nil {
		return f.Hints
	}
	return nil
}

func (v *view) hintsLeft() bool {
	list := v.hintList()
	return len(list) > 0 && v.hints[list[0]] < len(list)
}

// revealHint shows one more hint. After the last it hides them all, which brings back what has
// made way for them.
func (v *view) revealHint() {
	v.pane, v.page = firstFailure, 0
	if list := v.hintList(); v.hintsLeft() {
		v.hints[list[0]]++
		v.page = math.MaxInt // hints come last
	} else if len(list) > 0 {
		v.hints[list[0]] = 0
	}
	v.draw()
}

func (v *view) resize() {
	if width, rows := term.Size(v.out); v.screen && width > 0 && (width != v.options.Width || rows != v.rows) {
		v.options.Width, v.rows = width, rows
		v.draw()
	}
}
