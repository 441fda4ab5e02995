package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/fold"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// The headers of an adjustments file.
const (
	studentHeaders              = nameHeaders + usernameHeaders + emailHeaders + numberHeaders + plainIDHeaders
	exerciseHeaders  vocabulary = "exercise oefening opdracht "
	pointsHeaders    vocabulary = "points score mark punten cijfer "
	extensionHeaders vocabulary = "extension deadline uitstel verlenging "
	eitherHeaders    vocabulary = "pointsorextension adjustment aanpassing "
	reasonHeaders    vocabulary = "reason reden comment opmerking "
	changeHeaders    vocabulary = "change verschil "
	criterionHeaders vocabulary = "criterion criterium "
	adjustHeaders               = studentHeaders + exerciseHeaders + pointsHeaders + extensionHeaders + eitherHeaders + reasonHeaders +
		changeHeaders + criterionHeaders
)

// ReadAdjustments reads the teacher's manual marks, changes and extensions for the
// given class. It reports every mistake with its line. Rows about opts.Others are
// skipped, so that one file can serve a whole term.
func ReadAdjustments(path string, students []roster.Student, opts Options) (roster.Adjustments, error) {
	t, err := readTable(path, adjustHeaders)
	if err != nil {
		return nil, err
	}
	a := adjuster{table: t, Options: opts, students: students, found: roster.Adjustments{}, lines: map[decision]int{}}
	if err := a.checkHeader(); err != nil {
		return nil, err
	}
	var errs []error
	for _, r := range t.rows {
		if err := a.readRow(r); err != nil {
			errs = append(errs, t.errorf(r, "%v", err))
		}
	}
	if errs != nil {
		return nil, errors.Join(errs...)
	}
	return a.found, nil
}

type adjuster struct {
	*table
	Options
	students []roster.Student
	found    roster.Adjustments
	lines    map[decision]int
}

// decision is something that only one row may settle.
type decision struct {
	roster.Slot
	points    bool   // else an extension
	criterion string // the line of the rubric that the points are for, if any
}

func (a *adjuster) checkHeader() error {
	const example = "student,exercise,points,extension,reason"
	if a.find(studentHeaders) < 0 || a.find(pointsHeaders+extensionHeaders+eitherHeaders+changeHeaders) < 0 {
		return a.errorf(a.header, "the header must name the student and the points, change or extension, as in %s",
			example)
	}
	for _, kind := range []vocabulary{exerciseHeaders, pointsHeaders, extensionHeaders, changeHeaders, criterionHeaders} {
		if first := slices.IndexFunc(a.header.cells, kind.has); slices.ContainsFunc(a.header.cells[first+1:], kind.has) {
			return a.errorf(a.header, "two columns mean %q: remove or rename one", a.header.cell(first))
		}
	}
	for _, header := range a.header.cells {
		meant := diag.Nearest(header, strings.Split(example+",change,criterion", ","))
		if meant != "" && !adjustHeaders.has(header) && !slices.ContainsFunc(a.header.cells, vocabulary(meant).has) {
			return a.errorf(a.header, "unknown column %q: did you mean %q?", header, meant)
		}
	}
	return nil
}

func (a *adjuster) readRow(r row) error {
	cell := func(v vocabulary) string { return r.cell(a.find(v)) }
	points, extension, reason := blankDash(cell(pointsHeaders)), blankDash(cell(extensionHeaders)), cell(reasonHeaders)
	if either := cell(eitherHeaders); writtenPoints().MatchString(either) {
		points = either
	} else if either != "" {
		extension = either
	}
	change, criterion := blankDash(cell(changeHeaders)), blankDash(cell(criterionHeaders))
	exercises, err := a.exercisesCalled(cell(exerciseHeaders))
	if err != nil || len(exercises) == 0 {
		return err
	}
	student, err := a.studentCalled(cell(studentHeaders))
	next := r.cell(a.find(pointsHeaders+eitherHeaders) + 1)
	switch {
	case err != nil:
		return err
	case criterion != "" && points == "":
		return fmt.Errorf("this row gives no points for the criterion %q", criterion)
	case points == "" && extension == "" && change == "":
		return errors.New("this row gives neither points nor an extension, nor a change")
	case change != "" && len(exercises) > 1:
		return errors.New("a change needs an exercise")
	case points != "" && len(exercises) > 1:
		return errors.New("points need an exercise")
	case isDigits(points) && isDigits(next) && len(next) <= len("25") &&
		(next == reason || next == extension || next == change):
		return fmt.Errorf("if you mean %s,%s points, write \"%[1]s,%[2]s\" in double quotes, or %[1]s.%[2]s", points, next)
	}
	for _, ex := range exercises {
		slot := roster.Slot{Student: student, Exercise: ex.Name}
		if criterion != "" {
			err = a.setCriterion(r, slot, criterion, points, reason)
		} else {
			err = a.setPoints(r, slot, points, ex)
		}
		if err := cmp.Or(err, a.setExtension(r, slot, extension), a.addChange(r, slot, change, reason, ex)); err != nil {
			return err
		}
		if extension != "" && !a.found[slot].Extension.IsZero() || points != "" && criterion == "" {
			a.addReason(slot, reason)
		}
	}
	return nil
}

func blankDash(text string) string {
	if text == "-" {
		return ""
	}
	return text
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// exercisesCalled returns none for an exercise that is not being graded.
func (a *adjuster) exercisesCalled(name string) ([]*course.Exercise, error) {
	if name == "" || name == "*" {
		return a.Exercises, nil
	}
	all := slices.Concat(a.Exercises, a.Others)
	i := slices.IndexFunc(all, func(ex *course.Exercise) bool { return ex.Name == name })
	if squashed := fold.Squash(name); i < 0 && squashed != "" {
		i = slices.IndexFunc(all, func(ex *course.Exercise) bool {
			return fold.Squash(ex.Name) == squashed || fold.Squash(ex.Title) == squashed
		})
	}
	switch {
	case i >= len(a.Exercises):
		return nil, nil
	case i >= 0:
		return all[i : i+1], nil
	}
	names := make([]string, len(all))
	for i, ex := range all {
		names[i] = ex.Name
	}
	return nil, unknown("exercise", name, names)
}

func (a *adjuster) studentCalled(name string) (string, error) {
	if name == "" {
		return "", errors.New("this row names no student")
	}
	found := roster.Find(a.students, name)
	if len(found) == 2 && isDigits(name) && a.students[found[0]].Team == "" && a.students[found[1]].Team != "" {
		found = found[:1] // Moodle numbers teams and their members apart
	}
	if len(found) == 1 {
		return a.students[found[0]].Name, nil
	}
	var names []string
	for i, s := range a.students {
		if found == nil || slices.Contains(found, i) {
			names = append(names, s.Name)
		}
	}
	if found == nil {
		return "", unknown("student", name, names)
	}
	return "", fmt.Errorf("%q can be %s: write which", name, strings.Join(names, " or "))
}

func unknown(what, name string, names []string) error {
	if meant := diag.Nearest(name, names); meant != "" {
		return fmt.Errorf("unknown %s %q: did you mean %q?", what, name, meant)
	}
	return fmt.Errorf("unknown %s %q", what, name)
}

var (
	writtenPoints = lazyregexp.New(`^([+-]?)(\d*[.,]?\d+(?:[eE][+-]?\d+)?)(?: */ *(\d*[.,]?\d+))?$`)
	writtenDelay  = lazyregexp.New(`(?i)^\+? *(\d{1,4}) *(?:(d|days?|dag|dagen)|h|u|hours?|uur)$`)
)

// ParsePoints reads a mark for something that is called name, and is worth most.
func ParsePoints(text, name string, most float64) (float64, error) {
	m := writtenPoints().FindStringSubmatch(text)
	if m == nil {
		return 0, fmt.Errorf("%q is not a number of points", text)
	}
	if m[1] != "" {
		return 0, fmt.Errorf("points replace the score: for %q write the new score, from 0 to %v, "+
			"or put it in a column called change", text, most)
	}
	points, ok := parseNumber(m[2])
	if outOf, given := parseNumber(m[3]); !ok || points > most || given && outOf != most {
		return 0, fmt.Errorf("%s points do not fit %s, which is out of %v", text, name, most)
	}
	return points, nil
}

func (a *adjuster) setPoints(r row, slot roster.Slot, text string, ex *course.Exercise) error {
	if text == "" {
		return nil
	}
	points, err := ParsePoints(text, ex.Name, a.maxScore(ex))
	if err != nil {
		return err
	}
	adjustment := a.found[slot]
	if adjustment.Points != nil && *adjustment.Points != points {
		return fmt.Errorf("line %d gives %s other points for %s", a.lines[decision{Slot: slot, points: true}],
			slot.Student, slot.Exercise)
	}
	adjustment.Points = &points
	a.found[slot], a.lines[decision{Slot: slot, points: true}] = adjustment, r.line
	return nil
}

func (a *adjuster) parseExtension(text string, deadline time.Time) (time.Time, error) {
	m := writtenDelay().FindStringSubmatch(text)
	if m == nil {
		return a.parseCellTime(text, a.zone())
	}
	if deadline.IsZero() {
		return time.Time{}, fmt.Errorf("an extension of %q needs --deadline, or a deadline in the term file", text)
	}
	n, err := strconv.Atoi(m[1])
	if m[2] != "" {
		return deadline.AddDate(0, 0, n), err
	}
	return deadline.Add(time.Duration(n) * time.Hour), err
}

func (a *adjuster) setExtension(r row, slot roster.Slot, text string) error {
	if text == "" {
		return nil
	}
	deadline := a.deadlineOf(slot.Exercise)
	// A row for all exercises of a term extends those deadlines that it can.
	forAll := a.Deadlines != nil && len(a.Exercises) > 1 && strings.Trim(r.cell(a.find(exerciseHeaders)), "*") == ""
	if forAll && deadline.IsZero() && !a.Deadline.IsZero() {
		return nil
	}

	until, err := a.parseExtension(text, deadline)
	adjustment := a.found[slot]
	switch {
	case err != nil:
		return err
	case until.Before(deadline) && forAll && a.extendsAny(until):
		return nil
	case until.Before(deadline):
		return fmt.Errorf("the extension %q ends before the deadline, %s", text, deadline.Format("2006-01-02 15:04"))
	case !adjustment.Extension.IsZero() && !adjustment.Extension.Equal(until):
		return fmt.Errorf("line %d gives %s another extension for %s", a.lines[decision{Slot: slot}], slot.Student,
			slot.Exercise)
	}
	adjustment.Extension = until
	a.found[slot], a.lines[decision{Slot: slot}] = adjustment, r.line
	return nil
}

func (a *adjuster) extendsAny(until time.Time) bool {
	return slices.ContainsFunc(a.Exercises, func(ex *course.Exercise) bool {
		return !a.deadlineOf(ex.Name).IsZero() && !until.Before(a.deadlineOf(ex.Name))
	})
}

func (a *adjuster) addReason(slot roster.Slot, reason string) {
	adjustment := a.found[slot]
	if !strings.Contains(adjustment.Reason, reason) {
		adjustment.Reason = strings.TrimPrefix(adjustment.Reason+"; "+reason, "; ")
	}
	a.found[slot] = adjustment
}
