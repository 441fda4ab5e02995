package report

import (
	"io"
	"slices"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/term"
)

// maxNameColumn keeps one long name from pushing every score to the right.
const maxNameColumn = 56

func writeText(w io.Writer, r *result.Report, o Options) error {
	p := newPage(o)
	p.report(r)
	return p.flush(w)
}

func (p *page) report(r *result.Report) {
	several := len(r.Results) > 1
	for _, res := range r.Results {
		p.result(res, several)
		p.space()
	}
	if several {
		p.summary(r.Results)
	}
}

// result puts what went well first, so that what needs work is still on the
// screen at the end. Among several, a result without faults is kept brief.
func (p *page) result(r result.Result, amongSeveral bool) {
	p.line(span{term.Accent.Bold(), title(r)})
	p.space()
	p.indented(func() {
		if r.Status == result.StatusPassed || r.Status == result.StatusFailed {
			p.passed(r, amongSeveral && r.Status == result.StatusPassed)
		}
		p.problems(r)
		p.space()
		p.remarks(r)
	})
	p.space()
	p.score(r)
}

func (p *page) passed(r result.Result, brief bool) {
	cases := withStatus(r.Cases, result.Passed)
	if brief && !p.Verbose && len(cases) > 1 {
		p.line(caseMark(result.Passed), plain(p.Lang.T(" %d cases passed", " %d tests geslaagd", len(cases))))
		return
	}
	p.caseList(cases)
}

// caseList gives each case one line, with the scores under each other.
func (p *page) caseList(cases []result.Case) {
	width := 0
	for _, c := range cases {
		if n := columns(c.Name + p.caseTags(c)); n <= min(maxNameColumn, p.room()-len("x   10/10")) {
			width = max(width, n)
		}
	}
	for _, c := range cases {
		tags := padRight(p.caseTags(c), width-columns(c.Name))
		p.line(caseMark(c.Status), plain(" "+c.Name), dim(tags+"  "+fraction(p.Lang, c.Score, c.MaxScore)))
		p.indented(func() { p.transcript(c) })
	}
}

// caseTags is what a case's line says beside its name.
func (p *page) caseTags(c result.Case) string {
	switch {
	case c.Hidden && c.Status != result.Passed && c.Failure == nil:
		return p.Lang.T(" (hidden: %s)", " (verborgen: %s)", StatusText(p.Lang, c.Status))
	case c.Hidden:
		return p.Lang.T(" (hidden)", " (verborgen)")
	case c.Status == result.Passed && c.Trials > 1:
		return p.Lang.T(" (%d inputs)", " (%d keer getest)", c.Trials)
	}
	return ""
}

func (p *page) caseHeading(c result.Case) {
	p.line(caseMark(c.Status), bold(" "+c.Name), dim(p.caseTags(c)+"  "+fraction(p.Lang, c.Score, c.MaxScore)))
}

// problems writes everything that cost points, or may come to.
func (p *page) problems(r result.Result) {
	p.space()
	if r.Status == result.StatusError || r.Status == result.StatusMissing {
		p.ungraded(r)
		return
	}
	groups := groupFailures(r, p.Verbose)
	if !r.Reason.IsZero() {
		p.beside(span{term.Bad, markFailed}, indentStep, func() { p.prose(term.Bold, r.Reason.In(p.Lang)) })
	}
	p.diagnostics(unclaimed(r.Diagnostics, groups))
	var hidden []result.Case
	for i, g := range groups {
		if g.kind == hiddenCase {
			hidden = append(hidden, g.cases...)
			continue
		}
		if i == 0 || g.kind != unwritten || groups[i-1].kind != unwritten {
			p.space()
		}
		p.group(r, g)
	}
	p.space()
	p.caseList(hidden)
}

// ungraded explains a result in which no case counts.
func (p *page) ungraded(r result.Result) {
	p.beside(resultMark(r), indentStep, func() {
		p.prose(term.Bold, ungradedText(p.Lang, r.Status))
		p.prose(term.Plain, r.Reason.In(p.Lang))
	})
}

func withStatus(cases []result.Case, status result.CaseStatus) []result.Case {
	return slices.DeleteFunc(slices.Clone(cases), func(c result.Case) bool { return c.Status != status })
}

// untouched reports whether nothing of the exercise is written yet.
func untouched(r result.Result) bool {
	n := len(withStatus(r.Cases, result.NotImplemented))
	return n > 0 && n+len(withStatus(r.Cases, result.Skipped)) == len(r.Cases)
}
