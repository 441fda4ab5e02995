package watch

import (
	"io"
	"strings"

	"example.com/grade/cmd/grade/internal/i18n"
	"example.com/grade/cmd/grade/internal/markdown"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/safe"
	"example.com/grade/cmd/grade/internal/term"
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
	before  *result.Result // the last whole result that compiled, before shown
	problem error
	running bool
	allPass bool
	// hints is how many were revealed, by the first hint of their list.
	hints map[string]int
	drawn string
}

func newView(o Options) view {
	return view{out: o.Out, options: o.Report, course: o.Course, screen: o.Keys != nil, hints: map[string]int{}}
}

func (v *view) turnTo(name string) {
	if name != v.name {
		v.name, v.pane, v.shown, v.before, v.problem, v.allPass = name, firstFailure, nil, nil, nil, false
	}
}

// busy shows that a run takes a while, and the failure that it has found, if any.
func (v *view) busy(partial *result.Result) {
	first := partial != nil && (!v.running || v.shown == nil)
	v.retire()
	v.running, v.shown, v.problem = true, partial, nil
	if v.screen || first {
		v.draw()
	}
}

// retire keeps the result on show, to hold the next against.
func (v *view) retire() {
	if r := v.shown; r != nil && !v.running && report.Ran(*r) {
		v.before = r
	}
}

func (v *view) finish(u update) {
	v.retire()
	v.running, v.shown, v.problem, v.allPass = false, u.result, u.err, u.allPass
	if u.err != nil {
		v.shown = nil
	}
	if v.pane == statement {
		v.pane = firstFailure
	}
	v.drawn = "" // a save deserves an answer, even the same one
	v.draw()
}

func (v *view) toggle(to pane) {
	if v.pane == to {
		to = firstFailure
	}
	v.pane = to
	v.draw()
}

// hintList returns the hints for the first failure.
func (v *view) hintList() []string {
	if v.shown == nil {
		return nil
	}
	r := v.shown.Redacted()
	if i := report.FirstFailure(r); i >= 0 && r.Cases[i].Failure != nil && r.Cases[i].Status != result.CompileError {
		return r.Cases[i].Failure.Hints
	}
	return nil
}

func (v *view) hintsLeft() bool {
	list := v.hintList()
	return len(list) > 0 && v.hints[list[0]] < len(list)
}

func (v *view) revealHint() {
	if v.hintsLeft() {
		v.hints[v.hintList()[0]]++
	}
	v.toggle(firstFailure)
}

func (v *view) resize() {
	if width := term.Width(v.out); v.screen && width != v.options.Width {
		v.options.Width = width
		v.draw()
	}
}

// draw writes all at once, so that nothing flickers. What matters most comes
// last, where it stays in sight if the rest is longer than the screen.
func (v *view) draw() {
	var b strings.Builder
	if v.screen {
		_ = term.Clear(&b) // a builder takes anything, here and below
	}
	v.drawPane(&b)
	if v.shown != nil {
		b.WriteString("\n")
		_ = report.Standing(&b, *v.shown, v.before, v.options)
	}
	v.drawFooter(&b)
	if text := b.String(); text != v.drawn {
		v.drawn = text
		_, v.failed = io.WriteString(v.out, text)
	}
}

func (v *view) drawPane(b *strings.Builder) {
	o, problem := v.options, v.problem
	o.Hints = report.NoHints
	if list := v.hintList(); !v.screen {
		o.Hints = 1
	} else if len(list) > 0 && v.hints[list[0]] > 0 && v.pane == firstFailure {
		o.Hints = v.hints[list[0]]
	}
	switch {
	case v.pane == statement:
		var text string
		text, problem = v.course.Statement(v.name)
		b.WriteString(markdown.Render(text, v.palette(), o.Width))
	case v.shown != nil && v.pane == allFailures:
		_ = report.Failures(b, *v.shown, o)
	case v.shown != nil:
		_ = report.First(b, *v.shown, o)
	}
	if problem != nil {
		b.WriteString(safe.Text(i18n.Describe(problem).In(o.Lang)) + "\n")
	}
}

func (v *view) palette() term.Palette { return term.Palette{Color: v.options.Color} }

func (v *view) drawFooter(b *strings.Builder) {
	t := v.options.Lang
	passed := !v.running && v.shown != nil && v.shown.Status == result.StatusPassed
	status := t.T("Waiting for you to save in %s", "Wacht tot je iets opslaat in %s", safe.Line("exercises/"+v.name))
	switch {
	case v.running:
		status = t.T("Still grading…", "Nog aan het nakijken…")
	case passed && v.allPass:
		status = t.T("You have finished every exercise!", "Je hebt alle oefeningen af!")
	case passed && v.screen:
		status = t.T("Press n for the next exercise.", "Druk op v voor de volgende oefening.")
	}
	b.WriteString("\n" + status + "\n")
	if !v.screen {
		b.WriteString("\n")
		return
	}
	all, task := t.T("a all failures", "a alle fouten"), t.T("s statement", "o opgave")
	if v.pane == allFailures {
		all = t.T("a first failure", "a eerste fout")
	} else if v.pane == statement {
		task = t.T("s back", "o terug")
	}
	keys := []string{all, task, t.T("n next exercise", "v volgende oefening"), t.T("q quit", "q stoppen")}
	if v.hintsLeft() {
		keys = append([]string{"h hint"}, keys...)
	}
	for i, key := range keys {
		keys[i] = v.palette().Paint(term.Accent.Bold(), "["+key[:1]+"]") + key[1:]
	}
	b.WriteString(strings.Join(keys, "  ") + "\n")
}
