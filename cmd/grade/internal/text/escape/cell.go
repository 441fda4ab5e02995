package escape

import (
	"strings"
	"unicode"
)

// formulaStarts also holds the full-width forms, which East Asian locales accept.
const formulaStarts = "=+-@＝＋－＠"

// Cell returns s for a text cell of a CSV file: [Visible], and behind an
// apostrophe if a spreadsheet would run it as a formula. Numbers of the
// grader's own should not pass through it, since a negative one turns to text.
func Cell(s string) string {
	s = Visible(s)
	if strings.IndexAny(strings.TrimLeftFunc(s, unicode.IsSpace), formulaStarts) == 0 {
		return "'" + s
	}
	return s
}
