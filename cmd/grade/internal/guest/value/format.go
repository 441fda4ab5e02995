package value

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	shortLength   = 400 // bytes that Short aims at
	shortElements = 40  // the most elements of one list, map or struct that Short prints
)

// String returns all of v in Go syntax.
func (v Value) String() string {
	var p printer
	p.value(v, "")
	return p.out.String()
}

// Short returns v in Go syntax, cut to a few lines. An ellipsis marks what is
// left out.
func (v Value) Short() string {
	p := printer{short: true}
	p.value(v, "")
	return p.out.String()
}

// Key returns a text that identifies v as a map key. It leaves out types, so
// that an expected key and a captured one have the same text.
func (v Value) Key() string {
	if len(v.Elems) == 0 {
		return strconv.Quote(v.Text)
	}
	keys := make([]string, len(v.Elems))
	for i, elem := range v.Elems {
		keys[i] = elem.Key()
	}
	return "{" + strings.Join(keys, ",") + "}"
}

// Contains reports whether v or any value inside it is of the given kind.
func (v Value) Contains(kind Kind) bool {
	for i := range v.Elems {
		if v.Elems[i].Contains(kind) {
			return true
		}
	}
	return v.Kind == kind
}

// A printer writes values in Go syntax.
type printer struct {
	out   strings.Builder
	short bool // long values are cut
}

// value prints v inside a container of type outer, where Go lets an element
// leave out the type that the container already names.
func (p *printer) value(v Value, outer string) {
	switch v.Kind {
	case None:
	case Nil:
		p.out.WriteString("nil")
	case Int:
		p.out.WriteString(formatInt(v))
	case Bool, Float, Complex:
		p.out.WriteString(v.Text)
	case String:
		p.text(v.Text, true)
	case Opaque:
		p.opaque(v)
	case Cycle:
		p.out.WriteString("<cycle>")
	case Cut:
		p.out.WriteString("…")
	case Tuple:
		p.elements(v, "(", ")")
	case List, Map, Struct:
		p.elements(v, typePrefix(v.Type, outer)+"{", "}")
	case Written:
		p.written(v)
	}
}

// typePrefix returns what stands before the brace of a composite literal of
// type typ, inside a container of type outer.
func typePrefix(typ, outer string) string {
	if strings.HasSuffix(outer, "]"+typ) {
		return ""
	}
	if pointee, ok := strings.CutPrefix(typ, "*"); ok {
		return "&" + pointee
	}
	if strings.HasPrefix(typ, "func(") || strings.HasPrefix(typ, "iter.") || strings.Contains(typ, "chan ") {
		return ""
	}
	return typ
}

// opaque prints a value that is known only by its text. The text is quoted if
// its white space would otherwise be invisible.
func (p *printer) opaque(v Value) {
	switch {
	case v.Text == "" && v.Form != Error:
		p.out.WriteString(typePrefix(v.Type, "") + "{}")
	case v.Form == Error:
		p.out.WriteString("errors.New(")
		p.text(v.Text, true)
		p.out.WriteString(")")
	default:
		p.text(v.Text, strings.ContainsAny(v.Text, "\r\n\t") || strings.TrimSpace(v.Text) != v.Text)
	}
}

// written prints an expected value that has not been read by a type.
func (p *printer) written(v Value) {
	switch v.Form {
	case Null:
		p.out.WriteString("nil")
	case Sequence, Mapping:
		p.elements(v, "{", "}")
	default:
		p.text(v.Text, v.Form == Quoted)
	}
}

// text prints s, and never cuts it inside a character.
func (p *printer) text(s string, quote bool) {
	rest := ""
	if p.short && len(s) > shortLength {
		cut := shortLength
		for cut > shortLength-utf8.UTFMax && !utf8.RuneStart(s[cut]) {
			cut--
		}
		s, rest = s[:cut], "… (+"+strconv.Itoa(len(s)-cut)+" bytes)"
	}
	if quote {
		s = strconv.Quote(s)
	}
	p.out.WriteString(s + rest)
}

// elements prints v's elements, fields or entries between open and end.
func (p *printer) elements(v Value, open, end string) {
	width, outer := 1, v.Type
	if v.Kind == Map || v.Form == Mapping {
		width = 2
	}
	if v.Kind == Struct {
		outer = ""
	}

	p.out.WriteString(open)
	for i := 0; i+width <= len(v.Elems); i += width {
		if i > 0 {
			p.out.WriteString(", ")
		}
		if p.short && (p.out.Len() > shortLength || i >= shortElements*width) {
			p.out.WriteString("…")
			if v.Kind != Struct {
				p.out.WriteString(" (+" + strconv.Itoa((len(v.Elems)-i)/width) + ")")
			}
			break
		}
		if v.Kind == Struct {
			p.out.WriteString(v.Elems[i].Name + ": ")
		} else if width == 2 {
			p.value(v.Elems[i], "")
			p.out.WriteString(": ")
		}
		p.value(v.Elems[i+width-1], outer)
	}
	p.out.WriteString(end)
}

// formatInt returns a whole number as its form asks: as a duration, a character
// or digits.
func formatInt(v Value) string {
	n, err := strconv.ParseInt(v.Text, 10, 64)
	switch {
	case err != nil:
		return v.Text
	case v.Form == Duration:
		return time.Duration(n).String()
	case v.Form == Rune && n > 0 && n <= utf8.MaxRune && utf8.ValidRune(rune(n)),
		v.Form == Byte && n >= ' ' && n <= '~':
		return strconv.QuoteRune(rune(n))
	}
	return v.Text
}
