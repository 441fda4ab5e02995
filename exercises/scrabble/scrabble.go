// Package scrabble berekent met recursie wat woorden in Scrabble waard zijn.
// De opgave staat in README.md.
package scrabble

// LetterScore geeft de waarde van de tegel met de letter c, of 0 als c geen
// kleine letter van a tot en met z is.
func LetterScore(c rune) int {
	panic("TODO")
}

// ScrabbleScore telt de waarden van alle letters van s op. Gebruik recursie.
func ScrabbleScore(s string) int {
	panic("TODO")
}

func DoubleLetter(s string) bool {
	// Staan er in s twee dezelfde letters vlak naast elkaar? Gebruik recursie.
	// Het commentaar boven deze functie schrijf je zelf, met drie asserties:
	// zie stap 3 van de opgave.
	panic("TODO")
}

// HighScoring geeft de woorden die minstens n punten waard zijn, in dezelfde
// volgorde als in words. Gebruik recursie.
func HighScoring(words []string, n int) []string {
	panic("TODO")
}

// BestWord geeft het woord met de hoogste score; bij een gelijke score wint
// het woord dat het eerst komt. words is nooit leeg. Gebruik recursie.
func BestWord(words []string) string {
	panic("TODO")
}
