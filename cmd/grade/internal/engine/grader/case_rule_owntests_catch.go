package grader

import (
	"context"
	"errors"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/mutate"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

const (
	// maxMutants bounds the mutants that one student's tests are run on.
	maxMutants = 100
	// On a mutant, a test gets mutantMargin times what it took on the original, and at least
	// leastMutantTime. That stops an endless one early.
	mutantMargin    = 10
	leastMutantTime = 200 * time.Millisecond
)

// An original is the solution whose mutants the tests must catch.
type original struct {
	solution course.Submission
	author   repair.Author
	run      testRun // of the tests on it
}

// judgeCatch returns nil if the tests pass on a solution, and fail on at least the wanted
// percentage of its mutants. That is the reference, if there is one that they compile with.
func (o *ownTests) judgeCatch(ctx context.Context, wanted float64) (*judge.Verdict, error) {
	from, err := o.original(ctx)
	if err != nil {
		return nil, err
	}
	if verdict := from.verdictOn(from.run); verdict != nil {
		return verdict, nil
	}
	mutants, err := o.mutantsOf(from)
	if err != nil {
		return nil, err
	}

	// The original runs again among its mutants, in a place that no student can foresee. Tests
	// that fail by chance, or in any program but the first, then earn nothing.
	digest := crc32.NewIEEE()
	for _, file := range o.folder {
		_, _ = digest.Write(file.Data) // it cannot fail
	}
	mutants = slices.Insert(mutants, int(digest.Sum32()%uint32(len(mutants)+1)), nil)
	runs, err := o.runMutants(ctx, from, mutants)
	if err != nil {
		return nil, err
	}

	caught := 0
	var survivors []*mutate.Mutant
	for i, run := range runs {
		switch {
		case mutants[i] == nil && from.verdictOn(run) != nil:
			return ruleVerdict(i18n.T(
				"Your tests pass in one run and fail in another, on the same code.",
				"Je tests slagen de ene keer en falen de andere keer, op dezelfde code."), i18n.Text{}), nil
		case mutants[i] == nil || run.unbuilt != nil || run.diagnostics > from.run.diagnostics:
		case run.failed != nil:
			caught++
		default:
			survivors = append(survivors, mutants[i])
		}
	}
	if caught+len(survivors) == 0 && from.author == repair.Student {
		return notStarted(), nil
	}
	if reaches(caught, caught+len(survivors), wanted) {
		return nil, nil
	}
	return o.tooFewCaught(from, caught, survivors, wanted), nil
}

// original runs the tests on the reference, or else on the student's solution.
func (o *ownTests) original(ctx context.Context) (from original, err error) {
	if spec := o.grading.exercise.Spec; spec.HasReference() {
		// The tests import the package by the path in the student's go.mod.
		reference := course.Submission{GoMod: o.solution.GoMod}.WithSource(spec.ReferenceSubmission().Source())
		from = original{solution: reference, author: repair.Teacher}
		if from.run, err = o.runAlone(ctx, from.author, from.solution, nil); err != nil || from.run.unbuilt == nil {
			return from, err
		}
	}
	from = original{solution: o.solution, author: repair.Student}
	from.run, err = o.runAlone(ctx, from.author, from.solution, nil)
	return from, err
}

// verdictOn returns why a run on the original earns nothing, or nil. Of a run on the reference
// it tells only the name of a test function, which the tests cannot choose while they run.
func (from original) verdictOn(run testRun) *judge.Verdict {
	if from.author == repair.Student || run.failed == nil {
		return run.verdictOnOwn()
	}
	return ruleVerdict(
		i18n.T("Your test %s does not pass on the teacher's solution.",
			"Je test %s slaagt niet op de modeloplossing.", run.test),
		i18n.T("Does it expect something that the exercise does not ask for, such as the words of an error?",
			"Verwacht hij iets wat de opgave niet vraagt, zoals de precieze tekst van een fout?"))
}

// mutantsOf returns the mutants to catch, which are the same in every run.
func (o *ownTests) mutantsOf(from original) ([]*mutate.Mutant, error) {
	all, err := mutate.Mutants(course.Submission{Files: from.solution.Source()}, nil)
	if err != nil {
		return nil, ungradableError{err}
	}
	all = slices.DeleteFunc(all, func(m *mutate.Mutant) bool {
		return o.given[m.Function] || slices.ContainsFunc(o.grading.exercise.Spec.Equivalent, m.IsMarkedBy)
	})

	sample := make([]*mutate.Mutant, min(len(all), maxMutants))
	for i := range sample {
		sample[i] = all[i*len(all)/len(sample)]
	}
	return sample, nil
}

// runMutants runs the tests on each mutant. A nil one stands for the original.
func (o *ownTests) runMutants(ctx context.Context, from original, mutants []*mutate.Mutant) ([]testRun, error) {
	var tight []time.Duration
	for _, took := range from.run.took {
		tight = append(tight, min(max(mutantMargin*took, leastMutantTime), o.grading.limits.Case))
	}
	solutions, limits := make([]course.Submission, len(mutants)), make([][]time.Duration, len(mutants))
	for i, m := range mutants {
		if solutions[i] = from.solution; m != nil {
			changed := m.Apply(course.Submission{Files: from.solution.Source()})
			solutions[i], limits[i] = from.solution.WithSource(changed.Files), tight
		}
	}

	batch := o.compiler.TestsBy(from.author, solutions, o.grading.exercise.Grader.config.Strategy)
	defer batch.Close()
	runs := make([]testRun, len(mutants))
	for i := range runs {
		var err error
		runs[i], err = o.run(ctx, batch, i, limits[i])
		if _, ok := errors.AsType[inconclusiveError](err); ok {
			runs[i], err = o.runAlone(ctx, from.author, solutions[i], limits[i])
		}
		if batch.Release(i); err != nil {
			return nil, err
		}
	}
	return runs, nil
}

// tooFewCaught returns the verdict on tests that let too many mutants pass. It shows one, unless
// they are the reference's.
func (o *ownTests) tooFewCaught(from original, caught int, survivors []*mutate.Mutant, wanted float64) *judge.Verdict {
	total, whose := caught+len(survivors), i18n.T("your solution", "je oplossing")
	if from.author == repair.Teacher {
		whose = i18n.T("the teacher's solution", "de modeloplossing")
	}
	verdict := ruleVerdict(i18n.T(
		"Of %d copies of %s with one small fault each, your tests catch %d (%v%%), and they must catch %v%%.",
		"Van %d kopieën van %s met elk één kleine fout ontdekken je tests er %d (%v%%), en dat moet %v%% zijn.",
		total, whose, caught, percentage(caught, total), wanted,
	), i18n.T("Test the edges too: empty input, the first and the last value, and every error.",
		"Test ook de randen: lege invoer, de eerste en de laatste waarde, en elke fout."))

	if from.author == repair.Student {
		entry := survivors[0].Entry()
		verdict.Failure.Trace = o.traceAt(survivors[0].Pos)
		verdict.Failure.Help = i18n.T("They still pass if `%s` becomes `%s`.",
			"Ze slagen nog steeds als `%s` verandert in `%s`.", judge.Clip(entry.From), judge.Clip(entry.To))
		return verdict
	}

	// The student knows the names in their own solution, and is told no others.
	var functions []string
	for _, m := range survivors {
		if o.grading.program.Source.Declaration(m.Function) != nil && !slices.Contains(functions, m.Function) {
			functions = append(functions, m.Function)
		}
	}
	if len(functions) > 0 {
		verdict.Failure.Help = i18n.T("They miss faults in %s. %s", "Ze missen fouten in %s. %s",
			strings.Join(functions, ", "), verdict.Failure.Help)
	}
	return verdict
}
