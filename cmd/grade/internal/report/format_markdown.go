package report

import (
	"fmt"
	"io"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
)

// writeMarkdown writes a table of cases for each result, and what is wrong in a code block.
func writeMarkdown(w io.Writer, r *result.Report, o Options) error {
	gap := ""
	return eachMarkdownSection(r, o, func(section string) {
		fmt.Fprint(w, gap, section)
		gap = "\n"
	})
}

// eachMarkdownSection gives the Markdown report to add in sections, the most important first, so
// that a caller with little room can drop the last ones.
func eachMarkdownSection(r *result.Report, o Options, add func(section string)) error {
	several := len(r.Results) > 1
	if several {
		add(markdownSummary(r.Results, o))
	}
	return eachWhole(r, func(res result.Result) error {
		account := render(o, func(p *page) {
			p.problems(res)
			p.space()
			p.remarks(res)
		})
		if !several || !passedCleanly(res) {
			add(markdownCases(res, o))
		}
		if account != "" {
			add(fenced(account))
		}
		return nil
	})
}

// markdownSummary returns a table with a row for each result.
func markdownSummary(results []result.Result, o Options) string {
	var b strings.Builder
	l := o.Lang
	fmt.Fprintf(&b, "## %s\n\n", l.T("Summary", "Overzicht"))
	b.WriteString(l.T("| | Exercise | Score | Result |", "| | Oefening | Score | Resultaat |") + "\n|-|-|-:|-|\n")
	for _, r := range results {
		fmt.Fprintf(&b, "| %s | %s | %s | %s |\n",
			resultMark(r).text, markdownText(shortTitle(r)), scoreText(l, r), standing(l, r))
	}
	fmt.Fprintf(&b, "\n**%s**\n", totalText(l, results))
	return b.String()
}

// markdownCases returns the heading and the score of r, and a table of its cases.
func markdownCases(r result.Result, o Options) string {
	var b strings.Builder
	l := o.Lang
	score := l.T("Score: %s", "Score: %s", scoreText(l, r))
	fmt.Fprintf(&b, "## %s\n\n**%s** (%s)\n", markdownText(title(r)), score, standing(l, r))
	if r.Status == result.StatusError || r.Status == result.StatusMissing {
		return b.String()
	}

	b.WriteString("\n" + l.T("| | Case | Points | Result |", "| | Test | Punten | Resultaat |") + "\n|-|-|-:|-|\n")
	for _, c := range r.Cases {
		fmt.Fprintf(&b, "| %s | %s | %s | %s |\n",
			caseMark(c.Status).text, markdownText(c.Name), fraction(l, c.Score, c.MaxScore), statusText(l, c.Status))
	}
	return b.String()
}

// markdownText escapes s so that it cannot be read as markup, a link, HTML or the end of a
// table cell.
func markdownText(s string) string {
	var b strings.Builder
	for _, r := range escape.Line(s) {
		switch {
		case r == '<':
			b.WriteString("&lt;")
		case r == '.' && strings.HasSuffix(b.String(), "www"), strings.ContainsRune("\\`*_[]|&~#$@", r):
			b.WriteString(`\` + string(r))
		case r == '/' && strings.HasSuffix(b.String(), ":"):
			b.WriteString(`\/`)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// fenced returns text as a code block that nothing in it can close.
func fenced(text string) string {
	longest, run := 2, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + "text\n" + text + "\n" + fence + "\n"
}
