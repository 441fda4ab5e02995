package scrabble

import "unicode/utf8"

var waarden = [26]int{1, 3, 3, 1, 1, 5, 2, 2, 1, 4, 4, 2, 3, 1, 1, 3, 10, 1, 1, 1, 4, 4, 4, 8, 8, 6}

func LetterScore(c rune) int {
	if c < 'a' || c > 'z' {
		return 0
	}
	return waarden[c-'a']
}

func ScrabbleScore(s string) int { return tel([]rune(s), 0) }

func tel(letters []rune, som int) int {
	if len(letters) == 0 {
		return som
	}
	return tel(letters[1:], som+LetterScore(letters[0]))
}

/*
DoubleLetter reports whether two equal letters are neighbours.

	DoubleLetter("kaas") == true
	DoubleLetter("brood") == true
	DoubleLetter("melk") == false
	DoubleLetter("x") == false
*/
func DoubleLetter(s string) bool { return na(-1, s) }

func na(vorige rune, s string) bool {
	c, breedte := utf8.DecodeRuneInString(s)
	return breedte > 0 && (c == vorige && LetterScore(c) > 0 || na(c, s[breedte:]))
}

// HighScoring filters in the caller's slice.
func HighScoring(words []string, n int) []string { return zeef(words, n, words[:0]) }

func zeef(words []string, n int, goed []string) []string {
	if len(words) == 0 {
		return goed
	}
	if ScrabbleScore(words[0]) >= n {
		goed = append(goed, words[0])
	}
	return zeef(words[1:], n, goed)
}

type wedstrijd struct{ leider string }

func (w *wedstrijd) speel(words []string) string {
	if len(words) == 0 {
		return w.leider
	}
	if ScrabbleScore(words[0]) > ScrabbleScore(w.leider) {
		w.leider = words[0]
	}
	return w.speel(words[1:])
}

func BestWord(words []string) string { return (&wedstrijd{words[0]}).speel(words[1:]) }
