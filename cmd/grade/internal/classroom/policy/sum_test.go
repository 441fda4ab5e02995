package policy

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func TestFeedbackAddsUpToTheScore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		halves := func(low, high int) float64 { return float64(rapid.IntRange(2*low, 2*high).Draw(t, "halves")) / 2 }
		r := result.Result{Status: result.StatusFailed, Score: halves(0, 10), MaxScore: 10}
		rules := Exercise{Weight: 1, Rubric: []result.Criterion{{Name: "style", Max: 2}}}
		Begin(&r, rules, time.Time{}, Choice{Cost: Cost{DaysLate: 1, Percent: halves(0, 100)}})
		if rapid.Bool().Draw(t, "outright") {
			r.Adjustment = &result.Adjustment{Graded: r.Score, Points: new(halves(0, 12))}
		}
		Settle(&r, []result.Criterion{{Name: "style", Points: new(halves(0, 2))}},
			[]result.Change{{Points: halves(-12, 12)}, {Percent: halves(-100, 100)}})

		total := 0.0
		for _, part := range report.Sum(i18n.English, r) {
			amount, err := strconv.ParseFloat(strings.TrimPrefix(part.Amount, "+"), 64)
			if err != nil {
				t.Fatal(err)
			}
			total += amount
		}
		if math.Abs(total-r.Score) > 1e-5 || r.Score < 0 || r.Score > 12 {
			t.Fatalf("the score is %v, and the feedback says %v", r.Score, report.Sum(i18n.English, r))
		}
	})
}
