package translate

import (
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

// naturalType returns the Go type for an expression of which nothing is asked.
func (t *Translator) naturalType(n *python.Node) types.Type {
	t.spend()
	switch n.Kind {
	case python.None:
		return anyType()
	case python.Bool:
		return boolType
	case python.Int:
		return intType
	case python.Float:
		return floatType
	case python.String:
		return stringType
	case python.Bytes:
		return bytesType()
	case python.List, python.Tuple:
		return types.NewSlice(t.commonType(n.Items))
	case python.Set:
		return types.NewMap(t.commonType(n.Items), boolType)
	case python.Dict:
		keys, values := entries(n)
		return types.NewMap(t.commonType(keys), t.commonType(values))
	}
	return t.value(n).typ
}

func entries(dict *python.Node) (keys, values []*python.Node) {
	for pair := range slices.Chunk(dict.Items, 2) {
		keys, values = append(keys, pair[0]), append(values, pair[1])
	}
	return keys, values
}

// commonType returns a type that all items have: their own, float64 for mixed
// numbers, the skeleton's richest interface, or any.
func (t *Translator) commonType(items []*python.Node) types.Type {
	var list []types.Type
	for _, item := range items {
		list = append(list, t.naturalType(item))
	}
	all := func(holds func(types.Type) bool) bool {
		return len(list) > 0 && !slices.ContainsFunc(list, func(typ types.Type) bool { return !holds(typ) })
	}
	switch {
	case all(func(typ types.Type) bool { return types.Identical(typ, list[0]) }):
		return list[0]
	case all(func(typ types.Type) bool { return typ == intType || typ == floatType }):
		return floatType
	}
	best, most := anyType(), 0
	for _, obj := range t.declared() {
		i, ok := obj.Type().Underlying().(*types.Interface)
		if _, isType := obj.(*types.TypeName); ok && isType && obj.Exported() && i.NumMethods() > most &&
			all(func(typ types.Type) bool { return types.AssignableTo(typ, obj.Type()) }) {
			best, most = obj.Type(), i.NumMethods()
		}
	}
	return best
}

// as translates n into what can be assigned to typ.
func (t *Translator) as(n *python.Node, typ types.Type) operand {
	t.spend()
	switch {
	case n.Kind == python.Lambda:
		return t.lambda(n, typ)
	case !n.IsConstant() && !n.IsDisplay():
		t.learnUse(n, typ)
		return t.convert(t.value(n), n, typ)
	case n.Kind == python.None && isNilable(typ):
		return code(typ, "nil")
	case n.Kind == python.None && hasInfo(typ, types.IsString):
		t.noteEmptyNone()
		return code(typ, `""`)
	case isAny(typ):
		return t.as(n, t.naturalType(n))
	case n.Kind == python.Int && isStandard(typ, "math/big", "Int"):
		return code(typ, "bigInt(%q)", n.Text)
	case is[*types.Pointer](typ) && n.IsDisplay():
		return prefix(typ, "&", t.as(n, pointee(typ)))
	case is[*types.Pointer](typ):
		return code(typ, "pointerTo[%s](%s)", t.spell(pointee(typ)), t.as(n, pointee(typ)).code)
	case n.IsDisplay():
		return code(typ, "%s{%s}", t.spell(typ), strings.Join(t.elements(n, typ), ", "))
	}
	o := code(typ, "%s", t.constant(n, typ))
	if strings.HasPrefix(o.code, "-") {
		o.prec = token.UnaryPrec
	}
	return o
}

func (t *Translator) noteEmptyNone() {
	t.noteReading(`None is taken to be "" where the skeleton has a string`)
}

func (t *Translator) misfit(n *python.Node, typ types.Type) {
	fail("%s does not fit the type %s", brief(n), t.spell(typ))
}

func (t *Translator) constant(n *python.Node, typ types.Type) string {
	isText := n.Kind == python.String || n.Kind == python.Bytes
	switch {
	case n.Kind == python.Bool && hasInfo(typ, types.IsBoolean),
		n.Kind == python.Int && hasInfo(typ, types.IsNumeric),
		n.Kind == python.Float && hasInfo(typ, types.IsFloat|types.IsComplex):
		return n.Text
	case isText && hasInfo(typ, types.IsString):
		return strconv.Quote(n.Text)
	case n.Kind == python.String && isCharacter(typ) && utf8.RuneCountInString(n.Text) == 1:
		return strconv.QuoteRune([]rune(n.Text)[0])
	case isText && is[*types.Slice](typ) && isCharacter(elementOf(typ)):
		return t.spell(typ) + "(" + strconv.Quote(n.Text) + ")"
	case n.Kind == python.Int && hasInfo(typ, types.IsString) && !raises(t.example):
		// Where an error is expected, the type may be what is wrong.
		t.note("a number is written as text where the skeleton has a string")
		return strconv.Quote(n.Text)
	}
	t.misfit(n, typ)
	return ""
}

// elements returns what stands between the braces of a composite literal.
func (t *Translator) elements(n *python.Node, typ types.Type) (parts []string) {
	switch u := typ.Underlying().(type) {
	case *types.Slice, *types.Array:
		if array, ok := u.(*types.Array); n.Kind == python.Dict || ok && array.Len() != int64(len(n.Items)) {
			t.misfit(n, typ)
		}
		if n.Kind == python.Set && raises(t.example) {
			fail("the error may be about being given a set, which the type %s rules out", t.spell(typ))
		}
		for _, item := range n.Items {
			parts = append(parts, t.element(item, elementOf(typ)))
		}
	case *types.Map:
		return t.mapElements(n, typ, u)
	case *types.Struct:
		for i, item := range t.fieldValues(n, typ) {
			parts = append(parts, fieldsOf(typ)[i].Name()+": "+t.as(item, fieldsOf(typ)[i].Type()).code)
		}
	default:
		t.misfit(n, typ)
	}
	return parts
}

func (t *Translator) mapElements(n *python.Node, typ types.Type, m *types.Map) (parts []string) {
	if n.Kind == python.Dict {
		for pair := range slices.Chunk(n.Items, 2) {
			parts = append(parts, t.element(pair[0], m.Key())+": "+t.element(pair[1], m.Elem()))
		}
		return parts
	}
	if !isSet(m) {
		t.misfit(n, typ)
	}
	seen := map[string]bool{}
	for _, item := range n.Items {
		if key := t.element(item, m.Key()); !seen[key] {
			seen[key], parts = true, append(parts, key+": "+presence(m))
		}
	}
	return parts
}

// presence returns the value that a set has for its members.
func presence(set *types.Map) string {
	if is[*types.Struct](set.Elem()) {
		return "{}"
	}
	return "true"
}

// element translates an item of a composite literal, without the type that Go implies.
func (t *Translator) element(n *python.Node, typ types.Type) string {
	switch {
	case n.IsSequence() && isAny(typ):
		return t.as(n, types.NewSlice(typ)).code // nested like the list around it
	case n.IsDisplay() && !types.IsInterface(typ):
		return "{" + strings.Join(t.elements(n, pointee(typ)), ", ") + "}"
	}
	return t.as(n, typ).code
}

// fieldValues returns a value for each of a struct's exported fields, from a
// tuple, a dict or the arguments of a call.
func (t *Translator) fieldValues(n *python.Node, typ types.Type) []*python.Node {
	items := n.Items
	switch n.Kind {
	case python.Call:
		items = items[1:]
	case python.Dict:
		items = nil
		for pair := range slices.Chunk(n.Items, 2) {
			items = append(items, &python.Node{Kind: python.Keyword, Text: pair[0].Text, Items: pair[1:]})
		}
	case python.List, python.Tuple:
	default:
		t.misfit(n, typ)
	}
	fields := fieldsOf(typ)
	if len(items) != len(fields) {
		t.misfit(n, typ)
	}
	return arrange(t.spell(typ), fields, items)
}

// learnUse gives a variable that holds a literal the type that it is first passed as.
func (t *Translator) learnUse(n *python.Node, typ types.Type) {
	v := t.variables[n.Text]
	if !t.scouting || n.Kind != python.Name || v == nil || v.literal == nil || t.uses[v.literal] != nil || isAny(typ) {
		return
	}
	if !is[*types.Struct](pointee(typ)) {
		typ = pointee(typ)
	}
	if t.try(func() { t.as(v.literal, typ) }) == nil {
		t.uses[v.literal], v.typ = typ, typ
	}
}

// convert returns o, which is n, as what can be assigned to typ.
func (t *Translator) convert(o operand, n *python.Node, typ types.Type) operand {
	array, toArray := typ.Underlying().(*types.Array)
	switch {
	case types.AssignableTo(o.typ, typ):
		return o
	case o.addressable && types.AssignableTo(types.NewPointer(o.typ), typ):
		return prefix(typ, "&", o)
	case types.AssignableTo(pointee(o.typ), typ):
		return prefix(typ, "*", o)
	case types.AssignableTo(types.NewPointer(o.typ), typ):
		return code(typ, "pointerTo(%s)", o.code)
	case hasInfo(o.typ, types.IsInteger) && hasInfo(typ, types.IsNumeric),
		hasInfo(o.typ, types.IsFloat) && hasInfo(typ, types.IsFloat),
		hasInfo(o.typ, types.IsString) && hasInfo(typ, types.IsString),
		isCharacter(o.typ) && hasInfo(typ, types.IsString),
		toArray && types.Identical(o.typ.Underlying(), types.NewSlice(array.Elem())):
		return code(typ, "%s(%s)", t.spell(typ), o.code)
	case hasInfo(o.typ, types.IsString) && isCharacter(typ) && n.Kind == python.Index &&
		n.Items[1].Kind != python.Slice:
		return code(typ, "[]%s(%s)[0]", t.spell(typ), o.code)
	case is[*types.Slice](typ) && !is[*types.Slice](o.typ) && t.iterable(o):
		return t.convert(t.list(o), n, typ)
	}
	fail("%s has the type %s, where %s is needed", brief(n), t.spell(o.typ), t.spell(typ))
	return o
}

// typed returns o so that a variable declared from it has the type typ.
func (t *Translator) typed(n *python.Node, typ types.Type) operand {
	o := t.as(n, typ)
	switch {
	case n.IsDisplay() && !types.IsInterface(typ), n.Kind == python.Bytes:
	case n.IsConstant() && n.Kind != python.None &&
		(types.Identical(t.naturalType(n), typ) || is[*types.Slice](typ) || is[*types.Pointer](typ)):
	case n.Kind == python.String && t.spell(typ) == "rune":
	case is[*types.Pointer](typ) || is[*types.Signature](typ):
		return code(typ, "(%s)(%s)", t.spell(typ), o.code)
	default:
		return code(typ, "%s(%s)", t.spell(typ), o.code)
	}
	return o
}
