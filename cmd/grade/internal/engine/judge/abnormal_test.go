package judge

import (
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
)

// An ending that the judge does not know would be taken for a plain return.
func TestOnlyReturningPassesAStepThatExpectsNothing(t *testing.T) {
	for _, end := range observed.Ends() {
		v := Decide(&Expectation{}, &observed.Observation{End: end}, course.DefaultLimits)
		if passed := v == nil; passed != (end == observed.Returned) {
			t.Errorf("ending %d: passed = %t", end, passed)
		}
	}
}
