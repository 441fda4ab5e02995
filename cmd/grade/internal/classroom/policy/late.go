package policy

import (
	"math"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/course"
)

// DaysLate returns the number of days that have started between deadline and submitted. The
// days are those of the deadline's zone, so a change to or from summer time costs nobody one.
func DaysLate(deadline, submitted time.Time) int {
	if deadline.IsZero() || !submitted.After(deadline) {
		return 0
	}
	const day = 24 * 60 * 60
	days := max(1, int((submitted.Unix()-deadline.Unix())/day)-1) // a time.Duration is too short for a mistyped year
	for submitted.After(deadline.AddDate(0, 0, days)) {
		days++
	}
	return days
}

// Cost is what lateness costs one attempt.
type Cost struct {
	DaysLate int
	SlipDays int     // how many of those days are free
	Percent  float64 // the part of the cases' points that is lost
	Refused  bool    // the work is no longer accepted; Percent is then 100
}

// Cost returns the cost of work that came at submitted, if the student spends slipDays on it.
// Each slip day moves the deadline by one day, and the end of Until with it. l may be nil.
func (l *Late) Cost(deadline, submitted time.Time, slipDays int) Cost {
	days := DaysLate(deadline, submitted)
	if l == nil || days == 0 {
		return Cost{}
	}

	c := Cost{DaysLate: days, SlipDays: min(slipDays, days)}
	c.Percent = min(100, course.AddPoints(0, l.PerDay*float64(days-c.SlipDays)))
	if l.Until != nil {
		end := deadline.AddDate(0, 0, c.SlipDays+l.Until.Days).Add(time.Duration(l.Until.Hours) * time.Hour)
		if submitted.After(end) {
			c.Percent, c.Refused = 100, true
		}
	}
	return c
}

// Horizon returns a number of days after which work earns nothing, even with slipDays. It
// returns false if there is no such day.
func (l *Late) Horizon(slipDays int) (days int, ok bool) {
	last := math.Inf(1)
	if l.PerDay > 0 {
		last = math.Ceil(100 / l.PerDay)
	}
	if l.Until != nil {
		last = min(last, float64(l.Until.Days)+math.Ceil(float64(l.Until.Hours)/23))
	}
	if last > maxDays {
		return 0, false
	}
	return int(last) + slipDays, true
}

// penalty returns the points that are taken off the given points.
func penalty(points, percent float64) float64 { return course.AddPoints(0, points*percent/100) }

// Attempt is one version of a student's work, graded.
type Attempt struct {
	Submitted time.Time // zero counts as in time
	Points    float64   // what the cases gave
}

// Entry is all that one student handed in for one exercise.
type Entry struct {
	Rules    Exercise
	Deadline time.Time // the student's own
	Attempts []Attempt // at least one, the earliest first
	// Fixed reports that the teacher has set the mark, which slip days then cannot raise.
	Fixed bool
}

// Choice is the attempt that counts for an [Entry], and its cost.
type Choice struct {
	Attempt      int // an index in the entry's Attempts
	Cost         Cost
	SlipDaysLeft int // after this entry
}

// Spend makes the choice for each of one student's entries, who has slipDays to spend on them.
//
// It takes the entries in the order of their deadlines, and gives each the highest points
// after the penalty that the slip days which are left can buy. Among equal outcomes it prefers
// the fewest slip days, then the fewest days late, and then the last attempt.
func Spend(entries []Entry, slipDays int) []Choice {
	order := make([]int, len(entries))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return entries[a].Deadline.Compare(entries[b].Deadline) })

	choices := make([]Choice, len(entries))
	for _, i := range order {
		choices[i] = entries[i].choose(slipDays)
		slipDays -= choices[i].Cost.SlipDays
		choices[i].SlipDaysLeft = slipDays
	}
	return choices
}

func (e Entry) choose(slipDays int) Choice {
	if limit := e.Rules.SlipDays; limit != nil {
		slipDays = min(slipDays, *limit)
	}
	if e.Fixed {
		slipDays = 0
	}

	var best Choice
	most := math.Inf(-1)
	for spent := 0; spent <= slipDays; spent++ {
		for i, a := range e.Attempts {
			cost := e.Rules.Late.Cost(e.Deadline, a.Submitted, spent)
			points := course.AddPoints(a.Points, -penalty(a.Points, cost.Percent))
			asCheap := cost.SlipDays == best.Cost.SlipDays && cost.DaysLate <= best.Cost.DaysLate
			if cost.SlipDays == spent && (points > most || points == most && asCheap) {
				best, most = Choice{Attempt: i, Cost: cost}, points
			}
		}
	}
	return best
}
