// Package want turns an expected value, as a teacher wrote it in a case file,
// into a [value.Value] that can be compared with what a step returned.
//
// The same text means different things for different Go types, so reading needs
// a type. The planner knows the static type, and uses the functions in
// scalar.go for single values. What an interface holds has no static type: it
// is kept as it was written, and resolve.go reads it later by the type of the
// value that it is compared with.
package want

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/guest/value"
)

// Scalar reads text as a single value of the given kind and form, and spells it
// as the harness would. quoted says that the teacher wrote it in quotes, which
// a number or a bool must not be. If text does not fit, the error tells the
// teacher what to write instead.
func Scalar(text string, quoted bool, kind value.Kind, form value.Form) (value.Value, error) {
	v := value.Value{Kind: kind, Form: form}
	var err error
	switch {
	case form == value.Time:
		v.Text, err = moment(text)
	case kind == value.String || kind == value.Opaque:
		v.Text = text
	case form == value.Duration:
		v.Text, err = duration(text)
	case form == value.Rune || form == value.Byte:
		v.Text, err = character(text, quoted)
	case quoted:
		err = errors.New("quotes make it text")
	case kind == value.Bool:
		if v.Text = strings.ToLower(text); v.Text != "true" && v.Text != "false" {
			err = errors.New("write true or false")
		}
	case kind == value.Int:
		v.Text, err = integer(text)
	case kind == value.Float:
		v.Text, err = float(text, form)
	case kind == value.Complex:
		var z complex128
		if z, err = strconv.ParseComplex(strings.ReplaceAll(text, " ", ""), 128); err != nil {
			err = errors.New("write a complex number as 1+2i")
		}
		v.Text = strconv.FormatComplex(z, 'g', -1, 128)
	default:
		err = errors.New("it is not a single value")
	}
	return v, err
}

// integer reads a whole number of any size in Go's syntax, and returns it in
// decimal.
func integer(text string) (string, error) {
	const longest = 80
	digits := strings.TrimLeft(text, "+-")
	if len(digits) > 1 && digits[0] == '0' && strings.Trim(digits, "0123456789") == "" {
		return "", errors.New("a leading zero is ambiguous: leave it out, or write 0o for octal")
	}
	if len(text) <= longest {
		if n, ok := new(big.Int).SetString(text, 0); ok {
			return n.String(), nil
		}
	}
	return "", errors.New("write a whole number")
}

// character reads a rune or a byte, written as itself or as a number, and
// returns its code in decimal.
func character(text string, quoted bool) (string, error) {
	if n, err := integer(text); err == nil && !quoted {
		return n, nil
	}
	if r, size := utf8.DecodeRuneInString(text); size > 0 && size == len(text) {
		return strconv.Itoa(int(r)), nil
	}
	// '\n' is two characters to YAML, and one to anybody who writes Go.
	if r, _, rest, err := strconv.UnquoteChar(text, '\''); err == nil && rest == "" {
		return strconv.Itoa(int(r)), nil
	}
	return "", errors.New("write one character, or a number without quotes")
}

// float reads a number in Go's or YAML's syntax, rounded to the precision of
// form.
func float(text string, form value.Form) (string, error) {
	bits := 64
	if form == value.Float32 {
		bits = 32
	}
	spelling := strings.NewReplacer(".inf", "inf", ".nan", "nan").Replace(strings.ToLower(text))
	f, err := strconv.ParseFloat(spelling, bits)
	if err != nil {
		return "", errors.New("write a number, with a point before its decimals")
	}
	if math.IsNaN(f) {
		return "NaN", nil
	}
	return strconv.FormatFloat(f, 'g', -1, bits), nil
}

// duration reads a time.Duration, and returns it in nanoseconds.
func duration(text string) (string, error) {
	d, err := time.ParseDuration(text)
	if err != nil {
		return "", errors.New("write a duration with its unit, such as 1m30s")
	}
	return strconv.FormatInt(int64(d), 10), nil
}

// moment reads a date or a time, and returns it in RFC 3339. Without a zone it
// is in UTC.
func moment(text string) (string, error) {
	layouts := []string{
		time.RFC3339Nano, time.DateTime, "2006-01-02T15:04:05", time.DateOnly,
		"2006-01-02 15:04:05.999999999 -0700 MST", // as a time prints itself
	}
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t.Format(time.RFC3339Nano), nil
		}
	}
	return "", errors.New("write a time as 2024-02-29T13:30:00Z, or a date as 2024-02-29")
}

// Characters returns the runes of text if form is [value.Rune], and otherwise
// its bytes.
func Characters(text string, form value.Form) []value.Value {
	var codes []rune
	if form == value.Rune {
		codes = []rune(text)
	} else {
		for _, b := range []byte(text) {
			codes = append(codes, rune(b))
		}
	}

	list := make([]value.Value, len(codes))
	for i, code := range codes {
		list[i] = value.Value{Kind: value.Int, Form: form, Text: strconv.Itoa(int(code))}
	}
	return list
}
