package report

import (
	"io"
	"strings"

	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/term"
)

const (
	indentStep = 2
	// labelWidth is the width of the column of labels in a failure.
	labelWidth = len("expected  ")
	// assumedWidth is the width to which long lines are cut when there is no terminal.
	assumedWidth = 120
	// minRoom keeps a very narrow terminal from getting a word on each line.
	minRoom = 30
)

// page is text under construction. Everything on it has passed through [page.line], which
// escapes it for a terminal or a log.
type page struct {
	opts    Options
	squeeze squeeze
	text    strings.Builder
	indent  int  // the current left margin, in columns
	gap     bool // an empty line is due before the next
	// label stands in the margin of the next line, at labelIndent.
	label       span
	labelIndent int
}

// span is a piece of a line in one style. Its text is not escaped yet.
type span struct {
	style term.Style
	text  string
}

func plain(text string) span { return span{term.Plain, text} }
func dim(text string) span   { return span{term.Dim, text} }
func bold(text string) span  { return span{term.Bold, text} }

func newPage(o Options) *page { return &page{opts: o} }

// render returns what draw puts on a plain page, without a final line end.
func render(o Options, draw func(*page)) string {
	p := newPage(o.plain())
	draw(p)
	return strings.TrimSuffix(p.text.String(), "\n")
}

func (p *page) flush(w io.Writer) error {
	_, err := io.WriteString(w, p.text.String())
	return err
}

// space asks for one empty line before the next line, unless that is the first. Several calls
// in a row have the effect of one.
func (p *page) space() { p.gap = p.text.Len() > 0 && p.squeeze < noEmptyLines }

// line escapes the spans and writes them as one line, after any pending empty line and label.
func (p *page) line(spans ...span) {
	if p.gap {
		p.text.WriteByte('\n')
		p.gap = false
	}

	palette := term.Palette{Color: p.opts.Color}
	var b strings.Builder
	margin := p.indent
	if p.label.text != "" {
		b.WriteString(spaces(p.labelIndent) + palette.Paint(p.label.style, escape.Line(p.label.text)))
		margin -= p.labelIndent + columns(p.label.text)
		p.label = span{}
	}
	b.WriteString(spaces(margin))

	for _, s := range spans {
		b.WriteString(palette.Paint(s.style, escape.Line(s.text)))
	}
	p.text.WriteString(strings.TrimRight(b.String(), " ") + "\n")
}

// indented calls draw with the margin one step further to the right.
func (p *page) indented(draw func()) {
	p.indent += indentStep
	draw()
	p.indent -= indentStep
}

// beside calls draw with the margin width columns further to the right, and puts label before
// the first line that draw writes. If draw writes nothing, neither is the label written.
func (p *page) beside(label span, width int, draw func()) {
	if p.label.text != "" {
		p.line()
	}
	p.label, p.labelIndent = label, p.indent
	p.indent += width
	draw()
	p.indent -= width
	p.label = span{}
}

// row is [page.beside] with the width that aligns all of a failure's labels.
func (p *page) row(label span, draw func()) {
	p.beside(label, max(labelWidth, columns(label.text)+2), draw)
}

// room returns the number of columns to the right of the margin.
func (p *page) room() int {
	if p.opts.Width == 0 {
		return assumedWidth - p.indent
	}
	return max(p.opts.Width-p.indent-1, minRoom)
}

// prose writes sentences, wrapped to the terminal.
func (p *page) prose(style term.Style, text string) {
	for _, paragraph := range lines(text) {
		paragraph = expandTabs(paragraph)
		if p.opts.Width == 0 {
			p.line(span{style, paragraph})
			continue
		}
		for _, line := range wrap(paragraph, p.room()) {
			p.line(span{style, line})
		}
	}
}

// flow is like [page.line], but on a terminal it breaks a line that is too long at its spaces,
// and indents the rest.
func (p *page) flow(spans ...span) {
	var line []span
	used, empty := 0, true
	for _, s := range spans {
		part := span{style: s.style}
		for word := range strings.SplitAfterSeq(s.text, " ") {
			bare := strings.TrimSuffix(word, " ")
			width := columns(bare)
			if p.opts.Width > 0 && !empty && bare != "" && used+width > p.room() {
				p.line(withoutEndSpaces(append(line, part))...)
				line, part.text, used = []span{plain(spaces(indentStep))}, "", indentStep
			}
			part.text += word
			used, empty = used+width+len(word)-len(bare), empty && bare == ""
		}
		line = append(line, part)
	}
	p.line(line...)
}

// withoutEndSpaces takes the spaces off the end of a line, where they could make it wrap.
func withoutEndSpaces(line []span) []span {
	for i := len(line) - 1; i >= 0; i-- {
		if line[i].text = strings.TrimRight(line[i].text, " "); line[i].text != "" {
			break
		}
	}
	return line
}

// wrap breaks s at spaces into lines of at most width columns, where it can.
func wrap(s string, width int) []string {
	var wrapped []string
	start, end, used := 0, 0, 0
	for word := range strings.SplitAfterSeq(s, " ") {
		if used > 0 && used+columns(strings.TrimSuffix(word, " ")) > width {
			wrapped = append(wrapped, strings.TrimRight(s[start:end], " "))
			start, used = end, 0
		}
		end += len(word)
		used += columns(word)
	}
	return append(wrapped, s[start:])
}

// lines splits s at line ends; a final one starts no new line.
func lines(s string) []string {
	if s == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(s, "\n"), "\n")
}

// columns returns the width of s on a page, that is, once it is escaped.
func columns(s string) int { return term.Columns(escape.Line(s)) }

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

func padRight(s string, width int) string { return s + spaces(width-columns(s)) }

func padLeft(s string, width int) string { return spaces(width-columns(s)) + s }

func expandTabs(s string) string { return strings.ReplaceAll(s, "\t", "    ") }

// clip shortens s to at most limit bytes. If it has to cut, the result ends in an ellipsis.
func clip(s string, limit int) string {
	const ellipsis = "…"
	if len(s) <= limit {
		return s
	}
	if limit < len(ellipsis) {
		return ""
	}
	return strings.ToValidUTF8(s[:limit-len(ellipsis)], "") + ellipsis
}
