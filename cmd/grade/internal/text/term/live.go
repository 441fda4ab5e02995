package term

import (
	"io"
	"strings"
	"sync"
)

const eraseLineAbove = "\x1b[A\x1b[K"

// Live is a text at the bottom of an [Interactive] terminal that can be replaced and taken away.
// It is safe for concurrent use. Like [Progress], it ignores errors in writing.
type Live struct {
	w    io.Writer
	size func() (columns, rows int)

	mu   sync.Mutex
	text string // what is on the screen
}

// NewLive returns an empty Live on w.
func NewLive(w io.Writer) *Live {
	return &Live{w: w, size: func() (int, int) { return Size(w) }}
}

// Show replaces the text by the lines of body and foot. What has scrolled off the screen could
// not be erased again, so body is cut short if it must be.
func (l *Live) Show(body, foot string) {
	l.mu.Lock()
	defer l.mu.Unlock()

	// The cursor rests on a row of its own.
	if columns, rows := l.size(); rows > 0 && Rows(body+foot, columns) >= rows {
		const more = "…\n"
		body = Pages(body, columns, rows-1-Rows(more+foot, columns))[0] + more
	}
	if text := body + foot; text != l.text {
		// Lines that stay the same are left alone, so that they do not flicker.
		kept := 0
		if strings.HasPrefix(l.text, body) {
			kept = len(body)
		}
		_, _ = io.WriteString(l.w, l.eraser(l.text[kept:])+text[kept:])
		l.text = text
	}
}

// Clear takes the text off the screen.
func (l *Live) Clear() { l.Show("", "") }

// Write prints whole lines, such as warnings, above the text.
func (l *Live) Write(lines []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, err := io.WriteString(l.w, l.eraser(l.text)+string(lines)+l.text)
	return len(lines), err
}

// eraser returns the escape sequences that erase the lines that were written last. It goes row
// by row, since some terminals save a screen that is erased at once in their history.
func (l *Live) eraser(lines string) string {
	if lines == "" {
		return ""
	}
	columns, _ := l.size()
	return eraseLine + strings.Repeat(eraseLineAbove, Rows(lines, columns))
}
