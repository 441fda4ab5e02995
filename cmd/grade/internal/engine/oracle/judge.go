package oracle

import (
	"context"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/engine/run"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Judge holds what a program did in a trial of c against what it should do, and
// runs the checkers on its answers. It returns the verdict on the first step that
// failed, and that step's index. If no step in seen failed, the verdict is nil.
//
// The limits are those under which the program ran; a verdict may quote them.
func (o *Oracle) Judge(
	ctx context.Context, c *prepared.Case, trial plan.Trial, seen observed.Trial, limits course.Limits,
) (v *judge.Verdict, item int, err error) {
	for k := range min(len(trial.Items), len(seen.Steps)) {
		if v, err = o.JudgeStep(ctx, c, trial, k, &seen.Steps[k], limits); v != nil || err != nil {
			return v, k, err
		}
	}
	return nil, 0, nil
}

// JudgeStep is [Oracle.Judge] for what was seen of item k of a trial.
func (o *Oracle) JudgeStep(
	ctx context.Context, c *prepared.Case, trial plan.Trial, k int, seen *observed.Observation, limits course.Limits,
) (*judge.Verdict, error) {
	step := c.StepOf(&trial.Items[k])
	want := c.Expectation(&trial.Items[k])
	if v := judge.Decide(&want, seen, limits); v != nil || step.Spec.Check.Text == "" {
		return v, nil
	}

	trial.Items = trial.Items[:k+1]
	v, err := o.check(ctx, c, trial, seen)
	if v != nil && step.Spec.RunsProgram() {
		judge.ShowOutput(v, step.Answer(seen))
	}
	return v, err
}

// check hands the answer to a trial's last step to that step's checker.
func (o *Oracle) check(
	ctx context.Context, c *prepared.Case, trial plan.Trial, answer *observed.Observation,
) (*judge.Verdict, error) {
	step := c.StepOf(&trial.Items[len(trial.Items)-1])
	incomplete := step.Plan.Results > 1 && len(answer.Value.Elems) != step.Plan.Results
	if incomplete || answer.Value.Contains(value.Cut) || answer.Value.Contains(value.Cycle) {
		return judge.Rejected(answer, i18n.T(
			"it is too large, or points back to itself",
			"het is te groot, of wijst naar zichzelf terug")), nil
	}

	checked, err := o.runChecker(ctx, c, trial, answer)
	switch {
	case err != nil:
		return nil, err
	case checked.End == observed.Returned && checked.Value.Text == "":
		return nil, nil
	case checked.End == observed.Returned:
		return judge.Rejected(answer, i18n.Verbatim(judge.Clip(checked.Value.Text))), nil
	case checked.End == observed.BadArgument:
		return judge.Rejected(answer, i18n.T(
			"it does not have the type that was asked for",
			"het heeft niet het gevraagde type")), nil
	}

	// The checker gave no verdict. If it works otherwise, the answer is to blame:
	// no student may turn a wrong answer into a result without a mark.
	why := o.describeFailure(&checked)
	if works, err := o.checkerWorks(ctx, c, trial, &checked); err != nil {
		return nil, err
	} else if works {
		return judge.Rejected(answer, i18n.T(
			"the teacher's checker could not make sense of it (%s)",
			"de controle van de docent kon er niets mee aanvangen (%s)", judge.Clip(why))), nil
	}
	if c.Spec.Hidden {
		// The checker's own words could show a student the case's values.
		why = "take hidden off the case to see why"
	}
	return nil, UnsoundError{diag.Errorf(step.Spec.Check.Pos, "the checker gave no verdict: %s", why)}
}

// runChecker runs the checker of a trial's last step on an answer. The steps
// before it are run again here, so that the checker gets the true arguments.
func (o *Oracle) runChecker(
	ctx context.Context, c *prepared.Case, trial plan.Trial, answer *observed.Observation,
) (observed.Observation, error) {
	k := len(trial.Items) - 1
	step, actions := c.StepOf(&trial.Items[k]), c.Actions(trial)
	values := []value.Value{answer.Value}
	switch {
	case step.Spec.RunsProgram():
		values, actions = programValues(c.Invocation(trial, k), step.Answer(answer)), run.Trial{{}}
	case step.Plan.Results > 1:
		values = answer.Value.Elems
	}

	check, last := step.Plan.Check, &actions[len(actions)-1].Request
	last.Shape, last.Args, last.Capture = check.Shape, slices.Concat(check.Args, values), true
	return o.lastOf(ctx, actions)
}

// programValues returns what the checker of a whole program can take: the arguments,
// the input and the output.
func programValues(given prepared.Invocation, output string) []value.Value {
	text := func(s string) value.Value { return value.Value{Kind: value.String, Text: s} }
	args, input := value.Value{Kind: value.List}, ""
	for _, arg := range given.Args {
		args.Elems = append(args.Elems, text(arg))
	}
	if given.Stdin != nil {
		input = *given.Stdin
	}
	return []value.Value{args, text(input), text(output)}
}

// checkerWorks reports whether a checker that gave no verdict gives one on the
// reference's answer. Without a reference, it is trusted unless it needs one.
func (o *Oracle) checkerWorks(
	ctx context.Context, c *prepared.Case, trial plan.Trial, failed *observed.Observation,
) (bool, error) {
	if !o.HasReference() {
		return !gosrc.IsStubPanic(failed.Message), nil
	}
	own, err := o.lastOf(ctx, c.Actions(trial))
	if err == nil && own.End == observed.Returned {
		own, err = o.runChecker(ctx, c, trial, &own)
	}
	return own.End == observed.Returned, err
}
