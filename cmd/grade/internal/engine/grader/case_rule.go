package grader

import (
	"context"
	"go/token"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/engine/rules"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// gradeRule judges how the code is written. If that is as the rule asks, the
// case's steps, where it has any, must pass too.
func (g *grading) gradeRule(ctx context.Context, c *prepared.Case) (finding, error) {
	verdict, err := g.judgeRule(ctx, c)
	switch {
	case err != nil || verdict != nil || len(c.Steps) == 0:
		return finding{verdict: verdict}, err
	case c.Spec.DrawsInputs():
		return g.gradeGenerated(ctx, c)
	}
	return g.gradeFixed(ctx, c)
}

// judgeRule returns nil if the submission keeps to the rule of c.
func (g *grading) judgeRule(ctx context.Context, c *prepared.Case) (*judge.Verdict, error) {
	rule, source := c.Spec.Rule, g.program.Source
	switch {
	case rule.Kind == course.Gofmt:
		return g.judgeFormat(ctx)
	case rule.Kind == course.Vet:
		return g.judgeVet(ctx)
	case rule.Kind == course.OwnTests:
		return g.judgeOwnTests(ctx, c.Spec)
	case g.program.Broken[rule.Function]:
		return judge.DoesNotCompile(rule.Function), nil
	case g.program.Unread != nil:
		return nil, ungradableError{g.program.Unread}
	case rules.Unwritten(source, rule.Function):
		return judge.NotWritten(rule.Function), nil
	case rule.Kind == course.Assertions:
		return g.judgeAssertions(ctx, c)
	}

	violation := rules.Check(source, rule, g.exercise.Spec.Skeleton)
	// A helper that does not compile hides what the function does.
	broken := g.program.BrokenFrom(rule.Function)
	if broken != "" && rule.Kind != course.Documented && (violation != nil || !token.IsExported(broken)) {
		return judge.DoesNotCompile(broken), nil
	}
	if violation != nil {
		return g.ruleBroken(rule, violation.Pos, violation.Message), nil
	}
	return nil, nil
}

// ruleBroken returns the verdict for a rule that is broken at pos. Without a
// position, it points at the rule's function.
func (g *grading) ruleBroken(rule *course.Rule, pos token.Pos, message i18n.Text) *judge.Verdict {
	if decl := g.program.Source.Declaration(rule.Function); pos == token.NoPos && decl != nil {
		pos = decl.Name.Pos()
	}
	return &judge.Verdict{Status: result.RuleBroken, Failure: result.Failure{
		Message: message, Function: rule.Function, Trace: g.explainer.traceAt(pos, ""),
	}}
}
