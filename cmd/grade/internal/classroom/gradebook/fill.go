package gradebook

import (
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/fold"
)

// Filled is a gradebook with marks.
type Filled struct {
	Data   []byte // in the format, encoding and dialect that it came in
	Marked int    // the number of rows that got a mark

	NotInBook  []string // students with results for whom no row was found
	NotInClass []string // rows for which no student was found; they are unchanged
	Warnings   []string // marks that were withheld or replaced
}

// Fill writes each student's score, scaled to the column's maximum. A missing
// exercise counts as 0; a student with a grader's error, a 0 that needs attention,
// an unfinished rubric or markers who disagree gets no mark.
func (b *Book) Fill(students []roster.Student, results []result.Result) (Filled, error) {
	f := filler{Book: b, results: make(map[roster.Slot]*result.Result, len(results)), comma: b.usesComma()}
	for i, r := range results {
		f.results[roster.Slot{Student: r.Student, Exercise: r.Exercise}] = &results[i]
	}
	f.locked = b.find("gradecanbechanged hetcijferkangewijzigdworden")
	if t := b.targets[0]; t.isNew && b.header.cells != nil {
		f.edits = append(f.edits, edit{b.header, t.column, t.title})
	}
	owners := roster.Match(students, b.Roster)
	f.findUnmatched(students, owners)
	f.doubtTotals(results)
	for i, owner := range owners {
		if owner < 0 {
			f.out.NotInClass = append(f.out.NotInClass, b.Roster[i].Name)
			f.leaveBlank(b.rowOf[i])
			continue
		}
		f.fillRow(b.rowOf[i], b.Roster[i], students[owner].Name)
	}
	var err error
	if f.out.Data, err = b.store.apply(f.edits); err != nil {
		return Filled{}, fmt.Errorf("%s: %w", b.path, err)
	}
	return f.out, nil
}

// tooManyToCompare is the number of unmatched names past which each is no longer compared.
const tooManyToCompare = 100

type filler struct {
	*Book
	results map[roster.Slot]*result.Result
	comma   bool
	locked  int // Moodle's column that says whether a mark can be changed
	// mostlyUnmatched means that the file and the class name people differently.
	mostlyUnmatched bool
	unmatched       []roster.Student // those of out.NotInBook
	edits           []edit
	out             Filled
}

func (f *filler) findUnmatched(students []roster.Student, owners []int) {
	inBook, handedIn, teams := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, owner := range owners {
		if owner >= 0 {
			inBook[students[owner].Name] = true
			teams[fold.Squash(students[owner].Team)] = students[owner].Team != ""
		}
	}
	for _, s := range students {
		if !inBook[s.Name] && !teams[fold.Squash(s.FullName)] {
			f.out.NotInBook = append(f.out.NotInBook, s.Name)
			f.unmatched = append(f.unmatched, s)
		}
	}
	for slot, r := range f.results {
		if r.Status != result.StatusMissing && inBook[slot.Student] {
			handedIn[slot.Student] = true
		}
	}
	f.mostlyUnmatched = len(f.out.NotInBook) > min(len(handedIn), tooManyToCompare)
}

// doubtTotals warns of a mark that counts exercises which were probably not set.
func (f *filler) doubtTotals(results []result.Result) {
	handedIn := map[string]bool{}
	for _, r := range results {
		if r.Status != result.StatusMissing || r.Adjustment != nil {
			handedIn[r.Exercise] = true
		}
	}
	for _, t := range f.targets {
		unset := slices.DeleteFunc(slices.Clone(t.exercises), func(exercise string) bool { return handedIn[exercise] })
		if len(unset) > 0 && len(unset) < len(t.exercises) {
			f.out.Warnings = append(f.out.Warnings, fmt.Sprintf(
				"nobody handed in %s, which lowers every mark in %q: name the exercises that count with --exercise", strings.Join(unset, ", "), t.title))
		}
	}
}

// doubtAbsence says why somebody may have handed in the missing exercises under another
// name. absent means that they handed in nothing else either.
func (f *filler) doubtAbsence(who roster.Student, missing []string, absent bool) string {
	if absent && f.mostlyUnmatched {
		return "their work may be among the many names that were not found"
	}
	for _, other := range f.unmatched[:min(len(f.unmatched), tooManyToCompare)] {
		handedIn := func(exercise string) bool {
			r := f.results[roster.Slot{Student: other.Name, Exercise: exercise}]
			return r != nil && r.Status != result.StatusMissing
		}
		if (absent || slices.ContainsFunc(missing, handedIn)) && roster.Resembles(other, who) {
			return "their work may be that of " + other.Name
		}
	}
	return ""
}

// fillRow marks the row r, which describes who, with the results of student.
func (f *filler) fillRow(r row, who roster.Student, student string) {
	marked := false
	for _, t := range f.targets {
		mark, obstacle := f.mark(r, t, who, student)
		if obstacle != "" {
			f.out.Warnings = append(f.out.Warnings, fmt.Sprintf("%s gets no mark in %q: %s", student, t.title, obstacle))
			continue
		}
		marked = true
		if old, ok := parseNumber(r.cell(t.column)); ok && formatMark(old, f.comma) != mark {
			f.out.Warnings = append(f.out.Warnings, fmt.Sprintf("%s had %s in %q, and now has %s", student, r.cell(t.column), t.title, mark))
		}
		f.edits = append(f.edits, edit{r, t.column, mark})
	}
	if marked {
		f.out.Marked++
	} else {
		f.leaveBlank(r)
	}
}

// leaveBlank keeps a row as wide as a header that gained a column.
func (f *filler) leaveBlank(r row) {
	if t := f.targets[0]; t.isNew {
		f.edits = append(f.edits, edit{row: r, column: t.column})
	}
}

func (f *filler) mark(r row, t target, who roster.Student, student string) (mark, obstacle string) {
	var total result.Total
	var missing []string
	for _, exercise := range t.exercises {
		res := f.results[roster.Slot{Student: student, Exercise: exercise}]
		if res == nil {
			return "", exercise + " was not graded"
		}
		byHand := res.Adjustment != nil && res.Adjustment.Points != nil
		if res.Status == result.StatusError && !byHand {
			return "", "the grader failed on " + exercise
		}
		if res.NeedsAttention() && res.Score == 0 && !byHand {
			return "", "the 0 for " + exercise + " needs your attention; confirm or replace it with --adjust"
		}
		if res.InConflict() {
			return "", "edits to " + exercise + " are in conflict; settle that in grade review"
		}
		if res.AwaitsRubric() {
			return "", "the rubric of " + exercise + " is not filled in"
		}
		if res.Status == result.StatusMissing && res.Score == 0 && !byHand {
			missing = append(missing, exercise)
		}
		if total.Add(res); !t.isTotal || len(t.exercises) == 1 && total.Max == 0 {
			total = result.Total{Score: res.Score, Max: res.MaxScore}
		}
	}

	old, absent := r.cell(t.column), len(missing) == len(t.exercises)
	oldMark, _ := parseNumber(old)
	switch {
	case vocabulary("ex excused exempt vrijgesteld vrijstelling").has(old):
		return "", "the student is excused"
	case vocabulary("no nee").has(r.cell(f.locked)):
		return "", "the mark is locked in Moodle"
	case absent && oldMark > 0:
		return "", "nothing was handed in, so the existing " + old + " stays"
	}
	if doubt := f.doubtAbsence(who, missing, absent); doubt != "" {
		return "", doubt
	}

	score := total.Score
	if t.scale > 0 && total.Max > 0 {
		score = score / total.Max * t.scale
		if f.Platform == roster.Moodle && total.Score > total.Max {
			score = t.scale
			f.out.Warnings = append(f.out.Warnings,
				student+" gets the maximum, since Moodle skips a mark that is above it")
		}
	}
	return formatMark(score, f.comma), ""
}

// usesComma follows the numbers in the file, else its language or its separator.
func (b *Book) usesComma() bool {
	var samples []string
	for _, t := range b.targets {
		samples = append(samples, t.max)
		for _, r := range b.rowOf {
			samples = append(samples, r.cell(t.column))
		}
	}
	i := slices.IndexFunc(samples, func(s string) bool {
		_, ok := parseNumber(s)
		return ok && strings.ContainsAny(s, ".,") && !twoReadings().MatchString(s)
	})
	switch {
	case i >= 0:
		return samples[i][strings.LastIndexAny(samples[i], ".,")] == ','
	case b.Platform == roster.Moodle:
		return b.find("cijfer") >= 0
	}
	return b.store.prefersComma()
}
