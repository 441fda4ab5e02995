package gradebook

import (
	"math"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// spacer matches what sets thousands apart and is never a decimal sign.
const spacer = `[ '’\x{a0}\x{202f}]`

var (
	decimal = lazyregexp.New(`^(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d\d?)?$`)
	grouped = lazyregexp.New(`^\d{1,3}(?:(?:,\d{3})+\.|(?:\.\d{3})+,)\d+$`)
	spaced  = lazyregexp.New(`^\d{1,3}(?:` + spacer + `\d{3})+(?:[.,]\d+)?$`)
	// twoReadings matches a number whose sign may be a decimal one, or set thousands apart.
	twoReadings = lazyregexp.New(`^[1-9]\d{0,2}[.,]\d{3}$`)
	spacers     = lazyregexp.New(spacer)
)

// parseNumber reads a number without a sign: 7.5, 7,5, 1 000 or 1,000.00. A lone sign is a decimal one.
func parseNumber(text string) (float64, bool) {
	if spaced().MatchString(text) {
		text = spacers().ReplaceAllString(text, "")
	}
	if grouped().MatchString(text) {
		separator := strings.IndexAny(text, ".,")
		text = strings.ReplaceAll(text, text[separator:separator+1], "")
	}
	if !decimal().MatchString(text) {
		return 0, false
	}
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return n, err == nil
}

// formatMark rounds to two decimals, halves upwards.
func formatMark(mark float64, comma bool) string {
	const nudge = 1e-7 // 1.005 is a hair less than that in binary
	text := strconv.FormatFloat(math.Round(mark*100+nudge)/100, 'f', -1, 64)
	if comma {
		return strings.Replace(text, ".", ",", 1)
	}
	return text
}
