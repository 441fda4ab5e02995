package textfile

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

// wide is UTF-16 or UTF-32 in one byte order.
type wide struct {
	size  int // bytes in a code unit
	order binary.ByteOrder
}

// detectWide reports whether data is UTF-16 or UTF-32, and which. It goes by the byte order
// mark, or else by the zero bytes.
func detectWide(data []byte) (wide, bool) {
	// UTF-32 comes first, since its little-endian mark starts with UTF-16's.
	candidates := [...]wide{
		{4, binary.LittleEndian}, {4, binary.BigEndian},
		{2, binary.LittleEndian}, {2, binary.BigEndian},
	}
	for _, enc := range candidates {
		if len(data) >= enc.size && enc.unit(data) == '\uFEFF' {
			return enc, true
		}
	}

	if bytes.IndexByte(data, 0) < 0 {
		return wide{}, false
	}
	for _, enc := range candidates {
		if enc.plausible(data) {
			return enc, true
		}
	}
	return wide{}, false
}

// unit returns the first code unit of data.
func (w wide) unit(data []byte) rune {
	if w.size == 2 {
		return rune(w.order.Uint16(data))
	}
	return rune(w.order.Uint32(data))
}

// plausible reports whether data reads as text of which a fair part is ASCII,
// as the syntax and spacing of any source file or table are.
func (w wide) plausible(data []byte) bool {
	if len(data)%w.size != 0 {
		return false
	}
	ascii := 0
	for i := 0; i < len(data); i += w.size {
		r := w.unit(data[i:])
		if isBinary(r) || r > utf8.MaxRune {
			return false
		}
		if r < utf8.RuneSelf {
			ascii++
		}
	}
	return 3*ascii >= len(data)/w.size
}

// decode converts data to UTF-8. It reports false if data is cut short or holds an invalid
// character.
func (w wide) decode(data []byte) (text []byte, ok bool) {
	if len(data)%w.size != 0 {
		return nil, false
	}
	text = make([]byte, 0, len(data)/w.size)
	for ; len(data) > 0; data = data[w.size:] {
		r := w.unit(data)
		if w.size == 2 && utf16.IsSurrogate(r) && len(data) >= 4 {
			data = data[2:]
			if r = utf16.DecodeRune(r, w.unit(data)); r == utf8.RuneError {
				return nil, false
			}
		}
		if !utf8.ValidRune(r) {
			return nil, false
		}
		text = utf8.AppendRune(text, r)
	}
	return text, true
}
