package translate

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

// builtin translates a call of one of Python's own functions.
func (t *Translator) builtin(name string, n *python.Node) (o operand, ok bool) {
	arguments := n.Items[1:]
	switch name {
	case "print":
		return t.print(arguments), true
	case "sorted", "min", "max":
		return t.ranking(name, n), true
	case "range":
		return t.numbers(n), true
	case "datetime.date", "date":
		if len(arguments) == 3 {
			return t.date(arguments), true
		}
	}
	switch len(arguments) {
	case 1:
		if o, ok = t.ofCollection(name, arguments[0]); !ok {
			o, ok = t.ofScalar(name, arguments[0])
		}
	case 2:
		o, ok = t.ofTwo(name, arguments[0], arguments[1])
	}
	return o, ok
}

func (t *Translator) ofCollection(name string, n *python.Node) (operand, bool) {
	switch name {
	case "len":
		return t.length(t.value(n)), true
	case "list", "tuple":
		list := t.listOf(n)
		if list.addressable {
			list = operand{code: "slices.Clone(" + list.code + ")", typ: list.typ, unordered: list.unordered}
		}
		return list, true
	case "set", "frozenset":
		return t.set(t.listOf(n)), true
	case "reversed":
		list := inOrder(t.listOf(n))
		return code(list.typ, "reversedOf(%s)", list.code), true
	case "sum":
		list := t.listOf(n)
		if hasInfo(elementOf(list.typ), types.IsBoolean) {
			return code(intType, "len(filtered(%s, func(it bool) bool { return it }))", list.code), true
		}
		return code(elementOf(list.typ), "sumOf(%s)", list.code), true
	case "any", "all":
		list := t.listOf(n)
		elem := elementOf(list.typ)
		holds := t.isTrue(code(elem, "it"))
		if name == "any" {
			return code(boolType, "slices.ContainsFunc(%s, func(it %s) bool { return %s })", list.code, t.spell(elem),
				holds.code), true
		}
		return negate(code(boolType, "slices.ContainsFunc(%s, func(it %s) bool { return %s })", list.code,
			t.spell(elem), negate(holds).code)), true
	case "bytes":
		if list := inOrder(t.listOf(n)); hasInfo(elementOf(list.typ), types.IsInteger) {
			return code(bytesType(), "mapped(%s, func(it %s) byte { return byte(it) })", list.code,
				t.spell(elementOf(list.typ))), true
		}
	case "next":
		return t.next(n), true
	}
	return operand{}, false
}

func (t *Translator) next(n *python.Node) operand {
	o := t.value(n)
	if yieldOf(o.typ) == nil {
		fail("%s is no iterator or channel in Go", brief(n))
	}
	return code(tupleOf(yieldOf(o.typ), boolType), "nextOf(%s)", iterator(o))
}

func (t *Translator) ofScalar(name string, n *python.Node) (operand, bool) {
	switch name {
	case "str":
		return t.text(t.value(n)), true
	case "repr":
		return t.repr(t.value(n)), true
	case "bool":
		return t.truth(n), true
	case "ord":
		return code(intType, "int([]rune(%s)[0])", t.as(n, stringType).code), true
	case "chr":
		return code(stringType, "string(rune(%s))", t.as(n, intType).code), true
	case "math.sqrt", "math.sin", "math.cos", "math.tan", "math.log", "math.exp":
		return code(floatType, "math.%s%s(%s)", strings.ToUpper(name[5:6]), name[6:], t.as(n, floatType).code), true
	case "abs", "int", "float", "round", "math.floor", "math.ceil":
		return t.ofNumber(name, n), true
	}
	return operand{}, false
}

func (t *Translator) ofNumber(name string, n *python.Node) operand {
	o := t.value(n)
	own := method(o.typ, 0, map[string][]string{"abs": {"Abs"}, "int": {"Int"}, "float": {"Float", "Float64"}}[name]...)
	switch {
	case own != nil:
		return t.invoke(o.primary()+"."+own.Name(), own, nil)
	case name == "int" && hasInfo(o.typ, types.IsString):
		return code(intType, "strconv.Atoi(%s)", o.code)
	case name == "float" && hasInfo(o.typ, types.IsString):
		return code(floatType, "strconv.ParseFloat(%s, 64)", o.code)
	case !hasInfo(o.typ, types.IsInteger|types.IsFloat) || isCharacter(o.typ):
		fail("%s of the type %s is not translated", name, t.spell(o.typ))
	case name == "abs":
		return code(o.typ, "absOf(%s)", o.code)
	case name == "float":
		return code(floatType, "float64(%s)", o.code)
	case hasInfo(o.typ, types.IsInteger):
		return o
	}
	function := map[string]string{"int": "Trunc", "round": "RoundToEven", "math.floor": "Floor",
		"math.ceil": "Ceil"}[name]
	return code(intType, "int(math.%s(%s))", function, t.convert(o, n, floatType).code)
}

func (t *Translator) ofTwo(name string, first, second *python.Node) (operand, bool) {
	switch {
	case name == "round" && isNatural(second):
		return code(floatType, "rounded(%s, %s)", t.as(first, floatType).code, second.Text), true
	case name == "isinstance":
		return t.isInstance(t.value(first), second), true
	case name == "next" && second.Kind == python.None:
		return t.next(first), true
	}
	return operand{}, false
}

func (t *Translator) isInstance(o operand, class *python.Node) operand {
	if name := t.class(class); name != nil && class.Source != strings.ToLower(class.Source) {
		t.step.Exercises = true
		if !types.IsInterface(name.Type()) {
			t.noteReading("a subclass is taken to be a struct that embeds its parent")
		}
		return code(boolType, "isInstance[%s](%s)", name.Name(), o.code)
	}
	kinds := map[string]string{
		"bool": "Bool", "int": "Int", "float": "Float64", "str": "String",
		"list": "Slice", "dict": "Map",
	}[class.Source]
	fits := map[string]bool{
		"bool": hasInfo(o.typ, types.IsBoolean), "int": hasInfo(o.typ, types.IsInteger),
		"float": hasInfo(o.typ, types.IsFloat),
		"str":   hasInfo(o.typ, types.IsString) || isCharacter(o.typ), "list": elementOf(o.typ) != nil,
		"tuple": elementOf(o.typ) != nil || len(fieldsOf(o.typ)) > 0,
		"dict":  is[*types.Map](o.typ), "set": is[*types.Map](o.typ),
	}[class.Source]
	switch {
	case fits:
		return code(boolType, "isInstance[%s](%s)", t.spell(o.typ), o.code)
	case kinds == "" || !types.IsInterface(o.typ):
		fail("whether a %s is a %s is settled by the skeleton", t.spell(o.typ), brief(class))
	}
	return operand{code: fmt.Sprintf("reflect.ValueOf(%s).Kind() == reflect.%s", o.code, kinds), typ: boolType,
		prec: token.EQL.Precedence()}
}

// keywords splits arguments into the positional ones and those of the given names.
func keywords(arguments []*python.Node, names ...string) (positional []*python.Node, named map[string]*python.Node) {
	named = map[string]*python.Node{}
	for _, argument := range arguments {
		switch {
		case argument.Kind != python.Keyword:
			positional = append(positional, argument)
		case slices.Contains(names, argument.Text):
			named[argument.Text] = argument.Items[0]
		default:
			fail("the argument %s is not translated", argument.Text)
		}
	}
	return positional, named
}

// ranking translates sorted, min and max.
func (t *Translator) ranking(name string, n *python.Node) operand {
	arguments, named := keywords(n.Items[1:], "key", "reverse")
	if len(arguments) != 1 {
		arguments = []*python.Node{{Kind: python.List, Items: arguments, Source: n.Source}}
	}
	list := t.listOf(arguments[0])
	elem, title := elementOf(list.typ), strings.ToUpper(name[:1])+name[1:]
	result := elem
	if name == "sorted" {
		result, list.code = types.NewSlice(elem), "slices.Values("+list.code+")"
	}
	if len(named) == 0 && hasInfo(elem, types.IsOrdered) && compareMethod(elem) == nil {
		return code(result, "slices.%s(%s)", title, list.code)
	}
	if named["key"] != nil {
		inOrder(list) // which decides between equal keys
	}
	comparer := t.comparer(elem, named["key"])
	if reverse := named["reverse"]; reverse != nil && t.constant(reverse, boolType) == "true" {
		comparer = "descending(" + comparer + ")"
	}
	if name == "sorted" {
		title += "Stable"
	}
	return code(result, "slices.%sFunc(%s, %s)", title, list.code, comparer)
}

func (t *Translator) numbers(n *python.Node) operand {
	var bounds []string
	for _, argument := range n.Items[1:] {
		bounds = append(bounds, t.as(argument, intType).code)
	}
	if len(bounds) == 1 {
		bounds = slices.Insert(bounds, 0, "0")
	}
	if len(bounds) == 2 {
		bounds = append(bounds, "1")
	}
	return code(types.NewSlice(intType), "rangeOf(%s)", strings.Join(bounds, ", "))
}

func (t *Translator) date(arguments []*python.Node) operand {
	for _, pkg := range t.skeleton.Imports() {
		if pkg.Path() == "time" {
			month := t.as(arguments[1], pkg.Scope().Lookup("Month").Type())
			return code(pkg.Scope().Lookup("Time").Type(), "time.Date(%s, %s, %s, 0, 0, 0, 0, time.UTC)",
				t.as(arguments[0], intType).code, month.code, t.as(arguments[2], intType).code)
		}
	}
	fail("the skeleton has no use for a time.Time")
	return operand{}
}
