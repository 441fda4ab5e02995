// Package subsetsum picks numbers that add up to a sum.
package subsetsum

// Subset returns some of the numbers that add up to sum, and whether any do.
func Subset(numbers []int, sum int) ([]int, bool) {
	panic("TODO")
}
