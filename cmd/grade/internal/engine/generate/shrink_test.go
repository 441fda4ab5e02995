package generate

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
)

// shrinkLargest shrinks the failing trial with the most choices.
func shrinkLargest(t *testing.T, c *course.Case, seed uint64, tries int, eval Evaluator, fails func(Trial) bool) Trial {
	t.Helper()
	failing := slices.DeleteFunc(mustDraw(t, c, seed, eval), func(trial Trial) bool { return !fails(trial) })
	start := slices.MaxFunc(failing, func(a, b Trial) int { return len(a.Choices) - len(b.Choices) })
	calls := 0
	small, err := Shrink(c, start, tries, eval, func(trial Trial) (bool, error) { calls++; return fails(trial), nil })
	if err != nil || calls > tries || !fails(small) {
		t.Fatalf("%s after %d calls: %v", show(small), calls, err)
	}
	return small
}

func TestShrinkGame(t *testing.T) {
	// The fault shows when a move takes a heart that has a spade to its right.
	takes := func(trial Trial) bool {
		row := first(trial).Elems
		for _, item := range trial.Items[1:] {
			for i := 0; len(item.Set) > 0 && i+1 < len(row); i++ {
				pick := item.Set[0].Value.Text
				if (pick == row[i].Text || pick == strconv.Itoa(i)) &&
					strings.HasSuffix(row[i].Text, "H") && strings.HasSuffix(row[i+1].Text, "S") {
					return true
				}
			}
		}
		return false
	}
	for seed := range uint64(seeds) {
		for want, input := range map[string]course.Gen{"[2H 2S];0": ints(-1, 30), "[2H 2S];2H": from("a")} {
			small := shrinkLargest(t, game(input), seed, 40, nil, takes)
			if len(first(small).Elems) != 2 || len(small.Items) != 2 {
				t.Errorf("seed %d: 40 tries give %s", seed, show(small))
			}
			if got := show(shrinkLargest(t, game(input), seed, 100, nil, takes)); got != want {
				t.Errorf("seed %d: 100 tries give %s, want %s", seed, got, want)
			}
		}
	}
}

func TestShrinkValues(t *testing.T) {
	for want, test := range map[string]struct {
		gen   course.Gen
		fails func(string) bool
	}{
		"1234": {ints(-1e6, 1e6), func(s string) bool { n, _ := strconv.Atoi(s); return n >= 1234 }},
		"aaaq": {text(letters, 4, 30), func(s string) bool { return strings.HasSuffix(s, "q") }},
		"aa": {text(letters, 0, 30), func(s string) bool {
			return len(slices.Compact([]byte(s))) < len(s)
		}},
		"3": {floats(0, 9), func(s string) bool { x, _ := strconv.ParseFloat(s, 64); return x >= 3 }},
	} {
		for seed := range uint64(seeds) {
			fails := func(trial Trial) bool { return test.fails(show(trial)) }
			small := shrinkLargest(t, given(300, test.gen), seed, 100, nil, fails)
			if show(small) != want {
				t.Errorf("seed %d: got %s, want %s", seed, show(small), want)
			}
		}
	}
}

func TestShrinkKeepsToTheFilter(t *testing.T) {
	c := given(50, text("ab", 0, 20))
	eval := where(c, func(scope []Binding) bool { return len(scope[0].Value.Text) > 2 })
	if got := show(shrinkLargest(t, c, 1, 60, eval, func(Trial) bool { return true })); got != "aaa" {
		t.Errorf("got %s", got)
	}
}

func TestShrinkStopsAtAnError(t *testing.T) {
	c, broken, calls := given(10, ints(0, 99)), errors.New("no process"), 0
	start := mustDraw(t, c, 1, nil)[9]
	got, err := Shrink(c, start, 60, nil, func(Trial) (bool, error) { calls++; return true, broken })
	if !errors.Is(err, broken) || calls != 1 || show(got) != show(start) {
		t.Errorf("got %s and %v after %d calls", show(got), err, calls)
	}
}
