// Package policy holds a term's rules for marks, and the arithmetic that follows from them:
// deadlines, penalties for late work, slip days, rubrics, weights and changes by hand.
//
// [Read] turns a term file into a [Term]. [Spend] chooses the attempt that counts for each of
// a student's exercises, and [Settle] works out a result's score. Neither reads a file or a
// clock, and nothing here runs a student's code.
package policy

import (
	_ "embed"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
)

// Schema is a JSON Schema (draft 7) for term files, for completion in editors.
//
//go:embed schema.json
var Schema string

// Term is a term file, read. Its JSON form is part of results.json.
type Term struct {
	// Zone is that of the times that name none. It is nil if the file names none.
	Zone *time.Location `json:"-"`
	// ZoneInDoubt reports that the deadlines name several zones, which are not all the machine's.
	ZoneInDoubt bool `json:"-"`

	Late     *Late    `json:"late,omitempty"`
	SlipDays int      `json:"slip_days,omitempty"` // for each student
	Pass     *float64 `json:"pass,omitempty"`      // a percentage of the total's maximum
	// Exercises are in the file's order. If there are none, the term has the whole course.
	Exercises []Exercise `json:"exercises,omitempty"`
}

// Exercise is the rules for one exercise of a term.
type Exercise struct {
	Name     string    `json:"name"`
	Deadline time.Time `json:"deadline,omitzero"`
	Late     *Late     `json:"late,omitempty"` // nil takes nothing off
	// SlipDays is the most slip days that a student may spend here, or nil for all.
	SlipDays *int               `json:"slip_days,omitempty"`
	Weight   float64            `json:"weight"`
	Bonus    bool               `json:"bonus,omitempty"`
	Rubric   []result.Criterion `json:"rubric,omitempty"` // without points
	// Exports names the exports in which its work is looked for. If it is empty, any may hold it.
	Exports []string `json:"exports,omitempty"`
}

// Late is a rule for work that comes after its deadline.
type Late struct {
	PerDay float64 `json:"per_day"` // the percentage of the points earned that a started day costs
	// Until is how long after the deadline work is still accepted, or nil for ever.
	Until *Period `json:"until,omitempty"`
}

// Period is a length of time. A day ends at the same time on the clock as it began, so it is
// not always 24 hours long.
type Period struct {
	Days  int `json:"days"`
	Hours int `json:"hours,omitempty"`
}

// Rules returns the rules for the named exercise. Those of an exercise that the term does not
// list are the term's own rule for late work, and the weight 1. t may be nil.
func (t *Term) Rules(name string) Exercise {
	if t == nil {
		return Exercise{Name: name, Weight: 1}
	}
	if i := slices.IndexFunc(t.Exercises, func(ex Exercise) bool { return ex.Name == name }); i >= 0 {
		return t.Exercises[i]
	}
	return Exercise{Name: name, Late: t.Late, Weight: 1}
}

// Lists reports whether the named exercise is part of the term. t may be nil.
func (t *Term) Lists(name string) bool {
	return t == nil || len(t.Exercises) == 0 ||
		slices.ContainsFunc(t.Exercises, func(ex Exercise) bool { return ex.Name == name })
}

// RubricMax returns the points of all lines of a rubric together.
func RubricMax(rubric []result.Criterion) (points float64) {
	for _, c := range rubric {
		points = course.AddPoints(points, c.Max)
	}
	return points
}
