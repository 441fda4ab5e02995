package oracle

import (
	"context"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/generate"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// Draw returns the trials of a case that draws inputs, each with the reference's
// answers. The same seed gives the same trials. If the case needs a reference and
// there is none, it returns no trials and no error.
func (o *Oracle) Draw(ctx context.Context, c *prepared.Case, seed uint64) ([]plan.Trial, error) {
	if !o.HasReference() && needsReference(c) {
		return nil, nil
	}
	drawn, err := generate.Trials(c.Spec, seed, o.Evaluator(ctx, c))
	if err != nil {
		return nil, err
	}
	trials := make([]plan.Trial, len(drawn))
	for i := range drawn {
		trials[i] = c.DrawnTrial(drawn[i])
	}
	if !o.HasReference() {
		return trials, nil
	}

	if err := o.Answer(ctx, c, trials); err != nil {
		return nil, err
	}
	return trials, o.confirmDrawn(ctx, c, trials)
}

// needsReference reports whether c leaves any outcome or input to the reference.
func needsReference(c *prepared.Case) bool {
	followsIt := func(s prepared.Step) bool { return s.FollowsReference && len(s.Plan.Calls) > 0 }
	isComputed := func(in prepared.Input) bool { return in.Spec.Gen.Kind == course.GenExpr }
	return slices.ContainsFunc(c.Steps, followsIt) || slices.ContainsFunc(c.Inputs, isComputed) ||
		c.Spec.Generate.Where.Text != ""
}

// Evaluator returns what works out the computed inputs and the condition of c
// for the generator.
func (o *Oracle) Evaluator(ctx context.Context, c *prepared.Case) generate.Evaluator {
	return func(code *course.Code, scope []generate.Binding) (value.Value, error) {
		call := c.Plan.Where
		if k := slices.IndexFunc(c.Inputs, func(in prepared.Input) bool { return &in.Spec.Gen.Expr == code }); k >= 0 {
			call = c.Inputs[k].Plan.Expr
		}

		seen, err := o.Evaluate(ctx, call, c.Variables(c.DrawnBindings(scope)))
		switch {
		case err != nil:
			return value.Value{}, err
		case seen.End == observed.Errored:
			return value.Value{}, generate.ErrRejected
		case seen.End == observed.Returned && !seen.Value.Contains(value.Cut):
			return seen.Value, nil
		}

		var given []string
		for _, b := range scope {
			given = append(given, b.Input.Name+" = "+b.Value.Short())
		}
		return value.Value{}, UnsoundError{diag.Errorf(code.Pos,
			"this cannot be worked out for %s: %s", strings.Join(given, ", "), o.describeFailure(&seen))}
	}
}

// Answer runs trials of c on the reference, and writes what it did into their
// items. A trial is cut short after a declaration that fails, since what follows
// would use a variable without a value.
func (o *Oracle) Answer(ctx context.Context, c *prepared.Case, trials []plan.Trial) error {
	seen, err := o.askTrials(ctx, c, trials)
	if err != nil {
		return err
	}
	for t := range seen {
		trial := &trials[t]
		for k, did := range seen[t].Steps {
			item := &trial.Items[k]
			step := c.StepOf(item)
			if !isAnswer(&did, step) {
				return unsoundAt(c, *trial, k, "the reference cannot answer",
					o.describeFailure(&did)+"; mend it, or rule such inputs out with where")
			}

			did.Printed = step.Answer(&did)
			did.Frames, did.Wrote, did.Reads = nil, nil, nil
			item.Reference = did
			if did.End != observed.Returned && step.Plan.Defines {
				trial.Items = trial.Items[:k+1]
				break
			}
		}
	}
	return nil
}

// isAnswer reports whether a student can be asked to do as the reference did.
func isAnswer(did *observed.Observation, step prepared.Step) bool {
	asPlanned := did.End.Deliberate() || did.End == observed.Faulted && step.Spec.Panic != nil
	return asPlanned && !reachedStub(did) && !did.Value.Contains(value.Cut)
}

func reachedStub(did *observed.Observation) bool {
	return did.End == observed.Panicked && did.Message == course.StubMessage
}
