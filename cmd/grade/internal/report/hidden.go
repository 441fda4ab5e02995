package report

import "example.com/grade/cmd/grade/internal/result"

// This file decides who sees the detail of hidden cases, and whatever else is
// meant for the teacher. What that detail is, is up to [result.Result.Redacted].

// ForStudent returns r for a place that a student reads, whatever flags were
// given: a feedback file, grade watch, or the public part of a platform's page.
func ForStudent(r result.Result) result.Result { return r.Redacted() }

// Visible returns r for whoever ran the command: whole with o.ShowHidden, and
// otherwise as [ForStudent] does.
func (o Options) Visible(r result.Result) result.Result {
	if o.ShowHidden {
		return r
	}
	return ForStudent(r)
}

// hiddenPolicy says when a format honours [Options.ShowHidden]. A format that is
// read by both students and staff writes the students' part from [ForStudent].
type hiddenPolicy uint8

const (
	// neverShown is for a format that students read all of. It is the zero value,
	// so that a new format gives nothing away by accident.
	neverShown hiddenPolicy = iota
	// shownOnRequest is for a format that only the one who asked reads, or that
	// has a part for staff alone.
	shownOnRequest
	// shownUnlessHosted is for Gradescope. Its staff read the detail in the log
	// instead, because a hidden test may withhold the total from students.
	shownUnlessHosted
)

// under returns o with ShowHidden left on only if the policy allows that.
func (o Options) under(policy hiddenPolicy) Options {
	allowed := policy == shownOnRequest || policy == shownUnlessHosted && !o.Hosted
	o.ShowHidden = o.ShowHidden && allowed
	return o
}
