package translate

import (
	"cmp"
	"math"
	"strconv"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

// Floats between these bounds get the usual tolerance. For others, any
// absolute one is too loose or too tight, and the grader's relative one holds.
const (
	usualTolerance = 1e-6
	smallestUsual  = 1e-3
	largestUsual   = 1e6
)

// settleTolerance gives a want with floats in it a tolerance, if it has none yet.
func (t *Translator) settleTolerance(shown *python.Node) {
	floats, usual := false, true
	for n := range shown.All() {
		if n.Kind == python.Float {
			size := math.Abs(number(n))
			floats, usual = true, usual && (size == 0 || smallestUsual <= size && size <= largestUsual)
		}
	}
	if floats && usual {
		t.step.Tolerance = cmp.Or(t.step.Tolerance, t.example.Tolerance, usualTolerance)
	} else if floats {
		t.step.Tolerance = cmp.Or(t.step.Tolerance, t.example.Tolerance)
	}
}

func number(n *python.Node) float64 {
	if n.Kind != python.Int && n.Kind != python.Float {
		fail("%s is no number as such", brief(n))
	}
	f, _ := strconv.ParseFloat(n.Text, 64) // out of range is infinite
	return f
}

// givenTolerance reads the options of math.isclose and pytest.approx.
func givenTolerance(expected *python.Node, options []*python.Node) (tolerance float64) {
	for _, option := range options {
		switch {
		case option.Kind != python.Keyword:
			fail("a tolerance must have its name")
		case option.Text == "abs" || option.Text == "abs_tol":
			tolerance = max(tolerance, number(option.Items[0]))
		case option.Text == "rel" || option.Text == "rel_tol":
			tolerance = max(tolerance, number(option.Items[0])*math.Abs(number(expected)))
		default:
			fail("the argument %s is not translated", option.Text)
		}
	}
	return tolerance
}
