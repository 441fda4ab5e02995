package escape

import (
	"strings"
	"unicode"
)

// formulaStarts holds the characters with which a formula starts. It includes the full-width
// forms, which East Asian locales accept.
const formulaStarts = "=+-@＝＋－＠"

// Cell returns s for a text cell of a CSV file. It applies [Visible], and adds an apostrophe
// in front if a spreadsheet would run the text as a formula. Do not use it for the grader's
// own numbers, since a negative one would become text.
func Cell(s string) string {
	s = Visible(s)
	if strings.IndexAny(strings.TrimLeftFunc(s, unicode.IsSpace), formulaStarts) == 0 {
		return "'" + s
	}
	return s
}
