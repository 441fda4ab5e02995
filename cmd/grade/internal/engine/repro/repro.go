// Package repro writes a failing case as an ordinary Go test, which a student can
// run with go test or step through in a debugger.
//
// The grader describes the case in a [Test], and [Test.Source] returns the text of a
// file that needs only the student's package and the standard library. The caller
// writes that file. writer.go turns each step into statements, and describe.go
// spells the values that they compare. support.go adds the imports and the helper
// functions that those statements use, most of which are in support.go.txt.
package repro

import (
	"fmt"
	"go/format"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/guest/value"
)

const (
	// FileName is the name of the test's file.
	FileName = "repro_test.go"
	// Header starts the file, and so marks it as one that may be replaced.
	Header = gosrc.ReproHeader
)

// Test describes a case up to and including the step that failed.
type Test struct {
	Case    string        // the case's name, which the file's first line quotes
	Package string        // the name in the student's package clause
	Plan    *plan.Plan    // gives the exercise's helpers, and the packages that steps may use
	Data    []course.File // the exercise's data files, which the test writes to a temporary folder
	Steps   []Statement   // at least one; the last is the one that failed
	Got     value.Value   // the result of the last step, if it had one
	Printed string        // what the last step printed
}

// Statement is one step of a [Test], with its inputs and what it must do.
type Statement struct {
	Written  *course.Step      // the step as the case file has it
	Planned  *plan.TypedStep   // the same step, type-checked
	Args     []string          // of a whole program
	Stdin    *string           // nil if the step gets no input
	Inputs   []string          // declarations that go before it, each starting with a name and a space
	Literals map[string]string // Go source for the other inputs, by name
	Expect   course.Expect     // the expected error, panic, output and files
	Want     value.Value       // the expected result, if there is one
}

// Source returns the content of the test's file, which starts with [Header] and
// declares TestRepro. That test runs all the steps, and checks only the last.
//
// Where more than one result can be right, as with a checker or an unordered list,
// the test only fails as long as the step gives Got. The source is formatted,
// unless it does not parse.
func (t *Test) Source() string {
	var w writer
	w.line("func TestRepro(testT *testing.T) {")
	usesFiles := func(s Statement) bool { return len(s.Written.Files)+len(s.Written.Wrote) > 0 }
	if len(t.Data) > 0 || slices.ContainsFunc(t.Steps, usesFiles) {
		w.line("testT.Chdir(testT.TempDir())")
	}
	w.files(t.Data)

	last := len(t.Steps) - 1
	for i := range t.Steps[:last] {
		w.prepare(&t.Steps[i])
		w.leadIn(&t.Steps[i])
	}
	w.line("")
	w.prepare(&t.Steps[last])
	w.failing(&t.Steps[last], t.Got, t.Printed)
	w.line("%s}\n", strings.Repeat("}\n", w.blocks))

	body := w.out.String() + usedDeclarations(w.out.String(), t.Plan.Helpers+"\n"+support())
	source := fmt.Sprintf("%s, for the case %q.\n"+
		"// Grading ignores this file; delete it when you are done.\n\npackage %s\n\n%s\n%s",
		Header, t.Case, t.Package, usedImports(body, t.Plan.Packages), body)
	if tidy, err := format.Source([]byte(source)); err == nil {
		return string(tidy)
	}
	return source
}
