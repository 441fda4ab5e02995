package harness

import (
	"fmt"
	"os"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"

	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

const maxMessage = 1 << 20

// Call is the generated code's handle on the step that it runs.
type Call struct {
	table   *Table
	request *wire.Request
	result  value.Value
	shown   []any
	kept    []keptArgument
}

// No type of package reflect may be reachable from Step: the compiler would
// make some fifty wrapper methods for it in every program's steps.
type keptArgument struct {
	pointer any
	before  value.Value
}

// badArgument is the panic for data that does not fit its Go type.
type badArgument string

// reached names the first function that does not compile that the step called.
// It is kept beside the panic, which the student's code or fmt may recover.
var reached atomic.Pointer[string]

// Broken stands in for the body of the named function.
func Broken(function string) {
	reached.CompareAndSwap(nil, &function)
	panic(wire.BrokenPrefix + function)
}

// Arg stores the step's i-th piece of data in *target.
func (s *Call) Arg(i int, target any) {
	fill(reflect.ValueOf(target).Elem(), &s.request.Args[i])
}

// Return takes pointers to the step's results.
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

// Shown notes a value that the step hands to fmt.
func (s *Call) Shown(v any) any {
	s.shown = append(s.shown, v)
	return v
}

// Addr lets a step call a method on any value, whichever receiver it has.
func Addr[T any](v T) *T { return new(v) }

// KeepUnchanged notes an argument that must be left unchanged.
func KeepUnchanged[T any](s *Call, argument T) T {
	s.keep(&argument)
	return argument
}

func (s *Call) keep(pointer any) {
	s.kept = append(s.kept, keptArgument{pointer, s.capture(pointer)})
}

func (s *Call) capture(pointer any) value.Value {
	return newCapturer(s).value(reflect.ValueOf(pointer).Elem())
}

func (s *Call) run() wire.Answer {
	reached.Store(nil)
	answer, err := s.attempt(s.invoke)
	if err != nil {
		// An Error method is the student's code too, and may panic.
		var message string
		if answer, _ = s.attempt(func() { message = err.Error() }); answer.End == wire.Returned {
			answer = wire.Answer{End: wire.Errored, Message: clip(message)}
		}
	}
	if function := reached.Load(); function != nil {
		return wire.Answer{End: wire.Broken, Message: *function}
	}
	return answer
}

func (s *Call) invoke() {
	if s.request.First {
		for _, variable := range s.table.Variables {
			renew(variable)
		}
	}
	for i := range s.request.Set {
		binding := &s.request.Set[i]
		fill(renew(s.table.Variables[binding.Variable]), &binding.Value)
	}
	s.table.Shapes[s.request.Shape](s)
	s.repeatSwallowedPanic()
}

// renew points a case's variable at a new zero value, and returns that value.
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

func (s *Call) returned() wire.Answer {
	for _, w := range s.kept {
		if after := s.capture(w.pointer); !reflect.DeepEqual(after, w.before) {
			both := value.Value{Kind: value.Tuple, Elems: []value.Value{w.before, after}}
			return wire.Answer{End: wire.Changed, Value: both}
		}
	}
	return wire.Answer{Value: s.result}
}

func traceback() string {
	buf := make([]byte, 32<<10)
	return string(buf[:runtime.Stack(buf, false)])
}

func clip(s string) string { return s[:min(len(s), maxMessage)] }
