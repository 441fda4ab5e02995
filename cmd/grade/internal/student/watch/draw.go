package watch

import (
	"io"
	"strings"

	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/markdown"
	"example.com/grade/cmd/grade/internal/text/term"
)

// minPageRows is where paging gives up, and leaves it to the terminal to scroll.
const minPageRows = 5

// draw writes all at once, so that nothing flickers.
func (v *view) draw() {
	var pane, foot, out strings.Builder
	foot.WriteString("\n")
	if v.shown != nil && v.pane != statement {
		before := v.before
		if v.running {
			before = v.latest
		}
		_ = report.Standing(&foot, *v.shown, before, v.options) // a builder takes anything, here and below
		foot.WriteString("\n")
	}
	foot.WriteString(v.status() + "\n")
	if v.screen {
		foot.WriteString(v.keys() + "\n")
		// The cursor rests on a row of its own.
		rows := v.rows - term.Rows(foot.String(), v.options.Width) - 1
		v.drawPane(&pane, rows)
		_ = term.Clear(&out)
		out.WriteString(v.onePage(pane.String(), rows) + foot.String())
	} else {
		v.drawPane(&pane, 0)
		out.WriteString(pane.String() + foot.String() + "\n")
	}
	if text := out.String(); text != v.drawn {
		v.drawn = text
		_, v.failed = io.WriteString(v.out, text)
	}
}

// makeWay leaves only the first failure on the screen, for a prompt to follow.
func (v *view) makeWay() {
	var out strings.Builder
	_ = term.Clear(&out)
	v.pane, v.drawn = firstFailure, ""
	v.drawPane(&out, 0)
	_, v.failed = io.WriteString(v.out, out.String()+"\n")
}

// onePage returns the part of text that is turned to, if it needs more than the given rows.
func (v *view) onePage(text string, rows int) string {
	if rows < minPageRows || term.Rows(text, v.options.Width) <= rows {
		v.page, v.pages = 0, 1
		return text
	}
	pages := term.Pages(text, v.options.Width, rows-1)
	v.page, v.pages = min(v.page, len(pages)-1), len(pages)
	return pages[v.page] + v.palette().Paint(term.Warning,
		v.options.Lang.T("── %d/%d: [space] more  [b] back ──", "── %d/%d: [spatie] verder  [t] terug ──", v.page+1, v.pages)) + "\n"
}

// drawPane writes the pane, for which the screen has the given rows.
func (v *view) drawPane(b *strings.Builder, rows int) {
	o, problem := v.options, v.problem
	o.Hints = report.NoHints
	if list := v.hintList(); !v.screen {
		o.Hints = 1
	} else if len(list) > 0 && v.hints[list[0]] > 0 && v.pane == firstFailure {
		// The failure has been seen whole, so parts of it may make way for a hint.
		o.Hints, o.Rows = v.hints[list[0]], rows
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
	case problem == nil:
		b.WriteString(v.palette().Paint(term.Accent.Bold(), escape.Line(v.name)) + "\n")
	}
	if problem != nil {
		b.WriteString(escape.Text(i18n.Describe(problem).In(o.Lang)) + "\n")
	}
}

func (v *view) palette() term.Palette { return term.Palette{Color: v.options.Color} }

func (v *view) status() string {
	t := v.options.Lang
	passed := v.shown != nil && v.shown.Status == result.StatusPassed
	switch {
	case v.running:
		return t.T("Still grading… You may save again at any time.", "Nog aan het nakijken… Je mag gerust opnieuw opslaan.")
	case passed && v.allPass:
		return t.T("You have finished every exercise!", "Je hebt alle oefeningen af!")
	case passed && v.screen:
		return t.T("Press n for the next exercise.", "Druk op v voor de volgende oefening.")
	}
	return t.T("Waiting for you to save in %s", "Sla iets op in %s om het te laten nakijken", escape.Line("exercises/"+v.name))
}

// keys lists what each key does now. Each text starts with its key.
func (v *view) keys() string {
	t := v.options.Lang
	all, task := t.T("a all failures", "a alle fouten"), t.T("s statement", "o opgave")
	switch v.pane {
	case allFailures:
		all = t.T("a first failure", "a eerste fout")
	case statement:
		task = t.T("s result", "o resultaat")
	case firstFailure:
	}
	keys := []string{all, task, t.T("p prompt", "p proberen"), t.T("n next", "v volgende"), t.T("q quit", "q stoppen")}
	if v.hintsLeft() {
		keys = append([]string{"h hint"}, keys...)
	} else if len(v.hintList()) > 0 {
		keys = append([]string{t.T("h no hint", "h geen hint")}, keys...)
	}
	var lines []string
	for _, key := range keys {
		key = v.palette().Paint(term.Accent.Bold(), "["+key[:1]+"]") + key[1:]
		if last := len(lines) - 1; last >= 0 && term.Rows(lines[last]+"  "+key, v.options.Width) == 1 {
			lines[last] += "  " + key
		} else {
			lines = append(lines, key)
		}
	}
	return strings.Join(lines, "\n")
}
