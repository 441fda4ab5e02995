package translate

import (
	"fmt"
	"go/token"
	"go/types"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

func (t *Translator) comparison(n *python.Node) operand {
	op, left, right := n.Text, n.Items[0], n.Items[1]
	var o operand
	switch {
	case op == "in" || op == "not in":
		o = t.contains(right, left)
	case right.Kind == python.None && (op == "==" || op == "!=" || strings.HasPrefix(op, "is")):
		o = t.isNone(left)
	case strings.HasPrefix(op, "is"):
		a, b := t.operands(left, right)
		if !is[*types.Pointer](a.typ) && !types.IsInterface(a.typ) && right.Kind != python.Bool {
			fail("values of the type %s have no identity for `is` to compare", t.spell(a.typ))
		}
		o = infix(boolType, a, token.EQL, b)
	default:
		a, b := t.operands(left, right)
		return t.relate(a, goOperator(op), b)
	}
	if op == "!=" || strings.Contains(op, "not") {
		return negate(o)
	}
	return o
}

// chain translates a < b < c, in which b is evaluated once.
func (t *Translator) chain(n *python.Node) (o operand) {
	if len(n.Items) > 2 {
		fail("a chain of more than two comparisons is not translated")
	}
	first, second := *n.Items[0], *n.Items[1]
	middle := t.value(first.Items[1])
	t.scoped(func() {
		// No Python name starts with a digit, so this one hides none.
		name := &python.Node{Kind: python.Name, Text: "0", Source: first.Items[1].Source}
		t.variables[name.Text] = &variable{operand: code(middle.typ, "it")}
		first.Items, second.Items = []*python.Node{first.Items[0], name}, []*python.Node{name, second.Items[1]}
		both := infix(boolType, t.comparison(&first), token.LAND, t.comparison(&second))
		o = code(boolType, "func(it %s) bool { return %s }(%s)", t.spell(middle.typ), both.code, middle.code)
	})
	return o
}

func (t *Translator) isNone(n *python.Node) operand {
	o := t.results(n)
	switch {
	case isCommaOK(o):
		t.noteCommaOK()
		return negate(code(boolType, "hasValue(%s)", o.code))
	case len(resultsOf(o)) != 1:
	case isNilable(o.typ):
		return infix(boolType, o, token.EQL, code(o.typ, "nil"))
	case hasInfo(o.typ, types.IsString):
		t.noteEmptyNone()
		return infix(boolType, o, token.EQL, code(o.typ, `""`))
	}
	fail("%s cannot be None in Go", brief(n))
	return o
}

func compareMethod(typ types.Type) *types.Func { return method(typ, 1, "Compare", "Cmp", "Vergelijk") }

// ask calls a method of a's with b.
func (t *Translator) ask(a operand, m *types.Func, b operand) operand {
	b = t.convert(b, &python.Node{Source: b.code}, m.Signature().Params().At(0).Type())
	t.step.Exercises = t.step.Exercises || m.Pkg() == t.skeleton.Package
	return code(m.Signature().Results().At(0).Type(), "%s.%s(%s)", a.primary(), m.Name(), b.code)
}

func (t *Translator) relate(a operand, op token.Token, b operand) operand {
	if op == token.EQL || op == token.NEQ {
		return t.equality(a, op, b)
	}
	switch less := method(a.typ, 1, "Less"); {
	case compareMethod(a.typ) == nil && less != nil:
		if op == token.GTR || op == token.LEQ {
			a, b = b, a
		}
		if op == token.LSS || op == token.GTR {
			return t.ask(a, less, b)
		}
		return negate(t.ask(a, less, b))
	case compareMethod(a.typ) == nil && hasInfo(a.typ, types.IsOrdered):
		return infix(boolType, a, op, b)
	}
	return infix(boolType, t.order(a, b), op, code(intType, "0"))
}

func (t *Translator) equality(a operand, op token.Token, b operand) operand {
	var o operand
	switch equal := method(a.typ, 1, "Equal", "Equals"); {
	case equal != nil:
		o = t.ask(a, equal, b)
	case compareMethod(a.typ) != nil:
		return infix(boolType, t.order(a, b), op, code(intType, "0"))
	case is[*types.Basic](a.typ):
		return infix(boolType, a, op, b)
	case a.unordered || b.unordered:
		fail("the order of a Go map cannot be compared")
	case !types.AssignableTo(a.typ, b.typ) && !types.AssignableTo(b.typ, a.typ):
		fail("the types %s and %s cannot be compared", t.spell(a.typ), t.spell(b.typ))
	default:
		o = t.sameContent(a, b)
	}
	if op == token.NEQ {
		return negate(o)
	}
	return o
}

func (t *Translator) sameContent(a, b operand) operand {
	t.spend()
	container, ok := a.typ.Underlying().(interface{ Elem() types.Type })
	if ok && (is[*types.Slice](a.typ) || is[*types.Map](a.typ)) {
		pkg := map[bool]string{true: "slices", false: "maps"}[is[*types.Slice](a.typ)]
		elem := container.Elem()
		if is[*types.Basic](elem) {
			return code(boolType, "%s.Equal(%s, %s)", pkg, a.code, b.code)
		}
		t.notRecursive(a.typ)
		same := t.equality(code(elem, "a"), token.EQL, code(elem, "b"))
		return code(boolType, "%s.EqualFunc(%s, %s, func(a, b %s) bool { return %s })", pkg, a.code, b.code,
			t.spell(elem), same.code)
	}
	if s, ok := pointee(a.typ).Underlying().(*types.Struct); ok &&
		(len(fieldsOf(a.typ)) < s.NumFields() || t.isOpaque(a.typ)) {
		fail("the type %s has no Equal or Compare method", t.spell(a.typ))
	}
	return code(boolType, "reflect.DeepEqual(%s, %s)", a.code, b.code)
}

// isOpaque reports whether typ is a struct with a name and no exported fields.
func (t *Translator) isOpaque(typ types.Type) bool {
	_, named := types.Unalias(pointee(typ)).(*types.Named)
	return named && is[*types.Struct](pointee(typ)) && len(fieldsOf(typ)) == 0
}

// notRecursive refuses a type that holds itself, for which code would never end.
func (t *Translator) notRecursive(typ types.Type) {
	const deepest = 12
	var walk func(inner types.Type, depth int)
	walk = func(inner types.Type, depth int) {
		if t.spend(); depth > deepest {
			fail("values of the recursive type %s cannot be compared", t.spell(typ))
		}
		if container, ok := inner.Underlying().(interface{ Elem() types.Type }); ok {
			walk(container.Elem(), depth+1)
		} else if compareMethod(inner) == nil && method(inner, 1, "Equal", "Equals") == nil {
			for _, field := range fieldsOf(inner) {
				walk(field.Type(), depth+1)
			}
		}
	}
	walk(typ, 0)
}

// order returns an int that is negative if a comes before b, and 0 if neither does.
func (t *Translator) order(a, b operand) operand {
	switch m, less := compareMethod(a.typ), method(a.typ, 1, "Less"); {
	case m != nil:
		return t.ask(a, m, b)
	case less != nil:
		return code(intType, "orderOf(%s, %s)", t.ask(a, less, b).code, t.ask(b, less, a).code)
	case hasInfo(a.typ, types.IsOrdered):
		return code(intType, "cmp.Compare(%s, %s)", a.code, b.code)
	}
	t.notRecursive(a.typ)
	if elem := elementOf(a.typ); elem != nil {
		return code(intType, "slices.CompareFunc(%s, %s, %s)", t.ordered(a).code, t.ordered(b).code,
			t.comparer(elem, nil))
	}
	// A struct with no methods stands for a tuple; a class would need to say how it is ordered.
	fields := fieldsOf(a.typ)
	if len(fields) == 0 || len(members(a.typ)) > len(fields) {
		fail("the type %s has no Compare or Less method", t.spell(a.typ))
	}
	var parts []string
	for _, f := range fields {
		parts = append(parts, t.order(code(f.Type(), "a.%s", f.Name()), code(f.Type(), "b.%s", f.Name())).code)
	}
	if byField := "cmp.Or(" + strings.Join(parts, ", ") + ")"; a.code != "a" || b.code != "b" {
		return code(intType, "func(a, b %s) int { return %s }(%s, %s)", t.spell(a.typ), byField, a.code, b.code)
	}
	return code(intType, "cmp.Or(%s)", strings.Join(parts, ", "))
}

// comparer returns a function that orders values of type typ, by a key if one is given.
func (t *Translator) comparer(typ types.Type, key *python.Node) string {
	if key == nil {
		return fmt.Sprintf("func(a, b %s) int { return %s }", t.spell(typ),
			t.order(code(typ, "a"), code(typ, "b")).code)
	}
	function, keyType := t.keyFunction(key, typ)
	return fmt.Sprintf("byKey(%s, %s)", function, t.comparer(keyType, nil))
}

// keyFunction translates the key= of sorted, min and max.
func (t *Translator) keyFunction(key *python.Node, typ types.Type) (function string, result types.Type) {
	parameter := &python.Node{Kind: python.Name, Text: "item", Source: "item"}
	body := &python.Node{Kind: python.Call, Items: []*python.Node{key, parameter}, Source: key.Source}
	if key.Kind == python.Lambda && len(key.Items) == 2 {
		parameter, body = key.Items[0], key.Items[1]
	}
	return t.function(parameter, typ, func() operand { return t.record(body) })
}

// record is value, but keeps the types of a short tuple's items.
func (t *Translator) record(n *python.Node) operand {
	if n.Kind != python.Tuple || len(n.Items) < 2 || len(n.Items) > 3 || !isAny(t.commonType(n.Items)) {
		return t.value(n)
	}
	var parts []string
	var list []types.Type
	for _, item := range n.Items {
		o := t.value(item)
		parts, list = append(parts, o.code), append(list, o.typ)
	}
	return code(recordOf(list...), "%s(%s)", map[int]string{2: "pairOf", 3: "tripleOf"}[len(list)],
		strings.Join(parts, ", "))
}

func (t *Translator) contains(container, item *python.Node) operand {
	var o operand
	if container.IsSequence() || container.Kind == python.Set {
		list := *container
		list.Kind = python.List
		o = t.as(&list, types.NewSlice(t.naturalType(item)))
	} else {
		o = t.value(container)
	}
	m, isMap := o.typ.Underlying().(*types.Map)
	switch has := method(o.typ, 1, "Contains", "Has", "Bevat"); {
	case has != nil:
		return t.invoke(o.primary()+"."+has.Name(), has, []*python.Node{item})
	case hasInfo(o.typ, types.IsString):
		return code(boolType, "strings.Contains(%s, %s)", t.as(container, stringType).code, t.as(item, stringType).code)
	case isMap:
		return code(boolType, "hasKey(%s, %s)", o.code, t.as(item, m.Key()).code)
	}
	list := t.list(o)
	elem := elementOf(list.typ)
	if is[*types.Basic](elem) {
		return code(boolType, "slices.Contains(%s, %s)", list.code, t.as(item, elem).code)
	}
	same := t.equality(code(elem, "a"), token.EQL, code(elem, "b"))
	return code(boolType, "containsBy(%s, %s, func(a, b %s) bool { return %s })", list.code, t.as(item, elem).code,
		t.spell(elem), same.code)
}
