package overview

import (
	"cmp"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
)

// table is a report as students by exercises.
type table struct {
	exercises []exercise
	rows      []row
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
	t := table{exercises: exercisesOf(report)}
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

func (t table) maxScore() float64 {
	total := 0.0
	for _, ex := range t.exercises {
		total = course.AddPoints(total, ex.maxScore)
	}
	return total
}

// total is the sum of the marks. There is none if the grader failed on a part.
func (r row) total() (sum float64, ok bool) {
	for _, res := range r.results {
		if res == nil {
			continue
		}
		if isUngraded(res) {
			return 0, false
		}
		sum = course.AddPoints(sum, res.Score)
	}
	return sum, true
}

func hasManualMark(r *result.Result) bool {
	return r.Adjustment != nil && r.Adjustment.Points != nil
}

// isUngraded reports whether r's score means nothing: the grader failed, and
// the teacher gave no mark in its place.
func isUngraded(r *result.Result) bool {
	return r.Status == result.StatusError && !hasManualMark(r)
}

// hasMark reports whether there was work, and the grader or the teacher marked it.
func hasMark(r *result.Result) bool {
	return wasGraded(r) || r != nil && hasManualMark(r)
}

// wasGraded reports whether r's cases say anything about the student's code.
func wasGraded(r *result.Result) bool {
	return r != nil && r.Status != result.StatusMissing && r.Status != result.StatusError
}

func isFailure(c result.Case) bool {
	return c.Status != result.Passed && c.Status != result.Skipped
}
