package session

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// markdown reads text that may have fenced blocks and HTML in it.
func (r *reader) markdown(lines []line) {
	for len(lines) > 0 {
		start := slices.IndexFunc(lines, func(l line) bool { return fence(l) != "" })
		if start < 0 {
			start = len(lines)
		}
		if text := join(lines[:start]); strings.Contains(text, "&gt;&gt;&gt;") || strings.Contains(text, "</pre>") {
			r.html(lines[:start])
		} else {
			r.prose(lines[:start], false)
		}
		if start == len(lines) {
			return
		}
		opening, body := fence(lines[start]), lines[start+1:]
		size := slices.IndexFunc(body, func(l line) bool {
			return strings.HasPrefix(fence(l), opening) && fence(l) == l.trimmed()
		})
		if size < 0 {
			size = len(body)
		}
		r.block(body[:size])
		lines = body[min(size+1, len(body)):]
	}
}

// fence returns the marks with which a line opens or closes a block, or "".
// A row of tildes on its own that is longer than usual underlines a heading.
func fence(l line) string {
	text := l.trimmed()
	if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return ""
	}
	info := strings.TrimLeft(text, text[:1])
	marks := text[:len(text)-len(info)]
	if strings.Contains(info, "`") || marks[0] == '~' && len(marks) > 4 {
		return ""
	}
	return marks
}

// block reads a block of code: a session, or a script with its docstrings.
func (r *reader) block(lines []line) {
	before := lines[:max(slices.IndexFunc(lines, line.prompts), 0)]
	if text := join(before); strings.Contains(text, `"""`) || strings.Contains(text, "'''") {
		r.script(lines, true)
		return
	}
	r.prose(lines, true)
}

// html reads the text of a page as a browser would lay it out.
func (r *reader) html(source []line) {
	page := layout{reader: r, number: source[0].number}
	z := html.NewTokenizer(strings.NewReader(join(source)))
	for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
		raw := string(z.Raw())
		switch name, _ := z.TagName(); {
		case kind == html.TextToken:
			page.text(raw)
			continue
		case raw == "<BLANKLINE>":
			page.text(raw)
		case name != nil:
			page.tag(string(name), kind == html.EndTagToken)
		}
		page.number += strings.Count(raw, "\n")
	}
	page.flush()
}

// A layout gathers the lines of a page's current block.
type layout struct {
	*reader
	lines  []line
	number int  // of the line in the file that is being read
	inPre  bool // in a pre element
	hidden bool // in a script or style element
	broken bool // a tag has just ended the line
}

func (l *layout) text(raw string) {
	for i, part := range strings.Split(raw, "\n") {
		if i > 0 {
			if l.number++; !l.broken {
				l.newLine()
			}
			l.broken = false
		}
		if l.hidden || part == "" {
			continue
		}
		if len(l.lines) == 0 {
			l.newLine()
		}
		last := &l.lines[len(l.lines)-1]
		if last.blank() {
			last.number = l.number
		}
		last.text += strings.ReplaceAll(html.UnescapeString(part), "\u00a0", " ")
		l.broken = false
	}
}

func (l *layout) newLine() { l.lines = append(l.lines, line{number: l.number}) }

func (l *layout) tag(name string, closes bool) {
	switch name {
	case "br":
		l.newLine()
		l.broken = !l.inPre
	case "div":
		if closes && !l.broken { // editors give each line of code a div
			l.newLine()
			l.broken = true
		}
	case "pre":
		l.flush()
		l.inPre = !closes
	case "script", "style":
		l.hidden = !closes
	case "p", "li", "td", "h1", "h2", "h3", "h4", "h5", "h6":
		if !l.inPre {
			l.flush()
		}
	}
}

func (l *layout) flush() {
	if l.inPre {
		l.block(l.lines)
	} else {
		l.prose(l.lines, false)
	}
	l.lines = nil
}

// cellSource is the text of a cell, which a notebook may store line by line.
type cellSource string

func (s *cellSource) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) == nil {
		*s = cellSource(strings.Join(lines, ""))
		return nil
	}
	return json.Unmarshal(data, (*string)(s))
}

func (r *reader) notebook(data []byte) error {
	var notebook struct {
		Cells []struct {
			Type   string     `json:"cell_type"`
			Source cellSource `json:"source"`
		} `json:"cells"`
	}
	if err := json.Unmarshal(data, &notebook); err != nil {
		return fmt.Errorf("this is no Jupyter notebook: %w", err)
	}
	for i, cell := range notebook.Cells {
		r.cell = i + 1
		lines := split(strings.ReplaceAll(string(cell.Source), "\r\n", "\n"), 1)
		switch {
		case cell.Type != "code":
			r.markdown(lines)
		case lines[0].prompts():
			r.block(lines)
		default:
			r.script(lines, true)
		}
	}
	return nil
}
