package casefile

import (
	"strconv"
	"strings"
	"time"
	"unicode"

	"example.com/grade/cmd/grade/internal/course"
)

// limits reads the `limits` section. A limit that is not given keeps its default, except that
// the total time is then at least the time for one case.
func (p *parser) limits(f field) course.Limits {
	limits := course.DefaultLimits
	m := p.mapping(f.value, limitsLevel)
	for _, f := range m.fields {
		switch f.name() {
		case "case":
			limits.Case = p.duration(f, 10*time.Minute)
		case "total":
			limits.Total = p.duration(f, time.Hour)
		case "memory":
			limits.Memory = p.size(f, 16<<20, 64<<30)
		case "output":
			limits.Output = p.size(f, 1, 256<<20)
		case "source":
			limits.Source = p.size(f, 1, 1<<20)
		case "stack":
			limits.Stack = p.size(f, 1<<20, 1<<30)
		}
	}

	if !m.has("total") {
		limits.Total = max(limits.Total, limits.Case)
	}
	return limits
}

// duration reads a time with its unit, from a millisecond up to most.
func (p *parser) duration(f field, most time.Duration) time.Duration {
	text := p.scalar(f)
	d, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	switch {
	case isDecimal(text):
		p.errorf(f.value.pos, "`%s` needs a unit: write %[2]ss or %[2]sms", f.name(), excerpt(text))
	case err != nil:
		p.errorf(f.value.pos, "`%s` takes a time such as 2s, 1.5s, 500ms or 1m30s, not %q", f.name(), excerpt(text))
	case d < time.Millisecond || d > most:
		p.errorf(f.value.pos, "`%s` must be from 1ms to %.0fm", f.name(), most.Minutes())
	}
	return d
}

// size reads a number of bytes from least to most. Units are powers of 1024, in any letter
// case.
func (p *parser) size(f field, least, most int64) int64 {
	text := p.scalar(f)
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	unit := unitSize(text[len(number):])
	number = strings.TrimSpace(number)
	amount, _ := strconv.ParseFloat(number, 64)

	switch bytes := amount * float64(unit); {
	case !isDecimal(number) || unit == 0:
		p.errorf(f.value.pos, "`%s` takes a size such as 50000B, 50kB, 256MB or 1.5GB, not %q", f.name(), excerpt(text))
	case number == text && amount < 1024:
		p.errorf(f.value.pos, "`%s` needs a unit: write %[2]sB, %[2]skB or %[2]sMB", f.name(), excerpt(text))
	case unit == 1 && strings.Contains(number, "."):
		p.errorf(f.value.pos, "`%s` takes a whole number of bytes, without a separator, not %q",
			f.name(), excerpt(text))
	case bytes < float64(least) || bytes > float64(most):
		p.errorf(f.value.pos, "`%s` must be from %s to %s", f.name(), FormatSize(least), FormatSize(most))
	default:
		return int64(bytes)
	}
	return least
}

// unitSize returns the number of bytes in a unit, or 0 if the unit is unknown.
func unitSize(unit string) int64 {
	switch strings.ToLower(unit) {
	case "", "b":
		return 1
	case "k", "kb", "kib":
		return 1 << 10
	case "m", "mb", "mib":
		return 1 << 20
	case "g", "gb", "gib":
		return 1 << 30
	}
	return 0
}
