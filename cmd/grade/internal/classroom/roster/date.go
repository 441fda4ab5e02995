package roster

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/grade/cmd/grade/internal/text/fold"
)

var writtenDate = sync.OnceValue(func() *regexp.Regexp {
	const (
		weekday = `(?:[a-z]{2,9} )??`
		date    = `(?:(\d{1,2}) ([a-z]{3,9})|([a-z]{3,9}) (\d{1,2})) (\d{4})`
		clock   = `(?: (?:at |om )?(\d{1,2}) ?(\d\d)(?: (\d\d))?(?: ?([ap]) ?m)?)?`
	)
	return regexp.MustCompile(`^` + weekday + date + clock + `$`)
})

// ParseWrittenDate reads a date whose month is a word, in English or Dutch:
// "Oct 10, 2025 905 AM", "vrijdag, 10 oktober 2025, 09:05". A date without a
// time means the last second of that day.
func ParseWrittenDate(text string, zone *time.Location) (time.Time, bool) {
	m := writtenDate().FindStringSubmatch(strings.Join(fold.Words(text), " "))
	if m == nil {
		return time.Time{}, false
	}
	atoi := func(digits string) int {
		n, _ := strconv.Atoi(digits) // absent is zero
		return n
	}
	day, month := atoi(m[1]+m[4]), monthNamed(m[2]+m[3])
	hour, minute, second := atoi(m[6]), atoi(m[7]), atoi(m[8])
	switch {
	case month == 0, hour > 23, minute > 59, second > 59, m[9] != "" && hour > 12:
		return time.Time{}, false
	case m[6] == "":
		hour, minute, second = 23, 59, 59
	case m[9] == "a":
		hour %= 12
	case m[9] == "p":
		hour = hour%12 + 12
	}
	t := time.Date(atoi(m[5]), month, day, hour, minute, second, 0, zone)
	return t, t.Day() == day
}

func monthNamed(word string) time.Month {
	for i, names := range []string{
		"january januari", "february februari", "march maart mrt", "april", "may mei", "june juni",
		"july juli", "august augustus", "september", "october oktober", "november", "december",
	} {
		if slices.ContainsFunc(strings.Fields(names), func(name string) bool { return strings.HasPrefix(name, word) }) {
			return time.Month(i + 1)
		}
	}
	return 0
}
