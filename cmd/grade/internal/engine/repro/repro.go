// Package repro writes a failing case as an ordinary Go test, for a debugger.
package repro

import (
	"fmt"
	"go/format"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/guest/value"
)

const (
	// FileName is the name of the test's file.
	FileName = "repro_test.go"
	// Header starts the file, and so marks it as one that may be replaced.
	Header = "// Written by grade check --repro"
)

// Test is a case's steps, of which the last one failed.
type Test struct {
	Case, Package string
	Plan          *plan.Plan
	Data          []course.File
	Steps         []Statement
	Got           value.Value // what the last step gave, if anything
}

// Statement is a step with its inputs, and what it must do.
type Statement struct {
	Written  *course.Step
	Planned  *plan.TypedStep
	Inputs   []string          // declarations that go before it
	Literals map[string]string // the other inputs
	Expect   course.Expect
	Want     value.Value
}

type writer struct {
	strings.Builder
	declared []string
	blocks   int
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

// Source returns the test's file.
func (t *Test) Source() string {
	var w writer
	w.line("func TestRepro(testT *testing.T) {")
	if len(t.Data) > 0 || slices.ContainsFunc(t.Steps, func(s Statement) bool { return len(s.Written.Files)+len(s.Written.Wrote) > 0 }) {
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
	w.failing(&t.Steps[last], t.Got)
	w.line("%s}\n", strings.Repeat("}\n", w.blocks))

	body := w.String() + usedDeclarations(w.String(), t.Plan.Helpers+"\n"+support())
	source := fmt.Sprintf("%s, for the case %q.\n// Grading ignores this file; delete it when you are done.\n\npackage %s\n\n%s\n%s",
		Header, t.Case, t.Package, usedImports(body, t.Plan.Packages), body)
	if tidy, err := format.Source([]byte(source)); err == nil {
		return string(tidy)
	}
	return source
}

func (w *writer) files(files []course.File) {
	for _, file := range files {
		w.line("putFile(testT, %q, %q)", file.Name, file.Data)
	}
}

func (w *writer) prepare(s *Statement) {
	w.files(s.Written.Files)
	if s.Written.Stdin != nil {
		w.line("setStdin(testT, %q)", *s.Written.Stdin)
	}
	names := slices.Clone(s.Planned.Declares)
	for _, input := range s.Inputs {
		name, _, _ := strings.Cut(input, " ")
		names = append(names, name)
	}
	// A step may declare a name again, which Go allows only in a new block.
	if slices.ContainsFunc(names, func(name string) bool { return slices.Contains(w.declared, name) }) {
		w.line("{")
		w.blocks, w.declared = w.blocks+1, nil
	}
	w.declared = append(w.declared, names...)
	for _, input := range s.Inputs {
		name, _, _ := strings.Cut(input, " ")
		w.line("%s\n_ = %s", input, name)
	}
}

// code returns the step with its results assigned to names, or else dropped.
func (s *Statement) code(names ...string) string {
	if s.Written.RunsProgram() {
		return fmt.Sprintf("os.Args = %#v\nmain()", append([]string{"program"}, s.Written.Args...))
	}
	if names == nil {
		names = slices.Repeat([]string{"_"}, s.Planned.Results)
	}
	inputs := map[string]string{plan.ResultMark: ""}
	if len(names) > 0 {
		operator := " := "
		if names[0] == "_" {
			operator = " = "
		}
		inputs[plan.ResultMark] = strings.Join(names, ", ") + operator
	}
	maps.Copy(inputs, s.Literals)
	return s.Planned.Explicit.Fill(inputs) + s.uses()
}

func (s *Statement) uses() string {
	var uses strings.Builder
	for _, name := range s.Planned.Declares {
		uses.WriteString("\n_ = " + name)
	}
	return uses.String()
}

func (w *writer) leadIn(s *Statement) {
	switch {
	case s.Expect.Error == nil && s.Expect.Panic == nil:
		w.line("%s", s.code())
	case s.Planned.Defines:
		w.line("%s", s.Planned.Pastable.Fill(s.Literals)+s.uses())
	default:
		w.line("outcomeOf(func() { %s\n})", s.code())
	}
}

func (w *writer) failing(s *Statement, got value.Value) {
	e := s.Expect
	if e.Output != nil {
		w.line("printed := captureStdout(testT)")
	}
	switch {
	case e.Error != nil:
		w.expect("outcomeOf(func() {\n"+s.code()+"\n})", "error: "+*e.Error)
	case e.Panic != nil:
		w.expect("outcomeOf(func() {\n"+s.code()+"\n})", "panic: "+*e.Panic)
	case s.Want.Kind != value.None || got.Kind != value.None:
		w.compare(s, got)
	default:
		w.line("%s", s.code())
	}
	if e.Output != nil {
		w.expect(`strings.TrimSuffix(printed(), "\n")`, strings.TrimSuffix(*e.Output, "\n"))
	}
	for _, file := range e.Wrote {
		w.expect(fmt.Sprintf("string(must(os.ReadFile(%q)))", file.Name), string(file.Data))
	}
}

func (w *writer) expect(code, want string) {
	w.line("if got, want := %s, %s; got != want {\ntestT.Errorf(\"got %%q, want %%q\", got, want)\n}", code, strconv.Quote(want))
}

func (w *writer) compare(s *Statement, got value.Value) {
	names, shown := []string{"stepResult"}, "stepResult"
	if s.Planned.Results > 1 {
		names = nil
		for i := range s.Planned.Results {
			names = append(names, fmt.Sprint("stepResult", i+1))
		}
		shown = "[]any{" + strings.Join(names, ", ") + "}"
	}
	w.line("%s", s.code(names...))
	switch {
	case s.Want.Kind == value.Float && s.Written.Tolerance != nil:
		w.line("if want := float64(%s); math.Abs(float64(stepResult)-want) > %v {\ntestT.Errorf(\"got %%v, want %%v\", stepResult, want)\n}", s.Want.Text, *s.Written.Tolerance)
	case s.Want.Kind != value.None && !s.Written.Unordered && s.Written.Tolerance == nil && !s.Want.Contains(value.Written) && s.Planned.Bare == nil:
		w.line("if got, want := describe(%s), %s; got != want {\ntestT.Errorf(\"got %%s, want %%s\", got, want)\n}", shown, quote(describe(s.Want)))
	default:
		w.line("// More than one answer can be right, so this test knows only the wrong one.")
		w.line("if got := describe(%s); got == %s {\ntestT.Errorf(\"got %%s again, which grade refuses\", got)\n}", shown, quote(describe(got)))
	}
}

func quote(s string) string {
	if strings.Contains(s, `"`) && strconv.CanBackquote(s) {
		return "`" + s + "`"
	}
	return strconv.Quote(s)
}

// describe spells a value as the test's own function of that name does.
func describe(v value.Value) string {
	var parts []string
	for i, elem := range v.Elems {
		switch {
		case v.Kind == value.Struct:
			parts = append(parts, elem.Name+": "+describe(elem))
		case v.Kind != value.Map:
			parts = append(parts, describe(elem))
		case i%2 == 1:
			parts = append(parts, describe(v.Elems[i-1])+": "+describe(elem))
		}
	}
	switch v.Kind {
	case value.Nil:
		return "nil"
	case value.String:
		return strconv.Quote(v.Text)
	case value.Float:
		f, _ := strconv.ParseFloat(v.Text, 64)
		return fmt.Sprintf("%.7g", f)
	case value.Cycle, value.Cut:
		return "…"
	case value.Map:
		slices.Sort(parts)
	case value.Bool, value.Int, value.Complex, value.Opaque:
		return v.Text
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
