package grader

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/generate"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/run"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// noAnswersError means that nothing can say what a generated case should give.
type noAnswersError struct{ error }

func (e noAnswersError) Unwrap() error { return e.error }

// A trialStore holds the generated cases' trials, with the reference's answers.
type trialStore struct {
	mutex  sync.Mutex
	byCase [][]plan.Trial
}

// Generate works out the generated cases now, rather than when the first
// submission needs them, so that a mistake in them stops all grading.
func (e *Exercise) Generate(ctx context.Context) (err error) {
	e.trials.mutex.Lock()
	defer e.trials.mutex.Unlock()
	switch {
	case e.trials.byCase != nil:
	case !slices.ContainsFunc(e.Cases, func(c course.Case) bool { return c.Generate != nil }):
	case e.Reference == nil && e.Answers != nil:
		e.trials.byCase, err = e.decodeAnswers()
	default:
		key := e.key("trials", e.Name, e.Digest, fmt.Sprint(e.options.Seed))
		e.trials.byCase, err = cached(e.cache, key, func() ([][]plan.Trial, error) { return e.generateAll(ctx) })
	}
	return err
}

// trialsOf returns the one trial of a fixed case, or those of a generated one.
func (e *Exercise) trialsOf(ctx context.Context, i int) ([]plan.Trial, error) {
	c := &e.Cases[i]
	if c.Generate == nil {
		return []plan.Trial{fixedTrial(c)}, nil
	}
	if err := e.Generate(ctx); err != nil {
		return nil, err
	}
	if len(e.trials.byCase[i]) == 0 {
		return nil, noAnswersError{i18n.Errorf(
			"%s has generated cases, which need reference/%s or up-to-date answers in cases/%[2]s.answers, as grade init and grade handout write them",
			"%s heeft gegenereerde tests; die vragen reference/%s of actuele antwoorden in cases/%[2]s.answers, zoals grade init en grade handout ze schrijven",
			e.Path, e.Name)}
	}
	return e.trials.byCase[i], nil
}

func fixedTrial(c *course.Case) plan.Trial {
	trial := plan.Trial{Items: make([]plan.Item, len(c.Steps))}
	for k := range trial.Items {
		trial.Items[k].Step = k
	}
	return trial
}

func (e *Exercise) generateAll(ctx context.Context) ([][]plan.Trial, error) {
	byCase := make([][]plan.Trial, len(e.Cases))
	for i := range e.Cases {
		c := &e.Cases[i]
		if c.Generate == nil || e.Reference == nil && e.needsReference(i) {
			continue
		}
		drawn, err := generate.Trials(c, e.options.Seed, e.evaluator(ctx, i))
		if err != nil {
			return nil, err
		}
		for _, trial := range drawn {
			byCase[i] = append(byCase[i], planned(c, trial))
		}
		if e.Reference == nil {
			continue
		}
		if err := e.answer(ctx, i, byCase[i]); err != nil {
			return nil, err
		}
		if err := e.confirm(ctx, i, byCase[i]); err != nil {
			return nil, err
		}
	}
	return byCase, nil
}

// needsReference reports whether case i leaves any outcome or input to the reference.
func (e *Exercise) needsReference(i int) bool {
	c := &e.Cases[i]
	for k, step := range plan.Steps(c) {
		if step.ExpectsNothing() && len(e.plan.Cases[i].Steps[k].Calls) > 0 {
			return true
		}
	}
	return c.Generate.Where.Text != "" || slices.ContainsFunc(plan.Inputs(c), func(in *course.Input) bool { return in.Gen.Kind == course.GenExpr })
}

// planned turns the generator's pointers into indexes, which can be stored.
func planned(c *course.Case, trial generate.Trial) plan.Trial {
	steps := plan.Steps(c)
	out := plan.Trial{Choices: trial.Choices}
	for _, item := range trial.Items {
		out.Items = append(out.Items, plan.Item{Step: slices.Index(steps, item.Step), Set: plannedBindings(c, item.Set)})
	}
	return out
}

func plannedBindings(c *course.Case, set []generate.Binding) (out []plan.Binding) {
	inputs := plan.Inputs(c)
	for _, b := range set {
		out = append(out, plan.Binding{Input: slices.Index(inputs, b.Input), Value: b.Value})
	}
	return out
}

// evaluator works out the expressions of case i in the teacher's process.
func (e *Exercise) evaluator(ctx context.Context, i int) generate.Evaluator {
	c, planned := &e.Cases[i], &e.plan.Cases[i]
	inputs := plan.Inputs(c)
	return func(code *course.Code, scope []generate.Binding) (value.Value, error) {
		call := planned.Where
		if k := slices.IndexFunc(inputs, func(in *course.Input) bool { return &in.Gen.Expr == code }); k >= 0 {
			call = planned.Inputs[k].Expr
		}
		seen, err := e.teacher.evaluate(ctx, call, bindings(planned, plannedBindings(c, scope)))
		switch {
		case err != nil:
			return value.Value{}, err
		case seen.End == observed.Errored:
			return value.Value{}, generate.ErrRejected
		case seen.End != observed.Returned || seen.Value.Contains(value.Cut):
			var given []string
			for _, b := range scope {
				given = append(given, b.Input.Name+" = "+b.Value.Short())
			}
			return value.Value{}, UnsoundError{diag.Errorf(code.Pos, "this cannot be worked out for %s: %s", strings.Join(given, ", "), e.mishap(&seen))}
		}
		return seen.Value, nil
	}
}

func (e *Exercise) askReference(ctx context.Context, i int, trials []plan.Trial) ([]observed.Trial, error) {
	requests := make([]run.Trial, len(trials))
	for k, trial := range trials {
		requests[k] = e.requests(i, trial)
	}
	return e.teacher.ask(ctx, requests)
}

// answer fills in what the reference does in each trial.
func (e *Exercise) answer(ctx context.Context, i int, trials []plan.Trial) error {
	seen, err := e.askReference(ctx, i, trials)
	if err != nil {
		return err
	}
	steps := plan.Steps(&e.Cases[i])
	for t := range seen {
		trial := &trials[t]
		for k, step := range seen[t].Steps {
			item := &trial.Items[k]
			expected := step.End == observed.Returned || step.End == observed.Errored ||
				step.End == observed.Panicked && step.Message != course.StubMessage || step.End == observed.Faulted && steps[item.Step].Panic != nil
			if !expected || step.Value.Contains(value.Cut) {
				return e.unsound(i, *trial, k, "the reference cannot answer", e.mishap(&step)+"; mend it, or rule such inputs out with where")
			}
			step.Frames, step.Wrote = nil, nil
			item.Reference = step
			// What follows would use a variable that never got its value.
			if step.End != observed.Returned && e.plan.Cases[i].Steps[item.Step].Defines {
				trial.Items = trial.Items[:k+1]
				break
			}
		}
	}
	return nil
}

// confirm asks again, in a new process: answers that vary would fail right solutions.
func (e *Exercise) confirm(ctx context.Context, i int, trials []plan.Trial) error {
	e.teacher.close()
	seen, err := e.askReference(ctx, i, trials)
	c := &e.Cases[i]
	steps := plan.Steps(c)
	for t := range seen {
		for k := range seen[t].Steps {
			item := &trials[t].Items[k]
			written := steps[item.Step]
			if followsReference(c, written) && judge.Decide(expectation(c, written, &e.plan.Cases[i].Steps[item.Step], &item.Reference), &seen[t].Steps[k], e.Limits) != nil {
				return e.unsound(i, trials[t], k, "the reference's answers vary from run to run for", "use unordered or a checker, or mend the reference")
			}
		}
	}
	return err
}

func (e *Exercise) unsound(i int, trial plan.Trial, k int, what, why string) error {
	step := plan.Steps(&e.Cases[i])[trial.Items[k].Step]
	var code []string
	for _, l := range e.script(i, trial)[:k+1] {
		code = append(append(code, l.inputs...), l.written)
	}
	return UnsoundError{diag.Errorf(step.Pos, "%s %s: %s", what, strings.Join(code, "; "), why)}
}
