package judge

import (
	"slices"

	"example.com/grade/cmd/grade/internal/guest/value"
)

// withValues returns expected with each name of a constant replaced by the value
// that it has among constants. If one is not there, missing is its name.
func withValues(expected value.Value, constants []value.Value) (_ value.Value, missing string) {
	if !expected.Contains(value.Written) {
		return expected, ""
	}
	expected = replaceScalars(expected, func(v value.Value) value.Value {
		if v.Kind != value.Written || v.Form != value.Constant {
			return v
		}
		i := slices.IndexFunc(constants, func(c value.Value) bool { return c.Label == v.Label })
		if i < 0 {
			missing = v.Text
			return v
		}
		return constants[i]
	})
	return expected, missing
}

// withNames returns v as it is best shown: with the name of the first constant that
// has the same type and value in the place of each scalar.
func withNames(v value.Value, constants []value.Value) value.Value {
	return replaceScalars(v, func(v value.Value) value.Value {
		for _, c := range constants {
			if c.Kind == v.Kind && c.Type == v.Type && c.Text == v.Text {
				return value.Value{Kind: value.Opaque, Type: v.Type, Text: c.Name}
			}
		}
		return v
	})
}

// replaceScalars returns a copy of v in which replace has been applied to all that
// has no elements. Fields keep their names.
func replaceScalars(v value.Value, replace func(value.Value) value.Value) value.Value {
	if len(v.Elems) == 0 {
		replaced := replace(v)
		replaced.Name = v.Name
		return replaced
	}
	v.Elems = slices.Clone(v.Elems)
	for i, elem := range v.Elems {
		v.Elems[i] = replaceScalars(elem, replace)
	}
	return v
}
