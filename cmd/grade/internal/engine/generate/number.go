package generate

import (
	"math"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
)

// width is one less than the number of values in a span, so that it always fits.
func width(s course.Span) uint64 { return uint64(s.Max) - uint64(s.Min) }

// origin is the simplest number in a span.
func origin(s course.Span) int64 { return min(max(0, s.Min), s.Max) }

// intNode returns the node that stands for v, which lies in s.
func intNode(s course.Span, v int64) node {
	o := origin(s)
	switch {
	case v >= o:
		return node{n: uint64(v) - uint64(o)}
	case s.Max > o:
		return node{n: uint64(o) - uint64(v), children: []node{{n: 1}}}
	}
	return node{n: uint64(o) - uint64(v)}
}

// readInt returns the number that n stands for, after bringing n within s.
func readInt(s course.Span, n *node) int64 {
	o := origin(s)
	down := s.Max == o
	if s.Min < o && o < s.Max {
		n.resize(1)
		n.children[0] = node{n: min(n.children[0].n, n.n, 1)}
		down = n.children[0].n == 1
	} else {
		n.children = nil
	}
	if down {
		n.n = min(n.n, uint64(o)-uint64(s.Min))
		return int64(uint64(o) - n.n)
	}
	n.n = min(n.n, uint64(s.Max)-uint64(o))
	return int64(uint64(o) + n.n)
}

// A float's node says how many of floatSteps it lies from the simplest value
// towards an end. Its children say which end, and how many digits are kept.
const (
	floatSteps = 1 << 52
	maxDigits  = 16
)

// floatOrigin is the simplest number in a range.
func floatOrigin(r [2]float64) float64 { return min(max(0, r[0]), r[1]) }

func floatNode(steps, side, digits uint64) node {
	return node{n: steps, children: []node{{n: side}, {n: digits}}}
}

// floatEdges returns the ends of r, and 0, 1 and -1 if r holds them.
func floatEdges(r [2]float64) []node {
	edges := []node{{}, floatNode(floatSteps, 0, 0), floatNode(floatSteps, 1, 0)}
	o := floatOrigin(r)
	for side, unit := range []float64{1, -1} {
		if r[0] < unit && unit < r[1] {
			end := r[1]
			if unit < o {
				end = r[0]
			}
			edges = append(edges, floatNode(uint64((unit-o)/(end-o)*floatSteps), uint64(side), 0))
		}
	}
	return edges
}

// readFloat returns the number that n stands for, after bringing n within r.
func readFloat(r [2]float64, n *node) float64 {
	n.n = min(n.n, floatSteps)
	n.resize(2)
	n.children[0], n.children[1] = node{n: min(n.children[0].n, 1)}, node{n: min(n.children[1].n, maxDigits)}

	o, end := floatOrigin(r), r[1]
	if o == r[1] || (o > r[0] && n.children[0].n == 1) {
		end = r[0]
	}
	switch n.n {
	case 0:
		return o
	case floatSteps:
		return end
	}

	// The conversion forbids a fused multiply-add, which only some machines have.
	x := o + float64(float64(n.n)/floatSteps*(end-o))
	digits := max(exponent(x)-exponent(end-o), 0) + int(n.children[1].n)
	if rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits, 64), 64); err == nil {
		x = rounded
	}
	return min(max(x, r[0]), r[1])
}

// exponent is the power of ten of x's first digit. Unlike [math.Log10], it is
// the same on every machine.
func exponent(x float64) int {
	_, text, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', -1, 64), "e")
	e, _ := strconv.Atoi(text)
	return e
}
