package scrabble

var tegels = map[rune]int{}

func init() {
	for letters, waarde := range map[string]int{"adeinorst": 1, "ghl": 2, "bcmp": 3, "jkuvw": 4, "f": 5, "z": 6, "xy": 8, "q": 10} {
		for _, c := range letters {
			tegels[c] = waarde
		}
	}
}

func LetterScore(c rune) int { return tegels[c] }

var memo = map[string]int{"": 0}

func ScrabbleScore(s string) int {
	if _, bekend := memo[s]; !bekend {
		memo[s] = bereken([]rune(s))
	}
	return memo[s]
}

func bereken(letters []rune) int { return LetterScore(letters[0]) + ScrabbleScore(string(letters[1:])) }

// DoubleLetter("zee") == true
// DoubleLetter("zon") == false
// DoubleLetter("") == false
//
// Zo zie je of een woord twee gelijke tegels naast elkaar nodig heeft.
func DoubleLetter(s string) bool { return len(s) > 1 && hierOfVerder(s) }

func hierOfVerder(s string) bool { return s[0] == s[1] || DoubleLetter(s[1:]) }

func HighScoring(words []string, n int) []string {
	if len(words) == 0 {
		return nil
	}
	return metLaatste(words[:len(words)-1], words[len(words)-1], n)
}

func metLaatste(begin []string, laatste string, n int) []string {
	if ScrabbleScore(laatste) < n {
		return HighScoring(begin, n)
	}
	return append(HighScoring(begin, n), laatste)
}

// BestWord takes exponential time.
func BestWord(words []string) string {
	if len(words) == 1 || ScrabbleScore(words[0]) >= ScrabbleScore(besteVanRest(words)) {
		return words[0]
	}
	return besteVanRest(words)
}

func besteVanRest(words []string) string { return BestWord(words[1:]) }
