package scrabble

import "strings"

// fold holds the only recursion; the four functions reach it with a callback.
func fold[E, R any](xs []E, start R, combineer func(E, R) R) R {
	if len(xs) == 0 {
		return start
	}
	return combineer(xs[0], fold(xs[1:], start, combineer))
}

func LetterScore(c rune) int {
	return strings.Count("adeinorst"+strings.Repeat("ghl", 2)+strings.Repeat("bcmp", 3)+strings.Repeat("jkuvw", 4)+
		"fffffzzzzzz"+strings.Repeat("xy", 8)+strings.Repeat("q", 10), string(c))
}

func ScrabbleScore(s string) int {
	return fold([]rune(s), 0, func(c rune, som int) int { return LetterScore(c) + som })
}

// DoubleLetter onthoudt telkens de rechterbuur.
// DoubleLetter("boot") == true
// DoubleLetter("bot") == false
// DoubleLetter("") == false
func DoubleLetter(s string) (dubbel bool) {
	fold([]rune(s), rune(-1), func(c, buur rune) rune {
		dubbel = dubbel || c == buur
		return c
	})
	return dubbel
}

func HighScoring(words []string, n int) []string {
	return fold(words, nil, func(word string, rest []string) []string {
		if ScrabbleScore(word) < n {
			return rest
		}
		return append([]string{word}, rest...)
	})
}

func BestWord(words []string) string {
	return fold(words, "", func(word, best string) string {
		if ScrabbleScore(word) < ScrabbleScore(best) {
			return best
		}
		return word
	})
}
