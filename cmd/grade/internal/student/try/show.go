package try

import (
	"cmp"
	"io"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

// A printer shows what steps do. It escapes all text, and ends every line that it starts.
type printer struct {
	w       io.Writer
	options report.Options
	err     error // why w takes no more
}

func (p *printer) paint(style term.Style, text string) {
	if text != "" {
		text = term.Palette{Color: p.options.Color}.Paint(style, escape.Text(strings.TrimSuffix(text, "\n")))
		_, err := io.WriteString(p.w, text+"\n")
		p.err = cmp.Or(p.err, err)
	}
}

// text prints any number of lines.
func (p *printer) text(text string) { p.paint(term.Plain, text) }

// step prints a step as if it had been typed.
func (p *printer) step(typed string) {
	p.text(promptFirst + strings.ReplaceAll(typed, "\n", "\n"+promptMore))
}

// note prints a remark of the grader's own.
func (p *printer) note(text i18n.Text) {
	p.err = cmp.Or(p.err, report.Note(p.w, text, p.options))
}

func (p *printer) diagnostics(list []result.Diagnostic) {
	p.err = cmp.Or(p.err, report.Diagnostics(p.w, list, p.options))
}

func (p *printer) stopped(v *judge.Verdict, diagnostics []result.Diagnostic) {
	p.err = cmp.Or(p.err, report.Stopped(p.w, v.Status, v.Failure, diagnostics, p.options))
}

// outcome prints what a step has printed, and then its value or why it has none. diagnostics
// are those of the solution.
func (p *printer) outcome(t grader.Tried, diagnostics []result.Diagnostic) {
	printed, stderr := t.Seen.Printed, t.Seen.Stderr
	if t.Seen.End.Late() || t.Seen.End == observed.TooMuchOutput || t.Seen.End == observed.StackOverflow {
		printed, stderr = firstLines(printed), firstLines(stderr)
	}
	if t.Verdict == nil || !strings.Contains(printed, "(PANIC=") {
		p.text(printed)
	}
	p.text(stderr)

	switch {
	case t.Verdict != nil:
		p.stopped(t.Verdict, diagnostics)
	case t.Seen.End == observed.Errored:
		p.paint(term.Warning, "error: "+t.Seen.Message)
	case t.Seen.Exit != 0:
		p.paint(term.Warning, "exit status "+strconv.Itoa(t.Seen.Exit))
	default:
		p.text(spell(t.Seen.Value, t.Form))
	}
}

// firstLines returns the start of what an endless loop has printed.
func firstLines(text string) string {
	const most = 10
	lines := strings.SplitAfterN(judge.Clip(text), "\n", most+1)
	if len(lines) > most && lines[most] != "" {
		lines[most] = "…"
	}
	return strings.Join(lines, "")
}

// spell returns a value as a statement's example would give it. One that cannot be written down
// in that way is shown as Go.
func spell(v value.Value, form value.Form) string {
	literal, err := casefile.Want(v, form)
	switch {
	case v.Kind == value.Opaque && v.Text == "" && v.Form != value.Error:
		return v.Type
	case err != nil:
		return v.Short()
	case v.Kind == value.List, v.Kind == value.Map, v.Kind == value.Struct, v.Kind == value.Tuple:
		return casefile.Flow(withNil(literal))
	}
	v.Form = cmp.Or(v.Form, form)
	return v.String()
}

// withNil returns l with Go's word for each null in it.
func withNil(l course.Literal) course.Literal {
	if l.Kind == course.Null {
		l.Text = "nil"
	}
	for i, item := range l.Items {
		l.Items[i] = withNil(item)
	}
	return l
}
