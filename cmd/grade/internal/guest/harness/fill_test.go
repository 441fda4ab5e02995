package harness

import (
	"reflect"
	"testing"
	"time"

	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

func number(text string) value.Value { return value.Value{Kind: value.Int, Text: text} }

func checkRoundTrip[T any](t *testing.T, want T) {
	t.Helper()
	var got T
	call := Call{request: &wire.Request{Args: []value.Value{captured(want)}}}
	call.Arg(0, &got)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("filled in %#v, want %#v", got, want)
	}
}

func TestFillIsTheInverseOfCapture(t *testing.T) {
	declare(t)
	checkRoundTrip(t, true)
	checkRoundTrip(t, int64(-1<<63))
	checkRoundTrip(t, uint64(1<<64-1))
	checkRoundTrip(t, float32(0.1))
	checkRoundTrip(t, 1-2i)
	checkRoundTrip(t, "é\xff")
	checkRoundTrip(t, time.Minute)
	checkRoundTrip(t, time.Date(2024, 2, 29, 1, 2, 3, 4, time.UTC))
	checkRoundTrip(t, [][]int{{1}, {}})
	checkRoundTrip(t, [2]bool{false, true})
	checkRoundTrip(t, map[string][]int{"a": {1}, "b": {2, 3}})
	checkRoundTrip(t, point{"a", 1, 2})
	checkRoundTrip(t, &link{&link{}})
	checkRoundTrip(t, []any{1, 'a', 2.5, "s", true, nil, []any{1}})
}

func TestDataThatDoesNotFitIsABadArgument(t *testing.T) {
	pair := value.Value{Kind: value.List, Elems: []value.Value{number("1"), number("2")}}
	for _, c := range []struct {
		target any
		data   value.Value
	}{
		{new(int8), number("128")},
		{new(uint), number("-1")},
		{new(bool), number("1")},
		{new(int), value.Value{Kind: value.String, Text: "ab"}},
		{new(string), pair},
		{new([1]int), pair},
		{new([]int), number("1")},
		{new(map[int]int), pair},
		{new(error), number("1")},
		{new(time.Time), value.Value{Kind: value.Opaque, Text: "noon"}},
		{new(card), value.Value{Kind: value.Struct, Elems: []value.Value{{Kind: value.String, Name: "name"}}}},
	} {
		answer := answerTo(wire.Request{Args: []value.Value{c.data}}, func(call *Call) { call.Arg(0, c.target) })
		if answer.End != wire.BadArgument {
			t.Errorf("%s into a %T ended as %d, want BadArgument", c.data, c.target, answer.End)
		}
	}
}
