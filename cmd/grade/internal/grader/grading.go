package grader

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/compile"
	"example.com/grade/cmd/grade/internal/gate"
	"example.com/grade/cmd/grade/internal/judge"
	"example.com/grade/cmd/grade/internal/observed"
	"example.com/grade/cmd/grade/internal/plan"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/run"
)

// errNeedsOwnProgram means that a failure may be due to the other submissions
// in the program, so it must not count.
var errNeedsOwnProgram = errors.New("the submission must be linked on its own")

// shortLeash is the share of its limit that a case gets once timeouts have
// used up the total, if it calls a function that has timed out before.
const shortLeash = 20

// A grading is the run of one submission through its cases.
type grading struct {
	*Exercise
	pkg     *compile.Package
	unfit   map[int]string // the shapes that do not compile with it
	shared  bool           // other submissions are in its program
	session *run.Session
	started time.Time

	// Time that ends in a timeout is counted apart, so that a loop in one
	// function cannot use up the total of the others.
	spent, wasted time.Duration
	looping       []string
	// stillborn is set when the package does not start, which no case can change.
	stillborn *observed.Trial
}

// A finding is how a case ended.
type finding struct {
	*judge.Verdict // nil if it passed
	trial          plan.Trial
	seen           observed.Trial
	item           int // the item that failed
	trials         int
	shrunk         bool
}

// end returns how the failing step ended.
func (f *finding) end() observed.End {
	if f.Verdict == nil || f.item >= len(f.seen.Steps) {
		return observed.Returned
	}
	return f.seen.Steps[f.item].End
}

func (g *grading) run(ctx context.Context, program run.Program) (result.Result, error) {
	g.session, g.started = run.NewSession(program), time.Now()
	defer g.session.Close()
	r := result.New(g.Exercise.Exercise, result.StatusFailed, result.Skipped)
	r.Diagnostics = g.pkg.Diagnostics
	var ungraded error
	// Hidden cases come last and in a new process, so that nothing of theirs
	// can reach a visible case's output.
	for _, hidden := range []bool{false, true} {
		g.session.Renew()
		for i := range g.Cases {
			if g.Cases[i].Hidden != hidden || !g.selected(i, &r) {
				continue
			}
			f, err := g.gradeCase(ctx, i)
			if _, ok := errors.AsType[noAnswersError](err); ok {
				ungraded = err
				continue
			}
			if err != nil {
				return r, err
			}
			g.record(i, &f, &r.Cases[i])
			if f.Verdict != nil && g.options.Partial != nil {
				soFar := r
				soFar.Cases = slices.Clone(r.Cases)
				soFar.Tally()
				g.options.Partial(soFar)
			}
		}
	}
	r.Tally()
	if r.Status == result.StatusFailed {
		if err := g.session.Writable(); err != nil {
			return r, err
		}
	}
	g.conclude(&r, ungraded)
	return r, ctx.Err()
}

func (g *grading) selected(i int, r *result.Result) bool {
	failed := func(c result.Case) bool { return c.Status != result.Passed && c.Status != result.Skipped }
	return (g.options.Cases == nil || g.options.Cases.MatchString(g.Cases[i].Name)) &&
		(!g.options.FailFast || !slices.ContainsFunc(r.Cases, failed))
}

func (g *grading) gradeCase(ctx context.Context, i int) (finding, error) {
	if g.Cases[i].Rule != nil {
		if f, err := g.gradeRule(ctx, i); err != nil || f.Verdict != nil || len(g.Cases[i].Steps) == 0 {
			return f, err
		}
	}
	f, used, err := g.timed(ctx, i)
	if err == nil && g.options.Remember && f.end().Late() && f.end() != observed.OutOfTotal && g.stillborn == nil {
		g.session.Renew()
		f, used, err = g.timed(ctx, i)
	}
	switch {
	case err != nil:
		return f, err
	case f.end().Fatal():
		g.wasted += used
		if f.end().Late() {
			g.looping = append(g.looping, g.plan.Cases[i].Steps[f.trial.Items[f.item].Step].Calls...)
		}
	default:
		g.spent += used
	}
	return f, nil
}

// timed runs a case's steps within its budget, and says how much of that it took.
func (g *grading) timed(ctx context.Context, i int) (finding, time.Duration, error) {
	trials, err := g.trialsOf(ctx, i)
	if err != nil {
		return finding{}, 0, err
	}
	total := run.NewBudget(g.Limits.Total, g.options.Sandbox).CPU
	if g.spent >= total {
		seen := observed.Trial{Steps: []observed.Step{{End: observed.OutOfTotal}}}
		return finding{Verdict: judge.Step(&judge.Expectation{}, &seen.Steps[0], g.Limits), trial: trials[0], seen: seen}, 0, nil
	}
	limit := g.Limits.Case
	if g.wasted >= total && slices.ContainsFunc(g.plan.Cases[i].Steps, g.callsLooping) {
		limit = max(limit/shortLeash, min(limit, 100*time.Millisecond))
	}
	start := g.budget(i, limit)
	budget := start
	f, err := g.firstFailure(ctx, i, trials, &budget)
	if err == nil && f.Verdict != nil && g.Cases[i].Generate != nil && !g.options.NoShrink {
		f, err = g.shrink(ctx, i, f)
	}
	return f, start.CPU - budget.CPU + (start.Blocked-budget.Blocked)/2, err
}

func (g *grading) callsLooping(step plan.Step) bool {
	return slices.ContainsFunc(step.Calls, func(name string) bool { return slices.Contains(g.looping, name) })
}

// firstFailure runs trials, in ever larger batches, until one fails.
func (g *grading) firstFailure(ctx context.Context, i int, trials []plan.Trial, budget *run.Budget) (last finding, err error) {
	const firstBatch, growth, largestBatch = 8, 8, 512
	for done, size := 0, firstBatch; done < len(trials); size = min(size*growth, largestBatch) {
		batch := trials[done:min(done+size, len(trials))]
		seen, err := g.ask(ctx, i, batch, budget)
		if err != nil {
			return last, err
		}
		for k := range seen {
			done++
			if last, err = g.judgeTrial(ctx, i, batch[k], seen[k]); err != nil {
				return last, err
			}
			if last.Verdict == nil {
				continue
			}
			if len(batch) > 1 {
				if last, err = g.reconsider(ctx, i, last, budget); err != nil {
					return last, err
				}
			}
			if last.Verdict != nil {
				last.trials = done
				return last, nil
			}
			size = 0 // the trials disturb each other: go on with one at a time
			break
		}
		size = max(size, 1)
	}
	last.trials = len(trials)
	return last, nil
}

// reconsider runs a trial that failed among others on its own. That decides if
// the others may have left something behind, and shows only its own printing.
func (g *grading) reconsider(ctx context.Context, i int, f finding, budget *run.Budget) (finding, error) {
	if f.end().Late() || f.end().Fatal() && f.seen.Fresh {
		return f, nil
	}
	alone, err := g.try(ctx, i, f.trial, budget)
	if alone.Verdict == nil && f.seen.Fresh {
		return f, err // its answers vary
	}
	return alone, err
}

// try runs one trial as if in a fresh process.
func (g *grading) try(ctx context.Context, i int, trial plan.Trial, budget *run.Budget) (finding, error) {
	seen, err := g.ask(ctx, i, []plan.Trial{trial}, budget)
	if err != nil {
		return finding{}, err
	}
	return g.judgeTrial(ctx, i, trial, seen[0])
}

// ask runs trials of case i, each up to a step that does not compile.
func (g *grading) ask(ctx context.Context, i int, trials []plan.Trial, budget *run.Budget) ([]observed.Trial, error) {
	if g.stillborn != nil {
		return []observed.Trial{*g.stillborn}, nil
	}
	requests := make([]run.Trial, len(trials))
	for k, trial := range trials {
		requests[k] = g.requests(i, trial, false)
		if n := slices.IndexFunc(requests[k], func(s run.Step) bool { return g.unfit[s.Shape] != "" }); n >= 0 {
			requests[k] = requests[k][:n]
		}
	}
	return g.send(ctx, requests, budget)
}

func (g *grading) send(ctx context.Context, requests []run.Trial, budget *run.Budget) ([]observed.Trial, error) {
	seen, err := g.session.Run(ctx, requests, budget, false)
	if err != nil {
		if g.shared && ctx.Err() == nil {
			err = errNeedsOwnProgram
		}
		return nil, err
	}
	final := seen[len(seen)-1]
	if len(final.Steps) == 0 {
		return seen, nil
	}
	step := final.Steps[len(final.Steps)-1]
	if g.shared && (step.AtStart || step.End == observed.OutOfMemory || step.Exit == gate.FailedStatus) {
		if step.Exit == gate.FailedStatus && g.pkg.SelfContained {
			g.cannotShare.Store(true)
		}
		return nil, errNeedsOwnProgram
	}
	// A start that is merely late gets a second chance.
	if step.AtStart && (!step.End.Late() || g.wasted > 0) {
		g.stillborn = &observed.Trial{Steps: []observed.Step{step}, Stderr: final.Stderr, Fresh: true}
	}
	return seen, nil
}
