package result

import (
	"maps"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
)

// New returns a result for ex with the given status and a score of zero. It has one case for
// each case of ex, and they all have the status cases.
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
		r.Cases[i] = Case{Name: c.Name, Status: cases, MaxScore: c.Points, Hidden: c.Hidden, Partial: c.Partial}
	}
	return r
}

// Tally sets the score of each case, and r's score and status, from the cases' statuses and parts.
// A skipped case earns no points, but does not make the result fail.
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
		if c.Parts != nil && c.Parts.Total > 0 {
			c.Score = course.AddPoints(0, c.MaxScore*float64(c.Parts.Passed)/float64(c.Parts.Total))
		}
		r.Score = course.AddPoints(r.Score, c.Score)
	}
}

// Redacted returns a copy of r that a student may see. A hidden case keeps only its name,
// status and scores, and HardCoded is cleared. That also holds for details that are shelved.
// r itself is not changed.
func (r Result) Redacted() Result {
	r.HardCoded = false
	r.Cases = slices.Clone(r.Cases)
	for i, c := range r.Cases {
		if c.Hidden {
			r.Cases[i] = Case{
				Name: c.Name, Status: c.Status, Score: c.Score, MaxScore: c.MaxScore, Hidden: true,
				Partial: c.Partial, Parts: c.Parts,
			}
		}
	}

	if read, cases := r.Shelved, r.Cases; read != nil {
		r.Shelved = func() (Details, error) {
			details, err := read()
			maps.DeleteFunc(details.Cases, func(i int, _ CaseDetails) bool { return cases[i].Hidden })
			return details, err
		}
	}
	return r
}
