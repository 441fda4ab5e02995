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
	maxChangesListed = 2
)

func hasFailed(c result.Case) bool { return c.Status != result.Passed && c.Status != result.Skipped }

// FirstFailure returns the index in r.Cases of the case to fix first, or -1 if none failed.
// That is the first visible case that failed, or else the first hidden one.
func FirstFailure(r result.Result) int {
	if i := slices.IndexFunc(r.Cases, func(c result.Case) bool { return hasFailed(c) && !c.Hidden }); i >= 0 {
		return i
	}
	return slices.IndexFunc(r.Cases, hasFailed)
}

// Ran reports whether r says something about how the code behaves: it was graded, and at least
// one case has a status other than a compile error.
func Ran(r result.Result) bool {
	return (r.Status == result.StatusPassed || r.Status == result.StatusFailed) &&
		len(withStatus(r.Cases, result.CompileError)) < len(r.Cases)
}

// First writes r's title and only the problem to fix first, which is that of [FirstFailure].
// If no case failed, it says so.
func First(w io.Writer, r result.Result, o Options) error {
	r = o.Visible(r)
	return fitted(o, func(p *page) { p.first(r) }).flush(w)
}

func (p *page) first(r result.Result) {
	p.titled(r, func() {
		i := FirstFailure(r)
		switch {
		case r.Status == result.StatusError:
			p.ungraded(r)
		case r.Status == result.StatusMissing:
			p.line(resultMark(r), bold(" "+r.Reason.In(p.opts.Lang)))
			p.indented(func() {
				p.prose(term.Plain, p.opts.Lang.T(
					"grade reset %s brings the skeleton back.",
					"Met grade reset %s krijg je de startcode terug.", r.Exercise))
			})
		case i < 0:
			praise := p.opts.Lang.T(" Well done: everything passes.", " Goed gedaan: alles slaagt.")
			p.line(caseMark(result.Passed), span{term.Good.Bold(), praise})
			p.diagnostics(r.Diagnostics)
		default:
			p.firstFailure(r, r.Cases[i])
		}
	})
}

// firstFailure writes why c failed, and then the first compile error elsewhere in r.
func (p *page) firstFailure(r result.Result, c result.Case) {
	name := faultyFunction(c)
	switch {
	case c.Status == result.NotImplemented:
		p.line(caseMark(c.Status), bold(" "+unwrittenText(p.opts.Lang, name)))
		p.indented(func() {
			if at, ok := locate(c.Failure); ok {
				p.prose(term.Plain, p.opts.Lang.T(
					"Write it in %s, at line %d, and save.",
					"Schrijf de code in %s, bij regel %d, en sla op.", at.File, at.Line))
			}
			if c.Failure != nil {
				p.advice(c.Failure)
			}
		})
	case doesNotCompile(c):
		// No case is the cause of this, so none is named.
		p.line(caseMark(c.Status), bold(" "+uncompiledText(p.opts.Lang, name, errorsIn(r, name))))
		p.indented(func() {
			if diagnostics := compileErrors(r, name); len(diagnostics) > 0 {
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

	// A compile error elsewhere may well be in what the student is working on.
	if others := errorsOf(r); len(others) > 0 {
		p.space()
		p.line(caseMark(result.CompileError), bold(p.opts.Lang.T(
			" This does not compile either:",
			" Ook dit compileert niet:")))
		p.indented(func() { p.diagnostics(others[:1]) })
	}
}

// Failures writes r's title and everything that is wrong in it, but not the cases that passed
// or the score. If no case failed, it is like [First].
func Failures(w io.Writer, r result.Result, o Options) error {
	if FirstFailure(r) < 0 {
		return First(w, r, o)
	}
	r = o.Visible(r)
	p := newPage(o)
	p.titled(r, func() { p.problems(r) })
	return p.flush(w)
}

// titled writes r's title, then what draw writes, and then the remarks on r.
func (p *page) titled(r result.Result, draw func()) {
	p.line(span{term.Accent.Bold(), title(r)})
	p.space()
	p.indented(func() {
		draw()
		p.space()
		p.remarks(r)
	})
}

// Standing writes a bar with r's score. If before is not nil, it first lists the cases that
// have started to pass or to fail since that earlier result.
func Standing(w io.Writer, r result.Result, before *result.Result, o Options) error {
	p := newPage(o)
	if before != nil && Ran(r) {
		was := map[string]result.CaseStatus{}
		for _, c := range before.Cases {
			was[c.Name] = c.Status
		}

		var fixed, broken []string
		for _, c := range r.Cases {
			if status, known := was[c.Name]; known && status != result.Passed && c.Status == result.Passed {
				fixed = append(fixed, c.Name)
			} else if status == result.Passed && hasFailed(c) {
				broken = append(broken, c.Name)
			}
		}
		p.changes(span{term.Good, p.opts.Lang.T("Now passes:", "Slaagt nu:")}, fixed)
		p.changes(span{term.Bad, p.opts.Lang.T("Now fails:", "Faalt nu:")}, broken)
	}

	passed := len(withStatus(r.Cases, result.Passed))
	count := p.opts.Lang.T("  %d of %s passed", "  %d van %s geslaagd", passed, countCases(p.opts.Lang, len(r.Cases)))
	p.line(append(bar(r, standingBarWidth), bold("  "+scoreText(p.opts.Lang, r)), dim(count))...)
	return p.flush(w)
}

// Busy writes a line that says how far a check is, given the results so far.
func Busy(w io.Writer, results []result.Result, o Options) error {
	ran := 0
	for _, r := range results {
		ran += len(r.Cases) - len(withStatus(r.Cases, result.Skipped))
	}

	p := newPage(o)
	if ran == 0 {
		p.prose(term.Dim, o.Lang.T("Grading…", "Aan het nakijken…"))
	} else {
		p.prose(term.Dim, o.Lang.T("Still grading, after %s… Ctrl-C stops, and shows what is known.",
			"Nog aan het nakijken, na %s… Ctrl-C stopt en toont wat al bekend is.", countCases(o.Lang, ran)))
	}
	return p.flush(w)
}

// changes writes the first few names after label, and counts the rest.
func (p *page) changes(label span, names []string) {
	list := strings.Join(names[:min(len(names), maxChangesListed)], "; ")
	if rest := len(names) - maxChangesListed; rest > 0 {
		list += p.opts.Lang.T("; and %d more", "; en nog %d", rest)
	}
	p.beside(label, columns(label.text)+1, func() { p.prose(term.Plain, list) })
}
