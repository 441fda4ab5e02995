// Package plan describes an exercise that has been made ready to run: its steps
// as Go functions, their literal arguments as data, and their expected values
// read by type. Package planner makes a [Plan], package compile builds its
// units together with a submission, and package grader runs its cases.
//
// A plan is used beside its [course.Exercise], and repeats nothing that is
// there. plan.go has the plan itself, trial.go one run of a case, template.go
// the source text of a step as it is shown, imports.go how the generated
// code treats standard packages, state.go which code needs a process of its own, and
// names.go which code can see the names that it was compiled under.
package plan

import (
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

// Names in the generated code.
const (
	// Prefix starts every name that the grader makes up.
	Prefix = "_g"
	// Suffix stands after each package-level name, to be replaced by something
	// that keeps the submissions of one program apart.
	Suffix = "\x00"
	// SubmissionImport and HarnessImport stand for the import paths of the
	// submission and the harness, which are known only when a program is built.
	SubmissionImport = "submission"
	HarnessImport    = "harness"
	// OwnPrefix is put before the name of a student's function that is replaced
	// by a wrapper with the right signature or receiver.
	OwnPrefix = Prefix + "Own_"
	// BundleMark and a number follow the names of a submission that shares its
	// package with others. Its files start with that number and BundleSeparator.
	BundleMark      = Prefix + "Of"
	BundleSeparator = "-"
	// TestMark follows the names that the Go tests and the student's code must not share.
	TestMark = Prefix + "Test"
	// SourceFolder is the folder of the student's files in tracebacks.
	SourceFolder = "submission"
	// MainFunction is the exported function that calls a whole program's main.
	MainFunction = "Grade_main"
	// ExposedPrefix is put before the name of an unexported type, to name its
	// exported alias.
	ExposedPrefix = "Grade_type_"
)

// Plan is an exercise made ready to run. It does not depend on any submission,
// and is not changed once the planner has returned it, so it can be shared.
type Plan struct {
	// Package is the name of the skeleton's package.
	Package string
	// Types says how the harness captures values of the skeleton's types.
	Types []wire.TypeView
	// Units are the declarations of the generated code. Use [Plan.Add] to add
	// one.
	Units []Unit

	// Shapes and Variables count the units of those kinds, and so are the sizes
	// of the harness's tables.
	Shapes, Variables int
	// OwnPackage says that a student's program holds a unit that is
	// [Unit.Exclusive]. What follows from that for a build is for package
	// compile to decide.
	OwnPackage bool
	// ShowsNames is [ShowsNames] for the teacher's code.
	ShowsNames bool
	// Exposed lists the skeleton's unexported types that the units name.
	Exposed []string
	// Dispatched lists the methods that steps may call through an interface.
	Dispatched []string

	// Helpers is the source of the teacher's helpers, in the form of
	// [TypedStep.Explicit].
	Helpers string
	// Packages has the path of each package that steps and helpers use, by
	// name.
	Packages map[string]string

	// Cases has an entry for each case of the exercise, in the same order.
	Cases []Case
}

// Add appends a unit to the plan, and keeps [Plan.OwnPackage] up to date.
func (p *Plan) Add(unit Unit) {
	p.Units = append(p.Units, unit)
	p.OwnPackage = p.OwnPackage || unit.Exclusive && !unit.ReferenceOnly
}

// TypeNames returns the names of the types in p.Types.
func (p *Plan) TypeNames() []string {
	names := make([]string, len(p.Types))
	for i, t := range p.Types {
		names[i] = t.Name
	}
	return names
}

// Unit is a package-level declaration of the generated code. A unit that does
// not compile with a submission can be left out, so that the steps that do not
// need it still run.
type Unit struct {
	Kind UnitKind
	// Index is the place of a shape or a variable in the harness's table for
	// its kind.
	Index int
	// Names holds the name of a shape or a variable, or the package variables
	// that a helper declares.
	Names []string
	// Code is the Go source. Its package-level names end in [Suffix], and it
	// refers to packages by their [Alias].
	Code string
	// Imports lists the paths of the packages that Code uses.
	Imports []string
	// ReferenceOnly says that the unit is for the reference's process alone, and must
	// never enter a student's program.
	ReferenceOnly bool
	// Exclusive says that the unit is a helper that declares a type, a variable or
	// an init function, or a declaration that was moved out of a step. One package
	// cannot hold such a unit for several submissions.
	Exclusive bool
}

// UnitKind is the kind of a [Unit].
type UnitKind uint8

// The kinds of unit.
const (
	// Helper is a declaration by the teacher: a helper, a checker, or a type or
	// constant that one step declares and another uses.
	Helper UnitKind = iota
	// Shape is the function that runs all steps that differ only in their literals.
	Shape
	// Variable points to an input, or to a variable that one step declares and
	// another uses.
	Variable
)

// Case is what the planner has worked out about a [course.Case].
type Case struct {
	Steps  []TypedStep // as [Steps] lists them
	Inputs []Input     // as [Inputs] lists them
	Where  Call        // evaluates the filter on the inputs, if the case has one
	Calls  []string    // for a Go test, the exercise's functions that it may name

	// The rest is set only for the rule on assertions. The calls read the
	// variables in Parameters.
	Assertion    TypedStep // calls the rule's function
	Requirements []Call    // one for each of the rule's requirements
	Settled      Call      // evaluates the rule's condition of that name, if it has one
	Parameters   []int     // a variable for each of the function's parameters, then one for want
}

// Call is a function of the generated code, with the data to run it on.
type Call struct {
	Shape int           // the Index of a unit of kind [Shape]
	Args  []value.Value // the literals that were taken out of the code
}

// TypedStep is what the planner has worked out about a [course.Step].
type TypedStep struct {
	// Call runs the step.
	Call
	// Check runs the step's checker in the reference's process, once the
	// student's results have been appended to its Args. It is unset without a
	// checker.
	Check Call
	// Results is the number of values that the step has. It is 0 for a call of
	// fmt.Print and its like, unless the step has a want.
	Results int

	// Want is the expected value, or of kind [value.None] if the step has none.
	Want value.Value
	// Mistakes has the same for each of the step's known mistakes.
	Mistakes []value.Value
	// Bare lists the types to capture by structure; see [wire.Request].
	Bare []string
	// Form says how the numbers in the step's value are shown.
	Form value.Form

	Defines  bool     // later steps need a variable that it declares
	System   bool     // it may change the process or the working folder
	Calls    []string // the exercise's functions that it names, outermost last
	Declares []string // the variables that it declares

	// Written is the step as the teacher wrote it.
	Written Template
	// Pastable is the step as Go that compiles, and that ignores lifted errors.
	Pastable Template
	// Explicit is the step as Go in which a call of [Must] is around each call
	// whose error is lifted. The mark for [ResultMark] stands before its final
	// expression.
	Explicit Template
}

// Input is what the planner has worked out about a [course.Input].
type Input struct {
	Variable int    // the Index of a unit of kind [Variable]
	Type     string // its Go type, as a step would write it
	Uses     int    // how often the steps name it
	Expr     Call   // evaluates it, if it is an expression
}
