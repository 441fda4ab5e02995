package propose

import (
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

// spell returns the Go type for a shape. A struct that it needs is named after hint.
func (w *writer) spell(s *shape, hint string) string {
	pointer := map[bool]string{true: "*"}[s.orNone]
	switch s.kind {
	case boolean, integer, float, text:
		return pointer + map[kind]string{boolean: "bool", integer: "int", float: "float64", text: "string"}[s.kind]
	case huge:
		w.imports["math/big"] = true
		return "*big.Int"
	case binary:
		return "[]byte"
	case date:
		w.imports["time"] = true
		return pointer + "time.Time"
	case object:
		return "*" + exported(s.class)
	case walkable, list:
		return "[]" + w.spell(s.parts[0], hint)
	case set:
		return "map[" + w.key(s.parts[0], hint) + "]bool"
	case dict:
		return "map[" + w.key(s.parts[0], hint) + "]" + w.spell(s.parts[1], hint)
	case iterator:
		w.imports["iter"] = true
		return "iter.Seq[" + w.spell(s.parts[0], hint) + "]"
	case tuple:
		return w.tuple(s, hint)
	case function:
		var parts []string
		for _, part := range s.parts {
			parts = append(parts, w.spell(part, hint))
		}
		return "func(" + strings.Join(parts[:len(parts)-1], ", ") + ") " + parts[len(parts)-1]
	}
	return "any"
}

// key is spell for the key of a map, which cannot be a slice or a map.
func (w *writer) key(s *shape, hint string) string {
	typ := w.spell(s, hint)
	if s.kind == tuple && len(s.parts) > 0 && strings.HasPrefix(typ, "[]") {
		typ = fmt.Sprintf("[%d]%s", len(s.parts), typ[2:])
	}
	if !s.isComparable() {
		return "any"
	}
	return typ
}

func (s *shape) isComparable() bool {
	if s.kind == tuple {
		return len(s.parts) > 0 && !slices.ContainsFunc(s.parts, func(part *shape) bool {
			return !part.isComparable() || part.kind == tuple && (len(part.parts) > longestArray || part.orNone)
		})
	}
	return !s.isCollection() && s.kind != binary && s.kind != function
}

// longestArray is the size up to which tuples of one type are taken to have that size always.
const longestArray = 3

func (w *writer) tuple(s *shape, hint string) string {
	names := strings.Fields(w.lang.T("First Second Third Fourth Fifth Sixth Seventh Eighth",
		"Eerste Tweede Derde Vierde Vijfde Zesde Zevende Achtste"))
	var parts []string
	for _, part := range s.parts {
		parts = append(parts, w.spell(part, hint))
	}
	switch isUniform := len(slices.Compact(slices.Clone(parts))) == 1; {
	case isUniform && 1 < len(parts) && len(parts) <= longestArray && !s.orNone:
		return fmt.Sprintf("[%d]%s", len(parts), parts[0])
	case isUniform || len(parts) == 0 || len(parts) > len(names):
		return "[]" + w.spell(s.element(), hint)
	}

	var fields strings.Builder
	for i, part := range parts {
		fields.WriteString(names[i] + " " + part + "\n")
	}
	i := slices.IndexFunc(w.records, func(r record) bool { return r.fields == fields.String() })
	if i < 0 {
		name := hint + "Item"
		for n := 2; w.taken[python.Fold(name)]; n++ {
			name = fmt.Sprint(hint, "Item", n)
		}
		i, w.taken[python.Fold(name)] = len(w.records), true
		w.records = append(w.records, record{name, fields.String()})
	}
	return map[bool]string{true: "*"}[s.orNone] + w.records[i].name
}
