package judge

import (
	"slices"
	"strconv"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/engine/want"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/result"
)

const (
	// maxDifferences is the most differences that one verdict lists.
	maxDifferences = 4
	// go-cmp lines up the elements of two slices, at twice the work for each
	// level of nesting. Deeper lists are compared position by position.
	alignedLevels = 2
)

// A node is a value in the form that go-cmp walks. Its kind decides which
// of the last three fields is set.
type node struct {
	Value   *value.Value // never compared
	Kind    value.Kind
	Leaf    *leaf
	Aligned []node
	Parts   map[string]node // by path step: "[3]", `["a"]` or ".Naam"
}

// leaf is a value without parts, which [comparison.equalLeaves] compares.
type leaf struct {
	*value.Value
	side side
}

// A side says which of the two values a tree stands for. go-cmp does not tell, since
// it also calls a comparer with its arguments swapped.
type side bool

const (
	expectedSide side = true
	actualSide   side = false
)

// toNode returns the tree for v. In the outermost levels of lists, go-cmp may line
// up the elements; deeper lists are compared position by position.
func toNode(v *value.Value, levels int, s side) node {
	n := node{Value: v, Kind: v.Kind}
	switch {
	case v.Kind == value.List && levels > 0:
		n.Aligned = make([]node, len(v.Elems))
		for i := range v.Elems {
			n.Aligned[i] = toNode(&v.Elems[i], levels-1, s)
		}
	case v.Kind == value.List || v.Kind == value.Tuple || v.Kind == value.Struct:
		n.Parts = make(map[string]node, len(v.Elems))
		for i := range v.Elems {
			step := "." + v.Elems[i].Name
			if v.Kind != value.Struct {
				step = "[" + strconv.Itoa(i) + "]"
			}
			n.Parts[step] = toNode(&v.Elems[i], levels, s)
		}
	case v.Kind == value.Map:
		n.Parts = make(map[string]node, len(v.Elems)/2)
		for i := 0; i+1 < len(v.Elems); i += 2 {
			step := keyStep(v.Elems[i])
			// Pointers can be different keys and look the same.
			for _, taken := n.Parts[step]; taken; _, taken = n.Parts[step] {
				step += strconv.Itoa(i)
			}
			n.Parts[step] = toNode(&v.Elems[i+1], levels, s)
		}
	default:
		n.Leaf = &leaf{v, s}
	}
	return n
}

// keyStep spells a map's key without what differs between two sides that are equal.
func keyStep(key value.Value) string {
	var plain func(v value.Value) value.Value
	plain = func(v value.Value) value.Value {
		v.Type, v.Elems = "", slices.Clone(v.Elems)
		if v.Form != value.Duration {
			v.Form = value.Plain
		}
		for i := range v.Elems {
			v.Elems[i] = plain(v.Elems[i])
		}
		return v
	}
	return "[" + plain(key).String() + "]"
}

// A comparison holds the rules by which two values are equal.
type comparison struct{ tolerance *float64 }

// options returns the options with which go-cmp compares trees of [node].
func (c comparison) options() cmp.Options {
	return cmp.Options{
		cmp.FilterPath(func(p cmp.Path) bool {
			field, ok := p.Last().(cmp.StructField)
			return ok && field.Index() == 0 && field.Name() == "Value"
		}, cmp.Ignore()),
		cmp.Comparer(c.equalLeaves),
	}
}

func (c comparison) equalLeaves(a, b *leaf) bool {
	switch {
	case a == nil || b == nil:
		return a == b
	case a.Kind != b.Kind || a.Kind == value.Cut || a.Kind == value.Written:
		return false
	case a.Kind == value.Float || a.Kind == value.Complex:
		if a.side != expectedSide {
			a, b = b, a
		}
		return equalNumbers(a.Value, b.Value, c.tolerance)
	case a.Form == value.Time && b.Form == value.Time && a.Text != b.Text:
		x, errX := time.Parse(time.RFC3339Nano, a.Text)
		y, errY := time.Parse(time.RFC3339Nano, b.Text)
		return errX == nil && errY == nil && x.Equal(y)
	}
	return a.Text == b.Text
}

// equal reports whether got equals expected, which may still be a literal as the
// case file has it.
func (c comparison) equal(expected, got value.Value) bool {
	// Generated cases compare thousands of scalars, which need no tree.
	if expected.Kind == got.Kind && (got.Kind <= value.String || got.Kind == value.Opaque) &&
		expected.Text == got.Text {
		return true
	}
	return c.equalTrees(want.Resolve(expected, got), got)
}

func (c comparison) equalTrees(expected, got value.Value) bool {
	return cmp.Equal(toNode(&expected, 0, expectedSide), toNode(&got, 0, actualSide), c.options())
}

// compareValues returns the expected value, read as a value of the type of got, and
// the places where got differs from it. Those are nil if the two are equal.
func compareValues(e *Expectation, got value.Value) (value.Value, []result.Difference) {
	c := comparison{e.Tolerance}
	expected := e.Value
	if e.Unordered {
		if expected.Kind == value.Written && expected.Form == value.Sequence {
			expected = value.Value{Kind: value.List, Type: got.Type, Elems: expected.Elems}
		}
		if expected.Kind == value.List && got.Kind == value.List {
			return expected, c.unordered(expected, got)
		}
		if got = c.inOrderOf(expected, got); c.equal(expected, got) {
			return expected, nil
		}
	}
	if c.equal(expected, got) {
		return expected, nil
	}

	expected = want.Resolve(expected, got)
	return expected, c.differences(expected, got, e.Form)
}

// differences returns at least one place where got differs from expected, which it must.
func (c comparison) differences(expected, got value.Value, form value.Form) []result.Difference {
	r := reporter{form: form}
	cmp.Equal(toNode(&expected, alignedLevels, expectedSide), toNode(&got, alignedLevels, actualSide),
		c.options(), cmp.Reporter(&r))
	if r.found == nil {
		r.found = []result.Difference{{Want: expected.Short(), Got: got.Short()}}
	}
	return r.found
}
