package translate

import (
	"fmt"
	"go/types"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

func (t *Translator) iterable(o operand) bool { return t.try(func() { t.list(o) }) == nil }

// list returns, as a slice, what Python's for would walk in o.
func (t *Translator) list(o operand) operand {
	t.spend()
	switch u := o.typ.Underlying().(type) {
	case *types.Slice:
		return o
	case *types.Array:
		if o.addressable {
			return code(types.NewSlice(u.Elem()), "%s[:]", o.primary())
		}
		return code(types.NewSlice(u.Elem()), "pointerTo(%s)[:]", o.code)
	case *types.Map:
		return unordered(code(types.NewSlice(u.Key()), "slices.Collect(maps.Keys(%s))", o.code))
	}
	if elem := yieldOf(o.typ); elem != nil {
		return code(types.NewSlice(elem), "slices.Collect(%s)", iterator(o))
	}
	if hasInfo(o.typ, types.IsString) {
		return code(types.NewSlice(stringType), `strings.Split(%s, "")`, t.convert(o, &python.Node{}, stringType).code)
	}
	if m := method(o.typ, 0, "All", "Values"); m != nil {
		if all := t.invoke(o.primary()+"."+m.Name(), m, nil); yieldOf(all.typ) != nil || elementOf(all.typ) != nil {
			return t.list(all)
		}
	}
	fail("a value of the type %s cannot be walked", t.spell(o.typ))
	return o
}

// listOf is list for an expression, whose several results may be the elements.
func (t *Translator) listOf(n *python.Node) operand {
	o := t.results(n)
	if results := resultsOf(o); len(results) > 1 && !isCommaOK(o) {
		return code(types.NewSlice(results[0]), "listOf[%s](%s)", t.spell(results[0]), o.code)
	}
	return t.list(t.single(o, n))
}

func iterator(o operand) string {
	if is[*types.Chan](o.typ) {
		return "received(" + o.code + ")"
	}
	return o.code
}

func unordered(o operand) operand {
	o.unordered = true
	return o
}

// ordered is list for where the order counts.
func (t *Translator) ordered(o operand) operand { return inOrder(t.list(o)) }

func inOrder(list operand) operand {
	if list.unordered {
		fail("it depends on the order of a dict or a set, and a Go map has none")
	}
	return list
}

func lengthMethod(typ types.Type) *types.Func {
	return method(typ, 0, "Len", "Length", "Size", "Lengte")
}

func (t *Translator) length(o operand) operand {
	switch m := lengthMethod(o.typ); {
	case m != nil:
		return t.invoke(o.primary()+"."+m.Name(), m, nil)
	case hasInfo(o.typ, types.IsString):
		return code(intType, "len([]rune(%s))", o.code)
	case elementOf(o.typ) == nil && !is[*types.Map](o.typ):
		if !t.iterable(o) {
			fail("the type %s has no Len method", t.spell(o.typ))
		}
		o = t.list(o)
	}
	return code(intType, "len(%s)", o.code)
}

func (t *Translator) set(list operand) operand {
	elem := elementOf(list.typ)
	if !types.Comparable(elem) || is[*types.Pointer](elem) {
		fail("values of the type %s cannot be told apart in a Go map", t.spell(elem))
	}
	return code(types.NewMap(elem, boolType), "setOf(%s)", list.code)
}

// comprehension translates [element for target in iterable if condition].
func (t *Translator) comprehension(n *python.Node) operand {
	element, clause := n.Items[0], n.Items[1]
	if len(n.Items) > 2 || n.Text == "{" && element.Kind == python.Dict {
		fail("dict comprehensions and those with several for clauses are not translated")
	}
	target, source := clause.Items[0], t.listOf(clause.Items[1])
	list, elem := source.code, elementOf(source.typ)
	for _, condition := range clause.Items[2:] {
		keep, _ := t.function(target, elem, func() operand { return t.truth(condition) })
		list = fmt.Sprintf("filtered(%s, %s)", list, keep)
	}
	o := code(source.typ, "%s", list)
	if element.Kind != python.Name || element.Text != target.Text {
		function, result := t.function(target, elem, func() operand { return t.record(element) })
		o = code(types.NewSlice(result), "mapped(%s, %s)", list, function)
	}
	if o.unordered = source.unordered; n.Text == "{" {
		return t.set(o)
	}
	return o
}

// function returns a function literal whose one parameter is bound to target.
func (t *Translator) function(
	target *python.Node, typ types.Type, body func() operand,
) (literal string, result types.Type) {
	t.scoped(func() {
		var parameter string
		if target.Kind == python.Name {
			parameter = t.bind(target.Text, typ).code
		} else {
			var names []string
			for _, name := range target.Items {
				names = append(names, name.Text)
			}
			parameter = t.goName(strings.Join(names, "_"))
			for i, part := range t.unpack(operand{code: parameter, typ: typ}, target) {
				t.variables[target.Items[i].Text] = &variable{operand: part}
			}
		}
		o := inOrder(body())
		literal, result = fmt.Sprintf("func(%s %s) %s { return %s }", parameter, t.spell(typ), t.spell(o.typ),
			o.code), o.typ
	})
	return literal, result
}

// unpack returns the parts of a variable for the names in a, b = ….
func (t *Translator) unpack(o operand, target *python.Node) (parts []operand) {
	fields := fieldsOf(o.typ)
	for i, name := range target.Items {
		switch {
		case !target.IsSequence() || name.Kind != python.Name:
			fail("%s cannot be assigned to", brief(target))
		case elementOf(o.typ) != nil:
			parts = append(parts, code(elementOf(o.typ), "%s[%d]", o.code, i))
		case len(fields) == len(target.Items):
			parts = append(parts, code(fields[i].Type(), "%s.%s", o.code, fields[i].Name()))
		default:
			fail("a value of the type %s cannot be unpacked into %s", t.spell(o.typ), brief(target))
		}
	}
	return parts
}

// builtinMethod translates a method of Python's str, list, dict or set.
func (t *Translator) builtinMethod(o operand, name string, arguments []*python.Node) (operand, bool) {
	key := fmt.Sprint(name, len(arguments))
	switch u := o.typ.Underlying().(type) {
	case *types.Basic:
		if isCharacter(o.typ) || hasInfo(u, types.IsString) {
			return t.stringMethod(t.convert(o, &python.Node{}, stringType), key, arguments)
		}
	case *types.Slice:
		return t.listMethod(o, key, arguments)
	case *types.Map:
		return t.mapMethod(o, u, key, arguments)
	}
	return o, false
}

func (t *Translator) stringMethod(o operand, key string, arguments []*python.Node) (operand, bool) {
	if key == "join1" {
		list := inOrder(t.listOf(arguments[0]))
		if isCharacter(elementOf(list.typ)) {
			list = t.list(code(stringType, "string(%s)", list.code))
		}
		return code(stringType, "strings.Join(%s, %s)", list.code, o.code), true
	}
	words := types.NewSlice(stringType)
	function, ok := map[string]operand{
		"upper0": code(stringType, "ToUpper"), "lower0": code(stringType, "ToLower"),
		"strip0": code(stringType, "TrimSpace"), "strip1": code(stringType, "Trim"),
		"lstrip1": code(stringType, "TrimLeft"), "rstrip1": code(stringType, "TrimRight"),
		"split0": code(words, "Fields"), "split1": code(words, "Split"),
		"startswith1": code(boolType, "HasPrefix"), "endswith1": code(boolType, "HasSuffix"),
		"count1": code(intType, "Count"), "replace2": code(stringType, "ReplaceAll"),
	}[key]
	if !ok {
		return o, false
	}
	parts := []string{o.code}
	for _, argument := range arguments {
		parts = append(parts, t.as(argument, stringType).code)
	}
	return code(function.typ, "strings.%s(%s)", function.code, strings.Join(parts, ", ")), true
}

func (t *Translator) listMethod(o operand, key string, arguments []*python.Node) (operand, bool) {
	elem := elementOf(o.typ)
	switch {
	case key == "append1" && o.addressable:
		return code(noResults, "%s = append(%[1]s, %s)", o.code, t.as(arguments[0], elem).code), true
	case key == "sort0":
		return code(noResults, "slices.SortStableFunc(%s, %s)", o.code, t.comparer(elem, nil)), true
	case key == "reverse0":
		return code(noResults, "slices.Reverse(%s)", o.code), true
	case key == "copy0":
		return code(o.typ, "slices.Clone(%s)", o.code), true
	case key == "index1" && is[*types.Basic](elem):
		return code(intType, "slices.Index(%s, %s)", inOrder(o).code, t.as(arguments[0], elem).code), true
	case key == "count1" && is[*types.Basic](elem):
		return code(intType, "len(filtered(%s, func(it %s) bool { return it == %s }))", o.code, t.spell(elem),
			t.as(arguments[0], elem).primary()), true
	}
	return o, false
}

func (t *Translator) mapMethod(o operand, m *types.Map, key string, arguments []*python.Node) (operand, bool) {
	switch {
	case key == "keys0":
		return t.list(o), true
	case key == "values0":
		return unordered(code(types.NewSlice(m.Elem()), "slices.Collect(maps.Values(%s))", o.code)), true
	case key == "items0":
		return unordered(code(types.NewSlice(recordOf(m.Key(), m.Elem())), "itemsOf(%s)", o.code)), true
	case key == "copy0":
		return code(o.typ, "maps.Clone(%s)", o.code), true
	case key == "get1":
		return code(tupleOf(m.Elem(), boolType), "lookUp(%s, %s)", o.code, t.as(arguments[0], m.Key()).code), true
	case key == "add1" && isSet(m):
		return code(noResults, "%s[%s] = %s", o.primary(), t.as(arguments[0], m.Key()).code,
			strings.Replace(presence(m), "{", "struct{}{", 1)), true
	}
	return o, false
}
