package advice

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func anyImport(string) bool { return true }

// firstError returns the error that an example is about. The others only say that the
// example does not use what it declares.
func firstError(errs []Error) Error {
	if i := slices.IndexFunc(errs, func(e Error) bool { return !isUnused(e) }); i >= 0 {
		return errs[i]
	}
	return errs[0]
}

func TestMistakesGetHelpThatNamesTheFix(t *testing.T) {
	t.Parallel()
	tools := findTools(t)
	for _, m := range testenv.Sample(readMistakes(t), 6) {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			compile := realCompiler(t, tools)
			errs, _ := compile(filesOf(m.source))
			if len(errs) == 0 {
				t.Fatal("the example compiles")
			}
			e := firstError(errs)
			got := (&Adviser{Compile: compile, Allowed: anyImport}).Advise(filesOf(m.source), errs, e)
			t.Logf("%s\n%s\n%s\n%s", e.Text, got.Help.EN, got.Help.NL, shown(got.Rewrite))

			for _, help := range []string{got.Help.EN, got.Help.NL} {
				if !strings.Contains(help, m.needle) || (help == "") != (m.needle == "") {
					t.Errorf("the help is %q, want one with %q", help, m.needle)
				}
			}
			if shown(got.Rewrite) != m.rewritten {
				t.Errorf("the rewrite is %q, want %q", shown(got.Rewrite), m.rewritten)
			}
			if got.Rewrite != nil {
				checkRewrite(t, compile, m.source, e, got.Rewrite)
			}
		})
	}
}

// shown returns a rewrite's lines without their indentation.
func shown(r *result.Rewrite) string {
	if r == nil {
		return ""
	}
	var lines []string
	for line := range strings.Lines(r.Source) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.Join(lines, "\n")
}

// checkRewrite follows the advice as a student would, and compiles the outcome.
func checkRewrite(t *testing.T, compile Compiler, source string, was Error, r *result.Rewrite) {
	t.Helper()
	lines := slices.Replace(strings.Split(source, "\n"), r.Line-1, r.Through, r.Source)
	for _, path := range r.Imports {
		lines = slices.Insert(lines, 1, `import "`+path+`"`)
	}

	errs, _ := compile(filesOf(strings.Join(lines, "\n")))
	for _, e := range errs {
		if !isUnused(e) || e.Text == was.Text {
			t.Errorf("after the rewrite: %v: %s", e.Pos, e.Text)
		}
	}
}

func TestAnErrorThatFollowsFromAnotherPointsToIt(t *testing.T) {
	t.Parallel()
	compile := realCompiler(t, findTools(t))
	for message, code := range map[string]string{
		"declared and not used: x": "func f(xs []int, max int) {\nfor _, x := range xs {\nmax = max(max, x)\n}\n}\n",
		"missing return":           "func f(n int) int {\nreturn 1\n+ n\n}\n",
	} {
		files := filesOf("package p\n" + code)
		errs, _ := compile(files)
		i := slices.IndexFunc(errs, func(e Error) bool { return e.Text == message })
		if i < 0 {
			t.Fatalf("no %q in %v", message, errs)
		}
		got := (&Adviser{Compile: compile, Allowed: anyImport}).Advise(files, errs, errs[i])
		if !strings.Contains(got.Help.EN, "error on line 4") || got.Rewrite != nil {
			t.Errorf("for %q, got %q and %+v", message, got.Help.EN, got.Rewrite)
		}
	}
}

func TestBothLanguagesUseTheSameVariables(t *testing.T) {
	t.Parallel()
	used := func(text string) map[string]bool {
		set := map[string]bool{}
		for _, variable := range variableSyntax().FindAllString(text, -1) {
			set[variable] = true
		}
		return set
	}
	for _, r := range rules() {
		if r.help == (i18n.Text{}) || !maps.Equal(used(r.help.EN), used(r.help.NL)) {
			t.Errorf("%q and %q", r.help.EN, r.help.NL)
		}
	}
}

func TestARewriteNeedsOnlyImportsThatAreAllowed(t *testing.T) {
	t.Parallel()
	compile := realCompiler(t, findTools(t))
	files := filesOf(complete("", "xs.sort()\n"))
	errs, _ := compile(files)
	for _, allowed := range []bool{true, false} {
		a := Adviser{Compile: compile, Allowed: func(string) bool { return allowed }}
		got := a.Advise(files, errs, errs[0])
		if (got.Rewrite != nil) != allowed || strings.Contains(got.Help.EN, "slices") != allowed || got.Help.IsZero() {
			t.Errorf("with slices allowed: %v, got %q and %+v", allowed, got.Help.EN, got.Rewrite)
		}
	}
}

func TestTheCompilerIsRunOnlySoOften(t *testing.T) {
	t.Parallel()
	runs := 0
	e := Error{diag.Pos{File: "0.go", Line: 2, Col: 9}, "undefined: True"}
	a := Adviser{Allowed: anyImport, Compile: func([]course.File) ([]Error, bool) {
		runs++
		return nil, true
	}}

	var last Advice
	for range maxTrials + 1 {
		last = a.Advise(filesOf("package p\nvar b = True\n"), []Error{e}, e)
	}
	if runs != maxTrials || last.Rewrite != nil || !strings.Contains(last.Help.EN, "true") {
		t.Errorf("after %d runs, the advice is %+v", runs, last)
	}
}
