package grader

import (
	"bytes"
	"cmp"
	"context"
	"go/token"
	"math"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/engine/rules"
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
	s.Tests = slices.DeleteFunc(slices.Clone(s.Tests), func(f course.File) bool {
		return !gosrc.IsBuilt(f.Name, f.Data)
	})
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
