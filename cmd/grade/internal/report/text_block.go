package report

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/text/abridge"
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
// lines around the first mark. The text may already be abridged.
func (p *page) block(text string, marks map[int]term.Style) {
	kept := abridge.Lines(text)
	if len(kept) == 0 {
		return
	}
	count := kept[len(kept)-1].Number

	const half = maxBlockLines / 2
	shown := func(number int) bool { return number <= half || number > count-half }
	if count <= maxBlockLines+1 || p.opts.Verbose {
		shown = func(int) bool { return true }
	} else if len(marks) > 0 {
		from := min(slices.Min(slices.Collect(maps.Keys(marks))), count+1) - blockContext
		shown = func(number int) bool { return from <= number && number < max(from, 1)+half }
	}

	last := 0
	for _, line := range kept {
		if shown(line.Number) {
			p.leftOut(line.Number - last - 1)
			p.blockLine(line.Text, line.Number, count, marks)
			last = line.Number
		}
	}
	p.leftOut(count - last)
}

// marksIn returns the marks for [page.block]. differing maps line numbers of text to those
// lines, quoted. The result is nil if the numbers do not match the text, as in a result from a
// release that did not record which lines it left out.
func marksIn(text string, differing map[int]string, style term.Style) map[int]term.Style {
	const compared = 20 // bytes: the end of a long line may be cut off too
	kept, marks := abridge.Lines(text), map[int]term.Style{}
	for number, quoted := range differing {
		line, err := strconv.Unquote(quoted)
		line = strings.TrimSuffix(line, "\n")
		if err == nil && line != "" && !slices.ContainsFunc(kept, func(l abridge.Line) bool {
			return l.Number == number && strings.HasPrefix(l.Text, line[:min(len(line), compared)])
		}) {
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
