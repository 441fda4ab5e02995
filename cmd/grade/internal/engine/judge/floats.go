package judge

import (
	"math"
	"strconv"

	"example.com/grade/cmd/grade/internal/guest/value"
)

// A precision is how far a number may be off if the step gives no tolerance.
type precision struct {
	relative float64 // as a part of its size
	atZero   float64 // from an expected 0, which has no size
}

var (
	doublePrecision = precision{relative: 1e-9, atZero: 1e-12}
	singlePrecision = precision{relative: 1e-6, atZero: 1e-6}
)

// equalNumbers reports whether the float or complex number got is near enough to
// expected, whose type gives the precision.
func equalNumbers(expected, got *value.Value, tolerance *float64) bool {
	p := doublePrecision
	if expected.Form == value.Float32 {
		p = singlePrecision
	}
	x, errX := strconv.ParseComplex(expected.Text, 128)
	y, errY := strconv.ParseComplex(got.Text, 128)
	return errX == nil && errY == nil && p.near(real(x), real(y), tolerance) && p.near(imag(x), imag(y), tolerance)
}

// near reports whether got differs from expected by at most tolerance or, if that is
// nil, by what p allows. NaN equals NaN, and an infinity only itself.
func (p precision) near(expected, got float64, tolerance *float64) bool {
	if math.IsNaN(expected) || math.IsNaN(got) || math.IsInf(expected, 0) || math.IsInf(got, 0) {
		return expected == got || math.IsNaN(expected) && math.IsNaN(got)
	}

	// 1.1 and 1.0 are within 0.1, though their floats are a hair further apart.
	const rounding = 1e-15
	distance, magnitude := math.Abs(expected-got), max(math.Abs(expected), math.Abs(got))
	switch {
	case tolerance != nil:
		return distance <= *tolerance+rounding*magnitude
	case expected == 0:
		return distance <= p.atZero
	}
	return distance <= p.relative*magnitude
}
