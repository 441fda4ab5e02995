package policy

import (
	"testing"
	"time"

	"example.com/grade/cmd/grade/internal/result"
)

func TestSettle(t *testing.T) {
	rules := Exercise{Weight: 2, Rubric: []result.Criterion{{Name: "stijl", Max: 2}, {Name: "commentaar", Max: 1}}}
	style := func(points float64) []result.Criterion { return []result.Criterion{{Name: "stijl", Points: &points}} }
	for name, c := range map[string]struct {
		adjustment result.Adjustment
		criteria   []result.Criterion
		changes    []result.Change
		score      float64
	}{
		"the penalty alone":             {score: 6.4},
		"the penalty spares the rubric": {criteria: style(2), score: 8.4},
		"a line is held to its maximum": {criteria: style(5), score: 8.4},
		"an unknown line":               {criteria: []result.Criterion{{Name: "gone", Points: new(1.0)}}, score: 6.4},
		"--adjust goes first": {adjustment: result.Adjustment{Criteria: style(1)}, criteria: style(2),
			score: 7.4},
		"a percentage is of the mark so far": {
			adjustment: result.Adjustment{Changes: []result.Change{{Points: -0.4}}},
			criteria:   style(2), changes: []result.Change{{Percent: -10}}, score: 7.2},
		"not below 0":           {changes: []result.Change{{Points: -7}, {Percent: -50}}, score: 0},
		"not above the maximum": {changes: []result.Change{{Points: 9}}, score: 13},
		"only the end is bound": {changes: []result.Change{{Points: 9}, {Points: -9}}, score: 6.4},
		"a change follows a manual mark": {
			adjustment: result.Adjustment{Points: new(12.0)}, criteria: style(1),
			changes: []result.Change{{Points: -1}}, score: 11},
	} {
		t.Run(name, func(t *testing.T) {
			c.adjustment.Graded = 8
			r := result.Result{Score: 8, MaxScore: 10, Adjustment: &c.adjustment}
			Begin(&r, rules, time.Time{}, Choice{Cost: Cost{DaysLate: 2, Percent: 20}})
			Settle(&r, style(0.5), []result.Change{{Points: -3}}) // must leave no trace
			Settle(&r, c.criteria, c.changes)

			b := r.Breakdown
			equal(t, []float64{r.Score, r.MaxScore, b.Cases, b.Penalty}, []float64{c.score, 13, 8, 1.6})
			if sum := b.Cases - b.Penalty + b.Manual; sum < c.score-1e-9 || sum > c.score+1e-9 {
				t.Errorf("the breakdown adds up to %v", sum)
			}
			if rules.Rubric[0].Points != nil {
				t.Error("the shared rubric was filled in")
			}
		})
	}
}

func TestSettleOutsideATerm(t *testing.T) {
	r := result.Result{Score: 1, MaxScore: 2}
	Settle(&r, nil, nil)
	equal(t, r, result.Result{Score: 1, MaxScore: 2})

	Settle(&r, nil, []result.Change{{Points: -0.5}})
	equal(t, r.Score, 0.5)
	Settle(&r, nil, nil)
	equal(t, r.Score, 1)
}

func TestTotal(t *testing.T) {
	var total result.Total
	total.Add(&result.Result{Score: 0.1, MaxScore: 1})
	total.Add(&result.Result{Score: 0.1, MaxScore: 1, Breakdown: &result.Breakdown{Weight: 2}})
	total.Add(&result.Result{Score: 1.5, MaxScore: 5, Breakdown: &result.Breakdown{Weight: 1, Bonus: true}})
	equal(t, total, result.Total{Score: 1.8, Max: 3})
	equal(t, []bool{total.Reaches(60), total.Reaches(60.01)}, []bool{true, false})
}
