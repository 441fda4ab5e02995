package policy

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/gradebook"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/fold"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// What a term file may hold at most. docs/term.md states each of these.
const (
	maxDays   = 1000
	maxPoints = 1_000_000 // of a weight, and of a line of a rubric
)

var (
	termLevel = casefile.Level{Name: "a term file", Example: "exercises: …",
		Keys: []string{"zone", "late", "slip_days", "pass", "exercises"}}
	exerciseLevel = casefile.Level{Name: "an exercise", Example: "{deadline: 2026-10-10 23:59}",
		Keys: []string{"deadline", "late", "slip_days", "weight", "bonus", "rubric", "export"}}
	lateLevel = casefile.Level{Name: "`late`", Example: "{per_day: 10%, until: 3d}",
		Keys: []string{"per_day", "until"}}

	format = casefile.Format{
		Levels: []casefile.Level{exerciseLevel, lateLevel, termLevel},
		OtherWords: [][2]string{
			{"timezone", "zone"}, {"time_zone", "zone"}, {"tz", "zone"}, {"tijdzone", "zone"},
			{"penalty", "late"}, {"penalty", "per_day"}, {"laat", "late"}, {"te_laat", "late"},
			{"grace_days", "slip_days"}, {"late_days", "slip_days"}, {"jokerdagen", "slip_days"},
			{"geslaagd", "pass"}, {"assignments", "exercises"}, {"oefeningen", "exercises"},
			{"due", "deadline"}, {"gewicht", "weight"}, {"criteria", "rubric"}, {"tot", "until"}, {"max", "until"},
		},
	}
)

// Read reads the term file at path. names are the exercises of the course, and the only ones
// that it may list. Each mistake in the file is a [*diag.Error], and several are joined.
func Read(path string, names []string) (*Term, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // it is only read

	source, err := io.ReadAll(io.LimitReader(f, casefile.MaxYAMLSize+1))
	if err != nil {
		return nil, err
	}
	if len(source) > casefile.MaxYAMLSize {
		return nil, fmt.Errorf("%s is larger than the limit of %s", path, casefile.FormatSize(casefile.MaxYAMLSize))
	}
	return parse(path, source, names)
}

func parse(path string, source []byte, names []string) (*Term, error) {
	document := casefile.ReadDocument(path, source, format)
	t := &Term{}
	fields := document.Fields(termLevel)
	for _, f := range fields {
		switch f.Key() {
		case "zone":
			t.Zone = readZone(f)
		case "late":
			t.Late = readLate(f)
		case "slip_days":
			t.SlipDays = f.Int(maxDays)
		case "pass":
			t.Pass = new(readPercent(f))
		}
	}

	// The exercises come last, wherever they stand, since they use the zone and the late rule.
	for _, f := range fields {
		if f.Key() == "exercises" {
			t.readExercises(f, names)
			t.shareZone(time.Local)
		}
	}
	if err := document.Err(); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Term) readExercises(list casefile.Field, names []string) {
	add := func(name string, errorf func(string, ...any)) *Exercise {
		meant := diag.Nearest(name, names)
		switch {
		case slices.ContainsFunc(t.Exercises, func(ex Exercise) bool { return ex.Name == name }):
			errorf("%s is listed twice", name)
		case slices.Contains(names, name):
		case meant != "":
			errorf("the course has no exercise %.60q; did you mean `%s`?", name, meant)
		case slices.Contains(exerciseLevel.Keys, name):
			errorf("`%s` belongs to an exercise, so check its indentation", name)
		default:
			errorf("the course has no exercise %.60q; it has %s", name, strings.Join(names, ", "))
		}
		t.Exercises = append(t.Exercises, Exercise{Name: name, Late: t.Late, Weight: 1})
		return &t.Exercises[len(t.Exercises)-1]
	}

	switch {
	case list.IsList():
		for _, item := range list.Items() {
			if item.IsMapping() {
				item.Errorf("`exercises` takes each name as a key, without `- `: kaarten: {deadline: 2026-10-10}")
			}
			add(item.Scalar(), item.Errorf)
		}
	case !list.IsNull():
		for _, entry := range list.Entries("kaarten: {deadline: 2026-10-10}") {
			ex := add(entry.Key(), entry.KeyErrorf)
			if !entry.IsNull() && slices.Contains(names, ex.Name) {
				ex.read(entry, cmp.Or(t.Zone, time.Local))
			}
		}
	}
	if len(t.Exercises) == 0 {
		list.KeyErrorf("`exercises` is empty; list at least one, or remove the key to grade the whole course")
	}
}

// shareZone moves deadlines that name different zones, such as +02:00 in summer and +01:00 in
// winter, to the machine's. The exports' times are read in one zone for all exercises.
func (t *Term) shareZone(machine *time.Location) {
	zones := map[string]bool{}
	for _, ex := range t.Exercises {
		if zone := ex.Deadline.Location().String(); !ex.Deadline.IsZero() {
			zones[cmp.Or(zone, ex.Deadline.Format("-07:00"))] = true
		}
	}
	for i := range t.Exercises {
		if deadline := &t.Exercises[i].Deadline; len(zones) > 1 && !deadline.IsZero() {
			written := deadline.Format("-07:00")
			*deadline = deadline.In(machine)
			t.ZoneInDoubt = t.ZoneInDoubt || deadline.Format("-07:00") != written
		}
	}
}

func (ex *Exercise) read(entry casefile.Field, zone *time.Location) {
	for _, f := range entry.Fields(exerciseLevel) {
		switch f.Key() {
		case "deadline":
			var err error
			if ex.Deadline, err = gradebook.ParseTime(f.Scalar(), zone); err != nil {
				f.Errorf("%v", err)
			} else if zone != time.Local {
				ex.Deadline = ex.Deadline.In(zone) // the exports' times and the days are those of the term's zone
			}
		case "late":
			ex.Late = readLate(f)
		case "slip_days":
			ex.SlipDays = new(f.Int(maxDays))
		case "weight":
			ex.Weight = f.Number(maxPoints)
		case "bonus":
			ex.Bonus = f.Bool()
		case "rubric":
			ex.Rubric = readRubric(f)
		case "export":
			for _, item := range f.Items() {
				ex.Exports = append(ex.Exports, item.Scalar())
			}
		}
	}
}

func readRubric(f casefile.Field) (rubric []result.Criterion) {
	for _, line := range f.Entries("{stijl: 2, commentaar: 1}") {
		name := strings.Join(strings.Fields(line.Key()), " ")
		alike := slices.IndexFunc(rubric, func(c result.Criterion) bool {
			return fold.Squash(c.Name) == fold.Squash(name)
		})
		switch {
		case fold.Squash(name) == "":
			line.KeyErrorf("a line of a rubric needs a name")
		case line.IsNull() && len(rubric) > 0 && strings.Trim(name, "0123456789") == "":
			last := rubric[len(rubric)-1]
			line.KeyErrorf("`%s` takes a number with a decimal point: write %v.%s", last.Name, last.Max, name)
		case alike >= 0:
			line.KeyErrorf("%.60q is too much like %.60q to tell them apart", name, rubric[alike].Name)
		}
		points := line.Number(maxPoints)
		if points == 0 && !line.IsNull() {
			line.Errorf("`%s` must be worth more than 0 points", name)
		}
		rubric = append(rubric, result.Criterion{Name: name, Max: points})
	}
	return rubric
}

func readZone(f casefile.Field) *time.Location {
	zone, err := gradebook.ParseZone(f.Scalar())
	if err != nil {
		f.Errorf("%v", err)
	}
	return zone
}

func readLate(f casefile.Field) *Late {
	if !f.IsMapping() {
		switch word := f.Scalar(); {
		case strings.EqualFold(word, "refuse"):
		case diag.Nearest(word, []string{"refuse"}) != "":
			f.Errorf("`late` cannot be %.60q; did you mean `refuse`?", word)
		case strings.HasSuffix(word, "%"):
			f.Errorf("`late` cannot be %.60q; did you mean `{per_day: %.60[1]s}`?", word)
		default:
			f.Errorf("`late` is `refuse`, or a rule such as `%s`, not %.60q", lateLevel.Example, word)
		}
		return &Late{Until: &Period{}}
	}

	late := &Late{}
	for _, f := range f.Fields(lateLevel) {
		if f.Key() == "per_day" {
			late.PerDay = readPercent(f)
		} else {
			late.Until = readPeriod(f)
		}
	}
	return late
}

var (
	writtenPercent = lazyregexp.New(`^(\d+(?:[.,]\d+)?)\pZ*(%?)$`)
	writtenPeriod  = lazyregexp.New(`(?i)^(?:(\d{1,5}) *(?:w|weeks?|weken) *)?(?:(\d{1,5}) *(?:d|days?|dag|dagen) *)?` +
		`(?:(\d{1,5}) *(?:h|u|hours?|uur))?$`)
)

// readPercent needs the percent sign, since 0.5 could be a half or half a percent.
func readPercent(f casefile.Field) float64 {
	text := f.Scalar()
	m := writtenPercent().FindStringSubmatch(text)
	if m == nil {
		f.Errorf("`%s` takes a percentage from 0%% to 100%%, not %.60q", f.Key(), text)
		return 0
	}

	percent, _ := strconv.ParseFloat(strings.Replace(m[1], ",", ".", 1), 64) // too large gives infinity
	switch {
	case percent > 100:
		f.Errorf("`%s` is at most 100%%", f.Key())
	case m[2] == "" && percent > 0 && percent < 1:
		f.Errorf("`%s` takes a percentage: write %.6g%%", f.Key(), 100*percent)
	case m[2] == "" && percent > 0:
		f.Errorf("`%s` takes a percentage: write %.6g%%, with a decimal point if it needs one", f.Key(), percent)
	}
	return percent
}

func readPeriod(f casefile.Field) *Period {
	text := f.Scalar()
	m := writtenPeriod().FindStringSubmatch(text)
	if _, err := strconv.ParseUint(text, 10, 32); err == nil {
		f.Errorf("`%s` needs a unit: write %[2]sd or %[2]sh", f.Key(), text)
	}
	if m == nil || text == "" {
		f.Errorf("`%s` takes the time after the deadline, such as 3d, 36h or 1w, not %.60q", f.Key(), text)
		return nil
	}

	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // absent is zero
		return n
	}
	p := &Period{Days: 7*number(m[1]) + number(m[2]), Hours: number(m[3])}
	if p.Days+p.Hours/24 > maxDays {
		f.Errorf("`%s` is at most %dd", f.Key(), maxDays)
	}
	return p
}
