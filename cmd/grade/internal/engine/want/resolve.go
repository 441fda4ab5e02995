package want

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/guest/value"
)

// Written returns lit as a value of kind [value.Written], which keeps the
// teacher's text and structure until [Resolve] reads it.
func Written(lit course.Literal) value.Value {
	v := value.Value{Kind: value.Written, Text: lit.Text}
	switch {
	case lit.Kind == course.Null:
		v.Form = value.Null
	case lit.Kind == course.List:
		v.Form = value.Sequence
	case lit.Kind == course.Mapping:
		v.Form = value.Mapping
	case lit.Quoted:
		v.Form = value.Quoted
	}

	for i, item := range lit.Items {
		if lit.Kind == course.Mapping {
			v.Elems = append(v.Elems, Written(lit.Keys[i]))
		}
		v.Elems = append(v.Elems, Written(item))
	}
	return v
}

// Zero returns a written value that [Resolve] reads as the zero value of
// whatever type it is compared with.
func Zero() value.Value { return value.Value{Kind: value.Written, Form: value.Mapping, Zero: true} }

// Resolve returns want with each part of kind [value.Written] read by the type
// of the matching part of got. A part that does not fit that type stays
// written, and so is equal to no value. Neither argument is changed.
func Resolve(want, got value.Value) value.Value {
	if want.Kind == value.Written {
		name := want.Name
		want = read(want, got)
		want.Name = name
	}
	if want.Kind != got.Kind || len(want.Elems) == 0 {
		return want
	}

	want.Elems = slices.Clone(want.Elems)
	if want.Kind == value.Map {
		resolveEntries(want.Elems, got.Elems)
		return want
	}
	for i := range min(len(want.Elems), len(got.Elems)) {
		want.Elems[i] = Resolve(want.Elems[i], got.Elems[i])
	}
	return want
}

// resolveEntries resolves the keys and values of a map, in place. It tries each
// key with each type of key in got, until it finds an entry there.
func resolveEntries(want, got []value.Value) {
	keyOfType, position := map[string]value.Value{}, map[string]int{}
	for i := 0; i < len(got); i += 2 {
		keyOfType[got[i].Type], position[got[i].Key()] = got[i], i
	}
	for i := 0; i < len(want); i += 2 {
		for _, sample := range keyOfType {
			key := Resolve(want[i], sample)
			if j, ok := position[key.Key()]; ok && got[j].Kind == key.Kind {
				want[i], want[i+1] = key, Resolve(want[i+1], got[j+1])
				break
			}
		}
	}
}

// read reads the outermost layer of written by the type of got. It returns
// written itself if that does not fit.
func read(written, got value.Value) value.Value {
	shell := value.Value{Kind: got.Kind, Type: got.Type}
	isList := got.Kind == value.List || got.Kind == value.Tuple
	switch {
	case written.Zero:
		if isZero(got) {
			return got
		}
	case written.Form == value.Null:
		if got.Kind == value.List || got.Kind == value.Map {
			return shell
		}
		return value.Value{Kind: value.Nil}
	case written.Form == value.Sequence && isList, written.Form == value.Mapping && got.Kind == value.Map:
		shell.Elems = written.Elems
		return shell
	case written.Form == value.Mapping && got.Kind == value.Struct:
		return readStruct(written, got)
	case written.Form == value.Mapping && len(written.Elems) == 0 && got.Kind == value.Opaque && got.Text == "":
		return got
	case written.Form == value.Plain || written.Form == value.Quoted:
		return readScalar(written, got)
	}
	return written
}

// readScalar is read for a single value. A value in an interface also matches
// its own text, such as the name of a constant.
func readScalar(written, got value.Value) value.Value {
	if got.Label != "" && got.Label == written.Text ||
		got.Kind == value.Nil && written.Form == value.Plain && written.Text == "nil" {
		return got
	}

	form := got.Form
	switch got.Type {
	case "int32":
		form = value.Rune
	case "uint8":
		form = value.Byte
	case "[]int32":
		return value.Value{Kind: value.List, Type: got.Type, Elems: Characters(written.Text, value.Rune)}
	case "[]uint8":
		return value.Value{Kind: value.List, Type: got.Type, Elems: Characters(written.Text, value.Byte)}
	}
	v, err := Scalar(written.Text, written.Form == value.Quoted, got.Kind, form)
	if err != nil {
		return written
	}
	v.Type = got.Type
	return v
}

// readStruct is read for a struct. A field that is left out must have its zero
// value.
func readStruct(written, got value.Value) value.Value {
	out := value.Value{Kind: value.Struct, Type: got.Type}
	names := make([]string, len(got.Elems))
	for i, field := range got.Elems {
		names[i] = field.Name
		out.Elems = append(out.Elems, Zero())
	}

	for i := 0; i < len(written.Elems); i += 2 {
		j := FieldIndex(names, written.Elems[i].Text)
		if j < 0 {
			return written
		}
		out.Elems[j] = written.Elems[i+1]
	}
	for i, name := range names {
		out.Elems[i].Name = name
	}
	return out
}

// FieldIndex returns the index of key among a struct's field names, or -1. It
// prefers an exact match, and otherwise ignores letter case.
func FieldIndex(names []string, key string) int {
	if i := slices.Index(names, key); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, key) })
}

// isZero reports whether v is the zero value of its type. An empty slice or map
// counts as one.
func isZero(v value.Value) bool {
	switch v.Kind {
	case value.Nil:
		return true
	case value.Opaque:
		return v.Zero
	case value.String:
		return v.Text == ""
	case value.Bool, value.Int, value.Float, value.Complex:
		return v.Text == "false" || v.Text == "0" || v.Text == "(0+0i)"
	case value.List, value.Map, value.Struct:
		fixedSize := v.Kind == value.Struct && !strings.HasPrefix(v.Type, "*") ||
			strings.HasPrefix(v.Type, "[") && !strings.HasPrefix(v.Type, "[]")
		if !fixedSize {
			return v.Kind != value.Struct && len(v.Elems) == 0
		}
		return !slices.ContainsFunc(v.Elems, func(elem value.Value) bool { return !isZero(elem) })
	}
	return false
}
