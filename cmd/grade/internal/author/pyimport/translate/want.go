package translate

import (
	"cmp"
	"fmt"
	"go/types"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/course"
)

// expectText expects of o, which is n, the value that Python shows as text.
// It returns the code to run.
func (t *Translator) expectText(o operand, n *python.Node, text string) string {
	if digits, ok := strings.CutSuffix(text, "..."); ok && t.example.Has("ELLIPSIS") && hasInfo(o.typ, types.IsFloat) {
		if _, decimals, ok := strings.Cut(digits, "."); ok {
			text, t.step.Tolerance = digits, math.Pow10(-len(decimals))
		}
	}
	if strings.Contains(text, " object at 0x") || t.example.Has("ELLIPSIS") && strings.Contains(text, "...") {
		fail("what Python shows here is no whole value")
	}
	shown, err := python.Expression(text)
	if err != nil {
		shown = &python.Node{Kind: python.Name} // as good as any text that is no value
	}
	if run, ok := t.expectRepr(o, n, shown, text); ok {
		return run
	}
	if err != nil {
		fail("what is shown is no Python value (%v), and Go returns %s", err, t.spell(o.typ))
	}
	return t.expectValue(o, n, shown)
}

// expectRepr expects text of an object that describes itself, unless its fields
// can be compared instead.
func (t *Translator) expectRepr(o operand, n, shown *python.Node, text string) (run string, ok bool) {
	typ := resultsOf(o)[0]
	m := method(typ, 0, "GoString", "String")
	isOne := len(resultsOf(o)) == 1 || isCommaOK(o) && !shown.IsLiteral()
	if !isOne || m == nil || shown.Kind == python.None || isStandard(typ, "time", "Time") {
		return "", false
	}
	showsFields := shown.Kind == python.Call && len(shown.Items)-1 == len(fieldsOf(typ))
	switch {
	case t.isOpaque(typ) && shown.Kind == python.String:
		t.note("where Python gives a string and Go a %s, its String method is compared", t.spell(typ))
		text, run = shown.Text, t.text(t.single(o, n)).code
	case t.isOpaque(typ) && !isCommaOK(o):
		t.noteRepr(typ)
		run = o.code
	case t.isOpaque(typ), !shown.IsLiteral() && (m.Name() == "GoString" || !showsFields):
		run = t.repr(t.single(o, n)).code
	default:
		return "", false
	}
	t.step.Want = quoted(text)
	return run, true
}

func quoted(text string) *course.Literal { return &course.Literal{Text: text, Quoted: true} }

// expectValue expects a value of o, which is n, and returns the code to run.
func (t *Translator) expectValue(o operand, n, shown *python.Node) string {
	results := resultsOf(o)
	isTuple := shown.IsSequence() && len(shown.Items) == len(results) && len(results) > 1
	var want course.Literal
	switch {
	case len(results) == 0 && shown.Kind == python.None:
		return o.code
	case isCommaOK(o) && shown.Kind == python.None:
		t.noteCommaOK()
		t.step.Want = &course.Literal{Text: "false"}
		return "hasValue(" + o.code + ")"
	case isCommaOK(o) && (!isTuple || shown.Items[1].Kind != python.Bool):
		t.noteCommaOK()
		want = course.Literal{Kind: course.List, Items: []course.Literal{t.want(shown, results[0]), {Text: "true"}}}
	case isTuple:
		want.Kind = course.List
		for i, item := range shown.Items {
			want.Items = append(want.Items, t.want(item, results[i]))
		}
	case len(results) != 1:
		fail("%s has %d results in Go, which %s does not fit", brief(n), len(results), brief(shown))
	default:
		if isList := elementOf(o.typ) != nil || yieldOf(o.typ) != nil; shown.Kind == python.Set && isList {
			o.unordered, shown = true, &python.Node{Kind: python.List, Items: shown.Items, Source: shown.Source}
		}
		want = t.want(shown, o.typ)
	}
	t.step.Want, t.step.Unordered = &want, o.unordered
	if !hasInfo(o.typ, types.IsInteger) && !t.isOpaque(o.typ) {
		t.settleTolerance(shown)
	}
	return o.code
}

// want writes a Python value as the case file has one of type typ.
func (t *Translator) want(n *python.Node, typ types.Type) course.Literal {
	t.spend()
	switch {
	case n.Kind == python.None && isNilable(typ):
		return course.Literal{Kind: course.Null}
	case n.Kind == python.None && hasInfo(typ, types.IsString):
		t.noteEmptyNone()
		return *quoted("")
	case n.Kind == python.None && t.spell(typ) == "rune":
		t.note("None is taken to be 0 where the skeleton has a rune")
		return course.Literal{Text: "0"}
	case n.Kind == python.None:
		fail("Python gives None, which the type %s cannot be", t.spell(typ))
	case isStandard(typ, "time", "Time"):
		return t.wantDate(n, typ)
	case t.isOpaque(typ) && method(typ, 0, "GoString", "String") == nil:
		fail("the type %s has no exported fields, and no GoString or String method to compare by", t.spell(typ))
	case t.isOpaque(typ), types.IsInterface(typ) && n.Kind == python.Call:
		t.noteRepr(typ)
		return *quoted(n.Source)
	case types.IsInterface(typ) && n.IsDisplay():
		return t.wantCollection(n,
			map[bool]types.Type{true: types.NewSlice(typ), false: types.NewMap(typ, typ)}[n.IsSequence()])
	case types.IsInterface(typ) && n.IsConstant():
		return t.want(n, t.naturalType(n))
	case is[*types.Pointer](typ):
		return t.want(n, pointee(typ))
	case is[*types.Basic](typ):
		return t.wantScalar(n, typ)
	}
	return t.wantCollection(n, typ)
}

func (t *Translator) wantScalar(n *python.Node, typ types.Type) course.Literal {
	switch whole, isWhole := strings.CutSuffix(n.Text, ".0"); {
	case n.Kind == python.Bytes && !utf8.ValidString(n.Text):
	case n.Kind == python.String && describes(typ) && !isStandard(typ, "time", "Duration"):
		return *quoted(n.Text)
	case n.Kind == python.Float && isWhole && hasInfo(typ, types.IsInteger):
		return course.Literal{Text: whole}
	case hasInfo(typ, types.IsFloat) && slices.Contains([]string{"inf", "-inf", "nan"}, n.Source):
		return course.Literal{Text: n.Source}
	case n.IsConstant():
		t.constant(n, typ)
		return course.Literal{Text: n.Text, Quoted: n.Kind == python.String && isCharacter(typ) ||
			hasInfo(typ, types.IsString)}
	}
	t.misfit(n, typ)
	return course.Literal{}
}

func (t *Translator) wantDate(n *python.Node, typ types.Type) course.Literal {
	var year, month, day int
	if _, err := fmt.Sscanf(n.Source, "datetime.date(%d, %d, %d)", &year, &month, &day); err != nil {
		t.misfit(n, typ)
	}
	return *quoted(fmt.Sprintf("%04d-%02d-%02d", year, month, day))
}

func (t *Translator) wantCollection(n *python.Node, typ types.Type) course.Literal {
	elem := cmp.Or(elementOf(typ), yieldOf(typ))
	m, isMap := typ.Underlying().(*types.Map)
	out := course.Literal{Kind: course.Mapping}
	switch {
	case elem != nil:
		return t.wantList(n, typ, elem)
	case isMap && n.Kind == python.Dict:
		for pair := range slices.Chunk(n.Items, 2) {
			out.Keys, out.Items = append(out.Keys, t.want(pair[0], m.Key())), append(out.Items,
				t.want(pair[1], m.Elem()))
		}
	case isMap && n.Kind == python.Set && (isSet(m) || isAny(m.Elem())):
		present := course.Literal{Text: "true"}
		if is[*types.Struct](m.Elem()) {
			present = course.Literal{Kind: course.Mapping}
		}
		for _, item := range n.Items {
			out.Keys, out.Items = append(out.Keys, t.want(item, m.Key())), append(out.Items, present)
		}
	case is[*types.Struct](typ):
		for i, item := range t.fieldValues(n, typ) {
			field := fieldsOf(typ)[i]
			out.Keys, out.Items = append(out.Keys, course.Literal{Text: field.Name()}), append(out.Items,
				t.want(item, field.Type()))
		}
	default:
		t.misfit(n, typ)
	}
	return out
}

func (t *Translator) wantList(n *python.Node, typ, elem types.Type) course.Literal {
	out := course.Literal{Kind: course.List}
	switch {
	case n.Kind == python.Bytes && isCharacter(elem):
		for _, b := range []byte(n.Text) {
			out.Items = append(out.Items, course.Literal{Text: strconv.Itoa(int(b))})
		}
	case n.Kind == python.String && isCharacter(elem):
		return *quoted(n.Text)
	case n.Kind == python.String && t.spelled && elem == stringType:
		return t.wantList(letters(n), typ, elem)
	case n.Kind == python.Set && len(n.Items) > 1:
		fail("the order of %s inside another value cannot be left open", t.spell(typ))
	case n.IsSequence() || n.Kind == python.Set:
		for _, item := range n.Items {
			out.Items = append(out.Items, t.want(item, elem))
		}
	default:
		t.misfit(n, typ)
	}
	return out
}
