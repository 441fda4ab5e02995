package grader

import (
	"context"
	"errors"
	"slices"

	"example.com/grade/cmd/grade/internal/engine/cover"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/engine/rules"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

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
		"Je tests voeren %d van de %d statements van je oplossing uit (%v%%), en dat moet %v%% zijn. "+
			"Dit bereiken ze nooit.",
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
