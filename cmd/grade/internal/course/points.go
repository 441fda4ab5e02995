package course

import "math"

// AddPoints adds without the drift of binary fractions: 0.1 and 0.2 make 0.3.
func AddPoints(a, b float64) float64 {
	const precision = 1e9
	return math.Round((a+b)*precision) / precision
}
