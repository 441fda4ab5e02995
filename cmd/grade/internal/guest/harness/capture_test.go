package harness

import (
	"bufio"
	"bytes"
	"errors"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

// captured returns v as a step of its static type would send it.
func captured[T any](v T, bare ...string) value.Value {
	call := Call{table: &Table{Name: "harness"}, request: &wire.Request{Capture: true, Bare: bare}}
	call.Return(&v)
	return call.result
}

// declare makes this package's types those of an exercise whose skeleton has the views.
func declare(t *testing.T, views ...wire.TypeView) {
	hello = wire.Hello{Path: reflect.TypeFor[Call]().PkgPath(), Types: views}
	t.Cleanup(func() { hello = wire.Hello{} })
}

// The student's versions of an exercise's types.
type (
	point struct {
		Added string
		Y, X  int
	}
	card    struct{ name string }
	weekday int
	fragile int
	link    struct{ Next *link }
	ownErr  struct{ Code int }
)

func (c *card) String() string  { return "the " + c.name }
func (c card) GoString() string { return "card(" + c.name + ")" }
func (d weekday) String() string {
	return [...]string{"Sunday", "Monday"}[d]
}
func (fragile) String() string { Broken("fragile.String"); return "" }
func (ownErr) Error() string   { return "it failed" }

func TestCapture(t *testing.T) {
	declare(t)
	channel := make(chan int, 2)
	channel <- 1
	channel <- 2
	close(channel)

	for _, c := range []struct {
		got  value.Value
		want string
	}{
		{captured(true), "true"},
		{captured(int8(-3)), "-3"},
		{captured(uint64(1 << 63)), "9223372036854775808"},
		{captured(float32(0.1)), "0.1"},
		{captured(0.1), "0.1"},
		{captured(1 + 2i), "(1+2i)"},
		{captured("a\xff"), `"a\xff"`},
		{captured(90 * time.Second), "1m30s"},
		{captured(time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC)), "2024-02-29T00:00:00Z"},
		{captured(new(7)), "7"},
		{captured[*int](nil), "nil"},
		{captured[[]int](nil), "[]int{}"},
		{captured([2]string{"a"}), `[2]string{"a", ""}`},
		{captured([]any{1, "a", nil}), `[]any{1, "a", nil}`},
		{captured(map[int]bool{10: true, 9: true, -1: false}), "map[int]bool{-1: false, 9: true, 10: true}"},
		{captured(errors.New("no")), `errors.New("no")`},
		{captured(channel), "{1, 2}"},
		{captured[chan int](nil), "nil"},
		{captured(slices.Values([]int{3, 4})), "{3, 4}"},
		{captured(maps.All(map[string]int{"a": 1})), `{("a", 1)}`},
	} {
		if got := c.got.String(); got != c.want {
			t.Errorf("captured %s, want %s", got, c.want)
		}
	}
}

func TestCaptureMarksCycles(t *testing.T) {
	declare(t)
	ring := &link{&link{}}
	ring.Next.Next = ring
	if back := captured(ring).Elems[0].Elems[0]; back.Kind != value.Cycle || back.Text != "2" {
		t.Errorf("a ring of two ends in %#v, want a cycle that goes 2 up", back)
	}

	list, table := []any{nil}, map[int]any{}
	list[0], table[0] = list, table
	for _, v := range []value.Value{captured(list), captured(table)} {
		if !v.Contains(value.Cycle) || v.Contains(value.Cut) {
			t.Errorf("%s holds itself, but has no cycle", v.Short())
		}
	}

	if shared := new(link); captured([]*link{shared, shared}).Contains(value.Cycle) {
		t.Error("two pointers to one value were taken for a cycle")
	}
}

func TestCaptureStaysWithinTheLimitsOfTheWire(t *testing.T) {
	declare(t)
	var chain *link
	for range wire.MaxDepth {
		chain = &link{chain}
	}
	endless := iter.Seq[bool](func(yield func(bool) bool) {
		for range 2 * wire.MaxNodes {
			if !yield(true) {
				return
			}
		}
		t.Error("an endless iterator was not stopped")
	})
	megabyte := strings.Repeat("x", 1<<20)

	for name, v := range map[string]value.Value{
		"deep":       captured(chain),
		"endless":    captured(endless),
		"long text":  captured(strings.Repeat(megabyte, wire.MaxFrame>>20)),
		"many texts": captured(slices.Repeat([]string{megabyte}, 100)),
	} {
		sent := (&wire.Answer{Value: v}).Append(nil, "token")
		answer, err := wire.ReadAnswer(bufio.NewReader(bytes.NewReader(sent)), "token")
		if cut := answer.Value.Contains(value.Cut); err != nil || !cut {
			t.Errorf("%s: arrived with the error %v, and cut = %v", name, err, cut)
		}
	}
	if captured(make([]int, 10_000)).Contains(value.Cut) || captured(megabyte).Kind != value.String {
		t.Error("a value within the limits was cut")
	}
}

func TestTypesAreSeenAsTheSkeletonDeclaresThem(t *testing.T) {
	declare(t,
		wire.TypeView{Name: "point", Struct: true, Fields: []string{"X", "Y"}},
		wire.TypeView{Name: "card", Struct: true, Method: "String"},
		wire.TypeView{Name: "weekday", Method: "String"},
		wire.TypeView{Name: "fragile"},
	)
	for name, c := range map[string]struct {
		got  value.Value
		want string
	}{
		"added and reordered fields": {captured(point{"extra", 2, 1}), "point{X: 1, Y: 2}"},
		"an added GoString":          {captured(card{"ace"}), "the ace"},
		"an added String":            {captured(fragile(3)), "3"},
		"a number with a text":       {captured(weekday(1)), "Monday"},
		"asked for bare":             {captured(weekday(1), "weekday"), "1"},
		"the student's own error":    {captured[error](ownErr{7}), `errors.New("it failed")`},
	} {
		if got := c.got.String(); got != c.want {
			t.Errorf("%s: captured %s, want %s", name, got, c.want)
		}
	}

	if v := captured[any](weekday(1)); v.Text != "Monday" || v.Label != "1" {
		t.Errorf("an interface gave %#v, want both the text and the number", v)
	}
	brokenCalled.Store(nil)
	if v := captured[any](fragile(3)); v.Text != "3" || brokenCalled.Load() != nil {
		t.Errorf("a String method that was not needed spoiled %#v", v)
	}
}
