package batch

import (
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/gradebook"
	"example.com/grade/cmd/grade/internal/classroom/lms"
	"example.com/grade/cmd/grade/internal/classroom/policy"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// deadlineOf returns an exercise's deadline for the class, which may be zero.
func (in Input) deadlineOf(exercise string) time.Time {
	if deadline := in.Term.Rules(exercise).Deadline; !deadline.IsZero() {
		return deadline
	}
	return in.Deadline
}

// weighsLateWork reports whether late attempts at an exercise compete with the one in time.
func (in Input) weighsLateWork(exercise string) bool {
	return in.Term.Rules(exercise).Late != nil && !in.deadlineOf(exercise).IsZero()
}

// dues returns the deadlines as [lms.Options] takes them. The first is in the zone in which
// the exports' times are to be read.
func (in Input) dues() (first time.Time, dues map[string]lms.Due) {
	if in.Term == nil {
		return in.Deadline, nil
	}
	dues = map[string]lms.Due{}
	for _, ex := range in.Exercises {
		due := lms.Due{Deadline: in.deadlineOf(ex.Name), WeighLate: in.weighsLateWork(ex.Name)}
		if due.WeighLate {
			due.Horizon, _ = in.Term.Rules(ex.Name).Late.Horizon(in.Term.SlipDays)
		}
		if dues[ex.Name] = due; first.IsZero() {
			first = due.Deadline
		}
	}
	return first, dues
}

// teachersOptions describes the run to those who read the teacher's tables.
func (in Input) teachersOptions(column string) gradebook.Options {
	opts := gradebook.Options{Exercises: in.Exercises, Others: in.Others, Column: column}
	if opts.Deadline, _ = in.dues(); in.Term == nil {
		return opts
	}
	opts.Deadlines, opts.Rubrics = map[string]time.Time{}, map[string][]result.Criterion{}
	for _, ex := range in.Exercises {
		opts.Deadlines[ex.Name], opts.Rubrics[ex.Name] = in.deadlineOf(ex.Name), in.Term.Rules(ex.Name).Rubric
	}
	return opts
}

// termWarnings tells of rules that cannot work as the teacher means them to.
func (in Input) termWarnings() (warnings []string) {
	if in.Term == nil {
		return nil
	}
	if in.Term.ZoneInDoubt {
		warnings = append(warnings, "the deadlines name different zones, so the exports' times are read in "+
			"this machine's: give the term file a `zone`, such as Europe/Brussels")
	}

	weighs := false
	for _, ex := range in.Exercises {
		weighs = weighs || in.weighsLateWork(ex.Name)
	}
	if !weighs && (in.Term.Late != nil || in.Term.SlipDays > 0) {
		warnings = append(warnings,
			"nothing is taken off for late work: no exercise has both a deadline and a rule `late`")
	}

	var left []string
	for _, other := range in.Others {
		if in.Term.Lists(other.Name) && in.weighsLateWork(other.Name) {
			left = append(left, other.Name)
		}
	}
	if weighs && in.Term.SlipDays > 0 && left != nil {
		warnings = append(warnings, "slip days that were spent on "+someOf(left)+" are not counted: "+
			"grade the whole term for the final marks")
	}
	return warnings
}

// weigh returns what [policy.Spend] needs to choose among a student's attempts at the e'th exercise.
func (g *grading) weigh(student string, e int, attempts entry) policy.Entry {
	name := g.Exercises[e].Name
	adjustment, _ := g.adjustmentOf(student, attempts[0].team, name)
	weighed := policy.Entry{Rules: g.Term.Rules(name), Deadline: g.deadlineOf(name), Fixed: adjustment.Points != nil}
	if !weighed.Deadline.IsZero() && adjustment.Extension.After(weighed.Deadline) {
		weighed.Deadline = adjustment.Extension.In(weighed.Deadline.Location())
	}

	for _, a := range attempts {
		one := policy.Attempt{Points: a.task.result.Score}
		if a.task.result.Status == result.StatusError {
			one.Points = a.task.result.MaxScore // so the failure shows wherever it could matter
		}
		if a.Late && a.Submitted.After(weighed.Deadline) {
			one.Submitted = a.Submitted
		} else if a.Late {
			one.Submitted = weighed.Deadline.Add(time.Second) // only the platform says so; one day is certain
		}
		weighed.Attempts = append(weighed.Attempts, one)
	}
	return weighed
}

// explainChoice adds to r what its student and the teacher should know of the attempts that do not count.
func (g *grading) explainChoice(r *result.Result, attempts entry, weighed policy.Entry, choice policy.Choice) {
	chosen, last := attempts[choice.Attempt], attempts[len(attempts)-1]
	if choice.Attempt < len(attempts)-1 && !last.Submitted.IsZero() {
		r.Notes = append(r.Notes, i18n.T(
			"your work of %s came after the deadline and would not give a higher score, so earlier work counts",
			"je werk van %s kwam na de deadline en zou geen hogere score geven, dus eerder werk telt",
			last.Submitted.Format(timeLayout)))
	}
	if choice.Cost.DaysLate > 0 && chosen.Submitted.IsZero() && !choice.Cost.Refused {
		r.Attention = append(r.Attention, i18n.T(
			"the platform calls this work late but gives no time, so one day was counted",
			"het platform noemt dit werk te laat maar geeft geen tijdstip, dus er is één dag geteld"))
	}

	// Another attempt matters if, read rightly, it could have won.
	for i, a := range attempts {
		cost := weighed.Rules.Late.Cost(weighed.Deadline, weighed.Attempts[i].Submitted,
			choice.Cost.SlipDays+choice.SlipDaysLeft)
		if i == choice.Attempt || r.MaxScore*(100-cost.Percent) <= r.Score*(100-choice.Cost.Percent) {
			continue
		}
		for _, text := range slices.Concat(a.Attention, a.task.result.Attention) {
			text := i18n.T("an attempt that does not count: %s", "een poging die niet meetelt: %s", text)
			if !slices.Contains(r.Attention, text) {
				r.Attention = append(r.Attention, text)
			}
		}
	}
}
