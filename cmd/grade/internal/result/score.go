package result

import (
	"slices"

	"example.com/grade/cmd/grade/internal/course"
)

// New returns a result in which every case of ex has the given status and
// no points.
func New(ex *course.Exercise, status Status, cases CaseStatus) Result {
	r := Result{
		Exercise: ex.Name,
		Title:    ex.Title,
		Status:   status,
		MaxScore: ex.MaxScore(),
		Withheld: ex.Withheld,
		Cases:    make([]Case, len(ex.Cases)),
	}
	for i, c := range ex.Cases {
		r.Cases[i] = Case{Name: c.Name, Status: cases, MaxScore: c.Points, Hidden: c.Hidden}
	}
	return r
}

// Tally sets the scores and the status from the cases' statuses.
// A skipped case earns nothing and fails nothing.
func (r *Result) Tally() {
	r.Score, r.Status = 0, StatusPassed
	for i := range r.Cases {
		c := &r.Cases[i]
		c.Score = 0
		if c.Status == Passed {
			c.Score = c.MaxScore
		} else if c.Status != Skipped {
			r.Status = StatusFailed
		}
		r.Score = course.AddPoints(r.Score, c.Score)
	}
}

// Redacted returns the result as a student may see it: of a hidden case only
// the name, status and score, and nothing that is meant for the teacher.
func (r Result) Redacted() Result {
	r.HardCoded = false
	r.Cases = slices.Clone(r.Cases)
	for i, c := range r.Cases {
		if c.Hidden {
			r.Cases[i] = Case{Name: c.Name, Status: c.Status, Score: c.Score, MaxScore: c.MaxScore, Hidden: true}
		}
	}
	return r
}
