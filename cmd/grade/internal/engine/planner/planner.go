// Package planner checks an exercise's cases against its skeleton, and turns
// them into a [plan.Plan]: Go declarations that run the steps, with the steps'
// data and expected values. It looks at no submission and builds no program;
// package compile chooses how the declarations are built.
//
// [Plan] works in four phases:
//   - It type-checks the skeleton, which gives the exercise's API
//     (skeleton.go).
//   - It writes all steps into one Go file, the script, in which each step is
//     inside the scope of the one before (script.go, script_case.go), and
//     parses that (parse.go).
//   - It type-checks the script (typecheck.go). On the way it adds missing
//     imports (imports.go) and lifts errors: a call whose error no code handles
//     is wrapped, so that the error ends the step (lift.go).
//   - It cuts the script into a function for each step (emit.go, step.go).
//
// The last phase is spread over several files. rewrite.go makes a step's code
// independent of its place in the script, extract.go turns its literals into
// data, and variables.go carries variables from one step to the next. The files
// want*.go read expected values by their types, checker.go emits
// the call of a checker, and templates.go writes a step as a student sees it.
// gotest.go finds what a Go test calls, inside.go plans the steps that a student types, and
// types.go holds the questions about types that all phases ask.
package planner

import (
	"context"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/deps"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// maxMistakes is how many mistakes in a case file are reported at once.
const maxMistakes = 10

// A planner holds the state of one call of [Plan]. Each phase fills in its own
// group of fields, and may read those of the phases before it.
type planner struct {
	tools    *deps.Set
	exercise *course.Exercise
	fset     *token.FileSet
	plan     *plan.Plan    // the result so far
	mistakes []*diag.Error // found in the case file so far
	inside   *Solution     // nil unless the steps are part of that package; see [Inside]

	// Set by readSkeleton.
	skeleton *types.Package
	packages map[string]string // the path of each package, by the name that steps use

	// Set by parse.
	script            script
	helpers, checkers declarations
	cases             []caseFragments // parallel to exercise.Cases

	// Set by typeCheck.
	pkg    *types.Package // the script, the helpers and the checkers together
	info   *types.Info
	lifts  map[*ast.CallExpr]lift // by the call whose error is lifted
	unused map[token.Pos]bool     // variables that nothing reads

	// Set by emit.
	shared           map[types.Object]bool   // declared by one fragment and used by another
	inputs           map[types.Object]int    // generated inputs, and how often steps use them
	names            map[types.Object]string // the generated code for each shared object
	variables        map[string]int          // the index of each package variable, by name and type
	shapes           map[string]int          // each shape's index in plan.Units, by its body
	helpersUseSystem bool                    // a helper uses a package that is not self-contained

	// Set by testCalls: declarations by their names.
	solution map[string][]ast.Decl
	declared map[course.Suite]map[string][]ast.Decl

	// Set by emit, and reset for each case.
	hoisted map[string]string // the package-level name of each type or constant of a step
	temps   int               // the number of temporary variables in pastable code
}

// Plan checks ex's cases against its skeleton and makes them ready to run. It
// does not change ex.
//
// Mistakes in the case file are returned as joined [diag.Error] values: the
// first ten, by line, of the first phase that finds any. A skeleton whose
// declarations do not compile gives a [SkeletonError].
func Plan(ctx context.Context, tools *toolchain.Toolchain, ex *course.Exercise) (*plan.Plan, error) {
	p := newPlanner(deps.New(tools, ex), ex)
	return p.run(ctx, p.readSkeleton, p.parse, p.typeCheck, p.emit)
}

func newPlanner(tools *deps.Set, ex *course.Exercise) *planner {
	return &planner{
		tools: tools, exercise: ex, plan: &plan.Plan{}, fset: token.NewFileSet(), lifts: map[*ast.CallExpr]lift{},
	}
}

// run runs the phases in order, until one fails or finds a mistake.
func (p *planner) run(ctx context.Context, phases ...func(context.Context) error) (*plan.Plan, error) {
	for _, phase := range phases {
		if err := phase(ctx); err != nil {
			return nil, err
		}
		if len(p.mistakes) > 0 {
			return nil, p.report()
		}
	}
	return p.plan, nil
}

// mistake records a mistake in the case file. The current phase goes on, so
// that it can find more.
func (p *planner) mistake(pos diag.Pos, cause string) {
	p.mistakes = append(p.mistakes, &diag.Error{Pos: pos, Cause: cause})
}

// report joins the recorded mistakes into one error, in the order of the file.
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
