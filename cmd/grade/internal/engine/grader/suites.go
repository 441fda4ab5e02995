package grader

import (
	"context"
	"slices"
	"strings"
	"sync"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/answers"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// testPrograms gives one submission its programs of Go tests, out of batches that it shares
// with others. It is zero for an exercise without such tests.
type testPrograms struct {
	plain, race *compile.TestBatch // race is nil if the detector is not used
	index       int                // of the submission in both
}

// newTestPrograms returns the batches for submissions. Close them after use.
func (e *Exercise) newTestPrograms(
	ctx context.Context, submissions []course.Submission, s compile.Strategy,
) testPrograms {
	t := testPrograms{plain: e.compiler.Tests(submissions, s)}
	if e.detects(ctx) {
		t.race = e.raceCompiler.Tests(submissions, s)
	}
	return t
}

func (t testPrograms) each(do func(*compile.TestBatch)) {
	for _, batch := range []*compile.TestBatch{t.plain, t.race} {
		if batch != nil {
			do(batch)
		}
	}
}

func (t testPrograms) batchFor(c *course.Case) *compile.TestBatch {
	if c.Race && t.race != nil {
		return t.race
	}
	return t.plain
}

// root returns the package in the exercise's own folder, for an exercise without steps. It is
// compiled with tests that are needed anyway, if there are any.
func (t testPrograms) root(ctx context.Context, spec *course.Exercise) *compile.Program {
	for _, hidden := range []bool{false, true} {
		for i := range spec.Cases {
			if c := &spec.Cases[i]; c.Kind() == course.TestCase && c.Test.Suite() == (course.Suite{Hidden: hidden}) {
				return t.shown(ctx, c)
			}
		}
	}
	return t.plain.Source(ctx, t.index, course.Suite{})
}

// shown returns the source of the package that c tests, with the diagnostics that a student may
// see. Those never come from hidden tests, for the compiler quotes the constants that code names.
func (t testPrograms) shown(ctx context.Context, c *course.Case) *compile.Program {
	p := t.batchFor(c).Source(ctx, t.index, c.Test.Suite())
	if c.Test.Hidden && len(p.Diagnostics) > 0 {
		return t.batchFor(c).Source(ctx, t.index, course.Suite{Package: c.Test.Package})
	}
	return p
}

// testsOtherPackages reports whether a case of spec runs a test in a subfolder.
func testsOtherPackages(spec *course.Exercise) bool {
	return slices.ContainsFunc(spec.Cases, func(c course.Case) bool {
		return c.Kind() == course.TestCase && c.Test.Package != ""
	})
}

// refusal returns the verdict on a case that needs a package which was refused as a whole.
func refusal(p *compile.Program) *judge.Verdict {
	message := p.Reason
	if message.IsZero() {
		message = i18n.T("The code does not compile.", "De code compileert niet.")
	}
	return &judge.Verdict{Status: result.CompileError, Failure: result.Failure{Message: message}}
}

// testRunner returns the runner of the program that has the Go test of c. It ends the process
// of any other, so that one runs at a time.
func (g *grading) testRunner(ctx context.Context, c *prepared.Case) (*runner, error) {
	id := c.Spec.Test.Suite()
	p := g.tests.batchFor(c.Spec).Program(ctx, g.tests.index, id)
	if p.Err != nil {
		return nil, p.Err
	}

	key := testProgram{id, p.Race}
	for other, r := range g.testRunners {
		if other != key {
			r.restart()
		}
	}
	if g.testRunners[key] == nil {
		g.testRunners[key] = g.exercise.newTestRunner(p, id, g.limits, g.clock)
	}
	return g.testRunners[key], nil
}

// alteredForTests returns the changes to protected code in the packages that only Go tests needed.
func (g *grading) alteredForTests() (altered []repair.Alteration) {
	for _, r := range g.testRunners {
		for _, a := range r.program.Altered() {
			if !slices.Contains(altered, a) && !slices.Contains(g.program.Altered(), a) {
				altered = append(altered, a)
			}
		}
	}
	slices.SortFunc(altered, func(a, b repair.Alteration) int { return strings.Compare(a.File+a.Name, b.File+b.Name) })
	return altered
}

// testProgram tells a submission's programs of Go tests apart.
type testProgram struct {
	suite course.Suite
	race  bool
}

// newTestRunner returns a runner for p, which has the tests of a suite. Its working folder is
// what go test would find, less the hidden tests.
func (e *Exercise) newTestRunner(p *compile.Program, id course.Suite, limits course.Limits, k *clock) *runner {
	spec, runnable := e.Spec, e.runnable(p, limits)
	// The skeleton's packages stand in for those that the student has left out.
	own := p.Submission().Source()
	given := slices.DeleteFunc(slices.Clone(spec.SkeletonPackages), func(file course.File) bool {
		return course.InFolder(own, file.Folder()) != nil
	})
	files := slices.Concat(given, own, spec.TestData(id), spec.Tests.Visible)
	if spec.Module.GoMod != nil && spec.Module.Dir != "." {
		files = append(files, course.File{Name: "go.mod", Data: spec.Module.GoMod})
	}
	if id.Package != "" && course.InFolder(files, id.Package) == nil {
		files = append(files, course.File{Name: id.Package + "/.keep"})
	}
	runnable.Data, runnable.Folder = files, id.Package
	return newRunner(p, runnable, e.Oracle, k)
}

// referenceSubtests holds the innermost subtests that the reference passes, for each case that has asked.
type referenceSubtests struct {
	mutex  sync.Mutex
	byCase map[int][]string
}

// subtestsOf returns the innermost subtests of c's Go test that the reference passes. They come
// from the reference, or else from the exercise's stored answers. Without either, known is false.
func (e *Exercise) subtestsOf(ctx context.Context, c *prepared.Case) (names []string, known bool, err error) {
	if !e.Spec.HasReference() {
		names, known = answers.Subtests(e.Spec.Answers, c.Spec)
		return names, known, nil
	}

	e.subtests.mutex.Lock()
	defer e.subtests.mutex.Unlock()
	if e.subtests.byCase == nil {
		g := e.Grader
		e.subtests.byCase, err = cached(g.cache, g.key("subtests", e.Spec.Name, e.Spec.Digest),
			func() (map[int][]string, error) { return e.listSubtests(ctx) })
		if err != nil {
			e.subtests.byCase = nil
			return nil, false, err
		}
	}
	names, known = e.subtests.byCase[c.Index]
	return names, known, nil
}

// listSubtests runs every Go test on the reference. It leaves out the cases that the reference fails.
func (e *Exercise) listSubtests(ctx context.Context) (map[int][]string, error) {
	batch := e.compiler.ReferenceTests()
	defer batch.Close()
	byCase, limits := map[int][]string{}, e.Spec.Limits
	k := newClock(limits, e.Grader.config.Sandbox, 0, len(e.Spec.Cases))

	for _, c := range e.prepared.Cases {
		if c.Kind != course.TestCase {
			continue
		}
		p := batch.Program(ctx, 0, c.Spec.Test.Suite())
		if p.Err != nil {
			return nil, p.Err
		} else if p.Refused {
			continue
		}

		r := e.newTestRunner(p, c.Spec.Test.Suite(), limits, k)
		f, err := r.runTest(ctx, c, max(limits.Case, limits.Total), nil)
		r.close()
		if err != nil {
			return nil, err
		}
		if !f.failed() {
			byCase[c.Index] = subtestsIn(f.seen.Steps[0].Tests, c, func(s wire.TestState) bool {
				return s == wire.Passed
			})
		}
	}
	return byCase, nil
}
