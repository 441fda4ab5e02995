// Package scrabble berekent met recursie wat woorden in Scrabble waard zijn.
package scrabble

// LetterScore geeft de waarde van de tegel met de letter c, of 0 als c geen
// kleine letter van a tot en met z is.
func LetterScore(c rune) int {
	switch c {
	case 'a', 'd', 'e', 'i', 'n', 'o', 'r', 's', 't':
		return 1
	case 'g', 'h', 'l':
		return 2
	case 'b', 'c', 'm', 'p':
		return 3
	case 'j', 'k', 'u', 'v', 'w':
		return 4
	case 'f':
		return 5
	case 'z':
		return 6
	case 'x', 'y':
		return 8
	case 'q':
		return 10
	}
	return 0
}

// ScrabbleScore telt de waarden van alle letters van s op.
func ScrabbleScore(s string) int {
	if s == "" {
		return 0
	}
	// Byte per byte volstaat: geen enkele byte van een teken als é is een
	// letter van a tot en met z.
	return LetterScore(rune(s[0])) + ScrabbleScore(s[1:])
}

// DoubleLetter zegt of er in s twee dezelfde letters vlak naast elkaar staan.
//
//	DoubleLetter("appel") == true
//	DoubleLetter("banaan") == true
//	DoubleLetter("kiwi") == false
//	DoubleLetter("") == false
func DoubleLetter(s string) bool {
	if len(s) < 2 {
		return false
	}
	return s[0] == s[1] || DoubleLetter(s[1:])
}

// HighScoring geeft de woorden die minstens n punten waard zijn, in dezelfde
// volgorde als in words.
func HighScoring(words []string, n int) []string {
	if len(words) == 0 {
		return nil
	}
	eerste, rest := words[0], HighScoring(words[1:], n)
	if ScrabbleScore(eerste) >= n {
		return append([]string{eerste}, rest...)
	}
	return rest
}

// BestWord geeft het woord met de hoogste score; bij een gelijke score wint
// het woord dat het eerst komt. words mag niet leeg zijn.
func BestWord(words []string) string {
	eerste := words[0]
	if len(words) == 1 {
		return eerste
	}
	besteVanRest := BestWord(words[1:])
	if ScrabbleScore(eerste) >= ScrabbleScore(besteVanRest) {
		return eerste
	}
	return besteVanRest
}
