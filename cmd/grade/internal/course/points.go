package course

import "math"

// AddPoints returns a+b rounded to nine decimals, so that 0.1 and 0.2 make exactly 0.3. Every
// sum of points must be made with it, or equal scores may compare as unequal.
func AddPoints(a, b float64) float64 {
	const precision = 1e9
	return math.Round((a+b)*precision) / precision
}
