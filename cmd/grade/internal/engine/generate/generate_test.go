package generate

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/text/diag"
)

const seeds = 20

func TestEdgesComeFirst(t *testing.T) {
	for _, test := range []struct {
		gen   course.Gen
		edges string
	}{
		{ints(-1000, 5000), "-1 -1000 -999 0 1 4999 5000"},
		{ints(-9000, -7), "-7 -8 -8999 -9000"},
		{ints(math.MinInt64, math.MaxInt64),
			"-1 -9223372036854775807 -9223372036854775808 0 1 9223372036854775806 9223372036854775807"},
		{floats(-2.5, 1e6), "-1 -2.5 0 1 1e+06"},
		{floats(0.5, 2.5), "0.5 1 2.5"},
		{floats(-math.MaxFloat64, -3), "-1.7976931348623157e+308 -3"},
	} {
		for seed := range uint64(seeds) {
			want := strings.Fields(test.edges)
			all := showAll(mustDraw(t, given(100, test.gen), seed, nil))
			if got := slices.Sorted(slices.Values(all[:len(want)])); len(all) != 100 || !slices.Equal(got, want) {
				t.Fatalf("%d trials start with %v, want %v", len(all), got, want)
			}
		}
	}
}

func TestTextsCoverLengthsLettersAndTies(t *testing.T) {
	for seed := range uint64(seeds) {
		all := showAll(mustDraw(t, given(100, text(letters, 0, 12)), seed, nil))
		lengths, starts, ends := map[int]bool{}, 0, 0
		for _, s := range all {
			lengths[len(s)] = true
			if len(s) > 2 && s[0] == s[1] {
				starts++
			}
			if len(s) > 2 && s[len(s)-1] == s[len(s)-2] {
				ends++
			}
		}
		if all[0] != "" || !lengths[1] || !lengths[2] || !lengths[12] || lengths[13] || starts < 2 || ends < 2 {
			t.Errorf("seed %d: lengths %v, %d and %d doubles at the ends", seed, lengths, starts, ends)
		}
		few := strings.Join(showAll(mustDraw(t, given(20, text(letters, 0, 12)), seed, nil)), "")
		if i := strings.IndexFunc(letters, func(r rune) bool { return !strings.ContainsRune(few, r) }); i >= 0 {
			t.Errorf("seed %d: no %c in %s", seed, letters[i], few)
		}
	}
}

func TestNumberOfTrials(t *testing.T) {
	for name, test := range map[string]struct {
		c    *course.Case
		want int
	}{
		"small space":       {given(100, playingCard("C D H S")), 52},
		"exactly the space": {given(2704, playingCard("C D H S"), playingCard("C D H S")), 2704},
		"all pairs":         {given(0, list(playingCard("C D H S"), 2, 2, course.NoRepeats)), 52 * 51},
		"all texts":         {given(0, text("ab", 0, 3)), 15},
		"equal choices":     {given(0, oneOf("1 2 x", ints(1, 3))), 4},
		"all from a list":   {given(0, list(ints(1, 2), 0, 2, course.NoRepeats), from("a")), 6},
		"one float":         {given(100, floats(2, 2)), 1},
		"large space":       {given(3000, text(letters, 0, 8), ints(0, 9)), 3000},
	} {
		all := showAll(mustDraw(t, test.c, 1, nil))
		distinct := len(slices.Compact(slices.Sorted(slices.Values(all))))
		if len(all) != test.want || distinct != test.want {
			t.Errorf("%s: %d trials, %d distinct, want %d", name, len(all), distinct, test.want)
		}
	}
}

func TestWholeDeck(t *testing.T) {
	c := given(20, list(playingCard("C D H S c d h s"), 52, 52, course.NoRepeatsIgnoringCase))
	for _, trial := range mustDraw(t, c, 1, nil) {
		cards := strings.Fields(strings.ToUpper(strings.Trim(show(trial), "[]")))
		if slices.Sort(cards); len(slices.Compact(cards)) != 52 {
			t.Fatal("not a whole deck:", show(trial))
		}
	}
}

func TestTeachersMistakes(t *testing.T) {
	all := game(ints(0, 1))
	all.Generate.All = true
	for message, c := range map[string]*course.Case{
		"more than 100000 combinations": given(0, ints(0, 999), ints(0, 999)),
		"cannot list a range of floats": given(0, floats(0, 1)),
		"cannot list the moves":         all,
		"too few distinct elements":     given(100, list(playingCard("C D H S"), 53, 60, course.NoRepeats)),
		"a is empty":                    given(100, list(ints(0, 9), 0, 0, course.Repeats), from("a")),
		"a is not a list":               given(100, ints(0, 9), from("a")),
		"lower its length":              given(100, list(text(letters, 0, 1e9), 0, 1e18, course.Repeats)),
	} {
		_, err := Trials(c, 1, nil)
		if _, ok := errors.AsType[*diag.Error](err); !ok || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
}

func TestFilter(t *testing.T) {
	c := given(100, ints(0, 5000))
	rare := where(c, func(scope []Binding) bool { return number(scope[0].Value)%1000 == 777 })
	if got := showAll(mustDraw(t, c, 1, rare)); !slices.Equal(got, []string{"777", "1777", "2777", "3777", "4777"}) {
		t.Errorf("a small space gives %v", got)
	}
	c.Generate.Given[0].Gen = ints(0, 1e12)
	if _, err := Trials(c, 1, rare); err == nil || !strings.Contains(err.Error(), "where rejects") {
		t.Errorf("a large space gives %v", err)
	}
	broken := errors.New("the reference died")
	fail := func(*course.Code, []Binding) (value.Value, error) { return value.Value{}, broken }
	if _, err := Trials(c, 1, fail); !errors.Is(err, broken) {
		t.Errorf("a failing evaluator gives %v", err)
	}
}

func TestExpressionSeesEarlierInputs(t *testing.T) {
	c := given(0, ints(0, 2), course.Gen{Kind: course.GenExpr}, from("b"))
	trials := mustDraw(t, c, 1, func(_ *course.Code, scope []Binding) (value.Value, error) {
		if len(scope) != 1 || number(scope[0].Value) == 1 {
			return value.Value{}, ErrRejected
		}
		return value.Value{Kind: value.List, Elems: []value.Value{scope[0].Value, {Kind: value.Int, Text: "7"}}}, nil
	})
	if diff := cmp.Diff([]string{"0,[0 7],0", "0,[0 7],7", "2,[2 7],2", "2,[2 7],7"}, showAll(trials)); diff != "" {
		t.Error(diff)
	}
}

func TestMovesReplay(t *testing.T) {
	c := game(from("a"))
	steps := map[*course.Step]bool{}
	for _, trial := range mustDraw(t, c, 1, nil) {
		for _, item := range trial.Items[1:] {
			steps[item.Step] = true
			isPicked := func(v value.Value) bool { return v.Text == item.Set[0].Value.Text }
			if len(item.Set) > 0 && !slices.ContainsFunc(first(trial).Elems, isPicked) {
				t.Fatal("a card is not from the row:", show(trial))
			}
		}
		again, err := Replay(c, trial.Choices, nil)
		if diff := cmp.Diff(trial, again); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	}
	if len(steps) != 3 {
		t.Errorf("%d of the moves' 3 steps were used", len(steps))
	}
}

// Marks depend on the trials, so a change here changes marks.
func TestSeedFixesTheTrials(t *testing.T) {
	c := given(8, text(letters, 0, 4), ints(-50, 500), floats(-1, 9))
	const want = ",-49,0 ,-50,0 e,-50,1 bp,0,-0.9985019 az,499,9 xmdf,500,-0.699553496 qucs,-1,-1 zzzz,500,9"
	draw := func(seed uint64) string { return strings.Join(showAll(mustDraw(t, c, seed, nil)), " ") }
	if got := draw(1); got != want {
		t.Errorf("got %q", got)
	}
	if draw(2) == want {
		t.Error("the seed changes nothing")
	}
	if c.Name = "other"; draw(1) == want {
		t.Error("the name changes nothing")
	}
}

func FuzzReplayStaysInBounds(f *testing.F) {
	f.Add([]byte{0, 1, 0, 2, 200, 1, 1, 0, 0, 1, 99, 0})
	f.Add([]byte{0, 200})
	c := given(1, ints(-3, 5), text("ab", 1, 2), floats(1, 2))
	f.Fuzz(func(t *testing.T, data []byte) {
		var choices Choices
		for _, b := range data {
			choices = append(choices, uint64(b))
		}
		trial, err := Replay(c, choices, nil)
		if errors.Is(err, errDamaged) {
			return
		}
		set := trial.Items[0].Set
		n, s := number(set[0].Value), set[1].Value.Text
		x, _ := strconv.ParseFloat(set[2].Value.Text, 64)
		if n < -3 || n > 5 || s == "" || len(s) > 2 || strings.Trim(s, "ab") != "" || x < 1 || x > 2 {
			t.Error("out of bounds:", show(trial))
		}
	})
}

func TestMixedChoicesAreTextUnlessTheTypeIsAny(t *testing.T) {
	for goType, want := range map[string]value.Kind{"string": value.String, "any": value.Int} {
		c := given(0, oneOf("ah", ints(7, 7)))
		c.Generate.Given[0].Type.Text = goType
		trials := mustDraw(t, c, 1, nil)
		if a, b := first(trials[0]), first(trials[1]); a.Text != "7" || a.Kind != want || b.Kind != value.String {
			t.Errorf("as %s: got %+v and %+v", goType, a, b)
		}
	}
}
