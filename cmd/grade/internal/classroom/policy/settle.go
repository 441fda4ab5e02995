package policy

import (
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
)

// Begin gives r, which must be as the grader made it, its place in a term: the rules of its
// exercise, the student's deadline and the cost of the chosen attempt. [Settle] must follow.
func Begin(r *result.Result, rules Exercise, deadline time.Time, choice Choice) {
	r.Breakdown = &result.Breakdown{
		Cases: r.Score, MaxCases: r.MaxScore, Rubric: rules.Rubric, Weight: rules.Weight, Bonus: rules.Bonus,
		Deadline: deadline, DaysLate: choice.Cost.DaysLate, SlipDays: choice.Cost.SlipDays,
		PenaltyPercent: choice.Cost.Percent, Refused: choice.Cost.Refused,
	}
	if choice.Cost.SlipDays > 0 {
		r.Breakdown.SlipDaysLeft = choice.SlipDaysLeft
	}
}

// Settle works out r's score, its maximum and its breakdown. It may be called again with other
// criteria and changes, which then take the place of these.
//
// The score is the cases' points, less the penalty, plus the rubric. A manual mark in
// r.Adjustment replaces that sum. The changes come last, those of r.Adjustment first, and the
// outcome is kept between 0 and the maximum. A line of the rubric is filled in from
// r.Adjustment, or else from criteria; a criterion that the rubric lacks is ignored.
//
// A result without a breakdown gets one only if it has a change. Settle writes to nothing that
// r points to, so it can be given a shallow copy.
func Settle(r *result.Result, criteria []result.Criterion, changes []result.Change) {
	b := result.Breakdown{Cases: r.Score, MaxCases: r.MaxScore, Weight: 1}
	if a := r.Adjustment; a != nil {
		b.Cases = a.Graded
		criteria, changes = slices.Concat(a.Criteria, criteria), slices.Concat(a.Changes, changes)
	}
	if r.Breakdown != nil {
		b = *r.Breakdown
	}

	b.Penalty = penalty(b.Cases, b.PenaltyPercent)
	automatic := course.AddPoints(b.Cases, -b.Penalty)
	score := automatic
	b.Rubric = slices.Clone(b.Rubric)
	for i, line := range b.Rubric {
		b.Rubric[i] = result.Criterion{Name: line.Name, Max: line.Max}
		given := slices.IndexFunc(criteria, func(c result.Criterion) bool { return c.Name == line.Name })
		if given >= 0 && criteria[given].Points != nil {
			b.Rubric[i].Points, b.Rubric[i].Reason = new(min(*criteria[given].Points, line.Max)), criteria[given].Reason
			score = course.AddPoints(score, *b.Rubric[i].Points)
		}
	}
	if r.HasManualMark() {
		score = *r.Adjustment.Points
	}

	r.MaxScore = course.AddPoints(b.MaxCases, RubricMax(b.Rubric))
	b.Changes = nil
	for _, c := range changes {
		if c.Percent != 0 {
			c.Points = course.AddPoints(0, max(score, 0)*c.Percent/100)
		}
		score, b.Changes = course.AddPoints(score, c.Points), append(b.Changes, c)
	}
	if len(changes) > 0 {
		score = min(max(score, 0), r.MaxScore)
	}

	r.Score, b.Manual = score, course.AddPoints(score, -automatic)
	if r.Breakdown != nil || len(changes) > 0 {
		r.Breakdown = &b
	}
}
