package translate

import (
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

// results translates an expression, which in Go may have no or several results.
func (t *Translator) results(n *python.Node) operand {
	t.spend()
	if n.IsConstant() || n.IsDisplay() {
		return t.as(n, t.naturalType(n))
	}
	switch n.Kind {
	case python.Name:
		return t.name(n)
	case python.Attribute:
		return t.attribute(n)
	case python.Call:
		return t.call(n)
	case python.Index:
		return t.index(n)
	case python.Unary:
		return t.unary(n)
	case python.Binary:
		return t.binary(n.Text, n.Items[0], n.Items[1])
	case python.Compare:
		return t.comparison(n)
	case python.Chain:
		return t.chain(n)
	case python.FString:
		return t.formatted(n)
	case python.Comprehension:
		return t.comprehension(n)
	}
	fail("%s has no counterpart in Go", brief(n))
	return operand{}
}

// value translates an expression into one Go value.
func (t *Translator) value(n *python.Node) operand { return t.single(t.results(n), n) }

func (t *Translator) single(o operand, n *python.Node) operand {
	switch results := resultsOf(o); {
	case len(results) == 1:
		return o
	case isCommaOK(o):
		t.noteCommaOK()
		return code(results[0], "valueOf(%s)", o.code)
	case len(results) == 2:
		return code(recordOf(results...), "pairOf(%s)", o.code)
	case len(results) == 3:
		return code(recordOf(results...), "tripleOf(%s)", o.code)
	case len(results) == 0:
		fail("%s has no result in Go", brief(n))
	}

	var parameters, values []string
	for i, typ := range resultsOf(o) {
		values = append(values, "r"+strconv.Itoa(i))
		parameters = append(parameters, values[i]+" "+t.spell(typ))
	}
	record := recordOf(resultsOf(o)...)
	return code(record, "func(%s) %s { return %[2]s{%s} }(%s)",
		strings.Join(parameters, ", "), t.spell(record), strings.Join(values, ", "), o.code)
}

func (t *Translator) noteCommaOK() {
	t.noteReading("a second result of type bool is taken to be false where Python gives None, and else true")
}

func (t *Translator) name(n *python.Node) operand {
	dotted := t.dotted(n)
	if dotted == "" {
		return t.variables[n.Text].operand
	}
	switch obj := t.resolve(dotted).(type) {
	case *types.Var, *types.Const, *types.Func:
		t.step.Exercises = true
		_, isVar := obj.(*types.Var)
		return operand{code: obj.Name(), typ: types.Default(obj.Type()), addressable: isVar}
	case *types.TypeName:
		fail("the class %s is no value in Go", dotted)
	}
	switch dotted {
	case "math.pi":
		return code(floatType, "math.Pi")
	case "math.e":
		return code(floatType, "math.E")
	case "math.inf":
		return code(floatType, "math.Inf(1)")
	}
	failUnknown("the skeleton", dotted, t.declared())
	return operand{}
}

// class returns the skeleton's type that n names, or nil.
func (t *Translator) class(n *python.Node) *types.TypeName {
	if dotted := t.dotted(n); dotted != "" {
		name, _ := t.resolve(dotted).(*types.TypeName)
		return name
	}
	return nil
}

// classMember finds Kleur.ROOD as KleurRood or Rood.
func (t *Translator) classMember(class *types.TypeName, name string) types.Object {
	for _, candidate := range []string{class.Name() + name, name, "New" + class.Name() + name} {
		if obj := t.global(candidate); obj != nil {
			t.step.Exercises = true
			return obj
		}
	}
	failUnknown("the skeleton", class.Name()+"."+name, nil)
	return nil
}

func (t *Translator) attribute(n *python.Node) operand {
	if t.dotted(n) != "" {
		return t.name(n)
	}
	if class := t.class(n.Items[0]); class != nil {
		obj := t.classMember(class, n.Text)
		return code(types.Default(obj.Type()), "%s", obj.Name())
	}
	owner := t.value(n.Items[0])
	switch member := t.member(owner, n.Text).(type) {
	case *types.Func:
		return t.invoke(owner.primary()+"."+member.Name(), member, nil)
	default:
		return operand{code: owner.primary() + "." + member.Name(), typ: member.Type(), addressable: owner.addressable}
	}
}

// findMember finds a field or a method, with or without Get before its name.
func findMember(typ types.Type, name string) types.Object {
	objects := members(typ)
	for _, candidate := range []string{name, "get" + name, strings.TrimPrefix(python.Fold(name), "get")} {
		if obj := match(candidate, objects); obj != nil {
			return obj
		}
	}
	return nil
}

func (t *Translator) member(owner operand, name string) types.Object {
	obj := findMember(owner.typ, name)
	if obj == nil {
		failUnknown("the type "+t.spell(owner.typ), name, members(owner.typ))
	}
	return obj
}

func (t *Translator) index(n *python.Node) operand {
	key, o := n.Items[1], t.results(n.Items[0])
	if results := resultsOf(o); isCommaOK(o) && is[*types.Basic](results[0]) && !hasInfo(results[0], types.IsString) {
		o = code(recordOf(results...), "pairOf(%s)", o.code) // what cannot be indexed is part of a tuple
	}
	if i, err := strconv.Atoi(key.Text); key.Kind == python.Int && err == nil && len(resultsOf(o)) > 3 {
		return t.resultAt(o, i)
	}
	o = t.single(o, n.Items[0])
	if key.Kind == python.Slice {
		return t.slice(o, key)
	}
	if m := method(o.typ, 1, "At", "Get", "Item", "GetItem", "Index"); m != nil {
		t.noteReading("x[i] is taken to be the method %s", m.Name())
		return t.invoke(o.primary()+"."+m.Name(), m, []*python.Node{key})
	}
	if m, ok := o.typ.Underlying().(*types.Map); ok {
		return code(m.Elem(), "%s[%s]", o.primary(), t.as(key, m.Key()).code)
	}
	if fields := fieldsOf(o.typ); len(fields) > 0 {
		i, err := strconv.Atoi(key.Text)
		if key.Kind != python.Int || err != nil || i < -len(fields) || i >= len(fields) {
			fail("%s is no field of %s", brief(key), t.spell(o.typ))
		}
		field := fields[(i+len(fields))%len(fields)]
		return operand{code: o.primary() + "." + field.Name(), typ: field.Type(), addressable: o.addressable}
	}
	if !is[*types.Array](o.typ) || !isNatural(key) {
		o = t.ordered(o)
	}
	if isNatural(key) {
		return operand{code: o.primary() + "[" + key.Text + "]", typ: elementOf(o.typ), addressable: true}
	}
	return operand{code: "*itemAt(" + o.code + ", " + t.as(key, intType).code + ")", typ: elementOf(o.typ),
		prec: token.UnaryPrec, addressable: true}
}

// resultAt picks one of a call's several results. A negative index counts from the end.
func (t *Translator) resultAt(o operand, index int) operand {
	results := resultsOf(o)
	if index < -len(results) || index >= len(results) {
		fail("there are %d results in Go, and so none at %d", len(results), index)
	}
	index = (index + len(results)) % len(results)
	parameters := make([]string, len(results))
	for i, typ := range results {
		if parameters[i] = "_ " + t.spell(typ); i == index {
			parameters[i] = "it " + t.spell(typ)
		}
	}
	return code(results[index], "func(%s) %s { return it }(%s)", strings.Join(parameters, ", "),
		t.spell(results[index]), o.code)
}

func isNatural(n *python.Node) bool { return n.Kind == python.Int && !strings.HasPrefix(n.Text, "-") }

// slice translates x[from:to] and x[::-1], which copy and never fail.
func (t *Translator) slice(o operand, bounds *python.Node) operand {
	from, to, step := bounds.Items[0], bounds.Items[1], bounds.Items[2]
	bound := func(n *python.Node, absent string) string {
		if n.Kind == python.None {
			return absent
		}
		return t.as(n, intType).code
	}
	list := t.ordered(o)
	switch {
	case step.Kind == python.None:
		list = code(list.typ, "sliceOf(%s, %s, %s)", list.code, bound(from, "0"), bound(to, "math.MaxInt32"))
	case step.Source == "-1" && from.Kind == python.None && to.Kind == python.None:
		list = code(list.typ, "reversedOf(%s)", list.code)
	default:
		fail("slices with a step are not translated")
	}
	if hasInfo(o.typ, types.IsString) {
		return code(stringType, `strings.Join(%s, "")`, list.code)
	}
	return list
}
