package grader

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/oracle"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/engine/run"
	"example.com/grade/cmd/grade/internal/guest/gate"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Trials are sent in batches that start small, since most faults show early.
const firstBatch, batchGrowth, largestBatch = 8, 8, 512

// An inconclusiveError means that a failure must not count, because the other
// submissions in the same program may have caused it.
type inconclusiveError struct {
	cause error // nil where the student's own code can explain the failure
}

func (inconclusiveError) Error() string { return "the submission must be linked on its own" }

// errNotIsolated is the cause where a shared program could not prove, at its start,
// that it initialises only one submission.
var errNotIsolated = errors.New("a shared program failed its check at start")

// A runner runs steps on one built submission, and finds the first that fails.
type runner struct {
	program *compile.Program
	limits  course.Limits
	session *run.Session
	oracle  *oracle.Oracle
	clock   *clock
	release func() // if not nil, removes a program that the runner owns

	// failedStart is set once the package has failed in its initialisers. It answers
	// for later trials, which would only repeat that.
	failedStart *observed.Trial
}

func newRunner(p *compile.Program, runnable run.Program, o *oracle.Oracle, c *clock) *runner {
	return &runner{program: p, limits: runnable.Limits, session: run.NewSession(runnable), oracle: o, clock: c}
}

func (r *runner) close() {
	r.session.Close()
	if r.release != nil {
		r.release()
	}
}

// budget returns the time for a run of c with the given limit.
func (r *runner) budget(c *prepared.Case, limit time.Duration) run.Budget {
	return r.clock.budget(c, limit, r.program.Race)
}

// restart makes the next step run in a new process.
func (r *runner) restart() { r.session.Renew() }

// runCase runs trials of c within limit, until one fails. The trials share a process,
// which is much faster; but a failure counts only if earlier ones had no part in it.
func (r *runner) runCase(
	ctx context.Context, c *prepared.Case, trials []plan.Trial, limit time.Duration,
) (finding, error) {
	f, err := r.firstFailure(ctx, c, trials, limit, largestBatch)
	if err != nil || !f.failed() || f.seen.Fresh {
		return f, err
	}

	r.restart()
	alone, err := r.firstFailure(ctx, c, []plan.Trial{f.trial}, limit, 1)
	if err != nil || alone.failed() {
		alone.trials = f.trials
		return alone, err
	}
	return r.firstFailure(ctx, c, trials, limit, 1)
}

// firstFailure runs trials until one fails, at most largest at a time. The first of
// each batch runs as if in a fresh process.
func (r *runner) firstFailure(
	ctx context.Context, c *prepared.Case, trials []plan.Trial, limit time.Duration, largest int,
) (f finding, err error) {
	start := r.budget(c, limit)
	budget := start
	size := min(firstBatch, largest)
	for done := 0; done < len(trials) && !f.failed(); size = min(size*batchGrowth, largest) {
		batch := trials[done:min(done+size, len(trials))]
		seen, err := r.observe(ctx, c, batch, &budget)
		if err != nil {
			return f, err
		}
		for k := 0; k < len(seen) && !f.failed(); k++ {
			if f, err = r.judge(ctx, c, batch[k], seen[k]); err != nil {
				return f, err
			}
			done++
		}

		f.trials, f.cost.used, f.cost.race = done, budget.Since(start), r.program.Race
		if steps := seen[len(seen)-1].Steps; len(steps) > 0 {
			item := &batch[len(seen)-1].Items[len(steps)-1]
			f.cost.last, f.cost.calls = steps[len(steps)-1], c.StepOf(item).Plan.Calls
		}
	}
	return f, nil
}

// runTrial runs one trial of c as if in a fresh process.
func (r *runner) runTrial(
	ctx context.Context, c *prepared.Case, trial plan.Trial, budget *run.Budget,
) (finding, error) {
	seen, err := r.observe(ctx, c, []plan.Trial{trial}, budget)
	if err != nil {
		return finding{}, err
	}
	return r.judge(ctx, c, trial, seen[0])
}

// observe runs trials of c, each up to a step that does not compile with the submission.
func (r *runner) observe(
	ctx context.Context, c *prepared.Case, trials []plan.Trial, budget *run.Budget,
) ([]observed.Trial, error) {
	dropped := func(a run.Action) bool { return r.program.DroppedSteps[a.Shape] != "" }
	actions := make([]run.Trial, len(trials))
	for k, trial := range trials {
		actions[k] = c.Actions(trial)
		if n := slices.IndexFunc(actions[k], dropped); n >= 0 {
			actions[k] = actions[k][:n]
		}
	}
	return r.send(ctx, actions, budget)
}

// judge returns the finding for what observe saw of one trial.
func (r *runner) judge(
	ctx context.Context, c *prepared.Case, trial plan.Trial, seen observed.Trial,
) (f finding, err error) {
	f = finding{trial: trial, seen: seen}
	if last := len(seen.Steps) - 1; last >= 0 && seen.Steps[last].End == observed.DataRace {
		// Whether an earlier step went wrong is chance, so the race comes first.
		f.verdict, f.item = judge.Decide(&judge.Expectation{}, &seen.Steps[last], r.limits), last
		return f, nil
	}
	f.verdict, f.item, err = r.oracle.Judge(ctx, c, trial, seen, r.limits)
	if err != nil || f.failed() || len(seen.Steps) >= len(trial.Items) {
		return f, err
	}

	f.item = len(seen.Steps)
	step := c.StepOf(&trial.Items[f.item]).Plan
	reason := r.program.DroppedSteps[step.Shape]
	if reason == "" {
		return f, fmt.Errorf("case %q: step %d was not run", c.Spec.Name, f.item+1)
	}
	f.verdict = stepDoesNotCompile(reason)
	if i := slices.IndexFunc(step.Calls, func(name string) bool { return r.program.Broken[name] }); i >= 0 {
		f.verdict = judge.DoesNotCompile(step.Calls[i])
	}
	return f, nil
}

func stepDoesNotCompile(reason string) *judge.Verdict {
	return judge.Incompatible(
		i18n.T(
			"This step does not compile with your code: %s",
			"Deze stap compileert niet met jouw code: %s", reason),
		i18n.T(
			"Keep the exported types, fields and names as the skeleton has them.",
			"Laat de geëxporteerde types, velden en namen zoals ze in de startcode staan."))
}

// send has the program run trials, and returns what came of at least the first.
func (r *runner) send(ctx context.Context, trials []run.Trial, budget *run.Budget) ([]observed.Trial, error) {
	if r.failedStart != nil && startsPlainly(trials[0]) {
		return []observed.Trial{*r.failedStart}, nil
	}
	seen, err := r.session.Run(ctx, trials, budget, false)
	if err != nil {
		if r.program.Shared && ctx.Err() == nil {
			err = inconclusiveError{cause: err}
		}
		return nil, err
	}

	last := seen[len(seen)-1]
	if len(last.Steps) == 0 {
		return seen, nil
	}
	step := last.Steps[len(last.Steps)-1]
	if err := r.doubt(&step); err != nil {
		return nil, err
	}
	// A start that is merely late gets a second chance.
	if step.AtStart && startsPlainly(trials[len(seen)-1]) && (!step.End.Late() || r.clock.lost > 0) {
		r.failedStart = &observed.Trial{Steps: []observed.Observation{step}, Stderr: last.Stderr, Fresh: true}
	}
	return seen, nil
}

// doubt returns an inconclusiveError if step ended in a way that another submission
// in the program may have caused.
func (r *runner) doubt(step *observed.Observation) error {
	switch {
	case !r.program.Shared:
		return nil
	case step.Exit == gate.FailedStatus && r.program.SelfContained:
		// The submission cannot have chosen that status: it has no way to exit.
		return inconclusiveError{cause: errNotIsolated}
	case step.Exit == gate.FailedStatus || step.AtStart || step.End == observed.OutOfMemory:
		return inconclusiveError{}
	}
	return nil
}

// startsPlainly reports whether a process that starts for t finds no input, files or
// arguments of t's own, with which its initialisers might fare better.
func startsPlainly(t run.Trial) bool {
	return len(t) == 0 || !t[0].Main && t[0].Stdin == nil && len(t[0].Files) == 0
}
