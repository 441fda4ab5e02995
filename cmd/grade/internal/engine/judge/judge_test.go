package judge

import (
	"errors"
	"flag"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/value"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "500"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	m.Run()
}

func values(depth int) *rapid.Generator[value.Value] {
	return rapid.Custom(func(t *rapid.T) value.Value {
		kinds := []value.Kind{value.Nil, value.Int, value.Float, value.String, value.Opaque}
		if depth > 0 {
			kinds = append(kinds, value.List, value.Map, value.Struct, value.Tuple)
		}
		v := value.Value{Kind: rapid.SampledFrom(kinds).Draw(t, "kind")}
		switch v.Kind {
		case value.Nil:
		case value.Int, value.Float, value.String, value.Opaque:
			v.Text = strconv.Itoa(rapid.IntRange(0, 2).Draw(t, "text"))
		default:
			for i, elem := range rapid.SliceOfN(values(depth-1), 0, 3).Draw(t, "elems") {
				switch v.Kind {
				case value.Map:
					v.Elems = append(v.Elems, value.Value{Kind: value.Int, Text: strconv.Itoa(i)})
				case value.Struct:
					elem.Name = "F" + strconv.Itoa(i)
				}
				v.Elems = append(v.Elems, elem)
			}
		}
		return v
	})
}

func same(a, b value.Value) bool {
	return a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Elems, b.Elems, same)
}

func passes(e Expectation, got observed.Observation) bool {
	return Decide(&e, &got, course.DefaultLimits) == nil
}

func TestValuesPassOnlyIfTheyAreTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := values(3).Draw(t, "a"), values(3).Draw(t, "b")
		if !passes(Expectation{Value: a}, observed.Observation{Value: a}) {
			t.Fatalf("%s differs from itself", a)
		}
		if passes(Expectation{Value: a}, observed.Observation{Value: b}) != same(a, b) {
			t.Fatalf("%s and %s are misjudged", a, b)
		}
	})
}

func TestUnorderedComparesMultisets(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		elems := rapid.SliceOfN(values(1), 1, 6).Draw(t, "elems")
		got := rapid.Permutation(elems).Draw(t, "order")
		e := Expectation{Value: value.Value{Kind: value.List, Elems: elems}, Unordered: true}
		if !passes(e, observed.Observation{Value: value.Value{Kind: value.List, Elems: got}}) {
			t.Fatal("another order fails")
		}
		other := values(1).Draw(t, "other")
		changed := slices.Concat(got[1:], []value.Value{other})
		if passes(e, observed.Observation{Value: value.Value{Kind: value.List, Elems: changed}}) != same(other, got[0]) {
			t.Fatal("another element is misjudged")
		}
	})
}

func floats(texts ...string) value.Value {
	v := value.Value{Kind: value.List}
	for _, text := range texts {
		v.Elems = append(v.Elems, value.Value{Kind: value.Float, Text: text})
	}
	return v
}

func TestFloats(t *testing.T) {
	for _, test := range []struct {
		want, got value.Value
		tolerance *float64
		pass      bool
	}{
		{floats("1"), floats("1.0000000009"), nil, true},
		{floats("1"), floats("1.000000002"), nil, false},
		{floats("1e-20"), floats("2e-20"), nil, false},
		{floats("0"), floats("-0"), nil, true},
		{floats("NaN", "+Inf"), floats("NaN", "+Inf"), nil, true},
		{floats("+Inf"), floats("-Inf"), new(1.0), false},
		{floats("1"), floats("1.1"), new(0.1), true},
		{floats("1"), floats("1.1001"), new(0.1), false},
		{floats("1"), floats("1.0000000009"), new(0.0), false},
		{floats("1", "1.1"), floats("1.2", "1.1"), new(0.1), true},
	} {
		e := Expectation{Value: test.want, Tolerance: test.tolerance, Unordered: true}
		if passes(e, observed.Observation{Value: test.got}) != test.pass {
			t.Errorf("%s and %s: want pass to be %v", test.want, test.got, test.pass)
		}
	}
}

func TestDeepNestingIsComparedInLinearTime(t *testing.T) {
	nest := func(text string) value.Value {
		v := value.Value{Kind: value.Int, Text: text}
		for range 200 { // lining up every level would take 2^200 steps
			v = value.Value{Kind: value.List, Elems: []value.Value{v}}
		}
		return v
	}
	v := Decide(&Expectation{Value: nest("1")}, &observed.Observation{Value: nest("2")}, course.DefaultLimits)
	if d := v.Failure.Differences[0]; d.Want != "1" || d.Got != "2" || len(d.Path) > 250 {
		t.Errorf("got %+v", d)
	}
}

func TestOutput(t *testing.T) {
	spaces, letters := course.Leniency{TrailingSpace: true}, course.Leniency{LetterCase: true}
	for _, test := range []struct {
		want, got string
		ignore    course.Leniency
		tolerance *float64
		pass      bool
	}{
		{want: "a", got: "a\n", pass: true},
		{want: "a\n", got: "a", pass: true},
		{want: "a\n", got: "a\n\n"},
		{want: "a", got: "a \n"},
		{want: "a\nb", got: "a \t\r\nb\n\n", ignore: spaces, pass: true},
		{want: "a", got: " a", ignore: spaces},
		{want: "Één", got: "ééN", ignore: letters, pass: true},
		{want: "a", got: "A", ignore: spaces},
		{want: "x = 1.50, y = -2", got: "x = 1.5, y = -2.004", tolerance: new(0.01), pass: true},
		{want: "x = 1.50", got: "x = 1.52", tolerance: new(0.01)},
		{want: "x = 1.50", got: "y = 1.50", tolerance: new(0.01)},
		{want: "1 2", got: "1", tolerance: new(5.0)},
	} {
		e := Expectation{Expect: course.Expect{Output: course.Exactly(test.want)}, Ignore: test.ignore, Tolerance: test.tolerance}
		if passes(e, observed.Observation{Printed: test.got}) != test.pass {
			t.Errorf("%+v is misjudged", test)
		}
	}
}

func TestClipKeepsBothEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "<" + strings.Repeat(rapid.StringOfN(rapid.SampledFrom([]rune("a\né")), 1, 40, -1).Draw(t, "unit"), rapid.IntRange(0, 3000).Draw(t, "times")) + ">"
		got := Clip(text)
		if len(got) > 3100 || !strings.HasPrefix(got, "<") || !strings.HasSuffix(got, ">") || !utf8.ValidString(got) {
			t.Fatalf("%d bytes became %q", len(text), got)
		}
	})
}
