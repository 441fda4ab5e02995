package grader

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// The detector sees only the races of the order in which goroutines happened to run, and
// Go shuffles that order. So a case is run up to raceRounds times, but no round starts
// once they have taken raceRoundsTime together.
const (
	raceRounds     = 8
	raceRoundsTime = 500 * time.Millisecond
)

// CanRace returns nil if this grader can run cases under the race detector. Otherwise
// its error tells the user why not.
func (g *Grader) CanRace(ctx context.Context) error {
	switch {
	case g.noNetwork != nil:
		return i18n.Errorf(
			"the exercise runs in the wasm sandbox, which has no race detector, because %v",
			"de oefening draait in de wasm-sandbox, die geen race detector heeft, want %v", g.noNetwork)
	case g.config.Sandbox == sandbox.Wasm:
		return i18n.Errorf(
			"the wasm sandbox has no race detector; grade on Linux, in the native sandbox",
			"de wasm-sandbox heeft geen race detector; kijk na op Linux, in de native sandbox")
	}
	return g.tools.CanRace(ctx)
}

// detects reports whether the cases of e that have `race` run under the detector here.
func (e *Exercise) detects(ctx context.Context) bool {
	return e.Spec.LooksForRaces() && e.Grader.CanRace(ctx) == nil
}

// compilerFor returns the compiler that builds submissions. If every case that runs
// code wants the detector, no program without it is needed.
func (e *Exercise) compilerFor(ctx context.Context) *compile.Compiler {
	runsPlainly := func(c course.Case) bool {
		return !c.Race && (len(c.Steps) > 0 || c.HasRule(course.Assertions))
	}
	if !slices.ContainsFunc(e.Spec.Cases, runsPlainly) && e.detects(ctx) {
		return e.raceCompiler
	}
	return e.compiler
}

// admitRace returns an ungradableError if c has `race`, and must not run without the
// detector. Where it may, r gets a note that says so.
func (g *grading) admitRace(ctx context.Context, c *prepared.Case, r *result.Result) error {
	if !c.Spec.Race {
		return nil
	}
	switch why := g.exercise.Grader.CanRace(ctx); {
	case why == nil || ctx.Err() != nil:
		return ctx.Err()
	case !g.exercise.Grader.config.RaceOptional:
		return ungradableError{i18n.Errorf(
			"this exercise has `race: true`, but %v", "deze oefening heeft `race: true`, maar %v", why)}
	case !g.saidNoRace:
		g.saidNoRace = true
		r.Notes = append(r.Notes, i18n.T(
			"Data races were not looked for, although they count in this exercise: %v.",
			"Er is niet naar data races gezocht, al tellen ze mee in deze oefening: %v.", why))
	}
	return nil
}

// runnerFor returns the runner for the steps of c. A case that alone has `race` gets
// a second program, which is built when it is first needed.
func (g *grading) runnerFor(ctx context.Context, c *prepared.Case) (*runner, error) {
	e := g.exercise
	if !c.Spec.Race || g.program.Race || !e.detects(ctx) {
		return g.runner, nil
	}
	if g.raceRunner != nil {
		return g.raceRunner, nil
	}

	next, release := iter.Pull2(e.raceCompiler.Build(ctx, []course.Submission{g.program.Submission()}, compile.Apart))
	_, p, _ := next()
	if p.Err != nil || p.Refused {
		release()
		return nil, cmp.Or(p.Err, error(ungradableError{i18n.Errorf(
			"the code cannot be built with the race detector: %s",
			"de code kan niet met de race detector gebouwd worden: %s", p.Reason)}))
	}
	g.raceRunner = newRunner(p, e.runnable(p, g.limits), e.Oracle, g.clock)
	g.raceRunner.release = release
	return g.raceRunner, nil
}

// repeatForRaces calls run for more rounds of a case, and returns the first finding
// that is a data race. Otherwise first stands: no other failure of a later round
// counts, so right code that is merely unlucky gets no more chances to fail.
func repeatForRaces(first finding, run func() (finding, error)) (finding, error) {
	for round, used := 1, first.cost.used; round < raceRounds && used < raceRoundsTime && mayHideRace(&first); round++ {
		again, err := run()
		if err != nil || again.end() == observed.DataRace {
			return again, err
		}
		used += again.cost.used
	}
	return first, nil
}

// mayHideRace reports whether a finding can be the luck of code that has a race.
func mayHideRace(f *finding) bool {
	return !f.failed() ||
		slices.Contains([]result.CaseStatus{result.Wrong, result.Panic, result.Crash}, f.verdict.Status)
}
