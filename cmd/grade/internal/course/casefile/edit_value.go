package casefile

import (
	"errors"
	"strconv"
	"time"
	"unicode"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/guest/value"
)

// ErrShowsNothing means that a value has neither parts nor a text.
var ErrShowsNothing = errors.New(
	"its value shows nothing to compare; call it or one of its methods, or give its type a String method")

// Want returns v as a `want`. form is that of its numbers, if they have none. The error says
// why v cannot be written down.
func Want(v value.Value, form value.Form) (course.Literal, error) {
	if v.Form != value.Plain {
		form = v.Form
	}
	switch v.Kind {
	case value.Nil:
		return course.Literal{Kind: course.Null}, nil
	case value.Bool, value.Float, value.Complex:
		return course.Literal{Text: v.Text}, nil
	case value.Int:
		return wantNumber(v, form), nil
	case value.String:
		return wantText(v.Text), nil
	case value.Opaque:
		if v.Text == "" {
			return course.Literal{}, ErrShowsNothing
		}
		return wantText(v.Text), nil
	case value.List, value.Tuple, value.Map, value.Struct:
		return wantComposite(v, form)
	}
	return course.Literal{}, errors.New(
		"its value is too large, or points back to itself; let the step take a part of it")
}

func wantText(s string) course.Literal { return course.Literal{Text: s, Quoted: Scalar(s) != s} }

func wantNumber(v value.Value, form value.Form) course.Literal {
	n, err := strconv.ParseInt(v.Text, 10, 64)
	switch {
	case err != nil:
	case form == value.Duration || v.Type == "time.Duration":
		return course.Literal{Text: time.Duration(n).String()}
	case form == value.Rune && unicode.IsPrint(rune(n)):
		return wantText(string(rune(n)))
	}
	return course.Literal{Text: v.Text}
}

func wantComposite(v value.Value, form value.Form) (course.Literal, error) {
	l := course.Literal{Kind: course.List}
	if v.Kind == value.Map || v.Kind == value.Struct {
		l.Kind = course.Mapping
	}
	for i, elem := range v.Elems {
		if v.Kind == value.Struct && (elem.Kind == value.Nil || elem.Zero) {
			continue // a field that is left out is zero
		}
		item, err := Want(elem, form)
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
