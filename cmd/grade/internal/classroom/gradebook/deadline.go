package gradebook

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // Windows has no zone names of its own

	"github.com/xuri/excelize/v2"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

var (
	zoneSuffix  = lazyregexp.New(`^(.*\d:\d\d(?:\.\d+)? ?|.*(?:\d|[AaPp][Mm]) )(?:(Z)|(?:UTC|GMT)?([+-]\d\d?):?(\d\d)?)$|^(.*) ([A-Za-z]+/[\w/+-]+|UTC|GMT|CET|CEST)$`)
	zoneWord    = lazyregexp.New(`[A-Za-z]+`)
	spokenClock = lazyregexp.New(`(?i) (\d\d?)(?:[uh](\d\d)| ?(?:[uh]|uur|([ap]m)))$`)
	numericTime = lazyregexp.New(`(?i)^(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})(?:(?:T|,? +)(\d\d?)[:.uh](\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)?)?$`)
)

// ParseTime reads a time such as "2026-01-31 23:59", which may end in a zone:
// "Europe/Brussels", "+01:00" or "Z". Without one it is in zone. The result is the
// last second of the day or minute that the text names.
func ParseTime(text string, zone *time.Location) (time.Time, error) {
	local, zone, err := cutZone(strings.Join(strings.Fields(text), " "), zone)
	if err != nil {
		return time.Time{}, err
	}
	local = strings.TrimSpace(local)
	if m := spokenClock().FindStringSubmatch(local); m != nil { // 23u59, 17h or 5pm
		local = strings.TrimSuffix(local, m[0]) + " " + m[1] + ":" + cmp.Or(m[2], "00") + m[3]
	}
	if m := numericTime().FindStringSubmatch(local); m != nil {
		return numericDate(text, m, zone)
	}
	t, ok := roster.ParseWrittenDate(local, zone)
	if !ok {
		return time.Time{}, errNoTime(text)
	}
	if strings.Count(local, ":") < 2 {
		t = t.Add(time.Duration(59-t.Second()) * time.Second)
	}
	return t, nil
}

// ParseZone reads a zone such as "Europe/Brussels", in any letter case, "UTC" or "+01:00".
func ParseZone(text string) (*time.Location, error) {
	titled := zoneWord().ReplaceAllStringFunc(text, func(word string) string {
		return strings.ToUpper(word[:1]) + strings.ToLower(word[1:])
	})
	for _, spelling := range []string{titled, text, strings.ToUpper(text)} {
		if rest, zone, err := cutZone("0 "+spelling, nil); err == nil && zone != nil && strings.TrimSpace(rest) == "0" {
			return zone, nil
		}
	}
	return nil, errNoZone(text)
}

func errNoZone(text string) error {
	return fmt.Errorf("%q is not a time zone: write one like Europe/Brussels or +01:00", text)
}

func errNoTime(text string) error {
	return fmt.Errorf("%q is not a date: write it as 2026-01-31 or 2026-01-31 23:59", text)
}

func cutZone(text string, zone *time.Location) (string, *time.Location, error) {
	m := zoneSuffix().FindStringSubmatch(text)
	switch {
	case m == nil:
		return text, zone, nil
	case m[2] != "":
		return m[1], time.UTC, nil
	case m[3] != "":
		offset, err := time.ParseDuration(m[3] + "h" + cmp.Or(m[4], "0") + "m")
		if err != nil || offset.Abs() > 14*time.Hour {
			return "", nil, errNoTime(text)
		}
		return m[1], time.FixedZone("", int(offset.Seconds())), nil
	}
	zone, err := time.LoadLocation(strings.Replace(m[6], "CEST", "CET", 1))
	if err != nil {
		return "", nil, errNoZone(m[6])
	}
	return m[5], zone, nil
}

func numericDate(text string, m []string, zone *time.Location) (time.Time, error) {
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // the pattern allows only digits
		return n
	}
	year, month, day := number(m[1]), number(m[2]), number(m[3])
	switch {
	case len(m[1]) == len("2026"):
	case len(m[3]) != len("2026"):
		return time.Time{}, fmt.Errorf("%q does not show which number is the year: write it as 2026-01-31", text)
	case year > 12 || year == month:
		year, day = day, year
	case month > 12:
		year, month, day = day, year, month
	default:
		return time.Time{}, fmt.Errorf("%q can be read in two ways: write %04d-%02d-%02d or %04[2]d-%02[4]d-%02[3]d", text, day, month, year)
	}
	hour, minute, second := number(cmp.Or(m[4], "23")), number(cmp.Or(m[5], "59")), number(cmp.Or(m[6], "59"))
	if m[7] != "" && hour <= 12 {
		if hour %= 12; strings.EqualFold(m[7], "pm") {
			hour += 12
		}
	}
	if hour == 24 && minute == 0 {
		hour, minute, second = 23, 59, 59
	}
	t := time.Date(year, time.Month(month), day, hour, minute, second, 0, zone)
	if t.Day() != day || int(t.Month()) != month || minute > 59 || second > 59 {
		return time.Time{}, errNoTime(text)
	}
	return t, nil
}

// parseCellTime also reads a workbook's dates, which are counts of days.
func (t *table) parseCellTime(text string, zone *time.Location) (time.Time, error) {
	const year2000, year2100 = 36526, 73051
	days, isNumber := parseNumber(text)
	if _, isWorkbook := t.store.(workbook); isWorkbook && isNumber && year2000 <= days && days < year2100 {
		when, err := excelize.ExcelDateToTime(days, false)
		if err != nil {
			return time.Time{}, err
		}
		text = strings.TrimSuffix(when.Round(time.Second).Format("2006-01-02 15:04"), " 00:00")
	}
	return ParseTime(text, zone)
}
