package report

import (
	"io"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/term"
)

const progressBarWidth = 10

// Progress writes a line with a bar and a score for each of one student's results, then the
// total, and then the command for the first exercise that does not pass yet.
func Progress(w io.Writer, results []result.Result, o Options) error {
	p := newPage(o)
	nameWidth, scoreWidth := 0, 0
	for _, r := range results {
		nameWidth, scoreWidth = max(nameWidth, columns(r.Exercise)), max(scoreWidth, columns(scoreText(p.opts.Lang, r)))
	}

	p.indented(func() {
		for _, r := range results {
			name := plain(" " + padRight(r.Exercise, nameWidth) + "  ")
			rest := []span{plain("  " + padLeft(scoreText(p.opts.Lang, r), scoreWidth))}
			if r.Title != r.Exercise {
				rest = append(rest, dim("  "+r.Title))
			}
			p.line(slices.Concat([]span{resultMark(r), name}, bar(r, progressBarWidth), rest)...)
		}
	})

	p.space()
	p.line(bold(totalText(p.opts.Lang, results)))
	if i := slices.IndexFunc(results, func(r result.Result) bool { return r.Status != result.StatusPassed }); i >= 0 {
		p.line(plain(p.opts.Lang.T("Next: grade watch %s", "Volgende: grade watch %s", results[i].Exercise)))
	}
	return p.flush(w)
}

// bar returns a bar of the given width that shows the share of r's cases that pass.
func bar(r result.Result, width int) []span {
	filled := term.Filled(len(withStatus(r.Cases, result.Passed)), len(r.Cases), width)
	return []span{{term.Good, strings.Repeat("█", filled)}, dim(strings.Repeat("░", width-filled))}
}
