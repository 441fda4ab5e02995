package overview

import (
	"cmp"
	"slices"

	"example.com/grade/cmd/grade/internal/result"
)

// table is a report as students by exercises.
type table struct {
	exercises []exercise
	rows      []row
	pass      *float64 // the percentage that a total must reach, or nil
}

// exercise is a column of a table.
type exercise struct {
	name, title string
	maxScore    float64
	cases       []result.Case // of any one result: only what the case file declares counts
}

// row is one student's results, by column; nil where the report has none.
type row struct {
	student string
	results []*result.Result
}

// newTable keeps the report's order of students, and sorts exercises by name.
func newTable(report *result.Report) table {
	t := table{exercises: exercisesOf(report), pass: report.Pass}
	columns := map[string]int{}
	for i, ex := range t.exercises {
		columns[ex.name] = i
	}
	rows := map[string]int{}
	for i := range report.Results {
		r := &report.Results[i]
		if _, ok := rows[r.Student]; !ok {
			rows[r.Student] = len(t.rows)
			t.rows = append(t.rows, row{r.Student, make([]*result.Result, len(t.exercises))})
		}
		t.rows[rows[r.Student]].results[columns[r.Exercise]] = r
	}
	return t
}

func exercisesOf(report *result.Report) []exercise {
	fullest := map[string]*result.Result{}
	for i := range report.Results {
		r := &report.Results[i]
		if known := fullest[r.Exercise]; known == nil || len(r.Cases) > len(known.Cases) {
			fullest[r.Exercise] = r
		}
	}
	exercises := make([]exercise, 0, len(fullest))
	for name, r := range fullest {
		exercises = append(exercises, exercise{name, cmp.Or(r.Title, name), r.MaxScore, r.Cases})
	}
	slices.SortFunc(exercises, func(a, b exercise) int { return cmp.Compare(a.name, b.name) })
	return exercises
}

// maxScore is the most that a total asks of a student.
func (t table) maxScore() (most float64) {
	for _, row := range t.rows {
		most = max(most, row.sum().Max)
	}
	return most
}

// whole returns a copy of r whose results have their details.
func (r row) whole() (row, error) {
	r.results = slices.Clone(r.results)
	for i, res := range r.results {
		if res == nil {
			continue
		}
		whole, err := res.Whole()
		if err != nil {
			return row{}, err
		}
		r.results[i] = &whole
	}
	return r, nil
}

func (r row) sum() (total result.Total) {
	for _, res := range r.results {
		if res != nil {
			total.Add(res)
		}
	}
	return total
}

// total is the weighted sum of the marks. There is none if the grader failed on a part.
func (r row) total() (sum float64, ok bool) {
	if slices.ContainsFunc(r.results, func(res *result.Result) bool { return res != nil && isUngraded(res) }) {
		return 0, false
	}
	return r.sum().Score, true
}

// passed returns "yes" or "no", or "" while marks that are in doubt, or still to be given, could decide.
func (r row) passed(percent float64) string {
	var worst, best result.Total
	for _, res := range r.results {
		if res == nil {
			continue
		}
		feared, hoped := *res, *res
		isDoubtfulZero := res.Score == 0 && res.NeedsAttention() && !res.HasManualMark()
		if isUngraded(res) || isDoubtfulZero || res.InConflict() {
			feared.Score, hoped.Score = 0, res.MaxScore
		} else if res.AwaitsRubric() {
			for _, c := range res.Breakdown.Rubric {
				if c.Points == nil {
					hoped.Score += c.Max
				}
			}
		}
		worst.Add(&feared)
		best.Add(&hoped)
	}

	switch {
	case worst.Reaches(percent):
		return "yes"
	case best.Reaches(percent):
		return ""
	}
	return "no"
}

// isUngraded reports whether r's score means nothing: the grader failed, and
// the teacher gave no mark in its place.
func isUngraded(r *result.Result) bool {
	return r.Status == result.StatusError && !r.HasManualMark()
}

// hasMark reports whether there was work, and the grader or the teacher marked it.
func hasMark(r *result.Result) bool {
	return wasGraded(r) || r != nil && r.HasManualMark()
}

// wasGraded reports whether r's cases say anything about the student's code.
func wasGraded(r *result.Result) bool {
	return r != nil && r.Status != result.StatusMissing && r.Status != result.StatusError
}

func isFailure(c result.Case) bool {
	return c.Status != result.Passed && c.Status != result.Skipped
}
