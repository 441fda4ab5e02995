package judge

import (
	"cmp"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// raced returns the verdict on a step in which the race detector found a race, and
// otherwise nil.
func raced(got *observed.Observation) *Verdict {
	if got.End != observed.DataRace {
		return nil
	}
	help := i18n.T(
		"Let both goroutines hold the same sync.Mutex while they use it, also if they only read. "+
			"Or let one wait for the other, with a channel or a sync.WaitGroup.",
		"Laat beide goroutines dezelfde sync.Mutex vasthouden terwijl ze het gebruiken, ook als ze alleen lezen. "+
			"Of laat de ene op de andere wachten, met een channel of een sync.WaitGroup.")

	both := Ordered(got.Accesses)
	if len(both) != 2 {
		return verdict(result.DataRace, i18n.T(
			"Two goroutines use the same memory without waiting for each other (a data race).",
			"Twee goroutines gebruiken hetzelfde geheugen zonder op elkaar te wachten (een data race)."), help)
	}
	if both[1].Write {
		return verdict(result.DataRace, i18n.T(
			"One goroutine writes a value %s while another writes it %s, "+
				"and neither waits for the other (a data race).",
			"Een goroutine schrijft een waarde %s terwijl een andere die schrijft %s, "+
				"en geen van beide wacht op de andere (een data race).",
			placeOf(both[0]), placeOf(both[1])), help)
	}
	return verdict(result.DataRace, i18n.T(
		"One goroutine writes a value %s while another reads it %s, "+
			"and neither waits for the other (a data race).",
		"Een goroutine schrijft een waarde %s terwijl een andere die leest %s, "+
			"en geen van beide wacht op de andere (een data race).",
		placeOf(both[0]), placeOf(both[1])), help)
}

// Ordered returns the accesses of a data race in the order in which a verdict names
// them: a write before a read, and then by their lines. Which came first is chance.
func Ordered(accesses []observed.Access) []observed.Access {
	reads := func(a observed.Access) int {
		if a.Write {
			return 0
		}
		return 1
	}
	byLine := func(a, b observed.Frame) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) }
	return slices.SortedFunc(slices.Values(accesses), func(a, b observed.Access) int {
		return cmp.Or(cmp.Compare(reads(a), reads(b)), slices.CompareFunc(a.Frames, b.Frames, byLine))
	})
}

// placeOf says where an access was, as a part of a sentence.
func placeOf(a observed.Access) i18n.Text {
	if len(a.Frames) == 0 {
		return i18n.T("outside your code", "buiten je code")
	}
	return i18n.T("in %s (line %d)", "in %s (regel %d)", a.Frames[0].Function, a.Frames[0].Line)
}
