package generate

import (
	"strconv"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/guest/value"
)

func ints(low, high int64) course.Gen {
	return course.Gen{Kind: course.GenInt, Ints: course.Span{Min: low, Max: high}}
}

func floats(low, high float64) course.Gen {
	return course.Gen{Kind: course.GenFloat, Floats: [2]float64{low, high}}
}

func text(alphabet string, low, high int64) course.Gen {
	return course.Gen{Kind: course.GenText, Alphabet: []rune(alphabet), Length: course.Span{Min: low, Max: high}}
}

func list(of course.Gen, low, high int64, distinct course.Distinct) course.Gen {
	return course.Gen{
		Kind: course.GenList, Parts: []course.Gen{of}, Length: course.Span{Min: low, Max: high}, Distinct: distinct,
	}
}

func oneOf(words string, more ...course.Gen) course.Gen {
	for w := range strings.FieldsSeq(words) {
		more = append(more, course.Gen{Kind: course.GenConstant, Constant: course.Constant{Type: "string", Text: w}})
	}
	return course.Gen{Kind: course.GenOneOf, Parts: more}
}

func playingCard(suits string) course.Gen {
	return course.Gen{Kind: course.GenJoin, Parts: []course.Gen{oneOf("J Q K A", ints(2, 10)), oneOf(suits)}}
}

func from(name string) course.Gen { return course.Gen{Kind: course.GenFrom, From: name} }

const letters = "abcdefghijklmnopqrstuvwxyz"

// given makes a one-step case whose inputs are named a, b, c, …
// A count of 0 stands for all.
func given(count int, gens ...course.Gen) *course.Case {
	c := &course.Case{Name: "case", Steps: []course.Step{{}}, Generate: &course.Generate{Count: count, All: count == 0}}
	for i, g := range gens {
		c.Generate.Given = append(c.Generate.Given, course.Input{Name: letters[i : i+1], Gen: g})
	}
	return c
}

// game is a row of cards, and moves that take one input or none.
func game(input course.Gen) *course.Case {
	c := given(200, list(playingCard("C D H S"), 0, 30, course.NoRepeats))
	times := course.Span{Min: 1, Max: 12}
	c.Steps = append(c.Steps, course.Step{Repeat: &course.Repeat{Times: times, Pick: []course.Move{
		{Weight: 3, Given: []course.Input{{Name: "i", Gen: input}}, Steps: []course.Step{{}}},
		{Weight: 1, Steps: []course.Step{{}, {}}},
	}}})
	return c
}

func where(c *course.Case, holds func(scope []Binding) bool) Evaluator {
	c.Generate.Where.Text = "filter"
	return func(_ *course.Code, scope []Binding) (value.Value, error) {
		return value.Value{Kind: value.Bool, Text: strconv.FormatBool(holds(scope))}, nil
	}
}

func mustDraw(t *testing.T, c *course.Case, seed uint64, eval Evaluator) []Trial {
	t.Helper()
	trials, err := Trials(c, seed, eval)
	if err != nil {
		t.Fatal(err)
	}
	return trials
}

func first(trial Trial) value.Value { return trial.Items[0].Set[0].Value }

func number(v value.Value) int {
	n, _ := strconv.Atoi(v.Text)
	return n
}

func showValue(v value.Value) string {
	if v.Kind != value.List {
		return v.Text
	}
	var parts []string
	for _, e := range v.Elems {
		parts = append(parts, showValue(e))
	}
	return "[" + strings.Join(parts, " ") + "]"
}

// show writes a trial's inputs, with a semicolon between steps.
func show(trial Trial) string {
	var items []string
	for _, item := range trial.Items {
		var values []string
		for _, b := range item.Set {
			values = append(values, showValue(b.Value))
		}
		items = append(items, strings.Join(values, ","))
	}
	return strings.Join(items, ";")
}

func showAll(trials []Trial) (shown []string) {
	for _, trial := range trials {
		shown = append(shown, show(trial))
	}
	return shown
}
