package report

import (
	"io"
	"slices"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

const (
	// maxNameColumn is the widest that the column of names gets, so that one long name does
	// not push every score to the right.
	maxNameColumn = 56
	// maxHiddenListed is how many hidden cases that could not run are listed by name.
	maxHiddenListed = 3
)

// writeText writes each result, and a summary if there are several. A result that passed cleanly
// then gets only its line in the summary.
func writeText(w io.Writer, r *result.Report, o Options) error {
	several, gap := len(r.Results) > 1, false
	write := func(draw func(*page)) error {
		p := newPage(o)
		p.gap, gap = gap, true
		draw(p)
		return p.flush(w)
	}

	err := eachWhole(r, func(res result.Result) error {
		if several && !o.Verbose && passedCleanly(res) {
			return nil
		}
		return write(func(p *page) { p.result(res) })
	})
	if err != nil || !several {
		return err
	}
	return write(func(p *page) { p.summary(r.Results) })
}

// result writes one result.
func (p *page) result(r result.Result) {
	p.findings(r)
	p.score(r)
}

// findings writes all of a result but its score. The cases that passed come first, so that what
// needs work is still on the screen at the end.
func (p *page) findings(r result.Result) {
	p.line(span{term.Accent.Bold(), title(r)})
	p.space()
	p.indented(func() {
		p.caseList(withStatus(r.Cases, result.Passed))
		if r.Status == result.StatusError {
			// The cases that did run are still useful, although there is no score.
			ran := r
			ran.Status, ran.Reason = result.StatusFailed, i18n.Text{}
			p.problems(ran)
		}
		p.problems(r)
		p.space()
		p.remarks(r)
	})
	p.space()
}

// passedCleanly reports whether r passed without warnings or remarks, so that a line in a
// summary says all about it.
func passedCleanly(r result.Result) bool {
	return r.Status == result.StatusPassed && len(r.Diagnostics) == 0 && len(remarksOn(i18n.English, r)) == 0 &&
		r.Review == nil && Sum(i18n.English, r) == nil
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
		p.flow(caseMark(c.Status), plain(" "+c.Name), dim(tags+"  "+fraction(p.opts.Lang, c.Score, c.MaxScore)))
		p.indented(func() { p.transcript(c) })
	}
}

// caseTags returns the remark in parentheses that follows a case's name, or "".
func (p *page) caseTags(c result.Case) string {
	switch {
	case c.Hidden && c.Status != result.Passed && c.Failure == nil:
		return p.opts.Lang.T(" (hidden: %s)", " (verborgen: %s)", statusText(p.opts.Lang, c.Status))
	case c.Hidden:
		return p.opts.Lang.T(" (hidden)", " (verborgen)")
	case c.Parts != nil:
		return p.opts.Lang.T(" (%d of %d pass)", " (%d van de %d goed)", c.Parts.Passed, c.Parts.Total)
	case c.Status == result.Passed && c.Trials > 1:
		return p.opts.Lang.T(" (%d inputs)", " (%d keer getest)", c.Trials)
	}
	return ""
}

func (p *page) caseHeading(c result.Case) {
	p.flow(caseMark(c.Status), bold(" "+c.Name), dim(p.caseTags(c)+"  "+fraction(p.opts.Lang, c.Score, c.MaxScore)))
}

// problems writes everything that is wrong in r: the reason for the whole result, the
// diagnostics, and the failed cases grouped by their cause.
func (p *page) problems(r result.Result) {
	p.space()
	if r.Status == result.StatusError || r.Status == result.StatusMissing {
		p.ungraded(r)
		return
	}

	groups := groupFailures(r, p.opts.Verbose)
	folds := p.opts.Fold && !p.opts.Verbose
	if folds {
		groups = fold(groups)
	}
	if !r.Reason.IsZero() {
		p.beside(span{term.Bad, markFailed}, indentStep, func() { p.prose(term.Bold, r.Reason.In(p.opts.Lang)) })
	}
	p.otherDiagnostics(r, unclaimed(r.Diagnostics, groups))

	var hidden []result.Case
	for i, g := range groups {
		if g.cause.kind == hiddenCase {
			hidden = append(hidden, g.cases...)
			continue
		}
		if i == 0 || g.cause.kind != unwritten || groups[i-1].cause.kind != unwritten {
			p.space()
		}
		p.group(r, g)
	}
	p.space()
	p.hiddenFailures(hidden)
	if folds {
		p.unfoldingHelp(groups)
	}

	if untouched(r) && groups[0].cause.function != "" {
		p.space()
		p.prose(term.Plain, p.opts.Lang.T(`Start with %s: put your own code in place of its panic("TODO").`,
			`Begin met %s: zet je eigen code op de plaats van panic("TODO").`, groups[0].cause.function))
	}
}

// otherDiagnostics writes the diagnostics that belong to no group. If only some cases were run
// and all of those compiled, it just counts them, so that they do not bury the cases that were
// asked for.
func (p *page) otherDiagnostics(r result.Result, diagnostics []result.Diagnostic) {
	skipped, uncompiled := withStatus(r.Cases, result.Skipped), withStatus(r.Cases, result.CompileError)
	if len(diagnostics) < 2 || len(skipped) == 0 || len(uncompiled) > 0 || p.opts.Verbose {
		p.diagnostics(diagnostics)
		return
	}
	p.line(dim(p.opts.Lang.T("… %d messages about the rest of your code; --verbose shows them",
		"… %d meldingen over de rest van je code; --verbose toont ze", len(diagnostics))))
}

// hiddenFailures lists hidden cases that failed. If many of them could not run for the same
// reason, they share one line.
func (p *page) hiddenFailures(cases []result.Case) {
	for _, status := range []result.CaseStatus{result.CompileError, result.NotImplemented} {
		if same := withStatus(cases, status); len(same) > maxHiddenListed && !p.opts.Verbose {
			p.line(caseMark(status), plain(p.opts.Lang.T(
				" Hidden (%s): %s",
				" Verborgen (%s): %s", statusText(p.opts.Lang, status), worth(p.opts.Lang, same))))
			cases = slices.DeleteFunc(cases, func(c result.Case) bool { return c.Status == status })
		}
	}
	p.caseList(cases)
}

// ungraded explains a result in which no case counts, because nothing was handed in or the
// grader failed.
func (p *page) ungraded(r result.Result) {
	p.beside(resultMark(r), indentStep, func() {
		p.prose(term.Bold, ungradedText(p.opts.Lang, r.Status))
		p.prose(term.Plain, r.Reason.In(p.opts.Lang))
	})
}

// withStatus returns a new slice of the cases that have the given status.
func withStatus(cases []result.Case, status result.CaseStatus) []result.Case {
	return slices.DeleteFunc(slices.Clone(cases), func(c result.Case) bool { return c.Status != status })
}

// untouched reports whether nothing of the exercise is written yet.
func untouched(r result.Result) bool {
	n := len(withStatus(r.Cases, result.NotImplemented))
	return n > 0 && n+len(withStatus(r.Cases, result.Skipped)) == len(r.Cases)
}
