package value

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	shortLength   = 400 // bytes that Short aims at
	shortElements = 40
)

// String returns v in Go syntax, whole.
func (v Value) String() string {
	var p printer
	p.value(v, "")
	return p.String()
}

// Short returns v in Go syntax, cut to a few lines' worth.
func (v Value) Short() string {
	p := printer{short: true}
	p.value(v, "")
	return p.String()
}

// Key returns a spelling without types, which equal map keys share.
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

type printer struct {
	strings.Builder
	short bool
}

// value prints v inside a container of type outer, where Go lets an element
// leave out the type that the container already names.
func (p *printer) value(v Value, outer string) {
	switch v.Kind {
	case None:
	case Nil:
		p.WriteString("nil")
	case Int:
		p.WriteString(formatInt(v))
	case Bool, Float, Complex:
		p.WriteString(v.Text)
	case String:
		p.text(v.Text, true)
	case Opaque:
		p.opaque(v)
	case Cycle:
		p.WriteString("<cycle>")
	case Cut:
		p.WriteString("…")
	case Tuple:
		p.elements(v, "(", ")")
	case List, Map, Struct:
		p.elements(v, typePrefix(v.Type, outer)+"{", "}")
	case Written:
		p.written(v)
	}
}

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

func (p *printer) opaque(v Value) {
	switch {
	case v.Text == "" && v.Form != Error:
		p.WriteString(typePrefix(v.Type, "") + "{}")
	case v.Form == Error:
		p.WriteString("errors.New(")
		p.text(v.Text, true)
		p.WriteString(")")
	default:
		p.text(v.Text, strings.ContainsAny(v.Text, "\r\n\t") || strings.TrimSpace(v.Text) != v.Text)
	}
}

func (p *printer) written(v Value) {
	switch v.Form {
	case Null:
		p.WriteString("nil")
	case Sequence, Mapping:
		p.elements(v, "{", "}")
	default:
		p.text(v.Text, v.Form == Quoted)
	}
}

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
	p.WriteString(s + rest)
}

func (p *printer) elements(v Value, open, end string) {
	width, outer := 1, v.Type
	if v.Kind == Map || v.Form == Mapping {
		width = 2
	}
	if v.Kind == Struct {
		outer = ""
	}
	p.WriteString(open)
	for i := 0; i+width <= len(v.Elems); i += width {
		if i > 0 {
			p.WriteString(", ")
		}
		if p.short && (p.Len() > shortLength || i >= shortElements*width) {
			p.WriteString("…")
			if v.Kind != Struct {
				p.WriteString(" (+" + strconv.Itoa((len(v.Elems)-i)/width) + ")")
			}
			break
		}
		if v.Kind == Struct {
			p.WriteString(v.Elems[i].Name + ": ")
		} else if width == 2 {
			p.value(v.Elems[i], "")
			p.WriteString(": ")
		}
		p.value(v.Elems[i+width-1], outer)
	}
	p.WriteString(end)
}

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
