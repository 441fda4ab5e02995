package wire

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"example.com/grade/cmd/grade/internal/guest/value"
)

const token = "ABABABAC"

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func values(depth int) *rapid.Generator[value.Value] {
	return rapid.Custom(func(t *rapid.T) value.Value {
		text := rapid.StringN(0, 5, -1)
		v := value.Value{
			Kind: value.Kind(rapid.IntRange(0, int(value.Cut)).Draw(t, "kind")),
			Form: value.Form(rapid.IntRange(0, int(value.GoSyntax)).Draw(t, "form")),
			Zero: rapid.Bool().Draw(t, "zero"),
			Type: text.Draw(t, "type"), Name: text.Draw(t, "name"), Label: text.Draw(t, "label"),
			Text: string(rapid.SliceOf(rapid.Byte()).Draw(t, "text")),
		}
		if depth > 0 {
			v.Elems = rapid.SliceOfN(values(depth-1), 0, 4).Draw(t, "elems")
		}
		if v.Kind == value.Map {
			v.Elems = v.Elems[:len(v.Elems)&^1]
		}
		return v
	})
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		flag, size, words := rapid.Bool(), rapid.Int64Min(0), rapid.SliceOf(rapid.String())
		hello := Hello{
			Token: token, Path: rapid.String().Draw(t, "path"),
			Stack: size.Draw(t, "stack"), Memory: size.Draw(t, "memory"),
			Args: words.Draw(t, "args"), Types: rapid.SliceOf(rapid.Make[TypeView]()).Draw(t, "types"),
		}
		step := Request{
			Shape: rapid.IntRange(0, 1<<20).Draw(t, "shape"), Args: rapid.SliceOfN(values(2), 0, 3).Draw(t, "data"),
			Set: []Binding{{Variable: 300, Value: values(2).Draw(t, "set")}}, Bare: words.Draw(t, "bare"),
			First: flag.Draw(t, "first"), Capture: flag.Draw(t, "capture"), NewStdin: flag.Draw(t, "stdin"),
			Last: flag.Draw(t, "last"), Inspect: flag.Draw(t, "inspect"), Hold: flag.Draw(t, "hold"),
		}
		answer := Answer{
			End: End(rapid.IntRange(0, int(BadArgument)).Draw(t, "end")), Value: values(3).Draw(t, "value"),
			Message: rapid.String().Draw(t, "message"), Stack: rapid.String().Draw(t, "traceback"),
			Printed: size.Draw(t, "printed"), Logged: size.Draw(t, "logged"),
			Took: size.Draw(t, "took"), Clean: flag.Draw(t, "clean"),
		}
		stray := rapid.StringMatching("[AB\n]*").Draw(t, "stray")
		r := bufio.NewReader(bytes.NewReader(answer.Append(append(step.Append(hello.Append(nil)), stray...), token)))

		gotHello, helloErr := ReadHello(r)
		gotStep, stepErr := ReadRequest(r, []Binding{{Variable: 1, Value: values(1).Draw(t, "spare")}})
		gotAnswer, answerErr := ReadAnswer(r, token)
		if err := errors.Join(helloErr, stepErr, answerErr); err != nil || r.Buffered() > 0 {
			t.Fatalf("%v, with %d bytes left", err, r.Buffered())
		}
		diff := cmp.Diff([]any{hello, step, answer}, []any{gotHello, gotStep, gotAnswer}, cmpopts.EquateEmpty())
		if diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestRefusedAnswers(t *testing.T) {
	deep := value.Value{}
	for range 2*MaxDepth + 1 {
		deep = value.Value{Kind: value.List, Elems: []value.Value{deep}}
	}
	encode := func(v value.Value) string { return string((&Answer{Value: v}).Append(nil, token)) }
	for name, data := range map[string]string{
		"too deep":                 encode(deep),
		"a key without its value":  encode(value.Value{Kind: value.Map, Elems: make([]value.Value, 1)}),
		"a value that fits all":    encode(value.Value{Kind: value.Written}),
		"an unknown end":           string((&Answer{End: BadArgument + 1}).Append(nil, token)),
		"a frame past the limit":   string(binary.LittleEndian.AppendUint32([]byte(token), MaxFrame+1)),
		"stray bytes past a limit": strings.Repeat("x", MaxStray+1) + encode(value.Value{}),
	} {
		if _, err := ReadAnswer(bufio.NewReader(strings.NewReader(data)), token); !errors.Is(err, ErrGarbled) {
			t.Errorf("%s: the error is %v", name, err)
		}
	}
	if _, err := ReadAnswer(bufio.NewReader(strings.NewReader(encode(value.Value{}))), "SOMEBODY"); !errors.Is(err, io.EOF) {
		t.Errorf("another token: the error is %v", err)
	}
}

func FuzzReadAnswer(f *testing.F) {
	list := value.Value{Kind: value.List, Elems: []value.Value{
		{Kind: value.Int, Text: "1"}, {Kind: value.Map, Elems: make([]value.Value, 2)},
	}}
	f.Add((&Answer{Value: list, Message: "m", Printed: 300}).Append(nil, ""))
	f.Add(binary.LittleEndian.AppendUint32(nil, MaxFrame))
	// Lists in lists, each of which claims most of what follows.
	e := beginFrame(nil)
	e.buf = append(e.buf, 0, 0, 0, 0)
	for range 1000 {
		e.buf = append(e.buf, byte(value.List), 0, 0, 0, 0, 0, 0)
		e.int(1000)
	}
	f.Add(e.endFrame())
	f.Fuzz(func(t *testing.T, data []byte) {
		r := bufio.NewReader(bytes.NewReader(append([]byte(token), data...)))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		answer, err := ReadAnswer(r, token)
		runtime.ReadMemStats(&after)
		if used, most := after.TotalAlloc-before.TotalAlloc, uint64(32*len(data)+256<<10); used > most {
			t.Fatalf("%d bytes took %d of memory", len(data), used)
		}
		if err != nil {
			return
		}
		again, err := ReadAnswer(bufio.NewReader(bytes.NewReader(answer.Append(nil, token))), token)
		if diff := cmp.Diff(answer, again); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}
