package harness

import (
	"fmt"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

// maxMessage is the most bytes of an error's or a panic's message that are
// sent.
const maxMessage = 1 << 20

// Call is one run of a step. The generated function gets its data from it, and
// hands its results to it.
type Call struct {
	table     *Table
	request   *wire.Request
	result    value.Value    // set by Return
	constants value.Value    // recorded by Constant
	shown     []any          // recorded by Shown
	kept      []keptArgument // recorded by KeepUnchanged
}

// A keptArgument is an argument that must stay unchanged, with its value before
// the call. It holds no reflect.Value: if a type of package reflect were reachable
// from Call, the compiler would make some fifty wrapper methods in every program.
type keptArgument struct {
	pointer any
	before  value.Value
}

// badArgument is the panic for data that does not fit its Go type.
type badArgument string

// brokenCalled names the first function that the step called and that does not
// compile. It is kept beside the panic, which the student's code or fmt may
// recover.
var brokenCalled atomic.Pointer[string]

// brokenAtStart is what brokenCalled was once the package had been initialised.
// Every step rests on that start, even if it recovered.
var brokenAtStart *string

// Broken is called in place of the body of a function that does not compile. It
// panics, and the step ends as [wire.Broken] even if the panic is recovered.
func Broken(function string) {
	if endAtBroken.Load() {
		send(&wire.Answer{End: wire.Broken, Message: function})
		os.Exit(1)
	}
	brokenCalled.CompareAndSwap(nil, &function)
	panic(wire.BrokenPrefix + function)
}

// Arg stores element i of the request's Args in *target, which must hold its
// zero value. If the data does not fit, the step ends as [wire.BadArgument].
func (s *Call) Arg(i int, target any) {
	fill(reflect.ValueOf(target).Elem(), &s.request.Args[i])
}

// Variable returns a pointer to the value of the case's variable with that index.
// It, [Call.Bind] and [Call.Assign] are for steps that cannot name the variable's type.
func (s *Call) Variable(index int) any {
	return reflect.ValueOf(s.table.Variables[index]).Elem().Interface()
}

// Bind makes the variable that pointer points to the case's variable with that index.
func (s *Call) Bind(index int, pointer any) {
	reflect.ValueOf(s.table.Variables[index]).Elem().Set(reflect.ValueOf(pointer))
}

// Assign copies what pointer points to into the case's variable with that index.
func (s *Call) Assign(index int, pointer any) {
	reflect.ValueOf(s.Variable(index)).Elem().Set(reflect.ValueOf(pointer).Elem())
}

// Return captures the step's results, if the request asks for them. It takes a
// pointer to each, so that their static types are kept.
func (s *Call) Return(results ...any) {
	if !s.request.Capture {
		return
	}
	c := newCapturer(s)
	if len(results) == 1 {
		s.result = c.value(reflect.ValueOf(results[0]).Elem())
		return
	}
	s.result = value.Value{Kind: value.Tuple}
	for _, result := range results {
		s.result.Elems = append(s.result.Elems, c.value(reflect.ValueOf(result).Elem()))
	}
}

// Constant reports the value of one of the submission's constants, which the given
// shape returns, under a name and a label. It does nothing if that shape did not compile.
func (s *Call) Constant(name, label string, shape int) {
	if !s.request.Capture || s.table.Shapes[shape] == nil {
		return
	}
	inner := Call{table: s.table, request: s.request}
	s.table.Shapes[shape](&inner)
	inner.result.Name, inner.result.Label = name, label
	s.constants.Kind, s.constants.Elems = value.Struct, append(s.constants.Elems, inner.result)
}

// Shown records a value that the step is about to print with fmt, and returns
// it. If its String or Error method panics, the step then ends with that panic,
// which fmt would hide.
func (s *Call) Shown(v any) any {
	s.shown = append(s.shown, v)
	return v
}

// Addr returns a pointer to a copy of v. A step can call a method on that
// whether the student gave it a value or a pointer receiver.
func Addr[T any](v T) *T { return new(v) }

// KeepUnchanged records what argument holds, and returns it. If it holds
// something else when the step returns, the step ends as [wire.Changed].
func KeepUnchanged[T any](s *Call, argument T) T {
	s.keep(&argument)
	return argument
}

func (s *Call) keep(pointer any) {
	s.kept = append(s.kept, keptArgument{pointer, s.capture(pointer)})
}

// capture returns the value that pointer points to.
func (s *Call) capture(pointer any) value.Value {
	return newCapturer(s).value(reflect.ValueOf(pointer).Elem())
}

// run runs the requested step, and returns how it ended.
func (s *Call) run() wire.Answer {
	brokenCalled.Store(brokenAtStart)
	answer, err := s.attempt(s.invoke)
	if err != nil {
		// An Error method is the student's code too, and may panic.
		var message string
		if answer, _ = s.attempt(func() { message = err.Error() }); answer.End == wire.Returned {
			answer = wire.Answer{End: wire.Errored, Message: clip(message)}
		}
	}

	if function := brokenCalled.Load(); function != nil {
		return wire.Answer{End: wire.Broken, Message: *function}
	}
	return answer
}

// invoke sets the case's variables as the request says, and calls the step's
// function.
func (s *Call) invoke() {
	if s.request.First {
		for i, variable := range s.table.Variables {
			given := slices.ContainsFunc(s.request.Set, func(b wire.Binding) bool { return b.Variable == i })
			// Most belong to other cases, and are still zero. To the race detector, looking would be a race.
			if !given && (hello.Race || !holdsZero(variable)) {
				renew(variable)
			}
		}
	}
	for i := range s.request.Set {
		binding := &s.request.Set[i]
		fill(renew(s.table.Variables[binding.Variable]), &binding.Value)
	}

	s.table.Shapes[s.request.Shape](s)
	s.repeatSwallowedPanic()
}

// holdsZero reports whether a case's variable points at a zero value.
func holdsZero(variable any) bool {
	if variable == nil {
		return false
	}
	pointer := reflect.ValueOf(variable).Elem()
	return !pointer.IsNil() && pointer.Elem().IsZero()
}

// renew points a case's variable at a new zero value, and returns that value.
// For a nil variable, which did not compile, it returns the invalid Value.
func renew(variable any) reflect.Value {
	if variable == nil {
		return reflect.Value{}
	}
	pointer := reflect.ValueOf(variable).Elem()
	pointer.Set(reflect.New(pointer.Type().Elem()))
	return pointer.Elem()
}

// repeatSwallowedPanic calls a String or Error method again if it panicked
// inside fmt, which prints a note and hides where it happened.
func (s *Call) repeatSwallowedPanic() {
	const note = "(PANIC="
	if len(s.shown) == 0 || !strings.Contains(s.result.Text, note) && !std.justPrinted(note) {
		return
	}
	for _, v := range s.shown {
		switch v := v.(type) {
		case error:
			_ = v.Error()
		case fmt.Stringer:
			_ = v.String()
		}
	}
}

// attempt runs f, and returns either how it ended or the error that it lifted.
// If f calls runtime.Goexit, attempt cannot return, so it sends the answer
// itself and ends the process.
func (s *Call) attempt(f func()) (answer wire.Answer, err error) {
	finished := false
	defer func() {
		if finished {
			return
		}
		switch p := recover().(type) {
		case nil:
			send(&wire.Answer{End: wire.Goexit, Stack: traceback()})
			os.Exit(0)
		case lifted:
			err = p.err
		case badArgument:
			answer = wire.Answer{End: wire.BadArgument, Message: string(p)}
		case runtime.Error:
			answer = wire.Answer{End: wire.Faulted, Message: clip(p.Error()), Stack: traceback()}
		default:
			answer = wire.Answer{End: wire.Panicked, Stack: traceback(), Message: clip(fmt.Sprint(p))}
		}
	}()

	f()
	answer = s.returned()
	finished = true
	return answer, nil
}

// returned makes the answer for a step that ran to its end.
func (s *Call) returned() wire.Answer {
	for _, w := range s.kept {
		if after := s.capture(w.pointer); !reflect.DeepEqual(after, w.before) {
			both := value.Value{Kind: value.Tuple, Elems: []value.Value{w.before, after}}
			return wire.Answer{End: wire.Changed, Value: both}
		}
	}
	return wire.Answer{Value: s.result, Constants: s.constants}
}

func traceback() string {
	buf := make([]byte, 32<<10)
	return string(buf[:runtime.Stack(buf, false)])
}

// clip cuts s to maxMessage bytes.
func clip(s string) string { return s[:min(len(s), maxMessage)] }
