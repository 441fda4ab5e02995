package markdown

import (
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/term"
)

const (
	// lineBreak in a run ends the line; a line end there is only a space.
	lineBreak = "\u2028"
	// glue in a run is a space that is never dropped or broken at.
	glue = "\u00a0"
)

// run is text in one style that is not escaped yet.
type run struct {
	style term.Style
	text  string
}

// inlines returns the text of parent's children. style applies to text that has none of its
// own.
func (r renderer) inlines(parent ast.Node, style term.Style) (runs []run) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		runs = append(runs, r.inline(n, style)...)
	}
	return runs
}

func (r renderer) inline(n ast.Node, style term.Style) []run {
	switch n := n.(type) {
	case *ast.Text:
		text := unescape(n.Value(r.source))
		if n.HardLineBreak() {
			text += lineBreak
		} else if n.SoftLineBreak() {
			text += " "
		}
		return []run{{style, text}}
	case *ast.CodeSpan:
		return []run{{term.Accent, r.codeSpan(n)}}
	case *ast.Emphasis:
		if n.Level == 1 {
			return r.inlines(n, term.Italic)
		}
		return r.inlines(n, term.Bold)
	case *ast.Link:
		return append(r.inlines(n, style), run{term.Dim, " (" + unescape(n.Destination) + ")"})
	case *ast.Image:
		runs := append([]run{{term.Dim, "["}}, r.inlines(n, term.Italic)...)
		return append(runs, run{term.Dim, "] (" + unescape(n.Destination) + ")"})
	case *ast.AutoLink:
		return []run{{style, string(n.Label(r.source))}}
	case *ast.RawHTML:
		return []run{{style, withoutTags(string(n.Segments.Value(r.source)))}}
	}
	return r.inlines(n, style)
}

// codeSpan returns the text of inline code with all its spaces, which may be what it is about.
// Without colour, it keeps the backquotes to show where the code ends.
func (r renderer) codeSpan(n *ast.CodeSpan) string {
	var code strings.Builder
	for part := n.FirstChild(); part != nil; part = part.NextSibling() {
		if text, ok := part.(*ast.Text); ok {
			code.Write(text.Value(r.source))
		}
	}
	text := strings.NewReplacer(" ", glue, "\n", glue).Replace(code.String())
	if r.palette.Color {
		return text
	}
	return "`" + text + "`"
}

// unescape resolves Markdown's backslash escapes and HTML's character references.
func unescape(text []byte) string {
	return string(util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences(text))))
}

// withoutTags returns the text in HTML, with a sign for the tags that change its meaning.
func withoutTags(html string) string {
	signs := map[string]string{
		"br": lineBreak, "/p": lineBreak, "/div": lineBreak, "/tr": lineBreak, "/li": lineBreak,
		"/td": " ", "/th": " ", "sup": "^", "sub": "_",
	}
	var out strings.Builder
	for html != "" {
		before, rest, _ := strings.Cut(html, "<")
		out.WriteString(unescape([]byte(before)))
		end := ">"
		if strings.HasPrefix(rest, "!--") {
			end = "-->"
		}
		var tag string
		tag, html, _ = strings.Cut(rest, end)
		name, _, _ := strings.Cut(strings.ToLower(strings.TrimRight(tag, "/ ")), " ")
		out.WriteString(signs[name])
		if _, source, ok := strings.Cut(tag, `src="`); ok && name == "img" {
			source, _, _ = strings.Cut(source, `"`)
			out.WriteString("(" + source + ")")
		}
	}
	return out.String()
}

// shown returns the text of a run as it is printed.
func shown(text string) string { return escape.Line(strings.ReplaceAll(text, glue, " ")) }

func columns(runs []run) (n int) {
	for _, piece := range runs {
		n += term.Columns(shown(piece.text))
	}
	return n
}

// paint returns runs as one line, escaped and styled.
func (r renderer) paint(runs []run) string {
	var line, sameStyle strings.Builder
	for i, piece := range runs {
		if sameStyle.WriteString(piece.text); i == len(runs)-1 || runs[i+1].style != piece.style {
			line.WriteString(r.palette.Paint(piece.style, shown(sameStyle.String())))
			sameStyle.Reset()
		}
	}
	return line.String()
}

// words splits runs at spaces. A line break is a nil word.
func words(runs []run) (all [][]run) {
	open := false
	for _, piece := range runs {
		for _, c := range piece.text {
			switch {
			case string(c) == lineBreak:
				all, open = append(all, nil), false
			case unicode.IsSpace(c) && string(c) != glue:
				open = false
			case open:
				all[len(all)-1] = append(all[len(all)-1], run{piece.style, string(c)})
			default:
				all, open = append(all, []run{{piece.style, string(c)}}), true
			}
		}
	}
	return all
}

// wrap breaks runs into painted lines of at most width columns. It never breaks a word.
func (r renderer) wrap(runs []run, width int) (lines []string) {
	var line []run
	used := 0
	for _, word := range append(words(runs), nil) {
		if len(line) > 0 && (word == nil || used+1+columns(word) > width) {
			lines, line, used = append(lines, r.paint(line)), nil, 0
		}
		if len(line) > 0 {
			space := run{term.Plain, " "}
			if line[len(line)-1].style == word[0].style {
				space.style = word[0].style
			}
			line, used = append(line, space), used+1
		}
		line, used = append(line, word...), used+columns(word)
	}
	return lines
}
