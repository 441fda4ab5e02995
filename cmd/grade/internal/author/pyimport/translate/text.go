package translate

import (
	"go/types"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

// describes reports whether fmt prints values of type typ by a method of theirs.
func describes(typ types.Type) bool { return method(typ, 0, "String", "Error") != nil }

// printsAlike reports whether fmt prints values of type typ as Python prints theirs.
func printsAlike(typ types.Type) bool {
	return hasInfo(typ, types.IsString) || hasInfo(typ, types.IsInteger) && !isCharacter(typ) ||
		types.NewMethodSet(typ).Lookup(nil, "String") != nil
}

// text translates str(o).
func (t *Translator) text(o operand) operand {
	t.noteText(o.typ)
	switch m := method(o.typ, 0, "String", "Error", "GoString"); {
	case m != nil:
		return t.invoke(o.primary()+"."+m.Name(), m, nil)
	case o.typ == stringType:
		return o
	case hasInfo(o.typ, types.IsString) || t.spell(o.typ) == "rune":
		return code(stringType, "string(%s)", o.code)
	case hasInfo(o.typ, types.IsInteger):
		return code(stringType, "fmt.Sprint(%s)", o.code)
	}
	return t.repr(o)
}

// repr translates repr(o).
func (t *Translator) repr(o operand) operand {
	if m := method(o.typ, 0, "GoString", "String"); m != nil {
		t.noteRepr(o.typ)
		return t.invoke(o.primary()+"."+m.Name(), m, nil)
	}
	const deepest = 8
	inner := o.typ
	for i := 0; i < deepest && is[*types.Slice](inner); i++ {
		inner = elementOf(inner)
	}
	if o.unordered || isCharacter(inner) || !is[*types.Basic](inner) && method(inner, 0, "GoString") == nil {
		fail("Python's text for a value of the type %s cannot be made in Go", t.spell(o.typ))
	}
	return code(stringType, "reprOf(%s)", o.code)
}

func (t *Translator) noteRepr(typ types.Type) {
	if named, ok := types.Unalias(pointee(typ)).(*types.Named); ok && named.Obj().Pkg() == t.skeleton.Package &&
		method(typ, 0, "GoString") == nil {
		t.step.ReprOf = named.Obj().Name()
		t.noteReading("%s has no GoString method, so its repr is taken to be what String gives", named.Obj().Name())
	}
}

func (t *Translator) noteText(typ types.Type) {
	if named, ok := types.Unalias(pointee(typ)).(*types.Named); ok {
		t.step.TextOf = named.Obj().Name()
	}
}

func (t *Translator) print(arguments []*python.Node) operand {
	values, named := keywords(arguments, "sep", "end")
	var parts []string
	for _, n := range values {
		o := t.value(n)
		if t.noteText(o.typ); !printsAlike(o.typ) {
			o = t.text(o)
		}
		parts = append(parts, o.code)
	}
	if len(named) == 0 {
		return code(noResults, "fmt.Println(%s)", strings.Join(parts, ", "))
	}
	setting := func(name, usual string) string {
		if n := named[name]; n != nil && n.Kind != python.String {
			fail("%s= must be a string as such", name)
		} else if n != nil {
			usual = n.Text
		}
		return strings.ReplaceAll(usual, "%", "%%")
	}
	format := strings.Join(slices.Repeat([]string{"%v"}, len(parts)), setting("sep", " ")) + setting("end", "\n")
	return code(noResults, "fmt.Printf(%s)", strings.Join(slices.Insert(parts, 0, strconv.Quote(format)), ", "))
}

// formatted translates an f-string.
func (t *Translator) formatted(n *python.Node) operand {
	var format strings.Builder
	var parts []string
	for _, item := range n.Items {
		if item.Kind == python.String {
			format.WriteString(strings.ReplaceAll(item.Text, "%", "%%"))
			continue
		}
		verb, o := t.field(item)
		format.WriteString(verb)
		parts = append(parts, o.code)
	}
	return code(stringType, "fmt.Sprintf(%s)",
		strings.Join(slices.Insert(parts, 0, strconv.Quote(format.String())), ", "))
}

func (t *Translator) field(n *python.Node) (verb string, o operand) {
	spec, _ := strings.CutPrefix(n.Text, ":")
	switch kind := strings.TrimLeft(spec, "0123456789."); {
	case n.Text == "" || n.Text == "!s":
		return "%s", t.text(t.value(n.Items[0]))
	case n.Text == "!r":
		return "%s", t.repr(t.value(n.Items[0]))
	case kind == "f":
		return "%" + spec, t.typedValue(n.Items[0], floatType)
	case kind == "d" || kind == "b" || kind == "x":
		return "%" + spec, t.as(n.Items[0], intType)
	}
	fail("the format %s is not translated", n.Text)
	return "", o
}

// typedValue is as, for a place that gives a constant no type.
func (t *Translator) typedValue(n *python.Node, typ types.Type) operand {
	if n.IsConstant() {
		return t.typed(n, typ)
	}
	return t.as(n, typ)
}
