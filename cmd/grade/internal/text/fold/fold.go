// Package fold reduces names to a form in which they can be compared: without
// letter case, accents or punctuation.
package fold

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Words splits a name into lower-case words without accents or punctuation.
func Words(name string) []string {
	var plain strings.Builder
	for _, r := range norm.NFKD.String(strings.ToLower(name)) {
		switch {
		case unicode.Is(unicode.Diacritic, r) && unicode.IsMark(r), r == '\'', r == '’':
		case unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark):
			plain.WriteString(unadorned(r))
		default:
			plain.WriteByte(' ')
		}
	}
	return strings.Fields(plain.String())
}

// Squash returns the [Words] of name with nothing between them.
func Squash(name string) string { return strings.Join(Words(name), "") }

// unadorned returns the plain spelling of a letter that Unicode does not split into a base and
// an accent. Any other letter is returned as it is.
func unadorned(r rune) string {
	switch r {
	case 'ß':
		return "ss"
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'ø':
		return "o"
	case 'ł':
		return "l"
	case 'đ':
		return "d"
	case 'ı':
		return "i"
	}
	return string(r)
}
