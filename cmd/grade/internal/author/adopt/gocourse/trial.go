package gocourse

import (
	"context"
	"errors"
	"path"
	"slices"
	"testing/fstest"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/result"
)

// A trial's limits are wide, since it is to find out what the real ones must be.
const (
	trialTime   = time.Minute
	roomyOutput = 64 << 20
	roomyMemory = 4 << 30
)

// An outcome is what came of one case in a trial.
type outcome struct {
	result.Case
	took time.Duration
}

func (o *outcome) passed() bool  { return o.Status == result.Passed }
func (o *outcome) skipped() bool { return o.Failure != nil && o.Failure.Skipped }

// try runs the solution and adjusts the plan to it. If there is none, it finds out whether the
// skeleton is one.
func (c *conversion) try(ctx context.Context) error {
	// A solution may have a stub left that no test reaches, but not many.
	unwritten, functions := c.code.unwritten()
	inPlace := c.mayBeSolved && 4*unwritten < max(functions, 1)
	if c.solution == nil && !inPlace || len(c.plan.tests) == 0 {
		return nil
	}
	if inPlace {
		c.solution = c.skeleton
	}

	outcomes, err := c.run(ctx, c.plan.race)
	if err != nil {
		return err
	}
	if inPlace && !c.isSolved(outcomes, unwritten > 0) {
		c.solution = nil
		return nil
	}
	if outcomes, err = c.adjust(ctx, outcomes); err != nil {
		return err
	}
	c.fitTimes(outcomes)

	if inPlace || len(c.skeleton) == 0 {
		return c.deriveSkeleton(ctx, inPlace)
	}
	return nil
}

// isSolved reports whether the code that had these outcomes is a solution. It warns if code
// without stubs nearly is.
func (c *conversion) isSolved(outcomes []outcome, hasStubs bool) bool {
	var passed, failed int
	var first string
	for _, o := range outcomes {
		if o.passed() {
			passed++
		} else if !o.skipped() {
			if failed++; first == "" {
				first = o.Name
			}
		}
	}
	if passed > failed && failed > 0 && !hasStubs {
		c.leftOver("its code is taken for the skeleton, since it fails %s, but it passes %d of %d tests; "+
			"if it is a solution, do not hand it out", first, passed, passed+failed)
	}
	return passed > 0 && failed == 0
}

// adjust changes the plan where it stood in the solution's way, and returns the outcomes for
// the tests that are left.
func (c *conversion) adjust(ctx context.Context, outcomes []outcome) (_ []outcome, err error) {
	has := func(status result.CaseStatus) bool {
		return slices.ContainsFunc(outcomes, func(o outcome) bool { return o.Status == status })
	}
	before := c.plan.limits
	if has(result.OutputLimit) {
		c.plan.limits.Output = roomyOutput
	}
	if has(result.MemoryLimit) {
		c.plan.limits.Memory = roomyMemory
	}
	if c.plan.limits != before {
		if outcomes, err = c.run(ctx, c.plan.race); err != nil {
			return nil, err
		}
	}

	if c.plan.race && slices.ContainsFunc(outcomes, func(o outcome) bool { return !o.passed() && !o.skipped() }) {
		plain, err := c.run(ctx, false)
		if err != nil {
			return nil, err
		}
		for i, o := range outcomes {
			if !o.passed() && plain[i].passed() {
				c.plan.tests[i].noRace, outcomes[i] = true, plain[i]
				c.leftOver("%s has `race: false`, since the solution passes it only without the detector (%s)", o.Name, o.Status)
			}
		}
	}

	for i, o := range slices.Backward(outcomes) {
		if o.skipped() {
			c.check("%s is no case, since it skips itself on the solution", o.Name)
			c.plan.tests, outcomes = slices.Delete(c.plan.tests, i, i+1), slices.Delete(outcomes, i, i+1)
		}
	}
	return outcomes, nil
}

// fitTimes sets the limits on time to several times what the solution took. A quick solution gets
// the larger factor, since a student's may well be of another order.
func (c *conversion) fitTimes(outcomes []outcome) {
	room := func(took time.Duration) time.Duration { return min(20*took, 4*took+10*time.Second) }
	var slowest, total time.Duration
	for _, o := range outcomes {
		if o.Status != result.Timeout {
			slowest, total = max(slowest, o.took), total+o.took
		}
	}
	c.plan.setCaseTime(max(course.DefaultLimits.Case, room(slowest)))
	c.plan.limits.Total = max(c.plan.limits.Total, room(total))
}

// load returns the exercise as it would be with the tests of the plan, and wide limits on time.
func (c *conversion) load(race bool) (*course.Exercise, error) {
	p := c.plan
	p.gates, p.ownTests, p.race = gates{}, false, race
	p.setCaseTime(trialTime)

	converted, files := c.converted(&p), fstest.MapFS{}
	add := func(dir string, list ...course.File) {
		for _, f := range list {
			files[path.Join(dir, f.Name)] = &fstest.MapFile{Data: f.Data}
		}
	}
	add(path.Join("exercises", c.name), converted.Skeleton...)
	add(path.Join("reference", c.name), converted.Reference...)
	add(".", converted.Shared...)
	add(casefile.Dir, course.File{Name: c.name + ".yaml", Data: converted.CaseFile})
	return store.Exercise(files, c.name)
}

// run grades the solution on the tests of the plan, with the race detector if that is wanted and can be had.
func (c *conversion) run(ctx context.Context, race bool) ([]outcome, error) {
	ex, err := c.load(race && c.grader.CanRace(ctx) == nil)
	if err != nil {
		return nil, err
	}
	prepared, err := c.grader.Prepare(ctx, ex)
	if err != nil {
		return nil, err
	}
	defer prepared.Close()

	outcomes := make([]outcome, len(ex.Cases))
	timed := func(i int, took time.Duration) { outcomes[i].took = took }
	r := prepared.Grade(ctx, ex.ReferenceSubmission(), grader.Options{Timed: timed})
	if r.Status == result.StatusError {
		return nil, errors.New("it could not be run: " + r.Reason.EN)
	}
	for i := range r.Cases {
		outcomes[i].Case = r.Cases[i]
	}
	return outcomes, nil
}
