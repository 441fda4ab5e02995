package grader

import (
	"context"
	"go/token"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/rules"
	"example.com/grade/cmd/grade/internal/engine/run"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// gradeRule judges the form of the function that case i has a rule about.
func (g *grading) gradeRule(ctx context.Context, i int) (f finding, err error) {
	rule, source := g.Cases[i].Rule, g.pkg.Source
	switch {
	case g.pkg.Broken[rule.Function]:
		f.Verdict = judge.DoesNotCompile(rule.Function)
	case rules.Unwritten(source, rule.Function):
		f.Verdict = judge.NotWritten(rule.Function)
	case rule.Kind == course.Assertions:
		f.Verdict, err = g.gradeAssertions(ctx, i)
	default:
		violation := rules.Check(source, rule, g.Skeleton)
		// A helper that does not compile hides what the function does.
		if broken := g.pkg.BrokenFrom(rule.Function); broken != "" && rule.Kind != course.Documented &&
			(violation != nil || !token.IsExported(broken)) {
			f.Verdict = judge.DoesNotCompile(broken)
		} else if violation != nil {
			f.Verdict = g.ruleBroken(rule, violation.Pos, violation.Message)
		}
	}
	return f, err
}

func (g *grading) ruleBroken(rule *course.Rule, pos token.Pos, message i18n.Text) *judge.Verdict {
	if decl := g.pkg.Source.Declaration(rule.Function); pos == token.NoPos && decl != nil {
		pos = decl.Name.Pos()
	}
	return &judge.Verdict{Status: result.RuleBroken, Failure: result.Failure{
		Message: message, Function: rule.Function, Trace: g.traceAt(pos, ""),
	}}
}

// gradeAssertions runs the assertions in a student's doc comment.
func (g *grading) gradeAssertions(ctx context.Context, i int) (*judge.Verdict, error) {
	rule, planned := g.Cases[i].Rule, &g.plan.Cases[i]
	found, malformed := rules.Assertions(g.pkg.Source, rule.Function)
	if malformed != nil {
		return g.ruleBroken(rule, malformed.Pos, malformed.Message), nil
	}
	budget := g.budget(i, g.Limits.Case)
	shown := make([]bool, len(rule.Including))
	distinct := map[string]bool{}
	for _, a := range found {
		var set []wire.Binding
		for k, v := range append(slices.Clone(a.Args), a.Want) {
			set = append(set, wire.Binding{Variable: planned.Parameters[k], Value: v})
		}
		if v, err := g.runAssertion(ctx, i, a, set, &budget); v != nil || err != nil {
			return v, err
		}
		distinct[value.Value{Elems: a.Args}.Key()] = true
		for k, requirement := range planned.Requirements {
			if !shown[k] {
				holds, err := g.teacher.evaluate(ctx, requirement, set)
				if err != nil {
					return nil, err
				}
				shown[k] = holds.Value.Text == "true"
			}
		}
	}
	if len(distinct) < rule.AtLeast {
		return g.ruleBroken(rule, token.NoPos, i18n.T(
			"The doc comment of %s needs at least %d different assertions, each a line %[1]s(…) == …; it has %[3]d.",
			"Het doc-commentaar van %s heeft minstens %d verschillende asserties nodig, elk een regel %[1]s(…) == …; het heeft er %[3]d.",
			rule.Function, rule.AtLeast, len(distinct))), nil
	}
	if k := slices.Index(shown, false); k >= 0 {
		return g.ruleBroken(rule, token.NoPos, i18n.T("The assertions of %s lack this one: %s.", "Bij de asserties van %s ontbreekt deze: %s.",
			rule.Function, rule.Including[k].Description)), nil
	}
	return nil, nil
}

// refutes reports whether the reference contradicts an assertion. What the
// statement leaves open, the student may decide otherwise than the teacher.
func (g *grading) refutes(ctx context.Context, i int, claim *judge.Expectation, set []wire.Binding) (bool, error) {
	if g.Reference == nil {
		return false, nil
	}
	planned := &g.plan.Cases[i]
	if g.Cases[i].Rule.Settled.Text != "" {
		if settled, err := g.teacher.evaluate(ctx, planned.Settled, set); err != nil || settled.Value.Text != "true" {
			return false, err
		}
	}
	truth, err := g.teacher.evaluate(ctx, planned.Assertion.Call, set)
	return err == nil && judge.Decide(claim, &truth, g.Limits) != nil, err
}

// runAssertion holds an assertion against the reference, then against the student's code.
func (g *grading) runAssertion(ctx context.Context, i int, a rules.Assertion, set []wire.Binding, budget *run.Budget) (*judge.Verdict, error) {
	rule, step := g.Cases[i].Rule, g.plan.Cases[i].Assertion
	if reason := g.unfit[step.Shape]; reason != "" {
		return unfitVerdict(reason), nil
	}
	claim := &judge.Expectation{Value: a.Want, Form: step.Form}
	if untrue, err := g.refutes(ctx, i, claim, set); err != nil {
		return nil, err
	} else if untrue {
		return g.ruleBroken(rule, a.Pos, i18n.T("Your assertion %s is not true.", "Je assertie %s klopt niet.", judge.Clip(a.Text))), nil
	}
	seen := g.stillborn
	if seen == nil {
		request := run.Action{Request: wire.Request{Shape: step.Shape, Set: set, Capture: true, Bare: g.plan.TypeNames()}}
		trials, err := g.send(ctx, []run.Trial{{request}}, budget)
		if err != nil {
			return nil, err
		}
		seen = &trials[0]
	}
	v := judge.Decide(claim, &seen.Steps[0], g.Limits)
	if v == nil {
		return nil, nil
	}
	v.Failure.Call = judge.Clip(a.Text)
	if v.Failure.Function == "" {
		v.Failure.Function = rule.Function
	}
	v.Failure.Trace = g.trace(&seen.Steps[0], rule.Function)
	if v.Status == result.Wrong || seen.Steps[0].End == observed.Errored {
		broken := g.ruleBroken(rule, a.Pos, i18n.T("Your code does not pass your own assertion.", "Je code slaagt niet voor je eigen assertie."))
		v.Status, v.Failure.Message, v.Failure.Trace = broken.Status, broken.Failure.Message, broken.Failure.Trace
	}
	return v, nil
}
