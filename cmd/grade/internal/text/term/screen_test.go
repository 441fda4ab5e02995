package term

import (
	"fmt"
	"strings"
	"testing"
)

func TestPager(t *testing.T) {
	prompt := func(percent int) string {
		return fmt.Sprintf("── %d%%: [space] more  [q] quit ──%s", percent, eraseLine)
	}
	const text = "0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n"
	for pressed, want := range map[string]string{
		"Q":    "0\n1\n2\n3\n" + prompt(40),
		"":     "0\n1\n2\n3\n" + prompt(40),
		"\r  ": "0\n1\n2\n3\n" + prompt(40) + "4\n" + prompt(50) + "5\n6\n7\n" + prompt(80) + "8\n9\n",
	} {
		keys := make(chan rune, len(pressed))
		for _, key := range pressed {
			keys <- key
		}
		close(keys)

		var out strings.Builder
		err := Pager{Out: &out, Columns: 80, Rows: 5, Keys: keys}.Print(t.Context(), text)
		if err != nil || out.String() != want {
			t.Errorf("after %q: got %q and %v, want %q", pressed, out.String(), err, want)
		}
	}
}

func TestLiveErasesAllItWrote(t *testing.T) {
	var out strings.Builder
	live := &Live{w: &out, size: func() (int, int) { return 4, 5 }}
	live.Show("wraps\n", "1\n")
	live.Show("wraps\n", "2\n")
	fmt.Fprintln(live, "note")
	live.Show("a\nb\nc\nd\n", "2\n")
	live.Clear()

	erase := func(rows int) string { return eraseLine + strings.Repeat(eraseLineAbove, rows) }
	want := "wraps\n1\n" + erase(1) + "2\n" + erase(3) + "note\nwraps\n2\n" + erase(3) + "a\nb\n…\n2\n" + erase(4)
	if out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
