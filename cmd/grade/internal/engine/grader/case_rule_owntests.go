package grader

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"go/token"
	"math"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/cover"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/engine/rules"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// ownTests runs the tests that one student has written, on any solution. They take the
// place of the teacher's in a copy of the exercise.
type ownTests struct {
	grading  *grading
	exercise *course.Exercise // that copy
	compiler *compile.Compiler
	cases    []*prepared.Case // one for each test, by package
	// folder is the working folder of every run. It has the student's source, whichever
	// solution runs, so that tests can neither read the reference nor spot a mutant.
	folder []course.File

	solution course.Submission // the student's, with the given files that were left out
	given    map[string]bool   // the functions that are neither counted nor mutated
}

// judgeOwnTests returns nil if the student's tests pass, and are as thorough as the rule of c asks.
func (g *grading) judgeOwnTests(ctx context.Context, c *course.Case) (*judge.Verdict, error) {
	if g.program.Unread != nil {
		return nil, ungradableError{g.program.Unread}
	}
	g.restart() // one process at a time
	o, verdict, err := g.newOwnTests(ctx)
	if o == nil {
		return verdict, err
	}

	if c.Race && g.exercise.detects(ctx) {
		if verdict, err := o.judgeRaces(ctx); verdict != nil || err != nil {
			return verdict, err
		}
	}
	rule := c.Rule
	if rule.Cover > 0 || rule.Catch == 0 {
		if verdict, err := o.judgeCover(ctx, rule.Cover); verdict != nil || err != nil {
			return verdict, err
		}
	}
	if rule.Catch > 0 {
		return o.judgeCatch(ctx, rule.Catch)
	}
	return nil, nil
}

// newOwnTests returns the student's tests, or else the verdict that they get without a run.
func (g *grading) newOwnTests(ctx context.Context) (*ownTests, *judge.Verdict, error) {
	spec, s := g.exercise.Spec, g.program.Submission()
	s.Tests = slices.DeleteFunc(slices.Clone(s.Tests), func(f course.File) bool { return !gosrc.IsBuilt(f.Name, f.Data) })
	if verdict, err := g.judgeTestSyntax(ctx, s); verdict != nil || err != nil {
		return nil, verdict, err
	}
	own := rules.OwnTests(s.Tests, spec.Tests.Starter)
	if len(own) == 0 && s.IsReference {
		return nil, nil, nil // a reference need not come with tests
	} else if len(own) == 0 {
		return nil, &judge.Verdict{Status: result.NotImplemented, Failure: result.Failure{
			Message: i18n.T("There are no tests of your own yet.", "Er zijn nog geen eigen tests."),
			Help: i18n.T("Write a func TestName(t *testing.T) in a file whose name ends in _test.go.",
				"Schrijf een func TestNaam(t *testing.T) in een bestand waarvan de naam eindigt op _test.go."),
		}}, nil
	}

	tests, refused, err := g.exercise.compiler.AdmitTests(s)
	if refused != nil {
		return nil, testsDoNotCompile(refused.Pos, refused.Message), nil
	} else if err != nil {
		return nil, nil, err
	}

	o, variant := &ownTests{grading: g}, *spec
	variant.Tests = course.Tests{Visible: slices.Concat(tests, rules.LeftOut(tests, spec.Tests.Starter))}
	variant.Cases = nil
	slices.SortStableFunc(own, func(a, b course.Test) int { return cmp.Compare(a.Package, b.Package) })
	for i := range own {
		variant.Cases = append(variant.Cases, course.Case{Name: own[i].Name, Test: &own[i]})
	}

	if o.solution, o.given = solutionToTest(spec, s); o.given == nil {
		variant.Protected = nil
	}
	o.exercise, o.compiler = &variant, g.exercise.compiler.ForTests(&variant)
	o.cases = prepared.New(&variant, &plan.Plan{Cases: make([]plan.Case, len(own))}).Cases
	o.folder = slices.Concat(spec.Data, s.Testdata, o.solution.Source(), s.Tests)
	return o, nil, nil
}

// judgeTestSyntax returns the verdict on tests that do not parse, or that use the grader's names.
func (g *grading) judgeTestSyntax(ctx context.Context, s course.Submission) (*judge.Verdict, error) {
	for _, file := range slices.Concat(s.Source(), s.Tests) {
		if bytes.Contains(file.Data, []byte(repair.CoverCall)) {
			return testsDoNotCompile(locate(s.Dir, file, diag.Pos{}).Pos,
				i18n.T("the name %s is reserved", "de naam %s is gereserveerd", repair.CoverCall)), nil
		}
	}
	for _, file := range s.Tests {
		_, mistakes := gosrc.Parse(token.NewFileSet(), s.Dir, []course.File{file}, 0)
		if len(mistakes) == 0 {
			continue
		}
		if _, err := g.exercise.Grader.tools.Format(ctx, file.Data); err == nil {
			return nil, ungradableError{i18n.Errorf("%s is in a newer Go than this grade can read; update grade",
				"%s is in een nieuwere Go dan deze grade kan lezen; werk grade bij", file.Name)}
		}
		return testsDoNotCompile(mistakes[0].Pos, i18n.Verbatim(mistakes[0].Cause)), ctx.Err()
	}
	return nil, nil
}

func testsDoNotCompile(at diag.Pos, why i18n.Text) *judge.Verdict {
	return &judge.Verdict{Status: result.CompileError, Failure: result.Failure{
		Message: i18n.T("Your tests do not compile: %s: %s", "Je tests compileren niet: %s: %s", at.String(), why),
	}}
}

// solutionToTest returns the code that the tests of s are about, and the functions in it that are
// the teacher's. If all of it is protected, testing that code is the task, and given is nil.
func solutionToTest(spec *course.Exercise, s course.Submission) (solution course.Submission, given map[string]bool) {
	skeleton := spec.SkeletonSubmission().Source()
	isOpen := func(file course.File) bool { return !spec.Protected.Has(file.Name) }
	written := s.Source()
	if spec.HasReference() {
		written = spec.ReferenceSubmission().Source()
	}

	solution = course.Submission{Dir: s.Dir, GoMod: s.GoMod}
	if !slices.ContainsFunc(slices.Concat(written, skeleton), isOpen) {
		return solution.WithSource(skeleton), nil
	}
	given = map[string]bool{}
	trees, _ := gosrc.Parse(token.NewFileSet(), "", slices.DeleteFunc(slices.Clone(skeleton), isOpen), 0)
	for _, tree := range trees {
		for _, decl := range tree.Decls {
			for _, name := range gosrc.DeclaredNames(decl) {
				given[name] = true
			}
		}
	}
	return solution.WithSource(slices.Concat(s.Source(), rules.LeftOut(s.Source(), skeleton))), given
}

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

func ruleVerdict(message, help i18n.Text) *judge.Verdict {
	return &judge.Verdict{Status: result.RuleBroken, Failure: result.Failure{Message: message, Help: help}}
}

// judgeRaces returns nil unless the race detector reports the tests on the student's solution.
// Whatever else is wrong with them, the runs without it find.
func (o *ownTests) judgeRaces(ctx context.Context) (*judge.Verdict, error) {
	watched := *o
	watched.compiler = o.grading.exercise.raceCompiler.ForTests(o.exercise)
	run, err := watched.runAlone(ctx, repair.Student, o.solution, nil)
	if err != nil || run.failed == nil || run.failed.Status != result.DataRace {
		return nil, err
	}
	verdict := run.verdictOnOwn()
	verdict.Status = result.DataRace
	return verdict, nil
}

// judgeCover returns nil if the tests pass on the student's solution, and run at least
// the wanted percentage of its statements.
func (o *ownTests) judgeCover(ctx context.Context, wanted float64) (*judge.Verdict, error) {
	source := o.solution.Source()
	instrumented := slices.Clone(source)
	var statements []diag.Pos
	for i, file := range source {
		text, places := cover.Instrument(file, repair.CoverCall, len(statements), o.given)
		instrumented[i].Data, statements = text, append(statements, places...)
	}
	if len(statements) > wire.MaxStatements {
		return nil, ungradableError{errors.New("the solution has too many statements to measure its coverage")}
	}

	run, err := o.runAlone(ctx, repair.Student, o.solution.WithSource(instrumented), nil)
	if verdict := run.verdictOnOwn(); err != nil || verdict != nil {
		return verdict, err
	}
	untouched := len(run.covered) == 0 && !rules.Started(source, o.exercise.SkeletonSubmission().Source())
	if len(statements) == 0 && wanted > 0 || untouched {
		return notStarted(), nil
	}
	if reaches(len(run.covered), len(statements), wanted) {
		return nil, nil
	}

	verdict := ruleVerdict(i18n.T(
		"Your tests run %d of the %d statements of your solution (%v%%), and must run %v%%. They never reach this one.",
		"Je tests voeren %d van de %d statements van je oplossing uit (%v%%), en dat moet %v%% zijn. Dit bereiken ze nooit.",
		len(run.covered), len(statements), percentage(len(run.covered), len(statements)), wanted,
	), i18n.T("To see all that they miss, run go test -coverprofile=c.out and then go tool cover -html=c.out.",
		"Voer go test -coverprofile=c.out en daarna go tool cover -html=c.out uit om alles te zien wat ze missen."))
	missed := 0
	for run.covered[missed] {
		missed++
	}
	verdict.Failure.Trace = o.traceAt(statements[missed])
	return verdict, nil
}

// traceAt returns the one line of the student's solution at pos, whose File is a name in it.
func (o *ownTests) traceAt(pos diag.Pos) []result.Location {
	source := o.solution.Source()
	file := source[slices.IndexFunc(source, func(file course.File) bool { return file.Name == pos.File })]
	return []result.Location{locate(o.solution.Dir, file, pos)}
}

// reaches reports whether part is at least the wanted percentage of whole.
func reaches(part, whole int, wanted float64) bool {
	const roundingError = 1e-9
	return 100*float64(part)+roundingError >= wanted*float64(whole)
}

// percentage rounds down to one decimal, so that too little never looks like enough.
func percentage(part, whole int) float64 { return math.Floor(1000*float64(part)/float64(whole)) / 10 }
