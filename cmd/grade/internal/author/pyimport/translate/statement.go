package translate

import (
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

// statement translates a statement for what it does, whatever its value.
func (t *Translator) statement(n *python.Node) operand {
	switch n.Kind {
	case python.Import:
		t.bindImports(n)
		return operand{}
	case python.Assert:
		fail("an assertion must have a line of its own")
	case python.Assign:
		if n.Text != "=" {
			return t.update(strings.TrimSuffix(n.Text, "="), n.Items[0], n.Items[1])
		}
		return t.assign(n.Items[0], n.Items[1])
	}
	return t.results(n)
}

func (t *Translator) bind(name string, typ types.Type) *variable {
	v := &variable{operand: operand{code: t.goName(name), typ: typ, addressable: true}}
	t.variables[name] = v
	return v
}

// declare binds a name to o. A step may declare again what an earlier one did.
func (t *Translator) declare(name string, o operand) operand {
	if name == "_" {
		return code(noResults, "_ = %s", o.code)
	}
	if is[*types.Signature](o.typ) && yieldOf(o.typ) != nil && !o.addressable {
		o.code = "resumable(" + o.code + ")" // as a generator is
	}
	v := t.bind(name, o.typ)
	v.unordered = o.unordered
	return code(noResults, "%s := %s", v.code, o.code)
}

func (t *Translator) assign(target, value *python.Node) operand {
	switch target.Kind {
	case python.Name:
		return t.assignName(target.Text, value)
	case python.Tuple, python.List:
		return t.assignSeveral(target, value)
	case python.Attribute:
		if t.dotted(target) == "" && t.class(target.Items[0]) == nil {
			owner := t.value(target.Items[0])
			if setter, ok := match("set"+target.Text, members(owner.typ)).(*types.Func); ok {
				return t.invoke(owner.primary()+"."+setter.Name(), setter, []*python.Node{value})
			}
		}
	case python.Index:
		owner := t.value(target.Items[0])
		for _, name := range []string{"Set", "SetAt", "SetItem", "Put"} {
			if setter, ok := match(name, members(owner.typ)).(*types.Func); ok {
				t.noteReading("x[i] = v is taken to be the method %s", setter.Name())
				return t.invoke(owner.primary()+"."+setter.Name(), setter, []*python.Node{target.Items[1], value})
			}
		}
	}
	place := t.value(target)
	if place.callee != nil || target.Kind == python.Index && target.Items[1].Kind == python.Slice {
		fail("the skeleton has no way to set %s", brief(target))
	}
	return code(noResults, "%s = %s", place.code, t.as(value, place.typ).code)
}

func (t *Translator) assignName(name string, value *python.Node) operand {
	if !value.IsConstant() && !value.IsDisplay() {
		o := t.value(value)
		if o.addressable && is[*types.Struct](o.typ) &&
			types.NewMethodSet(o.typ).Len() < types.NewMethodSet(types.NewPointer(o.typ)).Len() {
			o = prefix(types.NewPointer(o.typ), "&", o) // Python's second name is for the same object
		}
		if o.addressable && is[*types.Slice](o.typ) {
			t.note("two names for one list share its elements in Go, but not its length")
		}
		return t.declare(name, o)
	}
	typ := t.uses[value]
	if typ == nil {
		typ = t.naturalType(value)
	}
	o := t.declare(name, t.typed(value, typ))
	if v := t.variables[name]; v != nil {
		v.literal = value
	}
	return o
}

func (t *Translator) assignSeveral(target, value *python.Node) operand {
	if len(target.Items) == 0 ||
		slices.ContainsFunc(target.Items, func(n *python.Node) bool { return n.Kind != python.Name }) {
		fail("%s cannot be assigned to", brief(target))
	}
	var before string
	var parts []operand
	if value.IsSequence() {
		for _, item := range value.Items {
			parts = append(parts, t.value(item))
		}
	} else if o := t.results(value); len(resultsOf(o)) > 1 {
		parts = []operand{o}
	} else {
		before, parts = "it := "+inOrder(t.single(o, value)).code+"\n", t.unpack(code(o.typ, "it"), target)
	}
	var names, values []string
	var list []types.Type
	for _, part := range parts {
		values, list = append(values, part.code), append(list, resultsOf(part)...)
	}
	if len(list) != len(target.Items) {
		fail("%s has %d results in Go, for %d names", brief(value), len(list), len(target.Items))
	}
	for i, name := range target.Items {
		names = append(names, t.bind(name.Text, list[i]).code)
	}
	return code(noResults, "%s%s := %s", before, strings.Join(names, ", "), strings.Join(values, ", "))
}

// update translates x += y and its like.
func (t *Translator) update(op string, target, value *python.Node) operand {
	o := t.value(target)
	for _, name := range map[string][]string{"+": {"IAdd", "AddAssign", "Add"}, "-": {"ISub", "SubAssign", "Sub"},
		"*": {"IMul", "MulAssign", "Mul"}}[op] {
		if m, ok := match(name, members(o.typ)).(*types.Func); ok && m != operatorMethod(o.typ, op) {
			t.noteReading("%s= is taken to be the method %s", op, m.Name())
			return code(noResults, "%s", t.invoke(o.primary()+"."+m.Name(), m, []*python.Node{value}).code)
		}
	}
	result := &python.Node{Kind: python.Binary, Text: op, Items: []*python.Node{target, value},
		Source: target.Source + " " + op + " " + value.Source}
	if target.Kind == python.Name && o.addressable && types.Identical(t.value(result).typ, o.typ) {
		return code(noResults, "%s = %s", o.code, t.value(result).code)
	}
	return t.assign(target, result)
}
