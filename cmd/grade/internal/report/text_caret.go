package report

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/text/term"
)

// caret writes a ^ under the character that follows the text before on the line above.
func (p *page) caret(before string) {
	p.line(plain(spaces(columns(before))), span{term.Bad.Bold(), "^"})
}

// commonPrefix returns the length in bytes of the whole characters that a and b both start
// with.
func commonPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	for n > 0 && n < len(a) && !utf8.RuneStart(a[n]) {
		n--
	}
	return n
}

// worthPointing reports whether a caret at the offset at would help. It would not in a number,
// which differs as a whole, or at the very start of a text.
func worthPointing(want, got string, at int) bool {
	_, err := strconv.ParseFloat(got, 64)
	return err != nil && want != got && strings.TrimLeft(got[:at], `"'`) != ""
}

// excerpt returns about width columns of s around the offset at, and where
// that offset is in them. Texts that agree up to at are cut at the same place.
func excerpt(s string, at, width int) (string, int) {
	before, after := []rune(s[:at]), []rune(s[at:])
	head, tail := string(before), string(after)
	if keep := fitting(before, width/2, true); keep < len(before) {
		head = "…" + string(before[len(before)-keep:])
	}
	if keep := fitting(after, width-columns(head)-1, false); keep < len(after) {
		tail = string(after[:keep]) + "…"
	}
	return head + tail, len(head)
}

// fitting counts the runes at the start, or the end, that fit in width columns.
func fitting(runes []rune, width int, fromEnd bool) int {
	for n := range runes {
		r := runes[n]
		if fromEnd {
			r = runes[len(runes)-1-n]
		}
		if width -= columns(string(r)); width < 0 {
			return n
		}
	}
	return len(runes)
}
