// Package plan is an exercise made ready to run: its steps as Go functions,
// their literal arguments as data, and their expected values read by type.
//
// A plan mirrors a course.Exercise, and repeats nothing that is there.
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
	// SubmissionImport and HarnessImport stand for those packages' paths.
	SubmissionImport = "submission"
	HarnessImport    = "harness"
	// OwnPrefix is put before a student's function that has to make way for a
	// stand-in with the right signature or receiver.
	OwnPrefix = Prefix + "Own_"
	// BundleMark and a number follow the names of a submission that shares its
	// package with others. Its files start with that number and BundleSeparator.
	BundleMark      = Prefix + "Of"
	BundleSeparator = "-"
	// SourceFolder is the folder of the student's files in tracebacks.
	SourceFolder = "submission"
	// MainFunction is the exported way to a whole program's main.
	MainFunction = "Grade_main"
	// ExposedPrefix makes the exported alias of an unexported type.
	ExposedPrefix = "Grade_type_"
)

// Plan is an exercise made ready to run.
type Plan struct {
	Package string // the skeleton's package name
	Types   []wire.TypeView
	Units   []Unit
	// Shapes and Variables are the sizes of the harness's tables.
	Shapes, Variables int
	// OwnPackage means that the units declare types or variables, and so cannot
	// share a package with those of another submission.
	OwnPackage bool
	// Exposed lists the skeleton's unexported types that the units name.
	Exposed []string
	// Dispatched lists the methods that steps may call through an interface.
	Dispatched []string
	// Helpers and Packages are what the steps' Explicit form needs: the helpers
	// in that form too, and the path of each package name.
	Helpers  string
	Packages map[string]string
	Cases    []Case
}

// TypeNames lists the exercise's types.
func (p *Plan) TypeNames() []string {
	names := make([]string, len(p.Types))
	for i, t := range p.Types {
		names[i] = t.Name
	}
	return names
}

// Unit is a package-level declaration. Each can be left out on its own, where
// it does not compile with a submission.
type Unit struct {
	Kind    UnitKind
	Index   int      // in the table of its kind
	Names   []string // a shape's or variable's name; a helper's package variables
	Code    string
	Imports []string
	Teacher bool // it must never enter a student's program
}

// UnitKind is the kind of a [Unit].
type UnitKind uint8

// The kinds of unit.
const (
	Helper UnitKind = iota
	Shape           // the code of all steps that differ only in their literals
	Variable
)

// Case mirrors a course.Case.
type Case struct {
	Steps  []TypedStep // as [Steps] lists them
	Inputs []Input     // as [Inputs] lists them
	Where  Call

	// For the rule on assertions: a call of the function, and each requirement,
	// over the variables in Parameters, whose last is `want`.
	Assertion    TypedStep
	Requirements []Call
	Settled      Call // if the rule has such a condition
	Parameters   []int
}

// Call is a shape with its data.
type Call struct {
	Shape int
	Args  []value.Value
}

// TypedStep mirrors a course.Step.
type TypedStep struct {
	Call
	// Check runs the checker, once the answer's values are added to its Args.
	Check   Call
	Results int // the number of values; 0 for a call of fmt.Print and its like

	Want     value.Value   // of kind None without a want
	Mistakes []value.Value // likewise, for each mistake
	Bare     []string      // see wire.Request
	Form     value.Form    // how the value's numbers are shown

	Defines  bool     // later steps need a variable that it declares
	System   bool     // it may change the process or the working folder
	Calls    []string // the exercise's functions that it names, outermost last
	Written  Template // as the teacher wrote it
	Pastable Template // as Go that compiles, and ignores errors
	// Explicit is Go that lifts errors by calls of [Must]. The mark for
	// [ResultMark] stands before its final expression.
	Explicit Template
	Declares []string // the variables that it declares
}

// Input mirrors a course.Input.
type Input struct {
	Variable int
	Type     string
	Uses     int  // how often the steps name it
	Expr     Call // for an input that is an expression
}
