package harness

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

// answerTo runs one request on a table of one shape.
func answerTo(request wire.Request, shape func(*Call), variables ...any) wire.Answer {
	table := &Table{Name: "harness", Shapes: []func(*Call){shape}, Variables: variables}
	call := Call{table: table, request: &request}
	return call.run()
}

type panickyError struct{}

func (panickyError) Error() string { panic("in Error") }

func TestHowACallEnds(t *testing.T) {
	declare(t)
	for _, c := range []struct {
		name  string
		shape func(*Call)
		end   wire.End
		says  string // the value, or the message
	}{
		{"one result", func(c *Call) { c.Return(new(1)) }, wire.Returned, "1"},
		{"two results", func(c *Call) { c.Return(new(1), new("a")) }, wire.Returned, `(1, "a")`},
		{"lifted error", func(*Call) { Lift0(errors.New("no")) }, wire.Errored, "no"},
		{"error as a value", func(c *Call) { c.Return(new(errors.New("no"))) }, wire.Returned, `errors.New("no")`},
		{"panic", func(*Call) { panic(42) }, wire.Panicked, "42"},
		{"panic with an error", func(*Call) { panic(errors.New("no")) }, wire.Panicked, "no"},
		{"panic in Error", func(*Call) { Lift0(panickyError{}) }, wire.Panicked, "in Error"},
		{"run-time error", func(c *Call) { _ = 1 / len(c.kept) }, wire.Faulted,
			"runtime error: integer divide by zero"},
		{"broken function", func(*Call) { Broken("F") }, wire.Broken, "F"},
		{"broken function, recovered", func(*Call) {
			defer func() { _ = recover() }()
			defer Broken("Second")
			Broken("First")
		}, wire.Broken, "First"},
		{"panic that fmt swallows", func(c *Call) {
			c.Return(new(fmt.Sprint(c.Shown(panickyError{}))))
		}, wire.Panicked, "in Error"},
		{"argument changed", func(c *Call) {
			slices.Sort(KeepUnchanged(c, []int{2, 1}))
		}, wire.Changed, "([]int{2, 1}, []int{1, 2})"},
		{"argument left alone", func(c *Call) { slices.Sort(KeepUnchanged(c, []int{1, 2})) }, wire.Returned, ""},
	} {
		answer := answerTo(wire.Request{Capture: true}, c.shape)
		if says := answer.Value.String() + answer.Message; answer.End != c.end || says != c.says {
			t.Errorf("%s: ended as %d with %q, want %d with %q", c.name, answer.End, says, c.end, c.says)
		}
		panicked := c.end == wire.Panicked || c.end == wire.Faulted
		if strings.Contains(answer.Stack, "TestHowACallEnds") != panicked {
			t.Errorf("%s: the traceback is %q", c.name, answer.Stack)
		}
	}
}

func TestAValueIsCapturedOnlyOnRequest(t *testing.T) {
	if answer := answerTo(wire.Request{}, func(c *Call) { c.Return(new(1)) }); answer.Value.Kind != value.None {
		t.Errorf("captured %s", answer.Value)
	}
}

func TestALongMessageIsClipped(t *testing.T) {
	answer := answerTo(wire.Request{}, func(*Call) { panic(strings.Repeat("x", maxMessage+1)) })
	if len(answer.Message) != maxMessage {
		t.Errorf("the message has %d bytes, want %d", len(answer.Message), maxMessage)
	}
}

func TestVariablesLastForOneTrial(t *testing.T) {
	var variable *int
	var seen []int
	for _, request := range []wire.Request{
		{First: true}, {}, {Set: []wire.Binding{{Variable: 1, Value: number("7")}}}, {}, {First: true},
	} {
		// A variable whose type does not compile is nil in the table.
		answerTo(request, func(*Call) { seen = append(seen, *variable); *variable++ }, nil, &variable)
	}
	if want := []int{0, 1, 7, 8, 0}; !slices.Equal(seen, want) {
		t.Errorf("the steps saw %v, want %v", seen, want)
	}
}

func TestLiftPassesValuesOnOrEndsTheStep(t *testing.T) {
	for i, lift := range []func(error) string{
		func(err error) string { return fmt.Sprint(Lift1(1, err)) },
		func(err error) string { return fmt.Sprint(Lift2(1, 2, err)) },
		func(err error) string { return fmt.Sprint(Lift3(1, 2, 3, err)) },
		func(err error) string { return fmt.Sprint(Lift4(1, 2, 3, 4, err)) },
		func(err error) string { return fmt.Sprint(Lift5(1, 2, 3, 4, 5, err)) },
		func(err error) string { return fmt.Sprint(Lift6(1, 2, 3, 4, 5, 6, err)) },
	} {
		if got, want := lift(nil), "1 2 3 4 5 6"[:2*i+1]; got != want {
			t.Errorf("Lift%d gave %s, want %s", i+1, got, want)
		}
		if answer := answerTo(wire.Request{}, func(*Call) { lift(errors.New("no")) }); answer.End != wire.Errored {
			t.Errorf("Lift%d let the step end as %d", i+1, answer.End)
		}
	}
}
