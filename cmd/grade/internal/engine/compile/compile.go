// Package compile turns submissions into programs that answer the steps of a plan.
// [Compiler.Build] does so for students' code, and [Compiler.BuildReference] for the
// teacher's. Package repair deals with source that does not compile as it is.
//
// A program consists of the submission, a file of glue in its package (glue.go),
// the plan's steps (steps.go) and the guest packages that serve them (guest.go).
// There are four routes to one. The first is the plain route, and the others are
// fast paths, which never change what a submission does.
//
//   - Apart: the submission is repaired and compiled as a package of its own
//     (package.go), and linked into a program of its own (link.go).
//   - Shared link: linking takes as long for dozens of packages as for one, so
//     those that cannot notice each other (isolation.go) share a program.
//   - Bundled: starting the compiler costs as much as compiling a small solution,
//     so simple submissions get a suffix on their names (rename.go) and are
//     compiled as one package (bundle.go). They then share a link.
//   - Solo: a single simple submission is renamed likewise, and compiled as the
//     main package over cached steps, which saves a run of the compiler (solo.go).
//
// A step that does not compile with a submission is fitted to its types (fit.go),
// or else left out (dropped.go).
//
// The last two routes take an exercise of plain functions, whose steps are compiled
// only once (indirect.go). With types, a shared link shares most of them (outline.go).
//
// Packages and files are compiled under numbered names. Code that can see those is
// built apart, and compiled once more under its own (truenames.go).
//
// A submission's other packages are built as they are imported (tree.go). Go tests are
// compiled into their package (gotest.go), and have programs of their own, which are
// linked apart or shared (testbatch.go).
//
// The steps that a student types are compiled inside the submission's package (inside.go).
//
// A fast path declines a submission that it is not meant for, such as one that
// needs a repair. It fails if anything else goes wrong. Either way Build takes a
// plainer route (build.go), but a failure is also reported: see [NewGuest].
package compile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/deps"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/engine/suite"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A Compiler builds programs for one exercise. It is safe for concurrent use.
type Compiler struct {
	guest    *Guest
	exercise *course.Exercise
	plan     *plan.Plan
	repairer *repair.Repairer
	deps     *deps.Set
	serial   atomic.Int64 // the number of import paths given out

	mutex     sync.Mutex
	repairers map[[2]string]*repair.Repairer // by folder and package name; see packageRepairer
	suites    map[course.Suite]*suite.Suite

	indirectOnce sync.Once
	indirect     *indirection
	indirectErr  error

	outlineOnce sync.Once
	outline     *outlining
	outlineErr  error

	stepsControl stepsControl
}

// New returns a compiler for ex and its plan p, which builds for guest's target.
// It fails if the skeleton does not parse, and steps need it to.
func New(guest *Guest, ex *course.Exercise, p *plan.Plan) (c *Compiler, err error) {
	c = newCompiler(guest, ex, p)
	if ex.NeedsAPI() {
		c.repairer, err = repair.New(ex, p, c.deps)
	} else {
		c.repairer, err = c.packageRepairer("", p.Package)
	}
	return c, err
}

func newCompiler(guest *Guest, ex *course.Exercise, p *plan.Plan) *Compiler {
	return &Compiler{
		guest: guest, exercise: ex, plan: p, deps: deps.New(guest.tools, ex),
		repairers: map[[2]string]*repair.Repairer{}, suites: map[course.Suite]*suite.Suite{},
	}
}

// stepsImportMore reports whether the steps import a package that is not a standard one.
func (c *Compiler) stepsImportMore() bool {
	return slices.ContainsFunc(c.plan.Units, func(unit plan.Unit) bool {
		return slices.ContainsFunc(unit.Imports, func(path string) bool {
			return path != plan.HarnessImport && path != plan.SubmissionImport && !c.deps.IsStd(path)
		})
	})
}

// newPath returns an import path that no other package of c has.
func (c *Compiler) newPath() string { return fmt.Sprint("student", c.serial.Add(1)) }

// rejected splits a tool's error into its verdict and the grader's own failure.
func rejected(err error) (*toolchain.Rejection, error) {
	if rejection, ok := errors.AsType[*toolchain.Rejection](err); ok {
		return rejection, nil
	}
	return nil, err
}

// rejectionReason tells a student why the compiler or the linker refused the code.
func rejectionReason(rejection *toolchain.Rejection) i18n.Text {
	switch rejection.Limit {
	case toolchain.LimitCPU:
		return i18n.T("Compiling this code takes too long. Look for a huge constant, array or type.",
			"Deze code compileren duurt te lang. Zoek naar een reusachtige constante, array of type.")
	case toolchain.LimitMemory:
		return i18n.T("Compiling this code takes too much memory. Look for a huge constant, array or type.",
			"Deze code compileren vraagt te veel geheugen. Zoek naar een reusachtige constante, array of type.")
	case toolchain.LimitFileSize:
		return i18n.T("The compiled code is too large. Look for a huge array.",
			"De gecompileerde code is te groot. Zoek naar een reusachtige array.")
	}
	first, _, _ := strings.Cut(rejection.Error(), "\n")
	return i18n.T("The code does not compile: %.300s", "De code compileert niet: %.300s", first)
}
