package judge

import (
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// reporter is a cmp.Reporter that collects the differences between two trees of
// [node]. It is used because the text of cmp.Diff is deliberately not stable.
type reporter struct {
	form  value.Form
	path  cmp.Path
	found []result.Difference
	last  [2]*value.Value // the expected and the actual value of the latest difference
}

func (r *reporter) PushStep(step cmp.PathStep) { r.path = append(r.path, step) }
func (r *reporter) PopStep()                   { r.path = r.path[:len(r.path)-1] }

// Report records a difference at the current path, unless res says that there is
// none.
func (r *reporter) Report(res cmp.Result) {
	if res.Equal() || len(r.found) >= maxDifferences {
		return
	}

	// Spell the path, and find the two values at its end.
	var path strings.Builder
	var sides [2]*value.Value
	for _, step := range r.path {
		x, y := step.Values()
		if _, isField := step.(cmp.StructField); isField {
			continue
		}
		switch step := step.(type) {
		case cmp.SliceIndex:
			i, j := step.SplitKeys()
			if j < 0 {
				j = i
			}
			path.WriteString("[" + strconv.Itoa(j) + "]")
		case cmp.MapIndex:
			path.WriteString(step.Key().String())
		}
		sides = [2]*value.Value{}
		if x.IsValid() {
			sides[0] = x.Interface().(node).Value
		}
		if y.IsValid() {
			sides[1] = y.Interface().(node).Value
		}
	}

	// Values of different kinds differ in several of a node's fields.
	if sides != r.last {
		r.last, r.found = sides, append(r.found, r.difference(path.String(), sides[0], sides[1]))
	}
}

// difference describes one difference. expected or got is nil if that side lacks
// the element.
func (r *reporter) difference(path string, expected, got *value.Value) result.Difference {
	const longestPath = 200
	if len(path) > longestPath {
		path = strings.ToValidUTF8(path[:longestPath/2]+"…"+path[len(path)-longestPath/2:], "")
	}

	d := result.Difference{Path: path}
	if expected != nil {
		d.Want = inForm(*expected, r.form).Short()
	}
	if got != nil {
		d.Got = inForm(*got, r.form).Short()
	}
	if expected == nil || got == nil {
		return d
	}

	d.Got = inForm(showLike(*got, *expected), r.form).Short()
	switch {
	case got.Kind == value.Cycle:
		d.Note = i18n.T(
			"it points back to an earlier part of itself",
			"het wijst terug naar een eerder deel van zichzelf")
	case got.Kind == value.Cut:
		d.Note = i18n.T(
			"it is too large to compare, or never ends",
			"het is te groot om te vergelijken, of eindigt nooit")
	case got.Kind == expected.Kind && (got.Kind == value.String || got.Kind == value.Opaque):
		d.Note = subtleDifference(expected.Text, got.Text)
		if cutsText(*expected) || cutsText(*got) {
			d.Want, d.Got = aroundDifference(expected.Text, got.Text)
		}
	}
	return d
}

// cutsText reports whether v is too long to show whole.
func cutsText(v value.Value) bool { return v.Short() != v.String() }

// inForm returns v with its whole numbers, or those of its elements, marked as
// runes if form is [value.Rune].
func inForm(v value.Value, form value.Form) value.Value {
	if form != value.Rune {
		return v
	}
	if v.Kind == value.Int {
		v.Form = form
	} else if v.Kind == value.List && len(v.Elems) > 0 {
		v.Type, v.Elems = strings.Replace(v.Type, "int32", "rune", 1), slices.Clone(v.Elems)
		for i := range v.Elems {
			v.Elems[i].Form = form
		}
	}
	return v
}

// showLike returns got with the forms and type names of expected, so that the two
// are shown alike. Reflection cannot tell a rune from an int32, or a byte from a
// uint8.
func showLike(got, expected value.Value) value.Value {
	if got.Kind != expected.Kind {
		return got
	}
	if got.Kind == value.Int && got.Form == value.Plain {
		got.Form = expected.Form
	}
	if strings.NewReplacer("rune", "int32", "byte", "uint8").Replace(expected.Type) == got.Type {
		got.Type = expected.Type
	}

	const shown = 100
	if len(got.Elems) > 0 && len(expected.Elems) > 0 {
		got.Elems = slices.Clone(got.Elems)
		for i := range min(len(got.Elems), shown) {
			got.Elems[i] = showLike(got.Elems[i], expected.Elems[i%len(expected.Elems)])
		}
	}
	return got
}
