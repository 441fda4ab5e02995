package judge

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/abridge"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// A textStyle holds the rules by which two texts are equal.
type textStyle struct {
	ignore    course.Leniency
	tolerance *float64 // for the numbers in a line
	unordered bool     // the lines may come in any order
}

// comparesNumbers reports whether the numbers in a line are more than text.
func (s textStyle) comparesNumbers() bool { return s.tolerance != nil || s.ignore.Numbers }

var number = lazyregexp.New(`-?\d+(\.\d+)?([eE][-+]?\d+)?`)

// equalLines reports whether two lines are equal in this style.
func (s textStyle) equalLines(a, b string) bool {
	if s.ignore.TrailingSpace {
		a, b = strings.TrimRight(a, " \t\r"), strings.TrimRight(b, " \t\r")
	}
	if s.ignore.LetterCase {
		a, b = strings.ToLower(a), strings.ToLower(b)
	}
	if a == b || !s.comparesNumbers() {
		return a == b
	}

	// The text between the numbers must be equal, and the numbers near.
	return slices.Equal(number().Split(a, -1), number().Split(b, -1)) &&
		slices.EqualFunc(number().FindAllString(a, -1), number().FindAllString(b, -1), func(a, b string) bool {
			// Whole numbers are not rounded, and a zero before one is there on purpose.
			if s.tolerance == nil && !strings.ContainsAny(a+b, ".eE") {
				return a == b
			}
			x, _ := strconv.ParseFloat(a, 64)
			y, _ := strconv.ParseFloat(b, 64)
			return doublePrecision.near(x, y, s.tolerance)
		})
}

func (s textStyle) lines(text string) []string {
	if s.ignore.TrailingSpace {
		text = strings.TrimRight(text, " \t\r\n")
	}
	return strings.Split(text, "\n")
}

// differences returns the first line that differs, or nil if the texts are equal.
func (s textStyle) differences(expected, got string) []result.Difference {
	if cmp.Equal(expected, got) {
		return nil
	}

	wanted, found := s.lines(expected), s.lines(got)
	sameLine := cmp.Comparer(s.equalLines)
	i := 0
	for i < len(wanted) && i < len(found) && (wanted[i] == found[i] || cmp.Equal(wanted[i], found[i], sameLine)) {
		i++
	}

	d := result.Difference{Line: i + 1}
	switch {
	case i == len(wanted) && i == len(found):
		return nil
	case got == "":
		d.Want, d.Note = quote(wanted[0]), i18n.T("there is nothing at all", "er is helemaal niets")
	case got+"\n" == expected:
		d.Line, d.Note = i, i18n.T("a line end is missing at the end", "aan het einde ontbreekt een regeleinde")
	case got == expected+"\n":
		d.Line, d.Note = i, i18n.T(
			"there is a line end too many at the end",
			"aan het einde staat een regeleinde te veel")
	case i == len(found):
		d.Want = quote(wanted[i])
	case i == len(wanted):
		d.Got = quote(found[i])
	default:
		d.Want, d.Got = aroundDifference(wanted[i], found[i])
		d.Note = subtleDifference(wanted[i], found[i])
	}
	return []result.Difference{d}
}

// messageDifferences returns how the message of an error or a panic differs from
// the expected one, or nil if they are exactly equal.
func messageDifferences(expected, got string) []result.Difference {
	if cmp.Equal(expected, got) {
		return nil
	}
	d := result.Difference{Note: subtleDifference(expected, got)}
	d.Want, d.Got = aroundDifference(expected, got)
	return []result.Difference{d}
}

func quote(s string) string { return value.Value{Kind: value.String, Text: s}.Short() }

// aroundDifference quotes two texts, leaving out most of a long start that they
// share.
func aroundDifference(a, b string) (string, string) {
	const lead = 60
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	if shared <= 2*lead {
		return quote(a), quote(b)
	}
	for shared -= lead; shared > 0 && !utf8.RuneStart(a[shared]); {
		shared--
	}
	return "…" + quote(a[shared:]), "…" + quote(b[shared:])
}

// subtleDifference describes a difference between two texts that is easy to
// overlook, such as a trailing space. For any other difference it returns the zero
// text.
func subtleDifference(expected, got string) i18n.Text {
	without := func(s string, drop func(rune) bool) string { return strings.Join(strings.FieldsFunc(s, drop), "") }
	invisible := func(r rune) bool { return r != ' ' && r != '\n' && r != '\t' && !strconv.IsPrint(r) }

	switch twin := lookAlike(expected, got); {
	case !twin.IsZero():
		return twin
	case got == expected+"\n":
		return i18n.T("there is a line end too many at the end", "aan het einde staat een regeleinde te veel")
	case strings.ReplaceAll(got, "\r", "") == expected:
		return i18n.T(`there is a carriage return (\r) too many`, `er staat een carriage return (\r) te veel`)
	case strings.TrimRight(got, " \t") == expected:
		return i18n.T("there is a trailing space", "er staat een spatie te veel aan het einde")
	case strings.TrimRight(expected, " \t") == strings.TrimRight(got, " \t"):
		return i18n.T("the trailing spaces differ", "de spaties aan het einde verschillen")
	case strings.TrimLeft(got, " \t") == strings.TrimLeft(expected, " \t"):
		return i18n.T("the spaces at the start differ", "de spaties aan het begin verschillen")
	case strings.EqualFold(expected, got):
		return i18n.T("only the letter case differs", "alleen de hoofdletters en kleine letters verschillen")
	case strings.ContainsFunc(got, invisible) &&
		without(without(got, invisible), unicode.IsSpace) == without(expected, unicode.IsSpace):
		return i18n.T("there is an invisible character", "er staat een onzichtbaar teken in")
	case without(expected, unicode.IsSpace) == without(got, unicode.IsSpace):
		return i18n.T("only the spacing differs", "alleen de witruimte verschilt")
	case strings.EqualFold(without(expected, unicode.IsSpace), without(got, unicode.IsSpace)):
		return i18n.T(
			"only the spacing and the letter case differ",
			"alleen de witruimte en de hoofdletters verschillen")
	case without(expected, unicode.IsPunct) == without(got, unicode.IsPunct) &&
		strings.ContainsFunc(got, unicode.IsLetter):
		return i18n.T("only the punctuation differs", "alleen de leestekens verschillen")
	}
	return i18n.Text{}
}

// Clip shortens text for a report, as [abridge.Text] does.
func Clip(text string) string { return abridge.Text(text) }

// clipAround is like [Clip], but keeps the line of the first of the differences in view.
func clipAround(text string, differences []result.Difference) string {
	if len(differences) == 0 || differences[0].Line == 0 {
		return Clip(text)
	}
	return abridge.Around(text, differences[0].Line)
}
