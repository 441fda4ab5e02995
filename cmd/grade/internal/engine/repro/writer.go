package repro

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/guest/value"
)

// writer collects the statements of the test function. It leaves the layout to
// gofmt.
type writer struct {
	out      strings.Builder
	declared []string // the names that the innermost block declares
	blocks   int      // how many blocks are open, besides the function's
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.out, format+"\n", args...) }

// files writes the statements that create the given files.
func (w *writer) files(files []course.File) {
	for _, file := range files {
		w.line("putFile(testT, %q, %q)", file.Name, file.Data)
	}
}

// prepare writes what must precede s: its files, its standard input and the
// declarations of its inputs.
func (w *writer) prepare(s *Statement) {
	w.files(s.Written.Files)
	if s.Stdin != nil {
		w.line("setStdin(testT, %q)", *s.Stdin)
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

// leadIn writes a step that comes before the failing one. Its outcome is not
// checked, and an error or a panic that it should have does not end the test.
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

// failing writes the last step, with a check of all that is expected of it. got and
// printed are what it gave.
func (w *writer) failing(s *Statement, got value.Value, printed string) {
	e := s.Expect
	checksOutput := e.Output != nil || s.Written.RunsProgram() && s.Written.Check.Text != ""
	if checksOutput {
		w.line("printed := capture(testT, os.Stdout)")
	}
	if e.Stderr != nil {
		w.line("logged := capture(testT, os.Stderr)")
	}

	switch {
	case e.Error != nil:
		w.ending(s, "error: ", e.Error)
	case e.Panic != nil:
		w.ending(s, "panic: ", e.Panic)
	case s.Want.Kind != value.None || got.Kind != value.None:
		w.compare(s, got)
	default:
		w.line("%s", s.code())
	}

	if checksOutput {
		w.output(s, printed)
	}
	if e.Stderr != nil {
		w.match(`strings.TrimSuffix(logged(), "\n")`, e.Stderr)
	}
	for _, file := range e.Wrote {
		w.expect(fmt.Sprintf("string(must(os.ReadFile(%q)))", file.Name), string(file.Data))
	}
}

// ending writes s with a check that its outcome starts with prefix, and goes on as want asks.
func (w *writer) ending(s *Statement, prefix string, want *course.Text) {
	code := "outcomeOf(func() {\n" + s.code() + "\n})"
	if want.Match == course.Equals {
		w.expect(code, prefix+want.Value)
		return
	}
	w.line("stepMessage, ok := strings.CutPrefix(%s, %q)\n"+
		"if !ok {\ntestT.Fatalf(\"got %%s, want %s…\", stepMessage)\n}", code, prefix, prefix)
	w.match("stepMessage", want)
}

// output writes a check of what s prints. printed is what grade saw it print.
func (w *writer) output(s *Statement, printed string) {
	want, written := s.Expect.Output, s.Written
	lenient := written.Ignore != course.Leniency{} ||
		written.Want == nil && (written.Unordered || written.Tolerance != nil)
	if want != nil && !lenient {
		w.match(`strings.TrimSuffix(printed(), "\n")`, want)
		return
	}
	w.line("// More than one output can be right, so this test knows only the one that grade saw.")
	w.line("if got := printed(); got == %q {\ntestT.Errorf(\"got %%q again\", got)\n}", printed)
}

// match writes a check that the string expression code is as want asks.
func (w *writer) match(code string, want *course.Text) {
	switch want.Match {
	case course.Equals:
		w.expect(code, strings.TrimSuffix(want.Value, "\n"))
	case course.Contains:
		w.line("if got, want := %s, %q; !strings.Contains(got, want) {\n"+
			"testT.Errorf(\"got %%q, want %%q in it\", got, want)\n}", code, strings.TrimSuffix(want.Value, "\n"))
	case course.Matches:
		w.line("if got, want := %s, %s; !regexp.MustCompile(want).MatchString(got) {\n"+
			"testT.Errorf(\"got %%q, want a match for %%s\", got, want)\n}", code, quote(want.Value))
	case course.Any:
	}
}

// expect writes a check that the string expression code equals want.
func (w *writer) expect(code, want string) {
	w.line("if got, want := %s, %s; got != want {\n"+
		"testT.Errorf(\"got %%q, want %%q\", got, want)\n}", code, strconv.Quote(want))
}

// compare writes s with a check of its result. got is the result that was refused.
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
	case s.Want.Form == value.Constant:
		w.line("if got := describe(stepResult); got != describe(%s) {\n"+
			"testT.Errorf(\"got %%s, want %[1]s\", got)\n}", s.Want.Text)
	case s.Want.Kind == value.Float && s.Written.Tolerance != nil:
		w.line("if want := float64(%s); math.Abs(float64(stepResult)-want) > %v {\n"+
			"testT.Errorf(\"got %%v, want %%v\", stepResult, want)\n}", s.Want.Text, *s.Written.Tolerance)
	case s.Want.Kind != value.None && !s.Written.Unordered && s.Written.Tolerance == nil &&
		!s.Want.Contains(value.Written) && s.Planned.Bare == nil:
		w.line("if got, want := describe(%s), %s; got != want {\n"+
			"testT.Errorf(\"got %%s, want %%s\", got, want)\n}", shown, quote(describe(s.Want)))
	default:
		w.line("// More than one answer can be right, so this test knows only the wrong one.")
		w.line("if got := describe(%s); got == %s {\n"+
			"testT.Errorf(\"got %%s again, which grade refuses\", got)\n}", shown, quote(describe(got)))
	}
}

// code returns the Go source of the step. Its results are assigned to names, or
// dropped if there are none.
func (s *Statement) code(names ...string) string {
	if s.Written.RunsProgram() {
		return fmt.Sprintf("os.Args = %#v\nmain()", append([]string{"program"}, s.Args...))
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

// uses returns statements that use each variable that s declares, since Go refuses
// an unused one.
func (s *Statement) uses() string {
	var uses strings.Builder
	for _, name := range s.Planned.Declares {
		uses.WriteString("\n_ = " + name)
	}
	return uses.String()
}

// quote returns s as a Go string literal, in back quotes if that saves escapes.
func quote(s string) string {
	if strings.Contains(s, `"`) && strconv.CanBackquote(s) {
		return "`" + s + "`"
	}
	return strconv.Quote(s)
}
