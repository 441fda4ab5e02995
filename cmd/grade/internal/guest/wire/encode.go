package wire

import (
	"encoding/binary"

	"example.com/grade/cmd/grade/internal/guest/value"
)

// A frame is a four-byte length and that many bytes of varints and strings.
const headerSize = 4

// An encoder appends the parts of a message to buf. The [decoder] has a method of
// the same name for each.
type encoder struct {
	buf  []byte
	body int // where the frame's body starts in buf
}

// beginFrame returns an encoder that appends a frame to buf.
func beginFrame(buf []byte) encoder {
	return encoder{buf: append(buf, 0, 0, 0, 0), body: len(buf) + headerSize}
}

// endFrame fills in the frame's length, and returns the extended buffer.
func (e *encoder) endFrame() []byte {
	binary.LittleEndian.PutUint32(e.buf[e.body-headerSize:], uint32(len(e.buf)-e.body))
	return e.buf
}

// Append appends the encoded message to buf, and returns the extended buffer.
func (h *Hello) Append(buf []byte) []byte {
	e := beginFrame(buf)
	e.string(h.Token)
	e.string(h.Path)
	e.int(h.Stack)
	e.int(h.Memory)
	e.strings(h.Args)
	e.string(h.Folder)
	e.bools(h.Race)
	e.int(int64(len(h.Types)))
	for _, t := range h.Types {
		e.string(t.Name)
		e.bools(t.Struct)
		e.strings(t.Fields)
		e.string(t.Method)
	}
	return e.endFrame()
}

// Append appends the encoded message to buf, and returns the extended buffer.
func (r *Request) Append(buf []byte) []byte {
	e := beginFrame(buf)
	e.int(int64(r.Shape))
	e.values(r.Args)
	e.int(int64(len(r.Set)))
	for i := range r.Set {
		e.int(int64(r.Set[i].Variable))
		e.value(&r.Set[i].Value)
	}
	e.strings(r.Bare)
	e.bools(r.First, r.Capture, r.NewStdin, r.Last, r.Inspect, r.Hold)
	return e.endFrame()
}

// Append appends token, which is that of the [Hello], and then the encoded
// message to buf. It returns the extended buffer.
func (a *Answer) Append(buf []byte, token string) []byte {
	e := beginFrame(append(buf, token...))
	e.int(int64(a.Event.State))
	e.string(a.Event.Test)
	e.string(a.Event.Log)
	e.int(int64(a.End))
	e.value(&a.Value)
	e.value(&a.Constants)
	e.string(a.Message)
	e.string(a.Stack)
	e.int(a.Printed)
	e.int(a.Logged)
	e.int(a.Took)
	e.bools(a.Clean)
	return e.endFrame()
}

func (e *encoder) int(n int64) { e.buf = binary.AppendUvarint(e.buf, uint64(n)) }

// bools packs flags into one number.
func (e *encoder) bools(flags ...bool) {
	var bits int64
	for i, flag := range flags {
		if flag {
			bits |= 1 << i
		}
	}
	e.int(bits)
}

func (e *encoder) string(s string) {
	e.int(int64(len(s)))
	e.buf = append(e.buf, s...)
}

func (e *encoder) strings(list []string) {
	e.int(int64(len(list)))
	for _, s := range list {
		e.string(s)
	}
}

func (e *encoder) value(v *value.Value) {
	e.int(int64(v.Kind))
	e.int(int64(v.Form))
	e.bools(v.Zero)
	e.string(v.Type)
	e.string(v.Text)
	e.string(v.Name)
	e.string(v.Label)
	e.values(v.Elems)
}

func (e *encoder) values(list []value.Value) {
	e.int(int64(len(list)))
	for i := range list {
		e.value(&list[i])
	}
}
