package judge

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// maxPairings bounds the search for a pairing, which is quadratic or worse.
const maxPairings = 200_000

// unordered compares two lists as multisets. It returns some of the elements that
// are missing from got and some that are extra, or nil if there are none.
func (c comparison) unordered(expected, got value.Value) (differences []result.Difference) {
	partner := c.pair(expected.Elems, got.Elems)
	paired := make([]bool, len(expected.Elems))
	for _, i := range partner {
		if i >= 0 {
			paired[i] = true
		}
	}

	for i, elem := range expected.Elems {
		if !paired[i] && len(differences) < maxDifferences/2 {
			differences = append(differences, result.Difference{Want: elem.Short()})
		}
	}
	for j, elem := range got.Elems {
		if partner[j] < 0 && len(differences) < maxDifferences {
			differences = append(differences, result.Difference{Got: elem.Short()})
		}
	}
	if missing, extra := slices.Index(paired, false), slices.Index(partner, -1); len(differences) == 2 &&
		missing >= 0 && extra >= 0 {
		// One element stands in the place of another, from which it may be hard to tell apart.
		a, b := expected.Elems[missing], got.Elems[extra]
		if a.Kind == value.String && b.Kind == value.String {
			differences[0].Want, differences[1].Got = aroundDifference(a.Text, b.Text)
			differences[0].Note = lookAlike(a.Text, b.Text)
		}
	}
	if differences != nil {
		differences[len(differences)-1].Note = i18n.T("the order does not matter", "de volgorde maakt niet uit")
	}
	return differences
}

// inOrderOf puts the outermost lists inside got in the order of those in
// expected, where they hold the same elements.
func (c comparison) inOrderOf(expected, got value.Value) value.Value {
	if expected.Kind != got.Kind || len(expected.Elems) != len(got.Elems) {
		return got
	}
	original := got.Elems
	got.Elems = slices.Clone(original)
	if got.Kind == value.List {
		if partner := c.pair(expected.Elems, original); !slices.Contains(partner, -1) {
			for j, i := range partner {
				got.Elems[i] = original[j]
			}
		}
		return got
	}

	for j := range original {
		i := j
		if got.Kind == value.Map && j%2 == 1 {
			for i = 1; i < len(original)-1 && expected.Elems[i-1].Key() != original[j-1].Key(); {
				i += 2
			}
		}
		got.Elems[j] = c.inOrderOf(expected.Elems[i], original[j])
	}
	return got
}

// lineUp fills partner by sorting both lists, which have the same length, and
// reports whether that made them equal. This is the quick way to pair long lists of
// numbers that are only nearly the same. If it fails, partner is unchanged.
func (c comparison) lineUp(expected, got []value.Value, partner []int) bool {
	sorted := func(list []value.Value) []int {
		order := make([]int, len(list))
		for i := range order {
			order[i] = i
		}
		slices.SortFunc(order, func(a, b int) int { return compareLoosely(&list[a], &list[b]) })
		return order
	}

	left, right := sorted(expected), sorted(got)
	for k := range left {
		if !c.equal(expected[left[k]], got[right[k]]) {
			return false
		}
	}
	for k := range left {
		partner[right[k]] = left[k]
	}
	return true
}

// compareLoosely orders numbers by their value, and anything else by its text and
// then its elements.
func compareLoosely(a, b *value.Value) int {
	x, errX := strconv.ParseFloat(a.Text, 64)
	y, errY := strconv.ParseFloat(b.Text, 64)
	if errX == nil && errY == nil {
		return cmp.Compare(x, y)
	}
	order := cmp.Compare(a.Text, b.Text)
	for i := 0; order == 0 && i < min(len(a.Elems), len(b.Elems)); i++ {
		order = compareLoosely(&a.Elems[i], &b.Elems[i])
	}
	return order
}

// pair returns, for each element of got, the index of an equal element of
// expected, or -1. It pairs as many as can be.
func (c comparison) pair(expected, got []value.Value) []int {
	partner := slices.Repeat([]int{-1}, len(got))
	if len(expected) == len(got) && c.lineUp(expected, got, partner) {
		return partner
	}

	// Pair the elements that are spelled alike.
	var rest []int
	byKey := map[string][]int{}
	for j := range got {
		byKey[got[j].Key()] = append(byKey[got[j].Key()], j)
	}
	for i := range expected {
		key := expected[i].Key()
		alike := byKey[key] // 1 and "1" share a key
		if k := slices.IndexFunc(alike, func(j int) bool { return c.equal(expected[i], got[j]) }); k >= 0 {
			partner[alike[k]] = i
			alike[k], byKey[key] = alike[0], alike[1:]
		} else {
			rest = append(rest, i)
		}
	}

	// With a tolerance, one element can equal several, so a pair may have to
	// make room for another.
	tries := 0
	var place func(i int, seen []bool) bool
	place = func(i int, seen []bool) bool {
		for j := range got {
			if tries++; tries > maxPairings {
				return false
			}
			if !seen[j] && c.equal(expected[i], got[j]) {
				if seen[j] = true; partner[j] < 0 || place(partner[j], seen) {
					partner[j] = i
					return true
				}
			}
		}
		return false
	}
	for _, i := range rest {
		if tries <= maxPairings && (expected[i].Contains(value.Float) || expected[i].Contains(value.Complex) ||
			expected[i].Contains(value.Written) || expected[i].Contains(value.Map) ||
			expected[i].Contains(value.Opaque)) {
			place(i, make([]bool, len(got)))
		}
	}
	return partner
}
