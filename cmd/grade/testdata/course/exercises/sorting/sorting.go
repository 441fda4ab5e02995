// Package sorting sorts without the library's help.
package sorting

// Sort puts xs in ascending order, in place.
func Sort(xs []int) {
	panic("TODO")
}

// Sorted returns the elements of xs in ascending order, and leaves xs as it is.
func Sorted(xs []int) []int {
	panic("TODO")
}

// MinMax returns the least and the greatest element, and whether there are any.
func MinMax(xs []int) (least, greatest int, ok bool) {
	panic("TODO")
}

func IsSorted(xs []int) bool {
	panic("TODO")
}
