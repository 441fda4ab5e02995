package grader

import (
	"context"
	"fmt"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/run"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// requests turns a trial of case i into what a process is asked. Only values
// that are compared are captured: capturing one calls its String method and
// drains its channels.
func (e *Exercise) requests(i int, trial plan.Trial) run.Trial {
	c, planned := &e.Cases[i], &e.plan.Cases[i]
	steps := plan.Steps(c)
	out := make(run.Trial, len(trial.Items))
	for k, item := range trial.Items {
		written, step := steps[item.Step], &planned.Steps[item.Step]
		request := run.Action{
			Request: wire.Request{Shape: step.Shape, Args: step.Args, Bare: step.Bare, Set: bindings(planned, item.Set)},
			Stdin:   written.Stdin, Files: written.Files, System: step.System,
			Main: written.Run.Text == "", Args: written.Args,
		}
		request.Capture = step.Results > 0 &&
			(step.Want.Kind != value.None || written.Check.Text != "" || followsReference(c, written))
		for _, file := range written.Wrote {
			request.Read = append(request.Read, file.Name)
		}
		out[k] = request
	}
	return out
}

func bindings(planned *plan.Case, set []plan.Binding) []wire.Binding {
	out := make([]wire.Binding, len(set))
	for i, b := range set {
		out[i] = wire.Binding{Variable: planned.Inputs[b.Input].Variable, Value: b.Value}
	}
	return out
}

func followsReference(c *course.Case, step *course.Step) bool {
	return c.Generate != nil && step.ExpectsNothing()
}

func expectation(c *course.Case, written *course.Step, step *plan.TypedStep, reference *observed.Observation) *judge.Expectation {
	e := &judge.Expectation{
		Expect: written.Expect, Value: step.Want, Form: step.Form,
		Tolerance: written.Tolerance, Unordered: written.Unordered, Ignore: written.Ignore,
	}
	if followsReference(c, written) {
		e.Expect, e.Value = outcomeOf(reference), reference.Value
	}
	return e
}

// outcomeOf returns all that a step did but for its value, as an expectation.
func outcomeOf(step *observed.Observation) (e course.Expect) {
	switch step.End {
	case observed.Errored:
		e.Error = &step.Message
	case observed.Panicked:
		e.Panic = &step.Message
	}
	if step.Printed != "" {
		e.Output = &step.Printed
	}
	if step.Exit != 0 {
		e.Exit = &step.Exit
	}
	return e
}

// judgeTrial finds the first step of a trial that did not do what it should.
func (g *grading) judgeTrial(ctx context.Context, i int, trial plan.Trial, seen observed.Trial) (f finding, err error) {
	c, planned := &g.Cases[i], &g.plan.Cases[i]
	steps := plan.Steps(c)
	f = finding{trial: trial, seen: seen}
	for k := range trial.Items {
		item := &trial.Items[k]
		written, step := steps[item.Step], &planned.Steps[item.Step]
		f.item = k
		if k == len(seen.Steps) {
			if g.unfit[step.Shape] == "" {
				return f, fmt.Errorf("case %q: step %d was not run", c.Name, k+1)
			}
			f.Verdict = unfitVerdict(g.unfit[step.Shape])
			return f, nil
		}
		f.Verdict = judge.Decide(expectation(c, written, step, &item.Reference), &seen.Steps[k], g.Limits)
		if f.Verdict == nil && written.Check.Text != "" {
			f.Verdict, err = g.teacher.check(ctx, i, trial, k, &seen.Steps[k])
		}
		if f.Verdict != nil || err != nil {
			return f, err
		}
	}
	return f, nil
}

func unfitVerdict(reason string) *judge.Verdict {
	return &judge.Verdict{Status: result.CompileError, Failure: result.Failure{
		Message: i18n.T("This step does not compile with your code: %s", "Deze stap compileert niet met jouw code: %s", reason),
		Help:    i18n.T("Keep the exported types, fields and names as the skeleton has them.", "Laat de geëxporteerde types, velden en namen zoals ze in de startcode staan."),
	}}
}
