package grader

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// kinds holds the function that grades each kind of case. It returns an error only
// where the student is not at fault.
var kinds = map[course.Kind]func(*grading, context.Context, *prepared.Case) (finding, error){
	course.FixedCase:     (*grading).gradeFixed,
	course.GeneratedCase: (*grading).gradeGenerated,
	course.RuleCase:      (*grading).gradeRule,
	course.TestCase:      (*grading).gradeTest,
}

// An ungradableError means that one case cannot be graded here. The other cases
// are, and the result has the status error.
type ungradableError struct{ error }

func (e ungradableError) Unwrap() error { return e.error }

// A grading is the way of one built submission through the cases.
type grading struct {
	exercise *Exercise
	program  *compile.Program
	options  Options
	limits   course.Limits

	clock     *clock
	runner    *runner
	explainer explainer

	tests       testPrograms
	testRunners map[testProgram]*runner

	raceRunner *runner // see runnerFor; nil until it is needed
	saidNoRace bool    // the result says that races were not looked for
}

func newGrading(e *Exercise, p *compile.Program, tests testPrograms, o Options) *grading {
	limits := cmp.Or(o.Limits, e.Spec.Limits)
	clock := newClock(limits, e.Grader.config.Sandbox, o.WallTime, len(e.Spec.Cases))
	return &grading{
		exercise: e, program: p, options: o, limits: limits,
		clock: clock,
		tests: tests, testRunners: map[testProgram]*runner{},
		runner:    newRunner(p, e.runnable(p, limits), e.Oracle, clock),
		explainer: explainer{exercise: e.prepared, program: p, options: o, footprints: map[int]footprint{}},
	}
}

func (g *grading) close() {
	g.runner.close()
	for _, r := range g.testRunners {
		r.close()
	}
	if g.raceRunner != nil {
		g.raceRunner.close()
	}
}

// restart makes the next step run in a new process.
func (g *grading) restart() {
	for _, r := range g.testRunners {
		r.restart()
	}
	g.runner.restart()
	if g.raceRunner != nil {
		g.raceRunner.restart()
	}
}

// gradeCases grades the cases that the options select.
func (g *grading) gradeCases(ctx context.Context) (result.Result, error) {
	r := result.New(g.exercise.Spec, result.StatusFailed, result.Skipped)
	r.Diagnostics = slices.Clone(g.program.Diagnostics)

	// Hidden cases come last and in a new process, so that nothing of theirs
	// can reach a visible case's output.
	var ungraded error
	for _, hidden := range []bool{false, true} {
		g.restart()
		for _, c := range g.exercise.prepared.Cases {
			if c.Spec.Hidden != hidden || !g.selected(c, &r) {
				continue
			}
			err := g.gradeCase(ctx, c, &r)
			if _, ok := errors.AsType[ungradableError](err); ok {
				ungraded = err
			} else if err != nil {
				return r, err
			}
		}
	}

	remarkOnAlterations(&r, g.alteredForTests())
	r.Tally()
	for _, runner := range append(slices.Collect(maps.Values(g.testRunners)), g.runner) {
		if err := runner.session.DiskTrouble(r.Status == result.StatusFailed); err != nil {
			return r, err
		}
	}
	if ungraded != nil {
		r.Status, r.Reason = result.StatusError, i18n.Describe(ungraded)
	}
	g.explainer.conclude(&r)
	return r, ctx.Err()
}

// selected reports whether the options ask for c, given the result so far.
func (g *grading) selected(c *prepared.Case, soFar *result.Result) bool {
	if g.options.Cases != nil && !g.options.Cases.MatchString(c.Spec.Name) {
		return false
	}
	failed := func(c result.Case) bool { return c.Status != result.Passed && c.Status != result.Skipped }
	return !g.options.FailFast || !slices.ContainsFunc(soFar.Cases, failed)
}

// gradeCase grades c, and writes the outcome into r.
func (g *grading) gradeCase(ctx context.Context, c *prepared.Case, r *result.Result) error {
	if g.exercise.Grader.config.FreshProcesses {
		g.restart()
	}
	if err := g.admitRace(ctx, c, r); err != nil {
		return err
	}
	f := finding{verdict: refusal(g.program)}
	if !g.program.Refused || c.Kind == course.TestCase {
		var err error
		if f, err = kinds[c.Kind](g, ctx, c); err != nil {
			return err
		}
	}
	if g.options.Timed != nil {
		g.options.Timed(c.Index, f.cost.used)
	}
	if c.Kind == course.TestCase {
		addDiagnostics(r, g.tests.shown(ctx, c.Spec).Diagnostics)
		g.explainer.recordTest(c, &f, r)
	} else {
		g.explainer.record(c, &f, &r.Cases[c.Index])
	}

	// A case that was cut short has no outcome.
	if g.options.Partial != nil && ctx.Err() == nil {
		soFar := *r
		soFar.Cases = slices.Clone(r.Cases)
		soFar.Tally()
		g.options.Partial(soFar)
	}
	return nil
}
