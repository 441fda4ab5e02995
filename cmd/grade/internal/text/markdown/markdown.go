// Package markdown renders an exercise's statement, which is Markdown, as text for a terminal.
// Package goldmark parses it; markdown.go lays out the blocks, and inline.go styles and wraps
// the text in them.
package markdown

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/term"
)

const (
	// Longer lines are hard to read, however wide the terminal is.
	maxWidth = 80
	minWidth = 20
	// tablePriority is the one that goldmark's own extension gives it.
	tablePriority = 200
)

// Render returns source, which is CommonMark with tables, as lines that fit in width columns,
// and in at most 80. A width of 0 means that it is unknown. Code and tables are not wrapped.
// Control characters in source are escaped.
func Render(source string, palette term.Palette, width int) string {
	if width <= 0 || width > maxWidth {
		width = maxWidth + 1
	}

	r := renderer{[]byte(source), palette}
	document := parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(append(parser.DefaultParagraphTransformers(),
			util.Prioritized(extension.NewTableParagraphTransformer(), tablePriority))...),
	).Parse(text.NewReader(r.source))

	var out strings.Builder
	for _, line := range r.blocks(document, width-1, true) {
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}

// renderer turns the nodes that were parsed from source into lines.
type renderer struct {
	source  []byte
	palette term.Palette
}

// blocks returns the lines of parent's children. If spaced is set, an empty line separates the
// children.
func (r renderer) blocks(parent ast.Node, width int, spaced bool) (lines []string) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		block := r.block(n, max(width, minWidth))
		if spaced && len(lines) > 0 && len(block) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, block...)
	}
	return lines
}

// block returns the lines of one block, styled and escaped.
func (r renderer) block(n ast.Node, width int) []string {
	switch n := n.(type) {
	case *ast.Heading:
		return r.heading(n, width)
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		return r.code(n)
	case *ast.HTMLBlock:
		source := string(n.Lines().Value(r.source))
		if n.HasClosure() {
			source += string(n.ClosureLine.Value(r.source))
		}
		return r.wrap([]run{{term.Plain, withoutTags(source)}}, width)
	case *ast.Blockquote:
		bar := r.palette.Paint(term.Dim, "│ ")
		return prefixed(r.blocks(n, width-2, true), bar, bar)
	case *ast.List:
		return r.list(n, width)
	case *ast.ThematicBreak:
		return []string{r.rule("─", width)}
	case *extast.Table:
		return r.table(n)
	}
	return r.wrap(r.inlines(n, term.Plain), width)
}

func (r renderer) rule(stroke string, width int) string {
	return r.palette.Paint(term.Dim, strings.Repeat(stroke, width))
}

func (r renderer) heading(n *ast.Heading, width int) []string {
	runs := r.inlines(n, term.Bold)
	lines := r.wrap(runs, width)
	if strokes := []string{"═", "─"}; n.Level <= len(strokes) {
		lines = append(lines, r.rule(strokes[n.Level-1], min(columns(runs), width)))
	}
	return lines
}

// code returns the lines of a code block. In an example with >>>, only the Go is coloured, and
// not the outcomes.
func (r renderer) code(n ast.Node) (lines []string) {
	source := string(n.Lines().Value(r.source))
	isSession := strings.HasPrefix(source, ">>> ")
	for line := range strings.Lines(source) {
		style := term.Accent
		if isSession && !strings.HasPrefix(line, ">>> ") && !strings.HasPrefix(line, "... ") {
			style = term.Plain
		}
		line = strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ")
		lines = append(lines, "    "+r.palette.Paint(style, escape.Line(line)))
	}
	return lines
}

func (r renderer) list(n *ast.List, width int) (lines []string) {
	number := n.Start
	for item := n.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "• "
		if n.IsOrdered() {
			marker = strconv.Itoa(number) + ". "
			number++
		}
		if !n.IsTight && len(lines) > 0 {
			lines = append(lines, "")
		}
		indent := term.Columns(marker)
		lines = append(lines,
			prefixed(r.blocks(item, width-indent, !n.IsTight), marker, strings.Repeat(" ", indent))...)
	}
	return lines
}

// prefixed puts first before the first of lines and rest before the others, in place.
func prefixed(lines []string, first, rest string) []string {
	for i := range lines {
		lines[i], first = first+lines[i], rest
	}
	return lines
}

// table returns the lines of a table, with each column as wide as its widest cell.
func (r renderer) table(n *extast.Table) (lines []string) {
	var rows [][][]run
	widths := make([]int, len(n.Alignments))
	for row, style := n.FirstChild(), term.Bold; row != nil; row, style = row.NextSibling(), term.Plain {
		var cells [][]run
		for cell := row.FirstChild(); cell != nil && len(cells) < len(widths); cell = cell.NextSibling() {
			runs := r.inlines(cell, style)
			for i := range runs {
				runs[i].text = strings.NewReplacer(`\|`, "|", lineBreak, " ").Replace(runs[i].text)
			}
			widths[len(cells)] = max(widths[len(cells)], columns(runs))
			cells = append(cells, runs)
		}
		rows = append(rows, cells)
	}

	for i, cells := range rows {
		var line, rule strings.Builder
		for k, cell := range cells {
			gap := strings.Repeat(" ", widths[k]-columns(cell))
			if n.Alignments[k] == extast.AlignRight {
				line.WriteString("  " + gap + r.paint(cell))
			} else {
				line.WriteString("  " + r.paint(cell) + gap)
			}
			rule.WriteString("  " + r.rule("─", widths[k]))
		}
		if lines = append(lines, line.String()); i == 0 {
			lines = append(lines, rule.String())
		}
	}
	return lines
}
