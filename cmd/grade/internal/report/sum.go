package report

import (
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

// Summand is one line of the sum that makes a score.
type Summand struct {
	Amount string `json:"amount"` // such as "8", "-0.5" or "+1"; "?" for points that are still to be given
	Text   string `json:"text"`   // what it is for; it may hold a teacher's words, which are not escaped
}

// Sum returns amounts that add up to r's score. It returns nil if the score is simply that of
// the cases or the teacher's, and if the grader failed.
func Sum(l i18n.Lang, r result.Result) []Summand {
	b := r.Breakdown
	if b == nil || r.Status == result.StatusError && !r.HasManualMark() ||
		b.DaysLate == 0 && len(b.Rubric) == 0 && len(b.Changes) == 0 {
		return nil
	}

	sum := []Summand{{Points(l, b.Cases), l.T("the cases, out of %s", "de tests, op %s", Points(l, b.MaxCases))}}
	soFar := b.Cases
	add := func(points float64, text, reason string) {
		if reason != "" {
			text += ": " + reason
		}
		sum, soFar = append(sum, Summand{signed(l, points), text}), course.AddPoints(soFar, points)
	}

	if b.DaysLate > 0 {
		add(-b.Penalty, latenessText(l, b), "")
	}
	for _, c := range b.Rubric {
		text := l.T("%s, out of %s", "%s, op %s", c.Name, Points(l, c.Max))
		switch {
		case c.Points != nil:
			add(*c.Points, text, c.Reason)
		case r.AwaitsRubric():
			sum = append(sum, Summand{"?", l.T("%s: not marked yet", "%s: nog niet beoordeeld", text)})
		default:
			add(0, text, "")
		}
	}
	if r.HasManualMark() {
		mark := *r.Adjustment.Points
		add(course.AddPoints(mark, -soFar),
			l.T("your teacher made it %s", "je docent heeft er %s van gemaakt", Points(l, mark)), r.Adjustment.Reason)
	}

	for _, c := range b.Changes {
		text := l.T("a change", "een aanpassing")
		if c.Percent != 0 {
			text = l.T("a change of %s%% of %s", "een aanpassing van %s%% van %s", signed(l, c.Percent),
				Points(l, max(soFar, 0)))
		}
		add(c.Points, text, c.Reason)
	}
	if rest := course.AddPoints(r.Score, -soFar); rest != 0 {
		add(rest, l.T("a score stays between 0 and %s", "een score blijft tussen 0 en %s", Points(l, r.MaxScore)), "")
	}
	return sum
}

func signed(l i18n.Lang, points float64) string {
	if points > 0 {
		return "+" + Points(l, points)
	}
	return Points(l, course.AddPoints(points, 0))
}

// latenessText says what the days after the deadline cost, and why.
func latenessText(l i18n.Lang, b *result.Breakdown) string {
	parts := []string{l.T("%d days late", "%d dagen te laat", b.DaysLate)}
	if b.DaysLate == 1 {
		parts[0] = l.T("1 day late", "1 dag te laat")
	}
	parts[0] += l.T(" (the deadline was %s)", " (de deadline was %s)", timeText(b.Deadline))

	if b.SlipDays == 1 {
		parts = append(parts, l.T("1 slip day used, %d left", "1 jokerdag gebruikt, nog %d over", b.SlipDaysLeft))
	} else if b.SlipDays > 1 {
		parts = append(parts,
			l.T("%d slip days used, %d left", "%d jokerdagen gebruikt, nog %d over", b.SlipDays, b.SlipDaysLeft))
	}
	if b.Refused {
		parts = append(parts, l.T("work that late earns nothing", "werk dat zo laat komt, levert niets op"))
	} else if b.PenaltyPercent > 0 {
		parts = append(parts,
			l.T("that costs %s%% of %s", "dat kost %s%% van %s", Points(l, b.PenaltyPercent), Points(l, b.Cases)))
	}
	return strings.Join(parts, "; ")
}

// sum writes how r's score comes about, if there is more to it than the cases.
func (p *page) sum(r result.Result) {
	sum, width := Sum(p.opts.Lang, r), 0
	if sum == nil {
		return
	}
	for _, s := range sum {
		width = max(width, len(s.Amount))
	}

	p.space()
	p.line(bold(p.opts.Lang.T("Your score is the sum of:", "Je score is de som van:")))
	p.indented(func() {
		for _, s := range sum {
			p.beside(plain(padLeft(s.Amount, width)), width+2, func() { p.prose(term.Plain, s.Text) })
		}
	})
}

// comments writes what markers have said about r, each below the line that it is about.
func (p *page) comments(r result.Result) {
	if r.Review == nil || len(r.Review.Comments) == 0 {
		return
	}

	p.space()
	p.line(bold(p.opts.Lang.T("Comments from your teacher:", "Opmerkingen van je docent:")))
	p.indented(func() {
		for _, c := range r.Review.Comments {
			p.space()
			if source := plain(strings.TrimSpace(expandTabs(c.Source))); c.Line > 0 {
				p.line(dim(p.opts.Lang.T("%s, line %d: ", "%s, regel %d: ", c.File, c.Line)), source)
			} else if source.text != "" {
				p.line(dim(p.opts.Lang.T("in an earlier version: ", "in een eerdere versie: ")), source)
			}
			p.beside(plain(">"), len("> "), func() { p.prose(term.Plain, c.Text) })
		}
	})
}
