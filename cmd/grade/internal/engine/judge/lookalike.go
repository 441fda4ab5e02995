package judge

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// twins lists, for an ASCII character, others that most fonts draw much like it. Those that
// Unicode itself calls compatible, such as ligatures and wide letters, need no entry.
var twins = map[rune]string{
	'\'': "‘’‚′ʼ´`", '"': "“”„″", '-': "‐‑‒–—−", '*': "∗", '/': "⁄∕", '|': "│∣", ':': "∶", '°': "º˚",
	'a': "аɑ", 'c': "с", 'e': "е", 'i': "іı", 'j': "ј", 'o': "оο", 'p': "рρ", 's': "ѕ", 'v': "ν", 'x': "х×", 'y': "у",
	'A': "АΑ", 'B': "ВΒ", 'C': "С", 'E': "ЕΕ", 'H': "НΗ", 'I': "ІΙ", 'K': "КΚ", 'M': "МΜ", 'N': "Ν", 'O': "ОΟ",
	'P': "РΡ", 'T': "ТΤ", 'X': "ХΧ", 'Y': "Υ", 'Z': "Ζ",
}

// shape returns a text that is the same for all texts that look like s.
func shape(s string) string {
	return norm.NFKD.String(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		if r > unicode.MaxASCII || r == '`' {
			for plain, others := range twins {
				if strings.ContainsRune(others, r) {
					return plain
				}
			}
		}
		return r
	}, norm.NFD.String(s)))
}

// lookAlike describes the first difference between two texts, if they look the same there.
// Otherwise it returns the zero text.
func lookAlike(expected, got string) i18n.Text {
	// Skip the characters that they share, each with its accents.
	for expected != "" && got != "" && character(expected) == character(got) {
		n := len(character(got))
		expected, got = expected[n:], got[n:]
	}
	// Go's quoting already spells out unusual white space.
	if expected == "" || got == "" || strings.TrimSpace(character(got)) == "" {
		return i18n.Text{}
	}

	// One character can look like several, as … does.
	const longest = 3
	want, have := character(expected), character(got)
	for range longest {
		switch a, b := shape(want), shape(have); {
		case a == b:
			return describeTwins(want, have)
		case strings.HasPrefix(a, b):
			have += character(got[len(have):])
		case strings.HasPrefix(b, a):
			want += character(expected[len(want):])
		}
	}
	return i18n.Text{}
}

// character returns the first character of s, with the marks that are drawn on it.
func character(s string) string {
	n := max(norm.NFC.NextBoundaryInString(s, true), 0)
	return s[:len(s)-len(strings.TrimLeftFunc(s[n:], unicode.IsMark))]
}

func describeTwins(want, got string) i18n.Text {
	spelledWant, spelledGot := strconv.QuoteToASCII(want), strconv.QuoteToASCII(got)
	switch whole := norm.NFC.String(want); {
	case whole != norm.NFC.String(got) || norm.NFD.String(want) == whole:
		return i18n.T(
			"these look alike, but are different characters: %s was expected, and you have %s",
			"deze tekens lijken op elkaar, maar verschillen: verwacht was %s, en jij hebt %s", spelledWant, spelledGot)
	case whole == want:
		return i18n.T(
			"your %s is a letter with a separate accent (%s), but one character was expected (%s)",
			"jouw %s is een letter met een los accent (%s), maar er werd één teken verwacht (%s)",
			whole, spelledGot, spelledWant)
	default:
		return i18n.T(
			"%s was expected as a letter with a separate accent (%s), but you have %s",
			"%s werd verwacht als een letter met een los accent (%s), maar jij hebt %s", whole, spelledWant, spelledGot)
	}
}
