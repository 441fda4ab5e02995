package overview

import (
	"math"
	"slices"
)

// spread is how marks are distributed. Missing and ungraded work is not in it.
type spread struct {
	Count  int     `json:"count"`
	Mean   float64 `json:"mean"` // to one decimal
	Median float64 `json:"median"`
	// Bins counts the marks in each tenth of the maximum, and then full marks.
	Bins [11]int `json:"bins"`
}

func newSpread(marks []float64, maxScore float64) spread {
	s := spread{Count: len(marks)}
	if s.Count == 0 {
		return s
	}
	slices.Sort(marks)
	s.Median = (marks[(s.Count-1)/2] + marks[s.Count/2]) / 2
	sum := 0.0
	for _, mark := range marks {
		sum += mark
		s.Bins[bin(mark, maxScore)]++
	}
	s.Mean = math.Round(sum/float64(s.Count)*10) / 10
	return s
}

func bin(mark, maxScore float64) int {
	const drift = 1e-9 // 0.3 of 3 is a whole tenth
	if mark >= maxScore {
		return 10
	}
	if mark <= 0 {
		return 0
	}
	return min(9, int(mark/maxScore*10+drift))
}

func (t table) spreadOf(e int) spread {
	var marks []float64
	for _, row := range t.rows {
		if r := row.results[e]; hasMark(r) {
			marks = append(marks, r.Score)
		}
	}
	return newSpread(marks, t.exercises[e].maxScore)
}

// spreadOfTotals is over the students who have a total and at least one mark.
func (t table) spreadOfTotals() spread {
	var totals []float64
	for _, row := range t.rows {
		if total, ok := row.total(); ok && slices.ContainsFunc(row.results, hasMark) {
			totals = append(totals, total)
		}
	}
	return newSpread(totals, t.maxScore())
}
