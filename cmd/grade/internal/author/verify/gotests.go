package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// The Go tests are run many times, unless they are slow. Of a test that is a toss of a coin,
// that many rounds all give the same in one of half a million tries.
const (
	fewRounds, manyRounds = 3, 20
	slowTests             = time.Second // for one round
)

// unusedTests returns a warning for each of ex's _test.go files that no case uses.
func unusedTests(ex *course.Exercise) (warnings []Problem) {
	for _, unused := range ex.Tests.Unused {
		message := "no case runs a test of this file, so it changes no mark; add a case with `test: \"*\"`"
		if unused.Shadowed {
			message = "this file is not used, since the skeleton has another of the same name; " +
				"put hidden tests in a file of their own"
		}
		warnings = append(warnings, Problem{Pos: diag.Pos{File: unused.Path}, Message: message})
	}
	return warnings
}

// chancyTests returns a warning for each Go test that both passes and fails on the reference,
// or on the skeleton. took is how long the code of those two ran in one round.
func chancyTests(ctx context.Context, e *grader.Exercise, took time.Duration) (warnings []Problem, err error) {
	tests := slices.DeleteFunc(slices.Clone(e.Spec.Cases), func(c course.Case) bool { return c.Kind() != course.TestCase })
	if len(tests) == 0 {
		return nil, nil
	}
	for i := range tests {
		tests[i].Partial, tests[i].Race = false, false
	}

	rounds := manyRounds
	if took > slowTests {
		rounds = fewRounds
	}
	spec := e.Spec.Variant(fmt.Sprint("tests ", rounds), slices.Repeat(tests, rounds))
	spec.Limits.Total *= time.Duration(rounds)
	repeated, err := e.Grader.Prepare(ctx, spec)
	if err != nil {
		return nil, err
	}
	defer repeated.Close()

	authors := []string{"reference", "skeleton"}
	sources := []course.Submission{spec.ReferenceSubmission(), spec.SkeletonSubmission()}
	repeated.GradeAll(ctx, sources, grader.Options{}, func(author int, r result.Result) {
		err = cmp.Or(err, ungraded(r))
		passes := make([]int, len(tests))
		for i, c := range r.Cases {
			if c.Status == result.Passed {
				passes[i%len(tests)]++
			}
		}
		for i, c := range tests {
			if passes[i] > 0 && passes[i] < rounds {
				warnings = append(warnings, Problem{Pos: c.Pos, Message: fmt.Sprintf(
					"%s passes or fails by chance: the %s passed it in %d of %d runs, so marks would depend on luck",
					c.Name, authors[author], passes[i], rounds)})
			}
		}
	})
	return warnings, cmp.Or(ctx.Err(), err)
}
