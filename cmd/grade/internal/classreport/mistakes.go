package classreport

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
	// Cases starts with the case that the other fields describe. In the rest,
	// exactly these students share a mistake too: likely the same one.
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
}

// mistakeKey is what failures have in common that are the same mistake.
type mistakeKey struct {
	inCase             int
	status             result.CaseStatus
	steps, call, stdin string
	got                result.Outcome
	message            string
}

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
	return m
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
		return mistakeKey{inCase: -1, status: m.Status, message: m.Message}
	}
	key := mistakeKey{inCase: m.Cases[0], status: m.Status, steps: strings.Join(m.Steps, "\x00"), call: m.Call, stdin: m.Stdin}
	if m.Got != nil {
		key.got = *m.Got
	} else {
		key.message = m.Message
	}
	return key
}

// mergeEchoes folds together the wrong answers that exactly the same students
// gave, so that one fault that fails five cases is told once.
func mergeEchoes(mistakes []*mistake) []*mistake {
	merged := []*mistake{}
	byStudents := map[string]*mistake{}
	for _, m := range mistakes {
		if !m.Blocked {
			key := fmt.Sprint(m.Students)
			if first := byStudents[key]; first != nil {
				first.Cases = append(first.Cases, m.Cases...)
				continue
			}
			byStudents[key] = m
		}
		merged = append(merged, m)
	}
	return merged
}
