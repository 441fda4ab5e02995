package wire

import (
	"bufio"
	"encoding/binary"
	"errors"
	"math"
	"strings"

	"example.com/grade/cmd/grade/internal/guest/value"
)

// ErrGarbled means that the bytes that were read are not a message, or exceed a
// limit.
var ErrGarbled = errors.New("garbled message")

// minValueSize is the number of bytes that an empty value takes.
const minValueSize = 8

// ReadHello reads one [Hello] from r, and nothing after it. The error is
// [ErrGarbled] or that of r.
func ReadHello(r *bufio.Reader) (h Hello, err error) {
	d, err := readFrame(r)
	if err != nil {
		return h, err
	}

	h.Token, h.Path = d.string(), d.string()
	h.Stack, h.Memory = d.int(math.MaxInt64), d.int(math.MaxInt64)
	h.Args, h.Folder = d.strings(), d.string()
	d.bools(&h.Race)
	for range d.count() {
		t := TypeView{Name: d.string()}
		d.bools(&t.Struct)
		t.Fields, t.Method = d.strings(), d.string()
		h.Types = append(h.Types, t)
	}
	return h, d.finish()
}

// ReadRequest reads one [Request] from r, and nothing after it. Its Set takes over
// the memory of spare. The error is [ErrGarbled] or that of r, which is io.EOF once
// the grader has closed the connection.
func ReadRequest(r *bufio.Reader, spare []Binding) (s Request, err error) {
	d, err := readFrame(r)
	if err != nil {
		return s, err
	}

	s.Shape, s.Args, s.Set = int(d.int(math.MaxInt32)), d.values(0), spare[:0]
	for i := range d.count() {
		s.Set = append(s.Set, Binding{Variable: int(d.int(math.MaxInt32))})
		d.value(&s.Set[i].Value, 0)
	}
	s.Bare = d.strings()
	d.bools(&s.First, &s.Capture, &s.NewStdin, &s.Last, &s.Inspect, &s.Hold)
	return s, d.finish()
}

// ReadAnswer reads the next [Answer] that starts with token from r. It skips up
// to [MaxStray] bytes that a student's code has written before that. The error
// is [ErrGarbled] or that of r.
func ReadAnswer(r *bufio.Reader, token string) (a Answer, err error) {
	if err := skipPast(r, token); err != nil {
		return a, err
	}
	d, err := readFrame(r)
	if err != nil {
		return a, err
	}

	a.Event = Event{State: TestState(d.int(int64(Failed))), Test: d.string(), Log: d.string()}
	a.End = End(d.int(int64(BadArgument)))
	d.value(&a.Value, 0)
	d.value(&a.Constants, 0)
	a.Message, a.Stack = d.string(), d.string()
	a.Printed, a.Logged, a.Took = d.int(math.MaxInt64), d.int(math.MaxInt64), d.int(math.MaxInt64)
	d.bools(&a.Clean)
	return a, d.finish()
}

// ReadAnswers is [ReadAnswer] for the next answer and all that r holds whole after it, so
// it waits only for the first. With an error it returns those that came before that.
func ReadAnswers(r *bufio.Reader, token string) (answers []Answer, err error) {
	const usualSize = 48
	for len(answers) == 0 || holdsAnswer(r, token) {
		answer, err := ReadAnswer(r, token)
		if err != nil {
			return answers, err
		}
		if answers == nil {
			answers = make([]Answer, 0, 1+r.Buffered()/usualSize)
		}
		answers = append(answers, answer)
	}
	return answers, nil
}

// holdsAnswer reports whether r's buffer starts with token and a whole frame.
func holdsAnswer(r *bufio.Reader, token string) bool {
	buffered, _ := r.Peek(r.Buffered())
	start := len(token) + headerSize
	return len(buffered) >= start && string(buffered[:len(token)]) == token &&
		int64(binary.LittleEndian.Uint32(buffered[len(token):])) <= int64(len(buffered)-start)
}

// skipPast reads up to and including the first occurrence of token.
func skipPast(r *bufio.Reader, token string) error {
	for range MaxStray + 1 {
		window, err := r.Peek(len(token))
		if err != nil {
			return err
		}
		if string(window) == token {
			_, err = r.Discard(len(token))
			return err
		}
		_, _ = r.Discard(1)
	}
	return ErrGarbled
}

// readFrame reads one frame, and returns a decoder of its body.
func readFrame(r *bufio.Reader) (decoder, error) {
	header, err := r.Peek(headerSize)
	if err != nil {
		return decoder{}, err
	}
	size := binary.LittleEndian.Uint32(header)
	if size > MaxFrame {
		return decoder{}, ErrGarbled
	}
	_, _ = r.Discard(headerSize)

	// The body grows as it arrives, so that a false length in the header costs
	// no memory.
	var body strings.Builder
	for body.Len() < int(size) {
		part, err := r.Peek(min(int(size)-body.Len(), r.Size()))
		if err != nil {
			return decoder{}, err
		}
		body.Write(part)
		_, _ = r.Discard(len(part))
	}

	// Twice the limit leaves room for the marks where a value was cut.
	return decoder{rest: body.String(), room: min(2*MaxNodes, body.Len()/minValueSize)}, nil
}

// A decoder reads the parts of a frame's body. Once it has failed it returns zero
// values, so callers need to check only at the end.
type decoder struct {
	rest   string // not yet read
	room   int    // how many more values may be allocated
	failed bool
}

func (d *decoder) fail() { d.failed, d.rest = true, "" }

// finish returns [ErrGarbled] unless the whole body has been read without a failure.
func (d *decoder) finish() error {
	if d.failed || d.rest != "" {
		return ErrGarbled
	}
	return nil
}

// int reads a number, and fails if it is above most.
func (d *decoder) int(most int64) int64 {
	if d.rest != "" && int64(d.rest[0]) <= min(most, math.MaxInt8) {
		n := d.rest[0]
		d.rest = d.rest[1:]
		return int64(n)
	}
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
	if d.rest != "" && d.rest[0] == 0 { // most are empty
		d.rest = d.rest[1:]
		return ""
	}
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

// value reads into v a value that lies that many levels deep.
func (d *decoder) value(v *value.Value, depth int) {
	// A process may not send Written: that would pass for any type.
	v.Kind, v.Form = value.Kind(d.int(int64(value.Cut))), value.Form(d.int(int64(value.GoSyntax)))
	d.bools(&v.Zero)
	v.Type, v.Text, v.Name, v.Label = d.string(), d.string(), d.string(), d.string()
	v.Elems = d.values(depth + 1)
	if v.Kind == value.Map && len(v.Elems)%2 != 0 {
		d.fail()
	}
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
		d.value(&list[i], depth)
	}
	return list
}
