package planner

import (
	"fmt"
	"go/types"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/want"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// tuple reads a list that has one value for each of several results.
func (r *reader) tuple(lit course.Literal, results []types.Type) value.Value {
	if lit.Kind != course.List || len(lit.Items) != len(results) {
		r.planner.mistake(lit.Pos, fmt.Sprintf("there are %d results here: write a list of %[1]d values", len(results)))
		return value.Value{}
	}
	v := value.Value{Kind: value.Tuple}
	for i, item := range lit.Items {
		v.Elems = append(v.Elems, r.read(item, results[i]))
	}
	return v
}

// list reads the elements of a slice, array, channel or iterator. Runes and
// bytes may be written as one text.
func (r *reader) list(lit course.Literal, t, elem types.Type) value.Value {
	v := value.Value{Kind: value.List}
	form := innermostForm(types.NewSlice(elem))
	switch {
	case isNil(lit):
	case lit.Kind == course.Scalar && (form == value.Rune || form == value.Byte):
		v.Elems = want.Characters(lit.Text, form)
	case lit.Kind != course.List:
		return r.mismatch(lit, t, "write a list, such as [a, b]")
	}
	for _, item := range lit.Items {
		v.Elems = append(v.Elems, r.read(item, elem))
	}
	return v
}

// iterator reads what an iter.Seq or iter.Seq2 yields. The pairs of the latter
// may be written as a list or as a mapping.
func (r *reader) iterator(lit course.Literal, t types.Type, signature *types.Signature) value.Value {
	var yielded []types.Type
	if signature.Params().Len() == 1 && signature.Results().Len() == 0 {
		yield, ok := signature.Params().At(0).Type().Underlying().(*types.Signature)
		if ok && yield.Results().Len() == 1 {
			yielded = valueTypes(yield.Params())
		}
	}
	switch {
	case len(yielded) == 1:
		return r.list(lit, t, yielded[0])
	case len(yielded) != 2:
		return r.mismatch(lit, t, "a function cannot be compared: call it")
	case lit.Kind == course.Scalar:
		return r.mismatch(lit, t, "write a list of pairs")
	}

	v := value.Value{Kind: value.List}
	for i, item := range lit.Items {
		if lit.Kind == course.Mapping {
			item = course.Literal{Kind: course.List, Items: []course.Literal{lit.Keys[i], item}}
		}
		v.Elems = append(v.Elems, r.tuple(item, yielded))
	}
	return v
}

// entries reads a map.
func (r *reader) entries(lit course.Literal, t types.Type, m *types.Map) value.Value {
	if lit.Kind != course.Mapping && !isNil(lit) {
		return r.mismatch(lit, t, "write a mapping, such as {a: 1}")
	}
	v, seen := value.Value{Kind: value.Map}, map[string]bool{}
	for i, item := range lit.Items {
		key := r.read(lit.Keys[i], m.Key())
		if key.Kind != value.None && key.Kind != value.Written && seen[key.Key()] {
			r.planner.mistake(lit.Keys[i].Pos, "the key "+key.Short()+" is repeated")
		}
		seen[key.Key()] = true
		v.Elems = append(v.Elems, key, r.read(item, m.Elem()))
	}
	return v
}

// fields reads the exported fields of a struct. A field that is left out has
// its zero value.
func (r *reader) fields(lit course.Literal, t types.Type, s *types.Struct) value.Value {
	if lit.Kind != course.Mapping && (s.NumFields() > 0 || lit.Kind != course.Null) {
		return r.mismatch(lit, t, "write a mapping of its exported fields")
	}

	fields := exportedFields(s)
	v := value.Value{Kind: value.Struct, Elems: make([]value.Value, len(fields))}
	var names []string
	for i, field := range fields {
		names = append(names, field.Name())
		v.Elems[i] = r.zero(field.Type())
	}

	var given []int
	lit = nestPromoted(lit, s)
	for i, key := range lit.Keys {
		j := want.FieldIndex(names, key.Text)
		switch nearest := diag.Nearest(key.Text, names); {
		case j < 0 && nearest != "":
			r.planner.mistake(key.Pos,
				fmt.Sprintf("%s has no exported field %s; did you mean %s?", r.planner.typeName(t), key.Text, nearest))
		case j < 0:
			r.planner.mistake(key.Pos, fmt.Sprintf("%s has no exported field %s", r.planner.typeName(t), key.Text))
		case slices.Contains(given, j):
			r.planner.mistake(key.Pos, "the field "+names[j]+" is repeated")
		default:
			v.Elems[j], given = r.read(lit.Items[i], fields[j].Type()), append(given, j)
		}
	}

	for i, name := range names {
		v.Elems[i].Name = name
	}
	return v
}

// nestPromoted moves each promoted field under the embedded struct that has it.
func nestPromoted(lit course.Literal, s *types.Struct) course.Literal {
	out, places := lit, map[string]int{}
	out.Keys, out.Items = nil, nil
	for i, key := range lit.Keys {
		obj, path, _ := types.LookupFieldOrMethod(s, false, nil, key.Text)
		if _, isField := obj.(*types.Var); !isField || len(path) == 1 || !s.Field(path[0]).Exported() {
			out.Keys, out.Items = append(out.Keys, key), append(out.Items, lit.Items[i])
			continue
		}
		name := s.Field(path[0]).Name()
		if _, ok := places[name]; !ok {
			places[name] = len(out.Keys)
			out.Keys = append(out.Keys, course.Literal{Text: name, Pos: key.Pos})
			out.Items = append(out.Items, course.Literal{Kind: course.Mapping, Pos: key.Pos})
		}
		inner := &out.Items[places[name]]
		inner.Keys, inner.Items = append(inner.Keys, key), append(inner.Items, lit.Items[i])
	}
	return out
}

// zero returns the value of a field that was left out.
func (r *reader) zero(t types.Type) value.Value {
	if r.byText(t) {
		return want.Zero()
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		kind, _ := basicKind(u)
		text := map[value.Kind]string{
			value.Bool: "false", value.Int: "0", value.Float: "0", value.Complex: "0",
		}[kind]
		return r.read(course.Literal{Text: text}, t)
	case *types.Struct:
		return r.read(course.Literal{Kind: course.Mapping}, t)
	case *types.Array:
		return want.Zero()
	}
	return r.read(course.Literal{Kind: course.Null}, t)
}
