// Package sorting sorts without the library's help.
package sorting

import "slices"

// Sort puts xs in ascending order, in place.
func Sort(xs []int) {
	for i := range xs {
		for j := i; j > 0 && xs[j] < xs[j-1]; j-- {
			xs[j], xs[j-1] = xs[j-1], xs[j]
		}
	}
}

// Sorted returns the elements of xs in ascending order, and leaves xs as it is.
func Sorted(xs []int) []int {
	sorted := slices.Clone(xs)
	Sort(sorted)
	return sorted
}

// MinMax returns the least and the greatest element, and whether there are any.
func MinMax(xs []int) (least, greatest int, ok bool) {
	if len(xs) == 0 {
		return 0, 0, false
	}
	return slices.Min(xs), slices.Max(xs), true
}

// IsSorted reports whether no element is less than the one before it.
//
//	IsSorted([]int{1, 2, 2}) == true
//	IsSorted([]int{2, 1}) == false
func IsSorted(xs []int) bool {
	return len(xs) < 2 || xs[0] <= xs[1] && IsSorted(xs[1:])
}
