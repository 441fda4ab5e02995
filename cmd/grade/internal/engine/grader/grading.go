package grader

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/run"
	"example.com/grade/cmd/grade/internal/guest/gate"
	"example.com/grade/cmd/grade/internal/result"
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
	pkg     *compile.Program
	unfit   map[int]string // the shapes that do not compile with it
	shared  bool           // other submissions are in its program
	session *run.Session
	started time.Time

	// Time that ends in a timeout is counted apart, so that a loop in one
	// function cannot use up the total of the others.
	spent, wasted time.Duration
	looping       []string
	// stillborn is set when the package does not start, which few cases can change.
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

	used       time.Duration
	final      observed.Observation // the last step that ran, in this trial or a later one
	finalCalls []string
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
			if g.options.FreshProcesses {
				g.session.Renew()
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
	trials, err := g.trialsOf(ctx, i)
	if err != nil {
		return finding{}, err
	}
	total := run.NewBudget(g.Limits.Total, g.options.Sandbox).CPU
	if g.spent >= total || g.tooLate(i) {
		return g.outOfTotal(finding{trial: trials[0], seen: observed.Trial{Steps: make([]observed.Observation, 1)}}), nil
	}
	limit := g.Limits.Case
	if g.wasted >= total && slices.ContainsFunc(g.plan.Cases[i].Steps, g.callsLooping) {
		limit = max(limit/shortLeash, min(limit, 100*time.Millisecond))
	}
	f, err := g.decide(ctx, i, trials, limit)
	if err == nil && g.options.Remember && f.end().Late() && g.stillborn == nil {
		g.session.Renew()
		f, err = g.decide(ctx, i, trials, limit)
	}
	if err != nil {
		return f, err
	}
	g.account(f)
	if f.end().Late() && limit < g.Limits.Case {
		return g.outOfTotal(f), nil
	}
	if f.Verdict != nil && g.Cases[i].Generate != nil && !g.options.NoShrink {
		return g.shrink(ctx, i, f)
	}
	return f, nil
}

// outOfTotal blames the limit for all cases together for how f's step ended.
func (g *grading) outOfTotal(f finding) finding {
	f.seen.Steps = slices.Clone(f.seen.Steps)
	step := &f.seen.Steps[f.item]
	step.End = observed.OutOfTotal
	f.Verdict = judge.Decide(&judge.Expectation{}, step, g.Limits)
	return f
}

// account books a case's time. What decides is how its run ended, which can be
// later than the step that failed it.
func (g *grading) account(f finding) {
	if !f.final.End.Fatal() {
		g.spent += f.used
		return
	}
	g.wasted += f.used
	if !f.final.End.Late() {
		return
	}
	// Of a chain of calls, only those that were under way are to blame.
	calls := slices.DeleteFunc(slices.Clone(f.finalCalls), func(name string) bool {
		return !slices.ContainsFunc(f.final.Frames, func(frame observed.Frame) bool { return frame.Function == name })
	})
	if len(calls) == 0 {
		calls = f.finalCalls
	}
	g.looping = append(g.looping, calls...)
}

func (g *grading) callsLooping(step plan.TypedStep) bool {
	return slices.ContainsFunc(step.Calls, func(name string) bool { return slices.Contains(g.looping, name) })
}

// decide runs a case within limit. Its trials share a process, which is much
// faster; but a failure counts only if the trials before it had no part in it.
func (g *grading) decide(ctx context.Context, i int, trials []plan.Trial, limit time.Duration) (finding, error) {
	const firstBatch, largestBatch = 8, 512
	f, err := g.firstFailure(ctx, i, trials, limit, firstBatch, largestBatch)
	if err != nil || f.Verdict == nil || f.seen.Fresh {
		return f, err
	}
	g.session.Renew()
	alone, err := g.firstFailure(ctx, i, []plan.Trial{f.trial}, limit, 1, 1)
	if err != nil || alone.Verdict != nil {
		alone.trials = f.trials
		return alone, err
	}
	return g.firstFailure(ctx, i, trials, limit, 1, 1)
}

// firstFailure runs trials, in batches that grow from size to largest, until one fails.
func (g *grading) firstFailure(ctx context.Context, i int, trials []plan.Trial, limit time.Duration, size, largest int) (f finding, err error) {
	const growth = 8
	start := g.budget(i, limit)
	budget := start
	for done := 0; done < len(trials) && f.Verdict == nil; size = min(size*growth, largest) {
		batch := trials[done:min(done+size, len(trials))]
		seen, err := g.ask(ctx, i, batch, &budget)
		if err != nil {
			return f, err
		}
		for k := 0; k < len(seen) && f.Verdict == nil; k++ {
			if f, err = g.judgeTrial(ctx, i, batch[k], seen[k]); err != nil {
				return f, err
			}
			done++
		}
		f.trials, f.used = done, budget.Since(start)
		if steps := seen[len(seen)-1].Steps; len(steps) > 0 {
			item := batch[len(seen)-1].Items[len(steps)-1]
			f.final, f.finalCalls = steps[len(steps)-1], g.plan.Cases[i].Steps[item.Step].Calls
		}
	}
	return f, nil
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
	requests := make([]run.Trial, len(trials))
	for k, trial := range trials {
		requests[k] = g.requests(i, trial)
		if n := slices.IndexFunc(requests[k], func(s run.Action) bool { return g.unfit[s.Shape] != "" }); n >= 0 {
			requests[k] = requests[k][:n]
		}
	}
	if g.stillborn != nil && startsPlainly(requests[0]) {
		return []observed.Trial{*g.stillborn}, nil
	}
	return g.send(ctx, requests, budget)
}

// startsPlainly reports whether a process that starts for t finds no input,
// files or arguments of t's own, with which its initialisers might fare better.
func startsPlainly(t run.Trial) bool {
	return len(t) == 0 || !t[0].Main && t[0].Stdin == nil && len(t[0].Files) == 0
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
			g.guest.StopSharing(errors.New("a shared program failed its check at start"))
		}
		return nil, errNeedsOwnProgram
	}
	// A start that is merely late gets a second chance.
	if step.AtStart && startsPlainly(requests[len(seen)-1]) && (!step.End.Late() || g.wasted > 0) {
		g.stillborn = &observed.Trial{Steps: []observed.Observation{step}, Stderr: final.Stderr, Fresh: true}
	}
	return seen, nil
}
