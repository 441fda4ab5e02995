// Package want gives a meaning to an expected value as a teacher wrote it.
//
// The planner reads it by its static Go type. What that leaves open, the
// content of an interface, is read here by the value that it is compared with.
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

// Scalar reads text as a value of the given kind and form. Quoted says that
// the teacher marked it as text. The error says what is expected instead.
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

func duration(text string) (string, error) {
	d, err := time.ParseDuration(text)
	if err != nil {
		return "", errors.New("write a duration with its unit, such as 1m30s")
	}
	return strconv.FormatInt(int64(d), 10), nil
}

func moment(text string) (string, error) {
	for _, layout := range []string{time.RFC3339Nano, time.DateTime, "2006-01-02T15:04:05", time.DateOnly, "2006-01-02 15:04:05.999999999 -0700 MST"} {
		if t, err := time.Parse(layout, text); err == nil {
			return t.Format(time.RFC3339Nano), nil
		}
	}
	return "", errors.New("write a time as 2024-02-29T13:30:00Z, or a date as 2024-02-29")
}

// Characters returns text as a list of runes or bytes, as form says.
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
