package verify

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/engine/mutate"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/result"
)

// How many mutants share a link: fewer than the least are not worth a core of their own.
const groupSize, leastGroupSize = 64, 8

// mutantTally says what became of the mutants that compile.
type mutantTally struct {
	caught     int
	equivalent int // they survive, and the case file says why
	survivors  []*mutate.Mutant
	// stale lists the entries of `equivalent` that mark no surviving mutant.
	stale []course.Equivalent
}

// gradeMutants grades the mutants of a sound exercise. From any goroutine, it tells
// progress how many are done.
func gradeMutants(ctx context.Context, g *grader.Grader, ex *course.Exercise, progress func(done, total int)) (*mutantTally, error) {
	e, err := g.Prepare(ctx, ex.Variant("mutants", behaviour(ex.Cases)))
	if err != nil {
		return nil, err
	}
	defer e.Close()

	// Only a mutant's first failure counts, and nobody reads it.
	options := grader.Options{FailFast: true, NoShrink: true, Remember: true}
	if options.Limits, err = tightLimits(ctx, e, options); err != nil {
		return nil, err
	}
	// A change to a protected file would be put back.
	unprotected := func(f course.File) bool { return !ex.Protected.Has(f.Name) }
	protected := slices.DeleteFunc(ex.ReferenceSubmission().Source(), unprotected)
	given := slices.Concat(ex.SkeletonSubmission().Source(), ex.Tests.Helpers, protected)
	all, err := mutate.Mutants(e.Spec.ReferenceSubmission(), given)
	if err != nil {
		return nil, err
	}
	results, err := gradeEach(ctx, e, all, options, progress)
	if err != nil {
		return nil, err
	}
	return tally(all, results, ex.Equivalent)
}

// gradeEach returns a result for each mutant; the zero one if it does not compile.
func gradeEach(
	ctx context.Context, e *grader.Exercise, all []*mutate.Mutant, o grader.Options, progress func(done, total int),
) ([]result.Result, error) {
	results := make([]result.Result, len(all))
	var done atomic.Int64
	var workers errgroup.Group
	checker := checkerFor(e, e.Spec.ReferenceSubmission())
	cores := runtime.GOMAXPROCS(0)
	workers.SetLimit(cores)
	// Dealt like cards, so that the slow mutants of one function are spread.
	groups := (len(all) + groupSize - 1) / groupSize
	groups = max(groups, min(cores, len(all)/leastGroupSize))
	for first := range groups {
		workers.Go(func() error {
			var indexes []int
			var submissions []course.Submission
			for i := first; i < len(all); i += groups {
				s := all[i].Apply(e.Spec.ReferenceSubmission())
				switch ok, err := compiles(ctx, checker, e.Spec.ReferenceSubmission(), s); {
				case err != nil:
					return err
				case ok:
					indexes, submissions = append(indexes, i), append(submissions, s)
				default:
					done.Add(1)
				}
			}
			e.GradeAll(ctx, submissions, o, func(k int, r result.Result) {
				results[indexes[k]] = r
				progress(int(done.Add(1)), len(all))
			})
			return ctx.Err()
		})
	}
	return results, workers.Wait()
}

// behaviour returns the cases by which a wrong answer costs points, the quick
// ones first. Of the rules only `unchanged` is about what code does.
func behaviour(cases []course.Case) []course.Case {
	var fixed, generated []course.Case
	for _, c := range cases {
		if c.Hidden, c.Partial = false, false; !c.HasRule(course.Unchanged) {
			c.Rule = nil
		}
		switch {
		case c.Points == 0 || len(c.Steps) == 0 && c.Kind() != course.TestCase:
		case !c.DrawsInputs():
			fixed = append(fixed, c)
		default:
			generated = append(generated, c)
		}
	}
	return append(fixed, generated...)
}

// compiles reports whether a mutant of the reference type-checks, which spares the grader from
// repairing one that does not. The reference itself may lack names that its Go tests declare.
func compiles(ctx context.Context, checker repair.TypeChecker, reference, mutant course.Submission) (bool, error) {
	before, after := reference.Source(), mutant.Source()
	folder := ""
	for i := range after {
		if !bytes.Equal(before[i].Data, after[i].Data) {
			folder = after[i].Folder()
		}
	}

	changed, err := typeCheck(ctx, checker, course.Submission{Files: course.InFolder(after, folder)})
	if err != nil || len(changed.errors) == 0 || changed.pkg == nil {
		return err == nil && changed.pkg != nil, err
	}
	original, err := typeCheck(ctx, checker, course.Submission{Files: course.InFolder(before, folder)})
	return err == nil && len(changed.errors) <= len(original.errors), err
}

func tally(all []*mutate.Mutant, results []result.Result, entries []course.Equivalent) (*mutantTally, error) {
	f, used := &mutantTally{}, make([]bool, len(entries))
	for i, m := range all {
		r := results[i]
		refused := slices.ContainsFunc(r.Cases, func(c result.Case) bool { return c.Status == result.CompileError })
		switch {
		case r.Status == "" || refused:
		case r.Status == result.StatusError:
			return nil, fmt.Errorf("the mutant at %s could not be graded: %s", m.Pos, r.Reason.EN)
		case r.Status == result.StatusFailed:
			f.caught++
		default:
			marked := false
			for k, entry := range entries {
				if m.IsMarkedBy(entry) {
					used[k], marked = true, true
				}
			}
			if marked {
				f.equivalent++
			} else {
				f.survivors = append(f.survivors, m)
			}
		}
	}
	for k, entry := range entries {
		if !used[k] {
			f.stale = append(f.stale, entry)
		}
	}
	return f, nil
}
