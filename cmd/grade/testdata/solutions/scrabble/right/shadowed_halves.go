package woorden

// These hide predeclared names and the usual names of packages.
const fmt, strings = "abcdefghijklmnopqrstuvwxyz", "1331152214423113:111444886"

func max(a, b string) string {
	if ScrabbleScore(b) > ScrabbleScore(a) {
		return b
	}
	return a
}

func append[T any](a, b []T) []T {
	new := make([]T, len(a)+len(b))
	copy(new[copy(new, a):], b)
	return new
}

func LetterScore(c rune) int {
	for i, letter := range fmt {
		if letter == c {
			return int(strings[i] - '0')
		}
	}
	return 0
}

func ScrabbleScore(s string) int {
	switch len := len(s); len {
	case 0:
		return 0
	case 1:
		return LetterScore(rune(s[0]))
	default:
		return ScrabbleScore(s[:len/2]) + ScrabbleScore(s[len/2:])
	}
}

// DoubleLetter kijkt in het midden, en daarna in beide helften.
//
//	DoubleLetter("lepel") == false
//	DoubleLetter("kopje") == false
//	DoubleLetter("kannen") == true
//	DoubleLetter("k") == false
func DoubleLetter(woord string) bool {
	m := len(woord) / 2
	return m > 0 && (woord[m-1] == woord[m] || DoubleLetter(woord[:m]) || DoubleLetter(woord[m:]))
}

func HighScoring(lijst []string, min int) []string {
	if m := len(lijst) / 2; m > 0 {
		return append(HighScoring(lijst[:m], min), HighScoring(lijst[m:], min))
	}
	if len(lijst) == 1 && ScrabbleScore(lijst[0]) < min {
		return nil
	}
	return lijst
}

func BestWord(lijst []string) string {
	if m := len(lijst) / 2; m > 0 {
		return max(BestWord(lijst[:m]), BestWord(lijst[m:]))
	}
	return lijst[0]
}
