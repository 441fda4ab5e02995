// Package planner turns an exercise's cases into a [plan.Plan].
//
// It writes all steps into one Go file, each inside the scope of the one
// before, and type-checks that against the skeleton. Then it cuts the file up
// into a function for each step.
package planner

import (
	"context"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// maxMistakes is how many mistakes in a case file are reported at once.
const maxMistakes = 10

type planner struct {
	tools    *toolchain.Toolchain
	exercise *course.Exercise
	plan     *plan.Plan
	mistakes []*diag.Error

	fset     *token.FileSet
	skeleton *types.Package
	packages map[string]string // the name by which steps know a package -> its path

	script            script
	helpers, checkers declarations
	cases             []caseFragments

	pkg   *types.Package
	info  *types.Info
	lifts map[*ast.CallExpr]lift // by the call whose error is lifted

	emitter
}

// Plan checks ex's cases against its skeleton and makes them ready to run.
// Mistakes in the case file are [diag.Error] values, joined.
func Plan(ctx context.Context, tools *toolchain.Toolchain, ex *course.Exercise) (*plan.Plan, error) {
	p := &planner{
		tools: tools, exercise: ex, plan: &plan.Plan{},
		fset: token.NewFileSet(), lifts: map[*ast.CallExpr]lift{},
	}
	for _, phase := range []func(context.Context) error{p.readSkeleton, p.parse, p.typeCheck, p.emit} {
		if err := phase(ctx); err != nil {
			return nil, err
		}
		if len(p.mistakes) > 0 {
			return nil, p.report()
		}
	}
	return p.plan, nil
}

func (p *planner) mistake(pos diag.Pos, cause string) {
	p.mistakes = append(p.mistakes, &diag.Error{Pos: pos, Cause: cause})
}

func (p *planner) report() error {
	slices.SortStableFunc(p.mistakes, func(a, b *diag.Error) int { return a.Pos.Line - b.Pos.Line })
	// An aliased step is checked once for each use.
	unique := slices.CompactFunc(p.mistakes, func(a, b *diag.Error) bool { return *a == *b })
	var errs []error
	for _, mistake := range unique[:min(len(unique), maxMistakes)] {
		errs = append(errs, mistake)
	}
	return errors.Join(errs...)
}

// position returns where in the case file the Go code at pos stands.
func (p *planner) position(pos token.Pos) diag.Pos {
	for _, d := range []*declarations{&p.helpers, &p.checkers} {
		if d.contains(pos) {
			return d.code.At(int(pos - d.start))
		}
	}
	if f := p.script.at(pos); f != nil {
		return f.code.At(int(pos - f.start))
	}
	return diag.Pos{File: p.exercise.Path, Line: 1, Col: 1}
}
