package roster

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/fold"
)

// Resembles reports whether work that was handed in as s may be that of the person on a
// roster's row, although [Match] does not pair them. It errs towards yes, and is meant for
// withholding a mark, never for giving one.
func Resembles(s, row Student) bool {
	handedIn := fold.Squash(s.FullName)
	mailbox, _, _ := strings.Cut(row.Email, "@")
	for _, other := range []string{row.FullName, row.Team, row.Username, mailbox} {
		if other = fold.Squash(other); other != "" && handedIn != "" && diag.Nearest(other, []string{handedIn}) != "" {
			return true
		}
	}

	fewer, more := roughWords(s), roughWords(row)
	if len(fewer) > len(more) {
		fewer, more = more, fewer
	}
	if len(fewer) == 0 {
		return false
	}
	if len(fewer) == 1 { // as in "mgarcia" and "garciamaria"
		const telling = 4
		holds := func(word string) bool { return len(word) >= telling && strings.Contains(fewer[0], word) }
		if slices.ContainsFunc(more, holds) {
			return true
		}
	}
	if fewer[len(fewer)-1] == more[len(more)-1] { // Bob for Robert
		return true
	}
	return !slices.ContainsFunc(fewer, func(word string) bool {
		return !slices.ContainsFunc(more, func(other string) bool { return alike(word, other) })
	})
}

// respell undoes the usual ways to write a letter that a keyboard lacks.
var respell = strings.NewReplacer(
	"ae", "a", "oe", "o", "ue", "u", "aa", "a", "ss", "s", "ij", "y", "þ", "th", "ð", "d")

// roughWords returns the words of a name, the surname last.
func roughWords(s Student) []string {
	words := fold.Words(exactName(s)[0])
	for i, word := range words {
		words[i] = respell.Replace(word)
	}
	return words
}

// alike reports whether two words differ by a slip, or one is short for the other.
func alike(a, b string) bool {
	return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) || diag.Nearest(a, []string{b}) != ""
}
