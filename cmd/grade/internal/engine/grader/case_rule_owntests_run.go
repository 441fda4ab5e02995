package grader

import (
	"cmp"
	"context"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A testRun is what came of the student's tests on one solution.
type testRun struct {
	// unbuilt is set if the tests did not compile with it, and failed if one did not pass. The
	// run stops there. Neither may be shown unless the solution is the student's.
	unbuilt, failed *judge.Verdict
	test            string // the function that failed

	diagnostics int             // how much the compiler had to say of the solution
	passed      int             // the others skipped themselves
	took        []time.Duration // by case
	covered     map[int]bool    // by the number of a statement
}

// runAlone is run for a solution that gets programs of its own.
func (o *ownTests) runAlone(
	ctx context.Context, author repair.Author, s course.Submission, limits []time.Duration,
) (testRun, error) {
	batch := o.compiler.TestsBy(author, []course.Submission{s}, compile.Apart)
	defer batch.Close()
	return o.run(ctx, batch, 0, limits)
}

// run runs the tests on solution i of a batch. limits, if not nil, has a time for each case.
func (o *ownTests) run(ctx context.Context, batch *compile.TestBatch, i int, limits []time.Duration) (testRun, error) {
	run := testRun{covered: map[int]bool{}}
	runners := map[string]*runner{} // by package
	for _, c := range o.cases {
		if runners[c.Spec.Test.Package] != nil {
			continue
		}
		p := batch.Program(ctx, i, c.Spec.Test.Suite())
		if run.unbuilt = o.unbuilt(p, c.Spec.Test.Package); p.Err != nil || run.unbuilt != nil {
			return run, p.Err
		}
		run.diagnostics += len(p.Diagnostics)
		runners[c.Spec.Test.Package] = o.newRunner(p, c.Spec.Test.Package)
		defer runners[c.Spec.Test.Package].close()
	}

	for k, c := range o.cases {
		if err := o.checkTime(); err != nil {
			return run, err
		}
		if k > 0 && o.cases[k-1].Spec.Test.Package != c.Spec.Test.Package {
			runners[o.cases[k-1].Spec.Test.Package].restart()
		}
		limit, start := o.grading.limits.Case, time.Now()
		if limits != nil {
			limit = limits[k]
		}
		r := runners[c.Spec.Test.Package]
		f, err := r.runTest(ctx, c, limit, nil)
		if err == nil && r.program.Race {
			f, err = repeatForRaces(f, func() (finding, error) { return r.runTest(ctx, c, limit, nil) })
		}
		if err != nil {
			return run, err
		}

		tests := f.seen.Steps[0].Tests
		run.took = append(run.took, time.Since(start))
		for statement, mark := range []byte(tests.Covered) {
			if mark != 0 {
				run.covered[statement] = true
			}
		}
		if !f.failed() {
			run.passed++
		} else if tests.Of(c.Spec.Name).State != wire.Skipped {
			run.failed, run.test = f.verdict, c.Spec.Name
			run.failed.Failure.Trace = explainer{program: f.program}.trace(&f.seen.Steps[0], "")
			break
		}
	}
	return run, nil
}

// unbuilt returns the verdict on tests that are not all in p, or else nil.
func (o *ownTests) unbuilt(p *compile.Program, folder string) *judge.Verdict {
	if p.Err != nil {
		return nil
	}
	if reason, ok := p.FirstDroppedTest(); ok {
		file := course.File{Name: folder + "/" + reason.Pos.File}
		return testsDoNotCompile(locate(cmp.Or(o.solution.Dir, "."), file, reason.Pos).Pos, i18n.Verbatim(reason.Text))
	}
	if p.Refused {
		return refusal(p)
	}
	return nil
}

func (o *ownTests) newRunner(p *compile.Program, folder string) *runner {
	g := o.grading
	runnable := g.exercise.runnable(p, g.limits)
	runnable.Data, runnable.Folder = o.folder, folder
	// Endless mutants must not cost the other cases their time.
	return newRunner(p, runnable, g.exercise.Oracle, newClock(g.limits, g.clock.mode, 0, len(o.cases)))
}

// ownTestsShare is how many times the limit `total` a grading with own tests may last.
const ownTestsShare = 20

// checkTime returns an error once there is no time for more runs. That is no verdict, since a
// busy machine can be the cause.
func (o *ownTests) checkTime() error {
	k := o.grading.clock
	allowed := cmp.Or(k.wallTime, ownTestsShare*k.limits.Total)
	if time.Since(k.started) < allowed {
		return nil
	}
	return ungradableError{i18n.Errorf(
		"the student's own tests could not all be run within %v",
		"de eigen tests van de student konden niet allemaal binnen %v uitgevoerd worden", allowed)}
}

// verdictOnOwn returns why a run on the student's own solution earns nothing, or nil.
func (run *testRun) verdictOnOwn() *judge.Verdict {
	switch {
	case run.unbuilt != nil:
		return run.unbuilt
	case run.failed != nil && run.failed.Status != result.CompileError:
		failure := run.failed.Failure
		failure.Message = i18n.T("Your test %s does not pass on your own solution. %s",
			"Je test %s slaagt niet op je eigen oplossing. %s", run.test, failure.Message)
		return &judge.Verdict{Status: result.RuleBroken, Failure: failure}
	case run.failed != nil:
		return run.failed
	case run.passed == 0:
		return ruleVerdict(i18n.T("All your tests skip themselves.", "Al je tests slaan zichzelf over."), i18n.Text{})
	}
	return nil
}
