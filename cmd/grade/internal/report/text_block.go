package report

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/text/term"
)

const (
	// maxBlockLines is how many lines of a long text are shown without Verbose.
	maxBlockLines = 24
	// blockContext is how many lines stay in view before the first marked one.
	blockContext = 4
	gutter       = "│ "
)

// block writes text of any number of lines behind a gutter, so that it cannot be taken for the
// report's own words. If marks is not nil, the lines are numbered from 1, and those in marks
// get a pointer and that style. Of a long text it shows the start and the end, or else the
// lines around the first mark.
func (p *page) block(text string, marks map[int]term.Style) {
	all := lines(text)
	writeLines := func(from, to int) {
		for i := from; i < to; i++ {
			p.blockLine(all[i], i+1, len(all), marks)
		}
	}

	switch {
	case len(all) <= maxBlockLines+1 || p.opts.Verbose:
		writeLines(0, len(all))
	case len(marks) == 0:
		writeLines(0, maxBlockLines/2)
		p.leftOut(len(all) - maxBlockLines)
		writeLines(len(all)-maxBlockLines/2, len(all))
	default:
		first := slices.Min(slices.Collect(maps.Keys(marks))) - 1
		from := max(min(first, len(all))-blockContext, 0)
		to := min(from+maxBlockLines/2, len(all))
		p.leftOut(from)
		writeLines(from, to)
		p.leftOut(len(all) - to)
	}
}

// marksIn returns the marks for [page.block]. differing maps line numbers of text to those
// lines, quoted. The result is nil if text was shortened, so that the numbers no longer match.
func marksIn(text string, differing map[int]string, style term.Style) map[int]term.Style {
	const compared = 20 // bytes: the end of a long line may be cut off too
	all, marks := lines(text), map[int]term.Style{}
	for number, quoted := range differing {
		line, err := strconv.Unquote(quoted)
		line = strings.TrimSuffix(line, "\n")
		if err == nil && line != "" &&
			(number > len(all) || !strings.HasPrefix(all[number-1], line[:min(len(line), compared)])) {
			return nil
		}
		marks[number] = style
	}
	return marks
}

// blockLine writes line number of count, and makes its tabs and trailing spaces visible.
func (p *page) blockLine(line string, number, count int, marks map[int]term.Style) {
	style, marked := marks[number]
	var pointer, margin string
	if marks != nil {
		pointer, margin = " ", padLeft(strconv.Itoa(number), len(strconv.Itoa(count))+1)+" "
	}
	if marked {
		pointer = ">"
	}

	body := strings.TrimRight(line, " \t")
	trailing := strings.NewReplacer(" ", "·", "\t", "→").Replace(line[len(body):])
	p.line(span{style, pointer}, dim(margin+gutter), span{style, strings.ReplaceAll(body, "\t", "→   ")},
		span{term.Warning, trailing})
}

// leftOut writes that n lines are not shown, if there are any.
func (p *page) leftOut(n int) {
	if n == 1 {
		p.line(dim(p.opts.Lang.T("… 1 line …", "… 1 regel …")))
	} else if n > 1 {
		p.line(dim(p.opts.Lang.T("… %d lines …", "… %d regels …", n)))
	}
}
