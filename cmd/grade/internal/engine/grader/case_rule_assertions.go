package grader

import (
	"context"
	"go/token"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/engine/rules"
	"example.com/grade/cmd/grade/internal/engine/run"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// judgeAssertions runs the assertions in a student's doc comment. It returns nil if
// all hold, there are enough, and they include each kind that the rule of c asks for.
func (g *grading) judgeAssertions(ctx context.Context, c *prepared.Case) (*judge.Verdict, error) {
	rule := c.Spec.Rule
	found, malformed := rules.Assertions(g.program.Source, rule.Function)
	if malformed != nil {
		return g.ruleBroken(rule, malformed.Pos, malformed.Message), nil
	}

	budget := g.runner.budget(c, g.limits.Case)
	included := make([]bool, len(rule.Including))
	distinct := map[string]bool{}
	for _, a := range found {
		if len(a.Args)+1 != len(c.Plan.Parameters) {
			return judge.DoesNotCompile(rule.Function), nil // its signature has other parameters
		}
		var set []wire.Binding
		for k, v := range append(slices.Clone(a.Args), a.Want) {
			set = append(set, wire.Binding{Variable: c.Plan.Parameters[k], Value: v})
		}
		if v, err := g.runAssertion(ctx, c, a, set, &budget); v != nil || err != nil {
			return v, err
		}

		distinct[value.Value{Elems: a.Args}.Key()] = true
		for k, requirement := range c.Plan.Requirements {
			if included[k] {
				continue
			}
			holds, err := g.exercise.Oracle.Evaluate(ctx, requirement, set)
			if err != nil {
				return nil, err
			}
			included[k] = holds.Value.Text == "true"
		}
	}

	if len(distinct) < rule.AtLeast {
		return g.ruleBroken(rule, token.NoPos, i18n.T(
			"The doc comment of %s needs at least %d different assertions, each a line %[1]s(…) == …; it has %[3]d.",
			"Het doc-commentaar van %s heeft minstens %d verschillende asserties nodig, "+
				"elk een regel %[1]s(…) == …; het heeft er %[3]d.",
			rule.Function, rule.AtLeast, len(distinct))), nil
	}
	if k := slices.Index(included, false); k >= 0 {
		return g.ruleBroken(rule, token.NoPos, i18n.T(
			"The assertions of %s lack this one: %s.",
			"Bij de asserties van %s ontbreekt deze: %s.",
			rule.Function, rule.Including[k].Description)), nil
	}
	return nil, nil
}

// runAssertion holds an assertion against the reference, then against the student's
// code. The variables in set are its arguments and the value that it claims.
func (g *grading) runAssertion(
	ctx context.Context, c *prepared.Case, a rules.Assertion, set []wire.Binding, budget *run.Budget,
) (*judge.Verdict, error) {
	rule, step := c.Spec.Rule, c.Plan.Assertion
	if reason := g.program.DroppedSteps[step.Shape]; reason != "" {
		return stepDoesNotCompile(reason), nil
	}
	claim := &judge.Expectation{Value: a.Want, Form: step.Form}
	if untrue, err := g.referenceRefutes(ctx, c, claim, set); err != nil {
		return nil, err
	} else if untrue {
		return g.ruleBroken(rule, a.Pos, i18n.T(
			"Your assertion %s is not true.", "Je assertie %s klopt niet.", judge.Clip(a.Text))), nil
	}

	request := wire.Request{Shape: step.Shape, Set: set, Capture: true, Bare: g.exercise.prepared.Plan.TypeNames()}
	trials, err := g.runner.send(ctx, []run.Trial{{{Request: request}}}, budget)
	if err != nil {
		return nil, err
	}
	seen := &trials[0].Steps[0]
	v := judge.Decide(claim, seen, g.limits)
	if v == nil {
		return nil, nil
	}

	v.Failure.Call = judge.Clip(a.Text)
	if v.Failure.Function == "" {
		v.Failure.Function = rule.Function
	}
	v.Failure.Trace = g.explainer.trace(seen, rule.Function)
	if v.Status == result.Wrong || seen.End == observed.Errored {
		broken := g.ruleBroken(rule, a.Pos, i18n.T(
			"Your code does not pass your own assertion.", "Je code slaagt niet voor je eigen assertie."))
		v.Status, v.Failure.Message, v.Failure.Trace = broken.Status, broken.Failure.Message, broken.Failure.Trace
	}
	return v, nil
}

// referenceRefutes reports whether the reference contradicts a claim. What the
// statement leaves open, the student may decide otherwise than the teacher.
func (g *grading) referenceRefutes(
	ctx context.Context, c *prepared.Case, claim *judge.Expectation, set []wire.Binding,
) (bool, error) {
	reference := g.exercise.Oracle
	if !reference.HasReference() {
		return false, nil
	}
	if c.Spec.Rule.Settled.Text != "" {
		if settled, err := reference.Evaluate(ctx, c.Plan.Settled, set); err != nil || settled.Value.Text != "true" {
			return false, err
		}
	}
	truth, err := reference.Evaluate(ctx, c.Plan.Assertion.Call, set)
	return err == nil && judge.Decide(claim, &truth, g.limits) != nil, err
}
