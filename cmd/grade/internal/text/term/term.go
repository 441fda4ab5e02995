// Package term holds everything that the grader knows about terminals.
//
// term.go detects a terminal and measures it and text, palette.go adds colour, progress.go
// shows the progress of a long job, keys.go reads single keys, and editor.go whole lines. The
// term_*.go files have what differs between operating systems.
package term

import (
	"io"
	"os"
	"strings"
	"unicode"

	xterm "golang.org/x/term"
	"golang.org/x/text/width"
)

// IsTerminal reports whether w is a terminal.
func IsTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && xterm.IsTerminal(int(f.Fd()))
}

// Interactive reports whether w is a terminal that obeys escape sequences. On Windows it
// switches those on as a side effect. A nil getenv is an empty environment.
func Interactive(w io.Writer, getenv func(string) string) bool {
	f, ok := w.(*os.File)
	return ok && IsTerminal(f) && (getenv == nil || getenv("TERM") != "dumb") && enableEscapes(f)
}

// Size returns the columns and rows of the terminal w, or zeros if w is not a terminal.
func Size(w io.Writer) (columns, rows int) {
	f, ok := w.(*os.File)
	if !ok {
		return 0, 0
	}
	columns, rows, err := xterm.GetSize(int(f.Fd()))
	if err != nil {
		return 0, 0
	}
	return columns, rows
}

// Width returns the columns of the terminal w, or 0 if w is not a terminal.
func Width(w io.Writer) int {
	columns, _ := Size(w)
	return columns
}

// Clear empties the screen of an [Interactive] terminal, and leaves its
// scrollback alone.
func Clear(w io.Writer) error {
	_, err := io.WriteString(w, "\x1b[H\x1b[2J")
	return err
}

// Columns returns how many columns s takes on a terminal. Wide characters take two and
// combining marks none. s must have no tabs or control characters.
func Columns(s string) int {
	n := 0
	for _, r := range s {
		n += runeColumns(r)
	}
	return n
}

// Rows returns how many rows the lines of text fill on a terminal of the given width, where 0
// means that lines never wrap. The text may hold the escape sequences of [Palette.Paint].
func Rows(text string, width int) (rows int) {
	for line := range strings.Lines(text) {
		used := 0
		for i, part := range strings.Split(strings.TrimSuffix(line, "\n"), "\x1b") {
			if i > 0 {
				_, part, _ = strings.Cut(part, "m")
			}
			used += Columns(part)
		}
		if rows++; width > 0 && used > width {
			rows += (used - 1) / width
		}
	}
	return rows
}

func runeColumns(r rune) int {
	if r <= unicode.MaxASCII {
		return 1
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}
