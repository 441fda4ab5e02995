package term

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

func TestColumns(t *testing.T) {
	for s, want := range map[string]int{"": 0, "kat": 3, "één": 3, "e\u0301": 1, "世界": 4, "🙂": 2} {
		if got := Columns(s); got != want {
			t.Errorf("Columns(%q) = %d, want %d", s, got, want)
		}
	}
}

func TestPaint(t *testing.T) {
	if got := (Palette{Color: true}).Paint(Bad.Bold(), "x"); got != "\x1b[1;31mx\x1b[0m" {
		t.Errorf("in colour: %q", got)
	}
	if got := PaletteFor(new(strings.Builder), nil).Paint(Bad, "x"); got != "x" {
		t.Errorf("off a terminal: %q", got)
	}
}

func TestBarIsFullOnlyWhenDone(t *testing.T) {
	for done, want := range map[int]string{0: "░░░░", 1: "█░░░", 99: "███░", 100: "████", 120: "████"} {
		if got := (Palette{}).Bar(done, 100, 4); got != want {
			t.Errorf("%d of 100 is %s, want %s", done, got, want)
		}
	}
}

// withClock returns a function that moves p's clock on.
func withClock(p *Progress) (advance func(time.Duration)) {
	now := p.start
	p.now = func() time.Time { return now }
	return func(d time.Duration) { now = now.Add(d) }
}

func TestProgressInALog(t *testing.T) {
	var log strings.Builder
	p := NewProgress(&log, nil, i18n.Dutch, "nakijken", 100)
	advance := withClock(p)
	for range 25 {
		advance(time.Second)
		p.Add(1)
	}
	p.Finish()
	if want := "nakijken: 10/100, nog 1m30s\nnakijken: 20/100, nog 1m20s\n"; log.String() != want {
		t.Errorf("got %q, want %q", &log, want)
	}
}

func TestProgressMakesWayForWarnings(t *testing.T) {
	var screen strings.Builder
	p := NewProgress(&screen, nil, i18n.English, "grading", 2)
	p.redraw = true
	withClock(p)(3 * time.Second)
	p.Set(1, 2)
	if _, err := fmt.Fprintln(p, "warning"); err != nil {
		t.Fatal(err)
	}
	p.Finish()
	bar := eraseLine + "grading " + Palette{}.Bar(1, 2, barWidth) + " 1/2, 3s left"
	if want := bar + eraseLine + "warning\n" + bar + eraseLine; screen.String() != want {
		t.Errorf("got %q, want %q", &screen, want)
	}
}

func TestSpecialKeysAreNoLetters(t *testing.T) {
	keys := make(chan rune)
	go new(Keys).send(strings.NewReader("h\x1b[A\x1b[1;5Cé\x1bOQ\x1bq\x03\x1b"), keys, nil)
	var got []rune
	for key := range keys {
		got = append(got, key)
	}
	if want := string([]rune{'h', 'é', KeyInterrupt, KeyEscape}); string(got) != want {
		t.Errorf("got %q, want %q", string(got), want)
	}
}
