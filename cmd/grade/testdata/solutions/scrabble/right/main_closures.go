package main

import (
	"fmt"
	"strings"
)

func LetterScore(c rune) int {
	for waarde, letters := range []string{1: "adeinorst", "ghl", "bcmp", "jkuvw", "f", "z", 8: "xy", 10: "q"} {
		if strings.ContainsRune(letters, c) {
			return waarde
		}
	}
	return 0
}

func ScrabbleScore(s string) int {
	var vanaf func(int) int
	vanaf = func(i int) int {
		if i == len(s) {
			return 0
		}
		return LetterScore(rune(s[i])) + vanaf(i+1)
	}
	return vanaf(0)
}

// Geeft true bij een dubbele letter, zonder op hoofdletters te letten.
//
//	DoubleLetter("aa")==true
//	DoubleLetter("aba")  ==  false
//	DoubleLetter("a") == false
func DoubleLetter(s string) bool {
	s = strings.ToLower(s)
	var zoek func(i int) bool
	zoek = func(i int) bool { return i < len(s) && (s[i-1] == s[i] || zoek(i+1)) }
	return zoek(1)
}

func HighScoring(words []string, n int) (goed []string) {
	var bezoek func(rest []string)
	bezoek = func(rest []string) {
		if len(rest) > 0 {
			if ScrabbleScore(rest[0]) >= n {
				goed = append(goed, rest[0])
			}
			bezoek(rest[1:])
		}
	}
	bezoek(words)
	return goed
}

func BestWord(words []string) string {
	var beste func(int) int
	beste = func(i int) int {
		fmt.Println("beste tot en met", i)
		if i == 0 {
			return 0
		}
		if j := beste(i - 1); ScrabbleScore(words[j]) >= ScrabbleScore(words[i]) {
			return j
		}
		return i
	}
	return words[beste(len(words)-1)]
}

func main() {
	var woord string
	fmt.Scan(&woord)
	fmt.Println(ScrabbleScore(woord))
}
