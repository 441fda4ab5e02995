package verify

import (
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/rules"
)

// untriedRules returns a warning for each case that asks for tests, if the reference has none
// with which to show that it can be passed.
func untriedRules(ex *course.Exercise) (warnings []Problem) {
	for _, c := range ex.Cases {
		if c.HasRule(course.OwnTests) && len(rules.OwnTests(ex.Tests.Model, ex.Tests.Starter)) == 0 {
			warnings = append(warnings, Problem{Pos: c.Rule.Pos, Message: "nothing shows that this case can be passed; " +
				"put tests such as a student should write in reference/" + ex.Name})
		}
	}
	return warnings
}
