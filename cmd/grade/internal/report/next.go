package report

import (
	"io"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/term"
)

const (
	standingBarWidth = 24
	maxNewsListed    = 2
)

func hasFailed(c result.Case) bool { return c.Status != result.Passed && c.Status != result.Skipped }

// FirstFailure returns the index of the case to mend first, or -1. That is the
// first in the teacher's order of which there is something to tell.
func FirstFailure(r result.Result) int {
	if i := slices.IndexFunc(r.Cases, func(c result.Case) bool { return hasFailed(c) && !c.Hidden }); i >= 0 {
		return i
	}
	return slices.IndexFunc(r.Cases, hasFailed)
}

// Ran reports whether r says how the code behaves: it compiled, at least in part.
func Ran(r result.Result) bool {
	return (r.Status == result.StatusPassed || r.Status == result.StatusFailed) && len(withStatus(r.Cases, result.CompileError)) < len(r.Cases)
}

// First writes only what to mend first in r.
func First(w io.Writer, r result.Result, o Options) error {
	r = o.Visible(r)
	p := newPage(o)
	p.titled(r, func() {
		i := FirstFailure(r)
		switch {
		case r.Status == result.StatusError:
			p.ungraded(r)
		case r.Status == result.StatusMissing:
			p.line(resultMark(r), bold(" "+r.Reason.In(p.Lang)))
			p.indented(func() {
				p.prose(term.Plain, p.Lang.T("grade reset %s brings the skeleton back.", "Met grade reset %s krijg je de startcode terug.", r.Exercise))
			})
		case i < 0:
			p.line(caseMark(result.Passed), span{term.Good.Bold(), p.Lang.T(" Well done: everything passes.", " Goed gedaan: alles slaagt.")})
			p.diagnostics(r.Diagnostics)
		default:
			p.firstFailure(r, r.Cases[i])
		}
	})
	return p.flush(w)
}

func (p *page) firstFailure(r result.Result, c result.Case) {
	switch c.Status {
	case result.NotImplemented:
		name := faultyFunction(c)
		p.line(caseMark(c.Status), bold(" "+unwrittenText(p.Lang, name)))
		p.indented(func() {
			if at, ok := locate(c.Failure); ok {
				p.prose(term.Plain, p.Lang.T("Write it in %s, at line %d, and save.", "Schrijf de code in %s, bij regel %d, en sla op.", at.File, at.Line))
			}
			if c.Failure != nil {
				p.advice(c.Failure)
			}
		})
	case result.CompileError:
		// No case is the cause of this, so none is named.
		p.line(caseMark(c.Status), bold(" "+uncompiledText(p.Lang, faultyFunction(c), errorsIn(r, faultyFunction(c)))))
		p.indented(func() {
			if diagnostics := compileErrors(r, faultyFunction(c)); len(diagnostics) > 0 {
				p.diagnostics(diagnostics)
			} else {
				p.explain(r, c)
			}
		})
		return
	default:
		p.caseHeading(c)
		p.indented(func() { p.explain(r, c) })
	}
	// It may well be what the student is working on.
	if others := errorsOf(r); len(others) > 0 {
		p.space()
		p.line(caseMark(result.CompileError), bold(p.Lang.T(" This does not compile either:", " Ook dit compileert niet:")))
		p.indented(func() { p.diagnostics(others[:1]) })
	}
}

// Failures writes all that is wrong in r, and nothing of what passes.
func Failures(w io.Writer, r result.Result, o Options) error {
	if FirstFailure(r) < 0 {
		return First(w, r, o)
	}
	r = o.Visible(r)
	p := newPage(o)
	p.titled(r, func() { p.problems(r) })
	return p.flush(w)
}

func (p *page) titled(r result.Result, draw func()) {
	p.line(span{term.Accent.Bold(), title(r)})
	p.space()
	p.indented(func() {
		draw()
		p.space()
		p.remarks(r)
	})
}

// Standing writes a bar with r's score, under what newly passes or fails since
// before, which may be nil.
func Standing(w io.Writer, r result.Result, before *result.Result, o Options) error {
	p := newPage(o)
	if before != nil && Ran(r) {
		was := map[string]result.CaseStatus{}
		for _, c := range before.Cases {
			was[c.Name] = c.Status
		}
		var mended, broken []string
		for _, c := range r.Cases {
			if status, known := was[c.Name]; known && status != result.Passed && c.Status == result.Passed {
				mended = append(mended, c.Name)
			} else if status == result.Passed && hasFailed(c) {
				broken = append(broken, c.Name)
			}
		}
		p.news(span{term.Good, p.Lang.T("Now passes:", "Slaagt nu:")}, mended)
		p.news(span{term.Bad, p.Lang.T("Now fails:", "Faalt nu:")}, broken)
	}
	passed := len(withStatus(r.Cases, result.Passed))
	p.line(append(bar(r, standingBarWidth), bold("  "+scoreText(p.Lang, r)),
		dim(p.Lang.T("  %d of %s passed", "  %d van %s geslaagd", passed, countCases(p.Lang, len(r.Cases)))))...)
	return p.flush(w)
}

func (p *page) news(label span, names []string) {
	list := strings.Join(names[:min(len(names), maxNewsListed)], "; ")
	if rest := len(names) - maxNewsListed; rest > 0 {
		list += p.Lang.T("; and %d more", "; en nog %d", rest)
	}
	p.beside(label, columns(label.text)+1, func() { p.prose(term.Plain, list) })
}
