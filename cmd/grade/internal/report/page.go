package report

import (
	"io"
	"strings"

	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/term"
)

const (
	indentStep = 2
	labelWidth = len("expected  ")
	// assumedWidth is the room for a value and its caret where no terminal says.
	assumedWidth = 120
	// minRoom keeps a very narrow terminal from getting a word on each line.
	minRoom = 30
)

// A page is text under construction. Everything on it has passed through
// [page.line], which is what makes it safe for a terminal or a log.
type page struct {
	Options
	text   strings.Builder
	indent int
	gap    bool // an empty line is due before the next
	// label stands in the margin of the next line, at labelIndent.
	label       span
	labelIndent int
}

// A span is a piece of a line, in one style.
type span struct {
	style term.Style
	text  string
}

func plain(text string) span { return span{term.Plain, text} }
func dim(text string) span   { return span{term.Dim, text} }
func bold(text string) span  { return span{term.Bold, text} }

func newPage(o Options) *page { return &page{Options: o} }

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

// space asks for one empty line between what is there and what may follow.
func (p *page) space() { p.gap = p.text.Len() > 0 }

func (p *page) line(spans ...span) {
	if p.gap {
		p.text.WriteByte('\n')
		p.gap = false
	}
	palette := term.Palette{Color: p.Color}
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

func (p *page) indented(draw func()) {
	p.indent += indentStep
	draw()
	p.indent -= indentStep
}

// beside draws to the right of a label, in a column that starts width further.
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

// room is how many columns are left on a line.
func (p *page) room() int {
	if p.Width == 0 {
		return assumedWidth - p.indent
	}
	return max(p.Width-p.indent-1, minRoom)
}

// prose writes sentences, wrapped to the terminal.
func (p *page) prose(style term.Style, text string) {
	for _, paragraph := range lines(text) {
		paragraph = expandTabs(paragraph)
		if p.Width == 0 {
			p.line(span{style, paragraph})
			continue
		}
		for _, line := range wrap(paragraph, p.room()) {
			p.line(span{style, line})
		}
	}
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

// columns is how wide s will be on a page.
func columns(s string) int { return term.Columns(escape.Line(s)) }

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

func padRight(s string, width int) string { return s + spaces(width-columns(s)) }

func padLeft(s string, width int) string { return spaces(width-columns(s)) + s }

func expandTabs(s string) string { return strings.ReplaceAll(s, "\t", "    ") }

// clip cuts s to at most limit bytes, the last of which say that it was cut.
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
