package report

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func checkHas(t *testing.T, out string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if absent, ok := strings.CutPrefix(part, "!"); ok && strings.Contains(out, absent) {
			t.Errorf("%q is in:\n%s", absent, out)
		} else if !ok && !strings.Contains(out, part) {
			t.Errorf("%q is not in:\n%s", part, out)
		}
	}
}

func failureText(t *testing.T, r result.Result, index int, o Options) string {
	t.Helper()
	var b strings.Builder
	if err := Failure(&b, r, index, o); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestPoints(t *testing.T) {
	tenth := 0.1
	for points, want := range map[float64]string{2: "2", tenth + 0.2: "0.3", 1e7: "10000000", 0.125: "0.125", -1e-12: "0", math.Pi: "3.141593"} {
		if got := Points(i18n.English, points); got != want {
			t.Errorf("Points(%v) = %s, want %s", points, got, want)
		}
	}
	if got := Points(i18n.Dutch, 2.5); got != "2,5" {
		t.Errorf("in Dutch, 2.5 is %s", got)
	}
}

func TestFailureRevealsHintsOneByOne(t *testing.T) {
	const first, second = "Keer beide buren om.", "Een open kaart"
	checkHas(t, failureText(t, mixed(), 1, Options{Hints: NoHints}), "een kaart verwijderen", "!hint", "!Score")
	checkHas(t, failureText(t, mixed(), 1, Options{Hints: 1}), "hint 1/2  "+first, "!"+second)
	checkHas(t, failureText(t, mixed(), 1, Options{Hints: 9}), first, second)
	checkHas(t, failureText(t, mixed(), 1, Options{}), first, second)
}

func TestFailureStandsAlone(t *testing.T) {
	checkHas(t, failureText(t, uncompilable(), 1, Options{}), "main.go:17:32", "!DoubleLetter")
	checkHas(t, failureText(t, syntaxError(), 1, Options{}), "syntax error")
	checkHas(t, failureText(t, adjusted(), 0, Options{}), "unsafe is not allowed")
	checkHas(t, failureText(t, graderFault(), 0, Options{}), "The disk is full.", "!0/3")
	if err := Failure(new(strings.Builder), mixed(), 99, Options{}); err == nil {
		t.Error("no error for a case that does not exist")
	}
}

func TestRuleWithoutALinePointsAtTheDeclaration(t *testing.T) {
	r := graded("x", "", failing("recursief", result.RuleBroken, 1, &result.Failure{Declaration: new(at(7, 6, "Som", "func Som() {"))}))
	checkHas(t, failureText(t, r, 0, Options{}), "Breaks a rule.", "main.go:7:6, in Som", "7 │ func Som() {")
}

func TestOneAccidentIsToldOnce(t *testing.T) {
	var cases []result.Case
	for i := range 40 {
		loop := &result.Failure{Message: i18n.Verbatim("Too slow."), Trace: []result.Location{at(10+i%3, 0, "Zoek", "i++")}}
		cases = append(cases, failing(fmt.Sprint("lus ", i), result.Timeout, 1, loop), hidden(notWritten("hidden", "Som", 1, 1)))
	}
	r := reportOf(graded("x", "", append(cases, outOfRange("elders", 1))...))
	out := written(t, "text", r, Options{})
	checkHas(t, out, "39 cases, 39 points", "lus 6; and 33 more", "index out of range", "Hidden (not written yet): 40 cases")
	if n := strings.Count(out, "Too slow."); n != 1 {
		t.Errorf("told %d times, want once", n)
	}
	if n := strings.Count(written(t, "text", r, Options{Verbose: true}), "Too slow."); n != 40 {
		t.Errorf("verbose tells it %d times, want 40", n)
	}
}

func TestOnlyTheEnormousIsShortened(t *testing.T) {
	f := wrongValue("laatste()", "1", "2")
	f.Steps, f.Printed = lines(numbered(maxSteps, nil)), numbered(maxBlockLines, nil)
	r := graded("x", "", failing("lang", result.Wrong, 1, f))
	checkHas(t, failureText(t, r, 0, Options{}), "!…")
	f.Steps, f.Printed = lines(numbered(500, nil)), numbered(1000, nil)
	checkHas(t, failureText(t, r, 0, Options{}), "// … 440 more steps", "500 x 7", "… 976 lines …", "│ 1 x 7", "│ 1000 x 7", "!250 x 7")
	checkHas(t, failureText(t, r, 0, Options{Verbose: true}), "!…", "250 x 7")
}

func TestCutTextIsNotNumbered(t *testing.T) {
	f := wrongOutput("F()", "a\n…\nc\nd\n", "a\n…\nx\nd\n", result.Difference{Line: 4, Want: `"c"`, Got: `"x"`})
	checkHas(t, failureText(t, graded("x", "", failing("lang", result.Wrong, 1, f)), 0, Options{}), "On line 4:", "│ x", "!4 │")
}

func TestCaretSurvivesAnyColumn(t *testing.T) {
	const source = "\t\tx := \"één\"\t// 世界 "
	for col := range len(source) + 3 {
		out := render(Options{}, func(p *page) { p.sourceLine(at(1, col, "", source)) })
		checkHas(t, out, `│ x := "één"    // 世界`)
	}
	out := render(Options{}, func(p *page) { p.sourceLine(at(1, strings.Index(source, "界")+1, "", source)) })
	checkHas(t, out, "│ "+spaces(len(`x := "een"    // ww`))+"^")
}

func TestUnknownFormatNamesTheOthers(t *testing.T) {
	err := Write(new(strings.Builder), "xml", reportOf(), Options{})
	if err == nil || !strings.Contains(err.Error(), "junit") {
		t.Errorf("got %v, want the list of formats", err)
	}
}
