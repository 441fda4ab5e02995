package policy

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.com/grade/cmd/grade/internal/classroom/gradebook"
)

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// at reads a time in Brussels, in 2026.
func at(text string) time.Time {
	when, err := gradebook.ParseTime("2026-"+text+" Europe/Brussels", time.Local)
	if err != nil {
		panic(err)
	}
	return when
}

func TestDaysLate(t *testing.T) {
	for _, c := range []struct {
		deadline, submitted string
		days                int
	}{
		{"10-10 23:59", "10-10 23:59:59", 0},
		{"10-10 23:59", "10-11 00:00:00", 1},
		{"10-10 23:59", "10-11 23:59:59", 1},
		{"10-10 23:59", "10-12 00:00:00", 2},
		{"10-10 12:00", "10-11 12:01:00", 2},
		{"01-31 23:59", "03-20 10:00:00", 48},
		{"10-24 23:59", "10-25 23:30:00", 1}, // that day has 25 hours
		{"03-28 23:59", "03-30 00:30:00", 2}, // and this one 23
	} {
		if got := DaysLate(at(c.deadline), at(c.submitted).UTC()); got != c.days {
			t.Errorf("%s after %s is %d days late, want %d", c.submitted, c.deadline, got, c.days)
		}
	}
	equal(t, DaysLate(time.Time{}, at("10-10")), 0)
	equal(t, DaysLate(at("10-10"), time.Time{}), 0)
}

var (
	tenPercent = &Late{PerDay: 10, Until: &Period{Days: 3}}
	refuse     = &Late{Until: &Period{}}
)

func TestCost(t *testing.T) {
	for _, c := range []struct {
		late      *Late
		submitted string
		slipDays  int
		want      Cost
	}{
		{nil, "10-20", 2, Cost{}},
		{tenPercent, "10-10", 2, Cost{}},
		{tenPercent, "10-13", 0, Cost{DaysLate: 3, Percent: 30}},
		{tenPercent, "10-14 00:00", 0, Cost{DaysLate: 4, Percent: 100, Refused: true}},
		{tenPercent, "10-14", 1, Cost{DaysLate: 4, SlipDays: 1, Percent: 30}},
		{tenPercent, "10-11", 2, Cost{DaysLate: 1, SlipDays: 1}},
		{refuse, "10-11 00:00", 0, Cost{DaysLate: 1, Percent: 100, Refused: true}},
		{refuse, "10-11", 1, Cost{DaysLate: 1, SlipDays: 1}},
		{&Late{PerDay: 40}, "10-13", 0, Cost{DaysLate: 3, Percent: 100}},
		{&Late{Until: &Period{Hours: 2}}, "10-11 01:59", 0, Cost{DaysLate: 1}},
		{&Late{Until: &Period{Hours: 2}}, "10-11 02:00", 0, Cost{DaysLate: 1, Percent: 100, Refused: true}},
	} {
		equal(t, c.late.Cost(at("10-10"), at(c.submitted), c.slipDays), c.want)
	}
}

func TestSpend(t *testing.T) {
	// entry has the deadline on a day of October, and pairs of a day and the points of its attempt.
	entry := func(late *Late, deadline int, pairs ...int) Entry {
		day := func(n int) time.Time { return at("10-01").AddDate(0, 0, n-1) }
		e := Entry{Rules: Exercise{Late: late}, Deadline: day(deadline)}
		for i := 0; i < len(pairs); i += 2 {
			e.Attempts =
				append(e.Attempts, Attempt{day(pairs[i]).Add(-time.Duration(9-i) * time.Hour), float64(pairs[i+1])})
		}
		return e
	}
	fixed, limited := entry(tenPercent, 10, 11, 10), entry(tenPercent, 10, 12, 10)
	fixed.Fixed, limited.Rules.SlipDays = true, new(1)

	for name, c := range map[string]struct {
		entries  []Entry
		slipDays int
		want     []Choice
	}{
		"a late fix beats half-right work": {
			[]Entry{entry(tenPercent, 10, 9, 5, 11, 10)}, 0, []Choice{{1, Cost{DaysLate: 1, Percent: 10}, 0}}},
		"a tie goes to the work that was in time": {
			[]Entry{entry(tenPercent, 10, 9, 9, 11, 10)}, 0, []Choice{{0, Cost{}, 0}}},
		"a tie within a day goes to the last": {
			[]Entry{entry(tenPercent, 10, 11, 9, 11, 9)}, 0, []Choice{{1, Cost{DaysLate: 1, Percent: 10}, 0}}},
		"the best late attempt need not be the last": {
			[]Entry{entry(tenPercent, 10, 11, 9, 13, 10)}, 0, []Choice{{0, Cost{DaysLate: 1, Percent: 10}, 0}}},
		"slip days go to the first deadline": {
			[]Entry{entry(tenPercent, 17, 19, 10), entry(tenPercent, 10, 11, 1)}, 2,
			[]Choice{{0, Cost{DaysLate: 2, SlipDays: 1, Percent: 10}, 0}, {0, Cost{DaysLate: 1, SlipDays: 1}, 1}}},
		"none is spent on no points, on work that stays refused, or on a tie": {
			[]Entry{entry(tenPercent, 1, 2, 0), entry(tenPercent, 2, 20, 10), entry(tenPercent, 3, 3, 10, 4, 10)}, 2,
			[]Choice{{0, Cost{DaysLate: 1, Percent: 10}, 2}, {0, Cost{DaysLate: 18, Percent: 100, Refused: true}, 2},
				{0, Cost{}, 2}}},
		"two are spent where one would not help": {
			[]Entry{entry(refuse, 10, 12, 10)}, 3, []Choice{{0, Cost{DaysLate: 2, SlipDays: 2}, 1}}},
		"none is spent on a mark that the teacher set": {
			[]Entry{fixed}, 2, []Choice{{0, Cost{DaysLate: 1, Percent: 10}, 2}}},
		"an exercise may limit them": {
			[]Entry{limited}, 2, []Choice{{0, Cost{DaysLate: 2, SlipDays: 1, Percent: 10}, 1}}},
	} {
		t.Run(name, func(t *testing.T) { equal(t, Spend(c.entries, c.slipDays), c.want) })
	}
}

func TestNeitherAnotherAttemptNorASlipDayLowersAMark(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		late := &Late{PerDay: float64(rapid.IntRange(0, 100).Draw(t, "per day"))}
		if rapid.Bool().Draw(t, "ends") {
			late.Until =
				&Period{Days: rapid.IntRange(0, 4).Draw(t, "days"), Hours: rapid.IntRange(0, 50).Draw(t, "hours")}
		}
		e := Entry{Rules: Exercise{Late: late}, Deadline: at("10-22")}
		points := func(slipDays int) float64 {
			c := Spend([]Entry{e}, slipDays)[0]
			a := e.Attempts[c.Attempt]
			if last, ok := late.Horizon(slipDays); ok && c.Cost.DaysLate > last && c.Cost.Percent < 100 {
				t.Fatalf("%+v earns points past the horizon of %d days", c, last)
			}
			return a.Points - penalty(a.Points, c.Cost.Percent)
		}

		slipDays, before, when := rapid.IntRange(0, 3).Draw(t, "slip days"), 0.0, e.Deadline.Add(-time.Hour)
		for range 4 {
			when = when.Add(time.Duration(rapid.IntRange(0, 70).Draw(t, "hours later")) * time.Hour)
			e.Attempts = append(e.Attempts, Attempt{when, float64(rapid.IntRange(0, 10).Draw(t, "points"))})
			now := points(slipDays)
			if now < before-1e-9 || points(slipDays+1) < now-1e-9 {
				t.Fatalf("the mark went from %v to %v, and to %v with one more slip day", before, now,
					points(slipDays+1))
			}
			before = now
		}
	})
}
