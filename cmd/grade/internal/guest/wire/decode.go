package wire

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"strings"

	"example.com/grade/cmd/grade/internal/guest/value"
)

// ErrGarbled means that the bytes on the wire are not a message.
var ErrGarbled = errors.New("garbled message")

// minValueSize is the number of bytes that an empty value takes.
const minValueSize = 8

// ReadHello reads a [Hello].
func ReadHello(r io.Reader) (h Hello, err error) {
	err = read(r, func(d *decoder) {
		h = Hello{Token: d.string(), Path: d.string(), Stack: d.int(math.MaxInt64), Memory: d.int(math.MaxInt64), Args: d.strings()}
		for range d.count() {
			t := TypeView{Name: d.string()}
			d.bools(&t.Struct)
			t.Fields, t.Method = d.strings(), d.string()
			h.Types = append(h.Types, t)
		}
	})
	return h, err
}

// ReadRequest reads a [Request].
func ReadRequest(r io.Reader) (s Request, err error) {
	err = read(r, func(d *decoder) {
		s = Request{Shape: int(d.int(math.MaxInt32)), Args: d.values(0)}
		for range d.count() {
			s.Set = append(s.Set, Binding{Variable: int(d.int(math.MaxInt32)), Value: d.value(0)})
		}
		s.Bare = d.strings()
		d.bools(&s.First, &s.Capture, &s.NewStdin, &s.Last, &s.Inspect)
	})
	return s, err
}

// ReadAnswer reads the next [Answer] that starts with token. It skips what a
// student's code has written before that, up to [MaxStray] bytes.
func ReadAnswer(r io.Reader, token string) (a Answer, err error) {
	if err := skipPast(r, token); err != nil {
		return a, err
	}
	err = read(r, func(d *decoder) {
		a = Answer{
			End:     End(d.int(int64(BadArgument))),
			Value:   d.value(0),
			Message: d.string(),
			Stack:   d.string(),
			Printed: d.int(math.MaxInt64),
			Logged:  d.int(math.MaxInt64),
			Took:    d.int(math.MaxInt64),
		}
		d.bools(&a.Clean)
	})
	return a, err
}

func skipPast(r io.Reader, token string) error {
	window := make([]byte, len(token))
	_, err := io.ReadFull(r, window)
	for stray := 0; err == nil && string(window) != token; stray++ {
		if stray == MaxStray {
			return ErrGarbled
		}
		_, err = io.ReadFull(r, window[copy(window, window[1:]):])
	}
	return err
}

func read(r io.Reader, parse func(*decoder)) error {
	var header [headerSize]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return err
	}
	size := binary.LittleEndian.Uint32(header[:])
	if size > MaxFrame {
		return ErrGarbled
	}
	// The body grows as it arrives: a header alone claims no memory.
	var body strings.Builder
	if _, err := io.CopyN(&body, r, int64(size)); err != nil {
		return err
	}
	// Twice the limit leaves room for the marks where a value was cut.
	d := decoder{rest: body.String(), room: min(2*MaxNodes, body.Len()/minValueSize)}
	parse(&d)
	if d.failed || d.rest != "" {
		return ErrGarbled
	}
	return nil
}

// A decoder reads zeros once it has failed, so callers check only at the end.
type decoder struct {
	rest   string
	room   int // for how many more values
	failed bool
}

func (d *decoder) fail() { d.failed, d.rest = true, "" }

func (d *decoder) int(most int64) int64 {
	n, size := binary.Uvarint([]byte(d.rest[:min(len(d.rest), binary.MaxVarintLen64)]))
	if size <= 0 || n > uint64(most) {
		d.fail()
		return 0
	}
	d.rest = d.rest[size:]
	return int64(n)
}

// count reads the number of things to come, each of which takes a byte or more.
func (d *decoder) count() int {
	n := int(d.int(MaxFrame))
	if n > len(d.rest) {
		d.fail()
		return 0
	}
	return n
}

func (d *decoder) bools(flags ...*bool) {
	bits := d.int(1<<len(flags) - 1)
	for i, flag := range flags {
		*flag = bits>>i&1 == 1
	}
}

func (d *decoder) string() string {
	n := d.count()
	s := d.rest[:n]
	d.rest = d.rest[n:]
	return s
}

func (d *decoder) strings() []string {
	var list []string
	for range d.count() {
		list = append(list, d.string())
	}
	return list
}

func (d *decoder) value(depth int) value.Value {
	// A process may not send Written: that would pass for any type.
	v := value.Value{Kind: value.Kind(d.int(int64(value.Cut))), Form: value.Form(d.int(int64(value.GoSyntax)))}
	d.bools(&v.Zero)
	v.Type, v.Text, v.Name, v.Label = d.string(), d.string(), d.string(), d.string()
	v.Elems = d.values(depth + 1)
	if v.Kind == value.Map && len(v.Elems)%2 != 0 {
		d.fail()
	}
	return v
}

func (d *decoder) values(depth int) []value.Value {
	n := d.count()
	if n == 0 {
		return nil
	}
	if d.room -= n; d.room < 0 || depth > 2*MaxDepth {
		d.fail()
		return nil
	}
	list := make([]value.Value, n)
	for i := range list {
		list[i] = d.value(depth)
	}
	return list
}
