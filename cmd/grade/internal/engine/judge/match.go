package judge

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// maxUnmatched is how many missing and how many extra lines are listed.
const maxUnmatched = 3

// match reports whether got is as want asks. If it is not, the differences say where,
// as far as that can be told. One line end at the end of either text is ignored.
func (s textStyle) match(want *course.Text, got string) (differences []result.Difference, ok bool) {
	expected, got := strings.TrimSuffix(want.Value, "\n"), strings.TrimSuffix(got, "\n")
	switch want.Match {
	case course.Any:
		return nil, true
	case course.Contains:
		got, expected = s.normal(got), s.normal(expected)
		if ok = strings.Contains(got, expected); !ok && strings.Contains(shape(got), shape(expected)) {
			differences = []result.Difference{{Note: i18n.T(
				"it seems to be there, but with characters that only look like those of %+q",
				"het lijkt er te staan, maar met tekens die alleen lijken op die van %+q", Clip(expected))}}
		}
		return differences, ok
	case course.Matches:
		pattern := want.Value
		if s.ignore.LetterCase {
			pattern, s.ignore.LetterCase = "(?i)"+pattern, false
		}
		found, _ := regexp.MatchString(pattern, s.normal(got)) // the case file's reader has compiled it
		return nil, found
	}

	if s.unordered {
		differences = s.unmatchedLines(expected, got)
	} else {
		differences = s.differences(expected, got)
	}
	return differences, differences == nil
}

// matchMessage is match for the message of an error or a panic. There an exact text
// must be equal to the letter.
func matchMessage(want *course.Text, got string) (differences []result.Difference, ok bool) {
	if want.Match != course.Equals {
		return textStyle{}.match(want, got)
	}
	differences = messageDifferences(want.Value, got)
	return differences, differences == nil
}

// normal returns text without the differences that s ignores, apart from numbers.
func (s textStyle) normal(text string) string {
	if s.ignore.TrailingSpace {
		lines := s.lines(text)
		for i := range lines {
			lines[i] = strings.TrimRight(lines[i], " \t\r")
		}
		text = strings.Join(lines, "\n")
	}
	if s.ignore.LetterCase {
		text = strings.ToLower(text)
	}
	return text
}

// unmatchedLines lists the first lines of each text that have no equal in the other,
// or returns nil if the texts have the same lines in some order.
func (s textStyle) unmatchedLines(expected, got string) (differences []result.Difference) {
	missing, extra := s.sortedLines(expected), s.sortedLines(got)
	var unmatched []string
	for _, line := range missing {
		// Sorted alike, a line's equal is nearly always the first that is left.
		if i := slices.IndexFunc(extra, func(other string) bool { return s.equalLines(line, other) }); i >= 0 {
			copy(extra[1:], extra[:i])
			extra = extra[1:]
		} else if unmatched = append(unmatched, line); len(unmatched) > maxUnmatched {
			extra = nil // which of them are extra is no longer known
			break
		}
	}

	for _, line := range unmatched[:min(len(unmatched), maxUnmatched)] {
		differences = append(differences, result.Difference{Note: i18n.T(
			"the line %s is missing; the order of the lines does not matter",
			"de regel %s ontbreekt; de volgorde van de regels maakt niet uit", escape.Accents(quote(line)))})
	}
	for _, line := range extra[:min(len(extra), maxUnmatched)] {
		differences = append(differences, result.Difference{Note: i18n.T(
			"the line %s is one too many", "de regel %s is er te veel", escape.Accents(quote(line)))})
	}
	return differences
}

// sortedLines returns the lines of text, sorted so that those which s finds equal are
// in the same place: by what stands between their numbers, and then by those numbers.
func (s textStyle) sortedLines(text string) []string {
	if text == "" {
		return nil
	}
	type keyed struct {
		line, words string
		numbers     []float64
	}
	var all []keyed
	for _, line := range s.lines(text) {
		k := keyed{line: line, words: s.normal(line)}
		if s.comparesNumbers() {
			k.words = number().ReplaceAllStringFunc(k.words, func(written string) string {
				x, _ := strconv.ParseFloat(written, 64)
				k.numbers = append(k.numbers, x)
				return "0"
			})
		}
		all = append(all, k)
	}

	slices.SortFunc(all, func(a, b keyed) int {
		return cmp.Or(strings.Compare(a.words, b.words), slices.Compare(a.numbers, b.numbers))
	})
	lines := make([]string, len(all))
	for i, k := range all {
		lines[i] = k.line
	}
	return lines
}

// wantedText returns the expected side of a failure.
func wantedText(aspect result.Aspect, want *course.Text) *result.Outcome {
	o := outcome(aspect, want.Value)
	o.Match = want.Match
	return o
}
