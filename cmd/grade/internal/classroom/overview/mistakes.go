package overview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
)

// mistake is one way to go wrong, and everyone who did.
type mistake struct {
	Students []int `json:"students"` // rows of the table
	// Cases starts with the case that the other fields describe. The rest are
	// its echoes: see [mergeEchoes].
	Cases  []int             `json:"cases"`
	Status result.CaseStatus `json:"status"`
	// Blocked means that the code did not get to run.
	Blocked bool            `json:"blocked"`
	Message string          `json:"message,omitempty"`
	Steps   []string        `json:"steps,omitempty"`
	Call    string          `json:"call,omitempty"`
	Stdin   string          `json:"stdin,omitempty"`
	Want    *result.Outcome `json:"want,omitempty"`
	Got     *result.Outcome `json:"got,omitempty"`
	// Details tell what Want and Got do not show at a glance.
	Details []string `json:"details,omitempty"`
}

// mistakeKey is what failures have in common that are the same mistake.
type mistakeKey struct {
	inCase             int
	status             result.CaseStatus
	steps, call, stdin string
	got                result.Outcome
	message            string
}

const anyCase = -1

// sharedMistakes returns the mistakes that two or more students made in
// exercise e, the most common first.
func sharedMistakes(t table, e int) []*mistake {
	var all []*mistake
	byKey := map[mistakeKey]*mistake{}
	for student, row := range t.rows {
		r := row.results[e]
		if !wasGraded(r) {
			continue
		}
		for c := range r.Cases {
			if !isFailure(r.Cases[c]) {
				continue
			}
			made := newMistake(r, c)
			key := made.key()
			if byKey[key] == nil {
				byKey[key] = made
				all = append(all, made)
			}
			if m := byKey[key]; len(m.Students) == 0 || m.Students[len(m.Students)-1] != student {
				m.Students = append(m.Students, student)
			}
		}
	}
	all = slices.DeleteFunc(all, func(m *mistake) bool { return len(m.Students) < 2 })
	slices.SortStableFunc(all, func(a, b *mistake) int {
		return cmp.Or(cmp.Compare(len(b.Students), len(a.Students)), cmp.Compare(a.Cases[0], b.Cases[0]))
	})
	return mergeEchoes(all)
}

func newMistake(r *result.Result, c int) *mistake {
	status, f := r.Cases[c].Status, r.Cases[c].Failure
	m := &mistake{Cases: []int{c}, Status: status}
	if f == nil || status == result.CompileError || status == result.NotImplemented {
		m.Blocked, m.Message = true, obstacle(r, r.Cases[c])
		return m
	}
	m.Message, m.Steps, m.Call, m.Stdin, m.Want, m.Got = f.Message.EN, f.Steps, f.Call, f.Stdin, f.Want, f.Got
	m.Details = details(f)
	return m
}

func details(f *result.Failure) []string {
	const most, glance = 3, 80
	if f.Got == nil && f.Log != "" {
		lines := strings.Split(f.Log, "\n")
		return lines[:min(len(lines), 2*most)]
	}
	if f.Got == nil {
		return nil
	}
	if f.Want == nil {
		return []string{f.Message.EN}
	}
	var lines []string
	for _, d := range f.Differences[:min(most, len(f.Differences))] {
		where := d.Path
		if d.Line > 0 {
			where = fmt.Sprint("line ", d.Line)
		}
		if where != "" && max(len(f.Want.Text), len(f.Got.Text)) > glance {
			lines = append(lines, fmt.Sprintf("At %s: expected %s, got %s", where, cmp.Or(d.Want, "nothing"), cmp.Or(d.Got, "nothing")))
		}
		if !d.Note.IsZero() {
			lines = append(lines, d.Note.EN)
		}
	}
	return lines
}

// obstacle says what kept a case from running, as precisely as r knows.
func obstacle(r *result.Result, c result.Case) string {
	var f result.Failure
	if c.Failure != nil {
		f = *c.Failure
	}
	if c.Status != result.NotImplemented {
		for _, d := range r.Diagnostics {
			if !d.Warning && (f.Function == "" || d.Function == f.Function) {
				return d.Message.EN
			}
		}
	}
	return cmp.Or(f.Message.EN, r.Reason.EN)
}

func (m *mistake) key() mistakeKey {
	if m.Blocked {
		// It is one obstacle, however many cases it stops.
		return mistakeKey{inCase: anyCase, status: m.Status, message: m.Message}
	}
	key := mistakeKey{inCase: m.Cases[0], status: m.Status, steps: strings.Join(m.Steps, "\x00"), call: m.Call, stdin: m.Stdin}
	if m.Got != nil {
		// Long outcomes are cut, and may then differ in their details alone.
		key.got, key.message = *m.Got, strings.Join(m.Details, "\x00")
	} else if m.Details != nil {
		// A Go test that logs the same of the same subtest, however many others fail.
		key.message = strings.Join(m.Details, "\x00")
	} else {
		key.message = m.Message
	}
	return key
}

// mergeEchoes tells once of a fault that fails several cases. A group is an
// echo of an earlier one that has exactly its students, or that has them all
// and gave the same answer to the same call.
func mergeEchoes(biggestFirst []*mistake) []*mistake {
	merged := []*mistake{}
	byStudents, byAnswer := map[string]*mistake{}, map[mistakeKey]*mistake{}
	for _, m := range biggestFirst {
		if m.Blocked {
			merged = append(merged, m)
			continue
		}
		students, answer := fmt.Sprint(m.Students), m.key()
		answer.inCase = anyCase
		first := byStudents[students]
		if same := byAnswer[answer]; first == nil && same != nil && same.includes(m.Students) {
			first = same
		}
		if first != nil {
			first.Cases = append(first.Cases, m.Cases...)
			continue
		}
		byStudents[students], byAnswer[answer] = m, cmp.Or(byAnswer[answer], m)
		merged = append(merged, m)
	}
	return merged
}

func (m *mistake) includes(students []int) bool {
	return !slices.ContainsFunc(students, func(student int) bool {
		_, found := slices.BinarySearch(m.Students, student)
		return !found
	})
}
