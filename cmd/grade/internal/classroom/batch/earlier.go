package batch

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

const timeLayout = "2006-01-02 15:04 -07:00"

// A mark is as much of a result as a regrade is compared with.
type mark struct {
	Student    string             `json:"student"`
	Exercise   string             `json:"exercise"`
	Status     result.Status      `json:"status"`
	Score      float64            `json:"score"`
	MaxScore   float64            `json:"max_score"`
	Late       bool               `json:"late"`
	Adjustment *result.Adjustment `json:"adjustment"`
}

func markOf(r *result.Result) mark {
	return mark{r.Student, r.Exercise, r.Status, r.Score, r.MaxScore, r.Late, r.Adjustment}
}

func (m mark) slot() roster.Slot { return roster.Slot{Student: m.Student, Exercise: m.Exercise} }

func (m mark) manual() bool { return m.Adjustment != nil && m.Adjustment.Points != nil }

// counts reports whether the score is a mark.
func (m mark) counts() bool { return m.Status != result.StatusError || m.manual() }

func (m mark) String() string {
	text := points(m.Score) + "/" + points(m.MaxScore)
	switch {
	case m.manual():
		text += " (manual)"
	case m.Status == result.StatusError || m.Status == result.StatusMissing:
		text = string(m.Status)
	}
	if m.Late {
		text += " (late)"
	}
	return text
}

func points(x float64) string { return report.Points(i18n.English, x) }

// earlier is the run whose results are about to be replaced. Its zero value is none.
type earlier struct {
	path     string
	marks    []mark
	shard    Shard
	deadline time.Time
	hadTerm  bool
	damage   error // why they could not be read
}

func readEarlier(path string) earlier {
	e := earlier{path: path}
	r, err := readRecord(path, func(m mark) { e.marks = append(e.marks, m) })
	if errors.Is(err, fs.ErrNotExist) {
		return earlier{}
	} else if err != nil {
		return earlier{path: path, damage: err}
	}
	if e.deadline, e.hadTerm = r.Deadline, r.Term != nil; r.Shard != nil {
		e.shard = r.Shard.Shard
	}
	return e
}

// setAside renames results that could not be read, as they may hold manual marks.
func (e earlier) setAside() (warning string, err error) {
	name := e.path + ".old"
	for n := 2; disk.Same(name, name); n++ {
		name = fmt.Sprint(e.path, ".old", n)
	}
	return fmt.Sprintf("%v; it was kept as %s", e.damage, name), robustio.Rename(e.path, name)
}

// overlaps reports whether r grades any of the same exercises.
func (e earlier) overlaps(r *record) bool {
	return slices.ContainsFunc(e.marks, func(m mark) bool { return r.grades(m.Exercise) })
}

// admit keeps the shards of a run from replacing each other.
func (e earlier) admit(s Shard) error {
	if e.shard.Count == s.Count && e.shard != s {
		return fmt.Errorf("%s is that of shard %v: give each shard an --out of its own", e.path, e.shard)
	}
	return nil
}

// admitMerged refuses shards for which --adjust was forgotten. A merge cannot
// make up for that, since an extension decides which work is graded.
func (e earlier) admitMerged(pieces []piece) error {
	adjusted := func(m mark) bool { return m.Adjustment != nil && pieces[0].grades(m.Exercise) }
	if pieces[0].Shard.Adjustments == "" && slices.ContainsFunc(e.marks, adjusted) {
		return fmt.Errorf("%s holds manual marks or extensions, but the shards were graded without --adjust: grade them with it, or choose another --out", e.path)
	}
	return nil
}

func (e earlier) adjustments() roster.Adjustments {
	adjustments := roster.Adjustments{}
	for _, m := range e.marks {
		if a := m.Adjustment; a != nil {
			adjustments[m.slot()] = roster.Adjustment{
				Points: a.Points, Extension: a.Extension, Reason: a.Reason, Criteria: a.Criteria, Changes: a.Changes,
			}
		}
	}
	return adjustments
}

// changes lists the marks that differ in r, for the exercises that both have.
func (e earlier) changes(r *record) (changes []string) {
	old, graded := make(map[roster.Slot]mark, len(e.marks)), map[string]bool{}
	for _, m := range e.marks {
		old[m.slot()], graded[m.Exercise] = m, true
	}
	for i := range r.Results {
		now, was := markOf(&r.Results[i]), "not listed"
		if m, ok := old[now.slot()]; ok {
			was = m.String()
		}
		if graded[now.Exercise] && was != now.String() {
			changes = append(changes, fmt.Sprintf("%s, %s: %s -> %v", now.Student, now.Exercise, was, now))
		}
		delete(old, now.slot())
	}
	for _, m := range e.marks {
		if _, gone := old[m.slot()]; gone && r.grades(m.Exercise) {
			changes = append(changes, fmt.Sprintf("%s, %s: %v -> not listed", m.Student, m.Exercise, m))
		}
	}
	return changes
}

// losses warns of what r lacks that the teacher may not mean to lose.
func (e earlier) losses(r *record) (warnings []string) {
	if e.hadTerm && r.Term == nil {
		warnings = append(warnings, "the earlier results were graded with --term, and these are not")
	}
	if !e.deadline.IsZero() && r.Deadline.IsZero() && r.Term == nil {
		warnings = append(warnings, "the earlier results had the deadline "+e.deadline.Format(timeLayout)+", and these have none")
	}
	adjusted, replaced := map[roster.Slot]bool{}, map[string]bool{}
	for i := range r.Results {
		if m := markOf(&r.Results[i]); m.Adjustment != nil {
			adjusted[m.slot()] = true
		}
	}
	for _, m := range e.marks {
		if m.Adjustment != nil && !adjusted[m.slot()] {
			warnings = append(warnings, m.dropped())
		}
		if !r.grades(m.Exercise) {
			replaced[m.Exercise] = true
		}
	}
	if len(replaced) > 0 {
		warnings = append(warnings, "the earlier results also had "+someOf(slices.Sorted(maps.Keys(replaced)))+", which these do not")
	}
	return warnings
}

// dropped says all that is needed to make an adjustment again.
func (m mark) dropped() string {
	var parts []string
	if m.manual() {
		parts = append(parts, points(*m.Adjustment.Points)+" points")
	}
	for _, c := range m.Adjustment.Criteria {
		if c.Points != nil {
			parts = append(parts, points(*c.Points)+" for "+c.Name)
		}
	}
	for _, c := range m.Adjustment.Changes {
		amount := points(c.Points)
		if c.Percent != 0 {
			amount = points(c.Percent) + "%"
		}
		parts = append(parts, strings.TrimSuffix("a change of "+amount+", "+c.Reason, ", "))
	}
	if until := m.Adjustment.Extension; !until.IsZero() {
		parts = append(parts, "extension until "+until.Format(timeLayout))
	}
	if m.Adjustment.Reason != "" {
		parts = append(parts, m.Adjustment.Reason)
	}
	return fmt.Sprintf("%s: %s: the earlier adjustment (%s) is no longer in the results", m.Student, m.Exercise, strings.Join(parts, ", "))
}
