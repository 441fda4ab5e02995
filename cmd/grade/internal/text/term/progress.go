package term

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

const (
	barWidth       = 24
	redrawInterval = 100 * time.Millisecond
	plainInterval  = 10 * time.Second
	eraseLine      = "\r\x1b[K"
)

// Filled returns how many of a bar's width cells are filled when done of total units are done.
// The bar is full only when all are done, and empty only when none is.
func Filled(done, total, width int) int {
	if total <= 0 || done <= 0 {
		return 0
	}
	return min(max(width*done/total, 1), width)
}

// Bar returns a bar of width columns that shows that done of total units are done.
func (p Palette) Bar(done, total, width int) string {
	filled := Filled(done, total, width)
	return p.Paint(Good, strings.Repeat("█", filled)) + p.Paint(Dim, strings.Repeat("░", width-filled))
}

// Progress shows how far a long job is, and how long it has to go. On a terminal it redraws a
// bar. Elsewhere it prints a plain line at most every ten seconds, so that a short job prints
// nothing. It is safe for concurrent use.
type Progress struct {
	w       io.Writer
	lang    i18n.Lang
	label   string
	redraw  bool // w is a terminal on which a line can be erased
	palette Palette
	now     func() time.Time

	mu           sync.Mutex // guards the fields below, and writing to w
	done, total  int
	start, shown time.Time
	onScreen     bool // the last line of the terminal is the bar
}

// NewProgress returns a Progress on w for a job of total units that starts now. The label,
// such as "grading", is not escaped. The caller must call [Progress.Finish] when the job ends.
func NewProgress(w io.Writer, getenv func(string) string, lang i18n.Lang, label string, total int) *Progress {
	start := time.Now()
	return &Progress{
		w: w, lang: lang, label: label, total: total,
		redraw: Interactive(w, getenv), palette: PaletteFor(w, getenv),
		now: time.Now, start: start, shown: start,
	}
}

// Add records that n more units are done.
func (p *Progress) Add(n int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += n
	p.showIfDue()
}

// Set records that done units of total are done.
func (p *Progress) Set(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done, p.total = done, total
	p.showIfDue()
}

// Write prints whole lines, such as warnings, above the bar.
func (p *Progress) Write(lines []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.onScreen {
		p.print(eraseLine)
		defer p.show()
	}
	return p.w.Write(lines)
}

// Finish takes the bar off the screen.
func (p *Progress) Finish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.onScreen {
		p.print(eraseLine)
		p.onScreen = false
	}
}

func (p *Progress) showIfDue() {
	interval := plainInterval
	if p.redraw {
		interval = redrawInterval
	}
	if p.now().Sub(p.shown) >= interval {
		p.show()
	}
}

// show writes the current state. The caller must hold p.mu.
func (p *Progress) show() {
	p.shown = p.now()
	count := fmt.Sprintf("%d/%d%s", p.done, p.total, p.timeLeft())
	if !p.redraw {
		p.print(p.label + ": " + count + "\n")
		return
	}

	// A line that wraps could not be erased again.
	line, room := p.label+" "+p.palette.Bar(p.done, p.total, barWidth)+" "+count, Width(p.w)
	if room > 0 && Columns(p.label)+barWidth+Columns(count)+2 >= room {
		line = count[:min(len(count), room-1)]
	}
	p.print(eraseLine + line)
	p.onScreen = true
}

// print writes s and ignores errors, since a job must not fail because its progress cannot be
// shown.
func (p *Progress) print(s string) { _, _ = io.WriteString(p.w, s) }

// timeLeft returns an estimate such as ", 12s left", or "" if there is none to give.
func (p *Progress) timeLeft() string {
	elapsed := p.now().Sub(p.start)
	if p.done <= 0 || p.done >= p.total || elapsed < time.Second {
		return ""
	}
	left := time.Duration(float64(elapsed) * float64(p.total-p.done) / float64(p.done))
	return p.lang.T(", %v left", ", nog %v", max(left.Round(time.Second), time.Second))
}
