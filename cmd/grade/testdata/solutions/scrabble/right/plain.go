package scrabble

import "strings"

func LetterScore(c rune) int {
	if strings.ContainsRune("adeinorst", c) {
		return 1
	} else if strings.ContainsRune("ghl", c) {
		return 2
	} else if strings.ContainsRune("bcmp", c) {
		return 3
	} else if strings.ContainsRune("jkuvw", c) {
		return 4
	} else if c == 'f' {
		return 5
	} else if c == 'z' {
		return 6
	} else if c == 'x' || c == 'y' {
		return 8
	} else if c == 'q' {
		return 10
	}
	return 0
}

func ScrabbleScore(s string) int {
	if s == "" {
		return 0
	}
	return LetterScore(rune(s[0])) + ScrabbleScore(s[1:])
}

// DoubleLetter zoekt twee gelijke letters naast elkaar.
// DoubleLetter("appel") == true
// DoubleLetter("fiets") == false
// DoubleLetter("") == false
func DoubleLetter(s string) bool {
	if len(s) < 2 {
		return false
	}
	if s[0] == s[1] {
		return true
	}
	return DoubleLetter(s[1:])
}

func HighScoring(words []string, n int) []string {
	if len(words) == 0 {
		return []string{}
	}
	rest := HighScoring(words[1:], n)
	if ScrabbleScore(words[0]) >= n {
		return append([]string{words[0]}, rest...)
	}
	return rest
}

func BestWord(words []string) string {
	if len(words) == 1 {
		return words[0]
	}
	best := BestWord(words[1:])
	if ScrabbleScore(words[0]) >= ScrabbleScore(best) {
		return words[0]
	}
	return best
}
