package term

import (
	"context"
	"io"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Pages splits text between its lines into at least one page. Each fills at most the given rows
// of a terminal, unless it is a single line.
func Pages(text string, columns, rows int) []string {
	pages, used := []string{""}, 0
	for line := range strings.Lines(text) {
		needs := Rows(line, columns)
		if used > 0 && used+needs > rows {
			pages, used = append(pages, ""), 0
		}
		pages[len(pages)-1] += line
		used += needs
	}
	return pages
}

// A Pager prints a long text a screen at a time. What it has printed stays in the terminal, so
// the reader can scroll back, and still sees it afterwards.
type Pager struct {
	Out           io.Writer // an [Interactive] terminal
	Columns, Rows int
	Keys          <-chan rune
	Lang          i18n.Lang
	Palette       Palette
}

// Print prints text, and waits after each screen: Enter then adds a line, q stops, and any other
// key adds a screen. It also stops when ctx ends.
func (p Pager) Print(ctx context.Context, text string) error {
	// One row is for the prompt.
	for rows, all := p.Rows-1, len(text); ; {
		page := Pages(text, p.Columns, rows)[0]
		if text = text[len(page):]; text == "" {
			_, err := io.WriteString(p.Out, page)
			return err
		}

		prompt := p.Lang.T("── %d%%: [space] more  [q] quit ──", "── %d%%: [spatie] verder  [q] stoppen ──",
			100*(all-len(text))/all)
		if Columns(prompt) >= p.Columns {
			prompt = "──" // a line that wraps could not be erased again
		}
		if _, err := io.WriteString(p.Out, page+p.Palette.Paint(Warning, prompt)); err != nil {
			return err
		}

		key := KeyEOF
		select {
		case pressed, open := <-p.Keys:
			if open {
				key = unicode.ToLower(pressed)
			}
		case <-ctx.Done():
		}
		_, err := io.WriteString(p.Out, eraseLine)
		switch key {
		case 'q', KeyEscape, KeyInterrupt, KeyEOF:
			return err
		case KeyEnter:
			rows = 1
		default:
			rows = p.Rows - 2 // the last line stays in view
		}
	}
}
