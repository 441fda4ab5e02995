// Package textfile decodes text files as people save them, in any usual encoding and with any
// system's line ends, to UTF-8 with LF line ends. [Decode] does the work; wide.go has its part
// for UTF-16 and UTF-32.
package textfile

import (
	"bytes"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

const bom = "\uFEFF"

// Decode returns data as UTF-8 without a byte order mark, with LF line ends.
// It reads UTF-8, UTF-16 and UTF-32, with or without a mark, and takes anything
// else for Windows-1252. Data that is not text is an error.
// The result may share memory with data, which is not changed.
func Decode(data []byte) ([]byte, error) {
	text, ok := toUTF8(data)
	if !ok || bytes.IndexByte(text, 0) >= 0 {
		return nil, i18n.Errorf(
			"this is not a text file, or it is damaged",
			"dit is geen tekstbestand, of het is beschadigd")
	}

	text = bytes.TrimLeft(text, bom)
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return text, nil
}

// toUTF8 converts data from the encoding that it seems to have. It reports false for binary or
// damaged data.
func toUTF8(data []byte) (text []byte, ok bool) {
	if enc, ok := detectWide(data); ok {
		return enc.decode(data)
	}
	if utf8.Valid(data) {
		return data, true
	}
	if bytes.ContainsFunc(data, isBinary) {
		return nil, false
	}
	return decodeLegacy(data), true
}

// isBinary reports whether r is a control character that text has no use for.
func isBinary(r rune) bool {
	const escape = 0x1b
	return r < '\a' || r > '\r' && r < ' ' && r != escape
}

// windows1252 holds the bytes 0x80 to 0x9f; the others equal their code point.
const windows1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ"

// decodeLegacy reads Windows-1252. A file that is mostly UTF-8, as one is
// after a paste from elsewhere, keeps its valid characters.
func decodeLegacy(data []byte) []byte {
	keepUTF8 := bytes.HasPrefix(data, []byte(bom)) || mostlyUTF8(data)
	high := []rune(windows1252)
	text := make([]byte, 0, len(data)+len(data)/8)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size == 1 || !keepUTF8 {
			r, size = rune(data[0]), 1
			if 0x80 <= r && r <= 0x9f {
				r = high[r-0x80]
			}
		}
		text = utf8.AppendRune(text, r)
		data = data[size:]
	}
	return text
}

// mostlyUTF8 reports whether data has at least as many valid multi-byte characters as invalid
// bytes.
func mostlyUTF8(data []byte) bool {
	balance := 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size > 1 {
			balance++
		} else if r == utf8.RuneError {
			balance--
		}
		data = data[size:]
	}
	return balance >= 0
}

// Text is [Decode] for a caller that has no use for the error: it returns nil if
// data is not text.
func Text(data []byte) []byte {
	text, err := Decode(data)
	if err != nil {
		return nil
	}
	return text
}
