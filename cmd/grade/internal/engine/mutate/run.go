package mutate

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/result"
)

// How many mutants share a link: fewer than the least are not worth a core of their own.
const groupSize, leastGroupSize = 64, 8

// Options are those that suit the grader for [Run]: only the first failure
// counts, and nobody reads it.
var Options = grader.Options{FailFast: true, NoShrink: true, Remember: true}

// Findings say what became of the mutants that compile.
type Findings struct {
	Caught     int
	Equivalent int // they survive, and the case file says why
	Survivors  []*Mutant
	// Stale lists the entries of `equivalent` that mark no surviving mutant.
	Stale []course.Equivalent
}

// Run grades the mutants of a sound exercise. From any goroutine, it tells
// progress how many are done.
func Run(ctx context.Context, g *grader.Grader, ex *course.Exercise, progress func(done, total int)) (*Findings, error) {
	e, err := g.Prepare(ctx, ex.Variant("mutants", behaviour(ex.Cases)))
	if err != nil {
		return nil, err
	}
	defer e.Close()
	if err := tighten(ctx, e); err != nil {
		return nil, err
	}
	all, err := mutants(e.ReferenceSubmission(), ex.Skeleton)
	if err != nil {
		return nil, err
	}
	results, err := gradeAll(ctx, e, all, progress)
	if err != nil {
		return nil, err
	}
	return tally(all, results, ex.Equivalent)
}

// gradeAll returns a result for each mutant; the zero one if it does not compile.
func gradeAll(ctx context.Context, e *grader.Exercise, all []*Mutant, progress func(done, total int)) ([]result.Result, error) {
	results := make([]result.Result, len(all))
	var done atomic.Int64
	var workers errgroup.Group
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
				s := all[i].apply(e.ReferenceSubmission())
				switch ok, err := compiles(ctx, e, s); {
				case err != nil:
					return err
				case ok:
					indexes, submissions = append(indexes, i), append(submissions, s)
				default:
					done.Add(1)
				}
			}
			e.GradeAll(ctx, submissions, func(k int, r result.Result) {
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
		if c.Hidden = false; c.Rule != nil && c.Rule.Kind != course.Unchanged {
			c.Rule = nil
		}
		switch {
		case c.Points == 0 || len(c.Steps) == 0:
		case c.Generate == nil:
			fixed = append(fixed, c)
		default:
			generated = append(generated, c)
		}
	}
	return append(fixed, generated...)
}

// compiles spares the grader from mending what does not compile.
func compiles(ctx context.Context, e *grader.Exercise, s course.Submission) (bool, error) {
	fset, parsed := token.NewFileSet(), true
	var files []*ast.File
	for _, f := range s.Files {
		file, err := parser.ParseFile(fset, f.Name, f.Data, parser.SkipObjectResolution)
		files, parsed = append(files, file), parsed && err == nil
	}
	if !parsed {
		return false, nil
	}
	_, mistakes, err := e.Toolchain().Check(ctx, "mutant", fset, files, nil, nil)
	return len(mistakes) == 0, err
}

func tally(all []*Mutant, results []result.Result, entries []course.Equivalent) (*Findings, error) {
	f, used := &Findings{}, make([]bool, len(entries))
	for i, m := range all {
		r := results[i]
		refused := slices.ContainsFunc(r.Cases, func(c result.Case) bool { return c.Status == result.CompileError })
		switch {
		case r.Status == "" || refused:
		case r.Status == result.StatusError:
			return nil, fmt.Errorf("the mutant at %s could not be graded: %s", m.Pos, r.Reason.EN)
		case r.Status == result.StatusFailed:
			f.Caught++
		default:
			marked := false
			for k, entry := range entries {
				if m.isMarkedBy(entry) {
					used[k], marked = true, true
				}
			}
			if marked {
				f.Equivalent++
			} else {
				f.Survivors = append(f.Survivors, m)
			}
		}
	}
	for k, entry := range entries {
		if !used[k] {
			f.Stale = append(f.Stale, entry)
		}
	}
	return f, nil
}
