package report

import (
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/escape"
)

// An annotation is a message that a platform pins to the student's code.
// Its title and text are safe to print.
type annotation struct {
	at          result.Location // File is empty if there is no line to blame
	warning     bool
	title, text string
	brief       string // the gist, not escaped; if it is empty, text is short itself
	// again means that an earlier annotation of a failing case is on this line.
	again bool
}

// annotations returns an annotation for each thing that is wrong in r: first the reason and
// the diagnostics, and then one for each group of failed cases.
func annotations(r result.Result, o Options) []annotation {
	var list []annotation
	add := func(at result.Location, warning bool, title string, draw func(*page)) {
		list = append(list, annotation{at: at, warning: warning, title: escape.Line(title), text: render(o, draw)})
	}

	if r.Status == result.StatusError || r.Status == result.StatusMissing {
		add(result.Location{}, false, shortTitle(r), func(p *page) { p.ungraded(r) })
		return list
	}

	if !r.Reason.IsZero() {
		list = append(list, annotation{title: escape.Line(shortTitle(r)), text: escape.Text(r.Reason.In(o.Lang))})
	}
	for _, d := range r.Diagnostics {
		bare := d
		bare.Location, bare.Warning = result.Location{}, false
		add(d.Location, d.Warning, shortTitle(r), func(p *page) { p.diagnostic(bare) })
		list[len(list)-1].brief = briefDiagnostic(o.Lang, d)
	}

	ofSource := len(list)
	for _, g := range groupFailures(r, false) {
		first := g.cases[0]
		at, _ := locate(first.Failure)
		switch g.cause.kind {
		case explained:
			add(at, false, shortTitle(r)+": "+first.Name, func(p *page) {
				p.explain(r, first)
				p.sameCause(g.cases[1:])
			})
			list[len(list)-1].brief = briefFailure(o.Lang, r, first)
		case unwritten:
			add(at, false, shortTitle(r), func(p *page) {
				p.line(plain(unwrittenText(o.Lang, g.cause.function) + ": " + worth(o.Lang, g.cases)))
			})
		case hiddenCase:
			add(at, false, shortTitle(r), func(p *page) { p.caseList(g.cases) })
		case uncompiled, refused: // the reason and the diagnostics are there already
		}
	}
	markRepeats(list[ofSource:])
	return list
}

// markRepeats sets again in each annotation whose line has an earlier one in list.
func markRepeats(list []annotation) {
	seen := map[diag.Pos]bool{}
	for i, a := range list {
		line := diag.Pos{File: a.at.File, Line: a.at.Line}
		list[i].again, seen[line] = seen[line], line.Line > 0
	}
}
