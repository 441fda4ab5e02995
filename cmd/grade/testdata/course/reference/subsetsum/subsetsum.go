// Package subsetsum picks numbers that add up to a sum.
package subsetsum

// Subset returns some of the numbers that add up to sum, and whether any do.
func Subset(numbers []int, sum int) ([]int, bool) {
	if len(numbers) == 0 {
		return nil, sum == 0
	}
	if rest, ok := Subset(numbers[1:], sum-numbers[0]); ok {
		return append(rest, numbers[0]), true
	}
	return Subset(numbers[1:], sum)
}
