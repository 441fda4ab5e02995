package result

import (
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Breakdown is a result's score as a sum: Cases - Penalty + Manual.
type Breakdown struct {
	Cases    float64 `json:"cases"`     // the points that the cases gave
	MaxCases float64 `json:"max_cases"` // the most that they can give
	Penalty  float64 `json:"penalty"`   // the points taken off Cases for lateness
	// Manual is all that was decided by hand: the rubric, a mark that replaces the sum, and
	// the changes, as far as they keep the score between 0 and its maximum.
	Manual float64 `json:"manual"`

	// Deadline is the student's own, with any extension. It is zero if there is none.
	Deadline time.Time `json:"deadline,omitzero"`
	// DaysLate is the number of days that had started after the deadline. It is counted only
	// under a rule for late work.
	DaysLate int `json:"days_late,omitempty"`
	// SlipDays is how many of those were free, and SlipDaysLeft how many the student then had.
	SlipDays     int `json:"slip_days,omitempty"`
	SlipDaysLeft int `json:"slip_days_left,omitempty"`
	// PenaltyPercent is the part of Cases that the other days cost.
	PenaltyPercent float64 `json:"penalty_percent,omitempty"`
	// Refused reports that the work came after the last moment at which it was accepted.
	Refused bool `json:"refused,omitempty"`

	Rubric []Criterion `json:"rubric,omitempty"` // every line, filled in or not
	// Changes are in the order in which they were applied. Each has its Points worked out.
	Changes []Change `json:"changes,omitempty"`

	Weight float64 `json:"weight"`          // the factor of the score in the total
	Bonus  bool    `json:"bonus,omitempty"` // the exercise is not part of the total's maximum
}

// Criterion is one line of a rubric.
type Criterion struct {
	Name   string   `json:"name"`
	Points *float64 `json:"points"` // nil until it is filled in
	Max    float64  `json:"max"`
	Reason string   `json:"reason,omitempty"`
}

// Change is an amount that is added to a mark. It is negative for a deduction.
type Change struct {
	Points float64 `json:"points"`
	// Percent, if it is not zero, makes the amount that part of the mark so far.
	Percent float64 `json:"percent,omitempty"`
	Reason  string  `json:"reason,omitempty"`
}

// Review is what markers have added to a result, beside the points in its [Breakdown].
type Review struct {
	Comments []Comment `json:"comments,omitempty"`
	// Conflict reports that markers contradict each other, so that the score is not final.
	Conflict bool `json:"conflict,omitempty"`
	// Checked reports that a marker has seen the result's attention, and lets the mark stand.
	Checked bool `json:"checked,omitempty"`
	// Attention repeats those of the result's Attention that are about the markers' edits.
	Attention []i18n.Text `json:"attention,omitempty"`
}

// Comment is a marker's remark for the student.
type Comment struct {
	// File is the Path of one of the result's Files, and Line counts from 1. Both are zero for
	// a remark on the whole work, and for one whose line is no longer there.
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Source string `json:"source,omitempty"` // the line as the marker saw it
	Text   string `json:"text"`
}

// IsReviewed reports whether a marker has added to any of the results.
func (r *Report) IsReviewed() bool {
	return slices.ContainsFunc(r.Results, func(one Result) bool { return one.Review != nil })
}

// HasManualMark reports whether the teacher gave a mark in place of the grader's.
func (r *Result) HasManualMark() bool { return r.Adjustment != nil && r.Adjustment.Points != nil }

// AwaitsRubric reports whether a line of r's rubric must still be filled in. No rubric is
// awaited for work that is missing or refused, nor for a mark that the teacher gave outright.
func (r *Result) AwaitsRubric() bool {
	b := r.Breakdown
	if b == nil || b.Refused || r.Status == StatusMissing || r.HasManualMark() {
		return false
	}
	return slices.ContainsFunc(b.Rubric, func(c Criterion) bool { return c.Points == nil })
}

// InConflict reports whether markers contradict each other about r.
func (r *Result) InConflict() bool { return r.Review != nil && r.Review.Conflict }

// NeedsAttention reports whether r has an attention that no marker has checked.
func (r *Result) NeedsAttention() bool {
	return len(r.Attention) > 0 && (r.Review == nil || !r.Review.Checked)
}

// Total is the weighted sum of one student's scores, and the most that it asks of them.
type Total struct{ Score, Max float64 }

// Add counts r in the total. Outside a term, every result has the weight 1.
func (t *Total) Add(r *Result) {
	weight, bonus := 1.0, false
	if b := r.Breakdown; b != nil {
		weight, bonus = b.Weight, b.Bonus
	}
	t.Score = course.AddPoints(t.Score, weight*r.Score)
	if !bonus {
		t.Max = course.AddPoints(t.Max, weight*r.MaxScore)
	}
}

// Reaches reports whether the total is at least the given percentage of its maximum.
func (t Total) Reaches(percent float64) bool {
	return course.AddPoints(t.Score, -t.Max*percent/100) >= 0
}
