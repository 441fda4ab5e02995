package planner_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/planner"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

const skeleton = `package shop

type Point struct{ X, Y int }
type Pin struct {
	Point
	Label string
}
type Cart struct{ items []string }
type Day int

func (c *Cart) Add(item string) (*Cart, error) { panic("TODO") }
func (c *Cart) Size() int { panic("TODO") }
func (c *Cart) String() string { panic("TODO") }
func (p Point) Norm() int { panic("TODO") }
func (d Day) String() string { panic("TODO") }

func NewCart() (*Cart, error) { panic("TODO") }
func Double(n int) int { panic("TODO") }
func Parse(s string) (int, error) { panic("TODO") }
func Divide(a, b int) (int, int, error) { panic("TODO") }
func Validate(n int) error { panic("TODO") }
func Sum(numbers []int) int { panic("TODO") }
func Use(values ...any) { panic("TODO") }
func Zero[T any]() T { panic("TODO") }
`

// tools is found by the first test that needs it, and keeps its files in cacheDir.
var (
	tools    *toolchain.Toolchain
	cacheDir string
)

func TestMain(m *testing.M) {
	var err error
	if cacheDir, err = os.MkdirTemp("", "planner"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(cacheDir)
	m.Run()
}

func planFor(t *testing.T, skeleton, caseFile string) (*plan.Plan, error) {
	t.Helper()
	if tools == nil {
		c, err := cache.Open(cacheDir)
		if err != nil {
			t.Fatal(err)
		}
		if tools, err = toolchain.Find(t.Context(), c, nil); err != nil {
			t.Fatal(err)
		}
	}

	ex, err := casefile.Parse("shop", []byte(caseFile), nil)
	if err != nil {
		t.Fatal(err)
	}
	ex.Skeleton = []course.File{{Name: "shop.go", Data: []byte(skeleton)}}
	return planner.Plan(t.Context(), tools, ex)
}

func mustPlan(t *testing.T, caseFile string) *plan.Plan {
	t.Helper()
	p, err := planFor(t, skeleton, caseFile)
	if err != nil {
		t.Fatalf("%s\n%v", caseFile, err)
	}
	return p
}

// session returns a case file with one case of these steps.
func session(runs ...string) string {
	caseFile := "cases:\n- steps:\n"
	for _, run := range runs {
		caseFile += fmt.Sprintf("  - run: %q\n", run)
	}
	return caseFile
}

// shapeOf returns the code that a call runs, with the generated names made short.
func shapeOf(p *plan.Plan, call plan.Call) string {
	i := slices.IndexFunc(p.Units, func(u plan.Unit) bool { return u.Kind == plan.Shape && u.Index == call.Shape })
	return strings.NewReplacer(plan.Suffix, "", plan.Prefix+"_", "", plan.Prefix+".", "call.", plan.Prefix, "_").
		Replace(p.Units[i].Code)
}

// studentsCode returns all the code that may enter a student's program.
func studentsCode(p *plan.Plan) string {
	var code strings.Builder
	for _, unit := range p.Units {
		if !unit.ReferenceOnly {
			code.WriteString(unit.Code + "\n")
		}
	}
	return code.String()
}

func TestErrorsThatNobodyTakesAreLifted(t *testing.T) {
	for run, want := range map[string]string{
		`Validate(1)`:                        `must0(Validate(1))`,
		`Parse("1")`:                         `must(Parse("1"))`,
		`n := Parse("1")`:                    `n := must(Parse("1"))`,
		`q, r := Divide(7, 2)`:               `q, r := must2(Divide(7, 2))`,
		`Double(Parse("1")) + 1`:             `Double(must(Parse("1"))) + 1`,
		`NewCart().Add("a").Size()`:          `must(must(NewCart()).Add("a")).Size()`,
		`Use(Parse("1"))`:                    `Use(must(Parse("1")))`,
		`func() int { return Parse("1") }()`: `func() int { return must(Parse("1")) }()`,

		`n, err := Parse("1")`:            "",
		`err := Validate(1)`:              "",
		`Validate(1) == nil`:              "",
		`errors.Is(Validate(1), nil)`:     "",
		`defer Validate(1)`:               "",
		`go func() { Validate(1) }()`:     "",
		`func(int, error) {}(Parse("1"))`: "",
	} {
		if want == "" {
			want = run
		}
		p := mustPlan(t, session(run))
		step := p.Cases[0].Steps[0]
		if got := step.Explicit.Fill(map[string]string{plan.ResultMark: ""}); got != want {
			t.Errorf("%s means %s, want %s", run, got, want)
		}
		if code := shapeOf(p, step.Call); strings.Count(code, "harness.Lift") != strings.Count(want, "must") {
			t.Errorf("%s does not run as %s:\n%s", run, want, code)
		}
	}
}

func TestAStepCanBePastedAsPlainGo(t *testing.T) {
	for run, want := range map[string]string{
		`n := Parse("1")`:    `n, _ := Parse("1")`,
		`Double(Parse("1"))`: "parse1, _ := Parse(\"1\")\nDouble(parse1)",
		`Double(1) + 1`:      `_ = Double(1) + 1`,
	} {
		if got := mustPlan(t, session(run)).Cases[0].Steps[0].Pastable.Fill(nil); got != want {
			t.Errorf("%s is pasted as %q, want %q", run, got, want)
		}
	}
}

func TestStepsThatDifferOnlyInLiteralsShareAShape(t *testing.T) {
	p := mustPlan(t, `cases:
- run: Double(1)
- run: Double( -20 ) // spelled otherwise
- run: Sum([]int{1, 2})
- run: Sum([]int{})
- run: Use(1)
- run: Use(1.0)
- run: Use("1")
`)
	var got []string
	for _, c := range p.Cases {
		got = append(got, fmt.Sprint(c.Steps[0].Shape, c.Steps[0].Args))
	}
	want := []string{"0 [1]", "0 [-20]", "1 [{1, 2}]", "1 [{}]", "2 [1]", "3 [1]", `4 ["1"]`}
	if !slices.Equal(got, want) || p.Shapes != 5 {
		t.Errorf("%d shapes are called as %q, want 5 as %q", p.Shapes, got, want)
	}
}

func TestAHiddenCaseLeavesNoLiteralInTheStudentsProgram(t *testing.T) {
	// Every secret has 777 in it.
	p := mustPlan(t, `
checkers: |
  func even(n, got int) string { return "777 checker" }
cases:
- hidden: true
  steps:
  - run: n := 7771
  - run: Double(n + 7772)
    want: 7773
  - run: NewCart().Add("777 item")
    error: 777 message
  - run: 'Use(-7.774e3, 777.5, map[string][]int{"777 key": {7776}}, Point{7777, 7778}, []any{"777 element"})'
  - run: Double(7779)
    check: even
- hidden: true
  given:
    n: 1..9
    m: {expr: n + 77710}
  where: n != 77711
  run: Double(m)
`)
	if code := studentsCode(p); strings.Contains(code, "777") || !strings.Contains(code, "Double") {
		t.Errorf("the student's program holds:\n%s", code)
	}

	var teachersOnly []string
	for _, call := range []plan.Call{p.Cases[0].Steps[4].Check, p.Cases[1].Inputs[1].Expr, p.Cases[1].Where} {
		teachersOnly = append(teachersOnly, fmt.Sprint(plan.Prefix, "s", call.Shape, plan.Suffix))
	}
	for _, shape := range teachersOnly {
		if strings.Contains(studentsCode(p), shape) {
			t.Errorf("the student's program holds %q, which is the teacher's", shape)
		}
	}
}

func TestGeneratedCodeDoesNotDependOnWhatAStudentDeclares(t *testing.T) {
	for run, want := range map[string]string{
		`Double(1)`:            "submission.Double(_a0)",
		`strings.ToUpper("a")`: "strings.ToUpper(_a0)",
		`Point{1, 2}`:          "submission.Point{X: _a0, Y: _a1}",
		`Point{}.Norm()`:       "harness.Addr(submission.Point{}).Norm()",
		`fmt.Sprint(Point{})`:  "fmt.Sprint(call.Shown(submission.Point{}))",
	} {
		p := mustPlan(t, session(run))
		if code := shapeOf(p, p.Cases[0].Steps[0].Call); !strings.Contains(code, ":= "+want+"\n") {
			t.Errorf("%s does not run as %s:\n%s", run, want, code)
		}
	}

	p := mustPlan(t, "helpers: func twice(s string) string { return strings.Repeat(s, 2) }\n"+session(`twice("a")`))
	code := studentsCode(p)
	if !strings.Contains(code, plan.Alias("strings")+".Repeat") || strings.Count(code, "twice"+plan.Suffix) != 2 {
		t.Errorf("a helper or its import has a name that a student could take:\n%s", code)
	}
}

func TestLaterStepsSeeEarlierVariables(t *testing.T) {
	p := mustPlan(t, session(`c, unused := NewCart()`, `local := 1; Double(local)`, `c.Add("a").Size()`))
	steps := p.Cases[0].Steps
	if p.Variables != 1 || !steps[0].Defines || steps[1].Defines {
		t.Errorf("%d variables are kept; the steps define: %v, %v", p.Variables, steps[0].Defines, steps[1].Defines)
	}
	if !strings.Contains(shapeOf(p, steps[0].Call), "_v0 = &c") ||
		!strings.Contains(shapeOf(p, steps[2].Call), "(*_v0)") {
		t.Errorf("c is not handed on:\n%s", studentsCode(p))
	}
	if want := []string{"Cart.Add", "Cart.Size"}; !slices.Equal(steps[2].Calls, want) {
		t.Errorf("the last step calls %v, want %v", steps[2].Calls, want)
	}
}

func TestStepsThatReachOutsideTheProcessAreMarked(t *testing.T) {
	p := mustPlan(t, "helpers: func home() string { return os.Getenv(`HOME`) }\n"+
		session(`strings.ToUpper("a")`, `os.Getenv("A")`, `home()`))
	for i, want := range []bool{false, true, true} {
		if step := p.Cases[0].Steps[i]; step.System != want {
			t.Errorf("%s: System = %v", step.Written, step.System)
		}
	}
}

func TestTheRuleUnchangedKeepsTheArgumentsOfItsFunction(t *testing.T) {
	p := mustPlan(t, "cases: [{rule: unchanged, function: Sum, run: 'Double(Sum([]int{1}))'}]")
	code := shapeOf(p, p.Cases[0].Steps[0].Call)
	if !strings.Contains(code, "Double(submission.Sum(harness.KeepUnchanged(") {
		t.Errorf("the step runs as:\n%s", code)
	}
}

func TestAStepWithoutCodeRunsTheProgram(t *testing.T) {
	p, err := planFor(t, "package main\nfunc main() {}", "cases: [{output: hello}]")
	if err != nil {
		t.Fatal(err)
	}
	if step := p.Cases[0].Steps[0]; !step.System || !strings.Contains(shapeOf(p, step.Call), plan.MainFunction+"()") {
		t.Errorf("System = %v, and the step runs as:\n%s", step.System, shapeOf(p, step.Call))
	}
}

func TestMistakesAreReportedWhereTheyStand(t *testing.T) {
	for _, c := range []struct{ caseFile, want string }{
		{"cases:\n- run: Double(Duoble(1))", "2:15: undefined: Duoble; did you mean Double?"},
		{"cases:\n- run: Double(Parse(1))", "2:21: cannot use 1"},
		{"cases:\n- run: |\n    n := 1\n    Parse(n)", "4:11: cannot use n"},
		{"cases:\n- run: n := 1\n- run: Double(n)", "3:15: undefined: n"},
		{"cases:\n- run: Parse('ab')", "2:14: this is not Go"},
		{"cases:\n- run: Double(1)\n  want: 1.5", "3:9: 1.5 does not fit the type int"},
		{"cases:\n- run: Double(1)\n  error: wrong", "2:3: this step expects an error"},
		{"cases:\n- run: Double(1)\n  check: absent", "3:10: there is no function absent"},
		{"cases:\n- rule: recursive\n  function: Duoble", "3:13: the skeleton has no function Duoble"},
		{"helpers: |\n  func f() int {\n    return x\n  }\ncases: [{run: f()}]", "3:12: undefined: x"},
		{"checkers: func f() int { return 1 }\ncases:\n- run: 1 + f()", "3:12: f stands under checkers"},
		{"imports: {deny: [strngs]}\ncases: [{run: Double(1)}]", `1:18: "strngs" is not a package`},
	} {
		_, err := planFor(t, skeleton, c.caseFile)
		if err == nil || !strings.HasPrefix(err.Error(), "cases/shop.yaml:"+c.want) {
			t.Errorf("%s\ngave %v, want %s", c.caseFile, err, c.want)
		}
	}
}

func TestOnlyTheFirstTenMistakesAreReported(t *testing.T) {
	_, err := planFor(t, skeleton, "cases:\n"+strings.Repeat("- run: Parse(1)\n", 12))
	lines := strings.Split(fmt.Sprint(err), "\n")
	if len(lines) != 10 || !strings.HasPrefix(lines[9], "cases/shop.yaml:11:") {
		t.Errorf("got:\n%v", err)
	}
}

func TestOnlyTheSkeletonsAPIHasToCompile(t *testing.T) {
	if _, err := planFor(t, "package shop\nfunc F() int { return x }", session("F()")); err != nil {
		t.Errorf("a mistake in a body gave %v", err)
	}
	_, err := planFor(t, "package shop\nfunc F() T { return 0 }", session("F()"))
	if _, ok := errors.AsType[planner.SkeletonError](err); !ok || !strings.Contains(err.Error(), "shop.go:2:10") {
		t.Errorf("a mistake in a signature gave %v", err)
	}
}

func TestThePlanSaysWhetherAStudentsProgramHoldsAnExclusiveUnit(t *testing.T) {
	steps := session(`Double(1)`)
	for caseFile, want := range map[string]bool{
		steps:                                false,
		session(`n := 1`, `Double(n)`):       false,
		session(`type T int`, `T(1)`):        true,
		"helpers: func one() {}\n" + steps:   false,
		"helpers: const one = 1\n" + steps:   false,
		"helpers: var count int\n" + steps:   true,
		"helpers: type T int\n" + steps:      true,
		"helpers: func init() {}\n" + steps:  true,
		"checkers: var seen []int\n" + steps: false,
	} {
		if got := mustPlan(t, caseFile).OwnPackage; got != want {
			t.Errorf("OwnPackage is %v, want %v, for\n%s", got, want, caseFile)
		}
	}
}
