package batch

import (
	"context"
	"fmt"
	"slices"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// gradeControls grades each reference as if a student had handed it in. A case that it
// fails says more about the sandbox, the limits or the machine than about a student.
// Exercises for which nobody has work are left out.
func (g *grading) gradeControls(ctx context.Context) error {
	wanted := make([]bool, len(g.Exercises))
	for i, entry := range g.entries {
		if e := i % len(g.Exercises); entry[0].Err == nil && !entry[0].isMissing() {
			wanted[e] = g.Exercises[e].HasReference()
		}
	}

	g.controls = make([]result.Result, len(g.Exercises))
	err := untilOneFails(ctx, g.engine.Jobs, len(g.Exercises), func(ctx context.Context, e int) error {
		if ex := g.engine.Exercises[e]; wanted[e] {
			// It is built alone, so that no student's program holds it.
			g.controls[e] = ex.Grade(ctx, ex.Spec.ReferenceSubmission(), g.engine.Options)
			g.run.Exercises[e].Control = controlWarning(&g.controls[e])
		}
		return nil
	})
	if err != nil || g.engine.Warn == nil {
		return err
	}

	for _, warning := range g.run.controlWarnings() {
		g.engine.Warn(warning)
		g.run.announced++
	}
	return nil
}

// controlWarning says what is wrong with the reference's result, or returns "".
func controlWarning(control *result.Result) string {
	var failed []string
	for _, c := range control.Cases {
		if fails(c) {
			failed = append(failed, fmt.Sprintf("%q (%s)", c.Name, c.Status))
		}
	}

	switch {
	case len(failed) > 0:
		return fmt.Sprintf("%s: the reference itself fails %s in the sandbox %s, so right work may fail too; "+
			"see grade verify %[1]s --sandbox %[3]s", control.Exercise, someOf(failed), control.Sandbox)
	case control.Status == result.StatusError:
		return fmt.Sprintf("%s: the reference could not be graded: %s", control.Exercise, control.Reason.EN)
	}
	return ""
}

func fails(c result.Case) bool { return c.Status != result.Passed && c.Status != result.Skipped }

// sharedFailures returns an attention if r fails any case that the reference fails too.
func sharedFailures(r, control *result.Result) []i18n.Text {
	if r.Status != result.StatusFailed || !slices.ContainsFunc(control.Cases, fails) {
		return nil
	}
	var names []string
	for i, c := range r.Cases {
		if fails(c) && fails(control.Cases[i]) {
			names = append(names, fmt.Sprintf("%q", c.Name))
		}
	}
	if names == nil {
		return nil
	}
	return []i18n.Text{i18n.T("fails %s, which the reference fails too",
		"faalt op %s, waarop de modeloplossing ook faalt", someOf(names))}
}

// controlWarnings returns a warning for each reference that did not pass.
func (r *record) controlWarnings() (warnings []string) {
	for _, ex := range r.Exercises {
		if ex.Control != "" {
			warnings = append(warnings, ex.Control)
		}
	}
	return warnings
}
