package gradebook

import (
	"fmt"
	"math"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/roster"
)

// The bounds of a plausible maximum. Marks have two decimals, and Moodle allows no more
// than 10,000 points.
const leastMaximum, greatestMaximum = 0.1, 10_000

// settleMaximum reads t.max into t.scale, and refuses one that is ambiguous or implausible.
func (b *Book) settleMaximum(t *target) error {
	switch {
	case t.max == "" && b.Platform == roster.Moodle && b.find("scale schaal") >= 0:
		return fmt.Errorf("%s: this assignment is marked on a scale: "+
			"set its grade type to points, and export again", b.path)
	case t.max == "":
		if b.Platform != roster.Plain {
			b.Warnings = append(b.Warnings,
				fmt.Sprintf("%s gives no maximum for %q, so marks are not scaled", b.path, t.title))
		}
		return nil
	}

	maximum, problem := b.readMaximum(t.max)
	if problem == "" {
		problem = b.doubtMaximum(*t, maximum)
	}
	if problem != "" {
		return fmt.Errorf("%s: the maximum of %q is %q, %s", b.path, t.title, t.max, problem)
	}
	t.scale = maximum
	return nil
}

// readMaximum reads a number. Whether 1,000 is one or a thousand depends on the file.
func (b *Book) readMaximum(text string) (maximum float64, problem string) {
	maximum, ok := parseNumber(text)
	if !ok || maximum == 0 {
		return 0, "and must be a number above 0"
	}
	if !twoReadings().MatchString(text) {
		return maximum, ""
	}

	thousands := math.Round(maximum * 1000)
	switch {
	case strings.Contains(text, ",") != b.usesComma():
		return thousands, ""
	case b.Platform == roster.Moodle || thousands > greatestMaximum || !strings.HasSuffix(text, "0"):
		return maximum, "" // Moodle does not group digits
	}
	return 0, fmt.Sprintf("which may mean %v or %v: write one of those instead", maximum, thousands)
}

// doubtMaximum says why a number is probably something else, such as an id or a week.
func (b *Book) doubtMaximum(t target, maximum float64) (problem string) {
	const advice = ": correct it, or choose another column with --column"
	// Only a plain header leaves open what its number is.
	guessed := b.Platform == roster.Plain && plainTarget(b.header.cell(t.column)).max == t.max
	if maximum < leastMaximum || maximum > greatestMaximum || guessed && maximum > 1000 && math.Mod(maximum, 50) != 0 {
		return "which is not plausible" + advice
	}

	marks, farAbove := 0, 0
	for _, r := range b.rowOf {
		if mark, ok := parseNumber(r.cell(t.column)); ok {
			if marks++; mark > 2*maximum {
				farAbove++
			}
		}
	}
	if 2*farAbove > marks {
		return "which is not plausible, as most marks in that column are far above it" + advice
	}
	return ""
}
