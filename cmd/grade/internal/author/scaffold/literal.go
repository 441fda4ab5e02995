package scaffold

import (
	"errors"
	"strconv"
	"time"
	"unicode"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/guest/value"
)

var errShowsNothing = errors.New("its value shows nothing to compare; call it or one of its methods, or give its type a String method")

// literal returns v as a `want`. form is that of its numbers, if they have none.
func literal(v value.Value, form value.Form) (course.Literal, error) {
	if v.Form != value.Plain {
		form = v.Form
	}
	switch v.Kind {
	case value.Nil:
		return course.Literal{Kind: course.Null}, nil
	case value.Bool, value.Float, value.Complex:
		return course.Literal{Text: v.Text}, nil
	case value.Int:
		return number(v, form), nil
	case value.String:
		return text(v.Text), nil
	case value.Opaque:
		if v.Text == "" {
			return course.Literal{}, errShowsNothing
		}
		return text(v.Text), nil
	case value.List, value.Tuple, value.Map, value.Struct:
		return composite(v, form)
	}
	return course.Literal{}, errors.New("its value is too large, or points back to itself; let the step take a part of it")
}

func text(s string) course.Literal { return course.Literal{Text: s, Quoted: casefile.Scalar(s) != s} }

func number(v value.Value, form value.Form) course.Literal {
	n, err := strconv.ParseInt(v.Text, 10, 64)
	switch {
	case err != nil:
	case form == value.Duration || v.Type == "time.Duration":
		return course.Literal{Text: time.Duration(n).String()}
	case form == value.Rune && unicode.IsPrint(rune(n)):
		return text(string(rune(n)))
	}
	return course.Literal{Text: v.Text}
}

func composite(v value.Value, form value.Form) (course.Literal, error) {
	l := course.Literal{Kind: course.List}
	if v.Kind == value.Map || v.Kind == value.Struct {
		l.Kind = course.Mapping
	}
	for i, elem := range v.Elems {
		if v.Kind == value.Struct && (elem.Kind == value.Nil || elem.Zero) {
			continue // a field that is left out is zero
		}
		item, err := literal(elem, form)
		switch {
		case err != nil:
			return l, err
		case v.Kind == value.Map && i%2 == 0:
			l.Keys = append(l.Keys, item)
		case v.Kind == value.Struct:
			l.Keys, l.Items = append(l.Keys, course.Literal{Text: elem.Name}), append(l.Items, item)
		default:
			l.Items = append(l.Items, item)
		}
	}
	return l, nil
}
