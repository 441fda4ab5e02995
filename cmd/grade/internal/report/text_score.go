package report

import (
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

// ungradedText returns the sentence for a result whose status is missing or error.
func ungradedText(l i18n.Lang, status result.Status) string {
	if status == result.StatusMissing {
		return l.T("Nothing was handed in.", "Er is niets ingeleverd.")
	}
	return l.T("The grader itself failed. This says nothing about your code.",
		"Het nakijken zelf is mislukt. Dat zegt niets over je code.")
}

// remarks writes the notes on r that are not about one case, such as a late submission, and
// then what was added by hand.
func (p *page) remarks(r result.Result) {
	label := p.opts.Lang.T("Note:", "Let op:")
	for _, remark := range remarksOn(p.opts.Lang, r) {
		p.beside(span{term.Warning, label}, columns(label)+1, func() { p.prose(term.Plain, remark) })
	}
	p.comments(r)
	p.sum(r)
}

// remarksOn returns those notes, one sentence or two for each.
func remarksOn(l i18n.Lang, r result.Result) []string {
	var remarks []string
	for _, note := range r.Notes {
		remarks = append(remarks, note.In(l))
	}
	if r.Withheld > 0 {
		remarks = append(remarks, l.T("Your teacher has more cases, worth %s, which are not counted here.",
			"Je docent heeft nog meer tests, goed voor %s, die hier niet meetellen.", countPoints(l, r.Withheld)))
	}
	if r.Team != "" {
		remarks = append(remarks, l.T("This is the work of your team, %s.", "Dit is het werk van je team, %s.", r.Team))
	}
	switch {
	case r.Late && r.Submitted.IsZero():
		remarks = append(remarks, l.T("Handed in late.", "Te laat ingeleverd."))
	case r.Late:
		remarks = append(remarks, l.T("Handed in late, on %s.", "Te laat ingeleverd, op %s.", timeText(r.Submitted)))
	}
	if r.Adjustment != nil {
		remarks = append(remarks, adjustmentRemarks(l, r)...)
	}
	if r.HardCoded {
		remarks = append(remarks, l.T(
			"The source seems to hold the visible answers as literals. This cost no points.",
			"De zichtbare antwoorden lijken letterlijk in de code te staan. Dat heeft geen punten gekost."))
	}
	return remarks
}

// adjustmentRemarks describes r.Adjustment, which must not be nil.
func adjustmentRemarks(l i18n.Lang, r result.Result) []string {
	var remarks []string
	a := r.Adjustment
	if !a.Extension.IsZero() {
		remarks = append(remarks, l.T(
			"Your deadline was moved to %s.",
			"Je deadline is verschoven naar %s.", timeText(a.Extension)))
	}
	if a.Points != nil && r.Status != result.StatusError && Sum(l, r) == nil {
		remarks = append(remarks, l.T(
			"Your teacher changed the score from %s to %s.",
			"Je docent heeft de score aangepast van %s naar %s.",
			Points(l, a.Graded), Points(l, r.Score)))
	}
	if last := len(remarks) - 1; last >= 0 && a.Reason != "" {
		remarks[last] += l.T(" Reason: %s", " Reden: %s", a.Reason)
	}
	return remarks
}

// score writes the last line of a result, with its score.
func (p *page) score(r result.Result) {
	score := span{resultMark(r).style.Bold(), p.opts.Lang.T("Score: %s", "Score: %s", scoreText(p.opts.Lang, r))}
	if r.Status == result.StatusError {
		p.line(score)
		return
	}
	p.line(score, plain(" ("+standing(p.opts.Lang, r)+")"))
}

// standing sums up a result in a few words, such as "3 of 5 cases passed".
func standing(l i18n.Lang, r result.Result) string {
	if r.Status == result.StatusError {
		return l.T("the grader failed", "het nakijken is mislukt")
	}
	if r.Status == result.StatusMissing {
		return l.T("nothing handed in", "niets ingeleverd")
	}

	passed, skipped := len(withStatus(r.Cases, result.Passed)), len(withStatus(r.Cases, result.Skipped))
	s := l.T("%d of %s passed", "%d van %s geslaagd", passed, countCases(l, len(r.Cases)))
	if untouched(r) {
		s = l.T("not started yet", "nog niet begonnen")
	} else if passed == len(r.Cases) && passed > 2 {
		s = l.T("all %d cases passed", "alle %d tests geslaagd", passed)
	}
	if skipped > 0 {
		s += l.T(", %d skipped", ", %d overgeslagen", skipped)
	}
	return s
}

// summary writes a line for each result, and then their total.
func (p *page) summary(results []result.Result) {
	nameWidth, scoreWidth := 0, 0
	for _, r := range results {
		nameWidth = max(nameWidth, min(columns(shortTitle(r)), maxNameColumn))
		scoreWidth = max(scoreWidth, columns(scoreText(p.opts.Lang, r)))
	}

	p.line(span{term.Accent.Bold(), p.opts.Lang.T("Summary", "Overzicht")})
	p.space()
	p.indented(func() {
		for _, r := range results {
			p.line(resultMark(r), plain(" "+padRight(shortTitle(r), nameWidth)+"  "),
				plain(padLeft(scoreText(p.opts.Lang, r), scoreWidth)), dim("  "+standing(p.opts.Lang, r)))
		}
	})
	p.space()
	p.line(bold(totalText(p.opts.Lang, results)))
}

// sumScores adds up the results that have a mark.
func sumScores(results []result.Result) (score, maxScore float64) {
	var total result.Total
	for i := range results {
		if results[i].Status != result.StatusError {
			total.Add(&results[i])
		}
	}
	return total.Score, total.Max
}

// totalText returns the last line of a summary. It adds up the points of one student; for
// several students it counts the results that passed instead.
func totalText(l i18n.Lang, results []result.Result) string {
	count := map[result.Status]int{}
	for _, r := range results {
		count[r.Status]++
	}

	score, maxScore := sumScores(results)
	ungraded := count[result.StatusError]
	total := fraction(l, score, maxScore)
	if ungraded == len(results) {
		return l.T("Total: not graded", "Totaal: niet nagekeken")
	}
	if severalStudents(results) {
		total = l.T(
			"%d of %d results passed",
			"%d van %d resultaten geslaagd", count[result.StatusPassed], len(results)-ungraded)
	}
	if ungraded > 0 {
		total += l.T(", leaving out %d not graded", ", zonder %d niet nagekeken", ungraded)
	}
	return l.T("Total: %s", "Totaal: %s", total)
}
