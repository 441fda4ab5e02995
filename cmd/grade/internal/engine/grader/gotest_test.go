package grader

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
)

const calcCourse = `
-- cases/calc.yaml --
limits: {case: 1s}
cases:
  - {test: TestAdd, partial: true, points: 4}
  - test: TestAdd/both negative
  - test: "*"
-- exercises/calc/calc.go --
package calc

func Add(a, b int) int { panic("TODO") }
func half(n int) int   { panic("TODO") }
-- exercises/calc/calc_test.go --
package calc

import (
	"strings"
	"testing"
)

var sums = []struct {
	name       string
	a, b, want int
}{{"zero", 0, 0, 0}, {"both negative", -1, -2, -3}, {"small", 1, 2, 3}, {"large", 100, 200, 300}}

func TestAdd(t *testing.T) {
	for _, c := range sums {
		t.Run(c.name, func(t *testing.T) {
			if got := Add(c.a, c.b); got == -999 {
				t.Skip("not yet")
			} else if got != c.want && !testing.Short() {
				t.Errorf("Add(%d, %d) = %d, want %d", c.a, c.b, got, c.want)
			}
		})
	}
	t.Run("later", func(t *testing.T) { t.Skip("nobody has to") })
}

func TestHalf(t *testing.T) {
	if got := strings.Repeat("x", half(8)); len(got) != 4 {
		t.Fatalf("got %q", got)
	}
}

func TestBox(t *testing.T) {
	if (Box{N: 1}).N != 1 {
		t.Fail()
	}
}
-- exercises/calc/example_test.go --
package calc_test

import (
	"fmt"

	. "calc"
)

func ExampleAdd() {
	fmt.Println(Add(1, 2))
	// Output: 3
}
-- reference/calc/calc.go --
package calc

type Box struct{ N int }

func Add(a, b int) int { return a + b }
func half(n int) int   { return n / 2 }
-- reference/calc/hidden_test.go --
package calc

import "testing"

func helper() int { return 41 }

func FuzzSecret(f *testing.F) {
	f.Add(helper())
	f.Fuzz(func(t *testing.T, n int) {
		if Add(n, 1) != 42 {
			t.Error("the secret")
		}
	})
}
`

// calcWith returns a solution whose Add starts with the given code, and that has more declarations.
func calcWith(start, more string) string {
	imports := ""
	for _, path := range []string{"flag", "fmt", "os", "testing"} {
		if strings.Contains(start+more, path+".") {
			imports += fmt.Sprintf("import %q; ", path)
		}
	}
	return "package calc\n" + imports + "\ntype Box struct{ N int }\nfunc half(n int) int { return n / 2 }\n" +
		"func Add(a, b int) int { " + start + "; return a + b }\n" + more + "\n"
}

// lettersOf gives the first letter of each case's status, and then the score.
func lettersOf(r result.Result) string {
	if r.Status == result.StatusError {
		return statusesOf(r)
	}
	var letters strings.Builder
	for _, c := range r.Cases {
		letters.WriteString(map[result.CaseStatus]string{
			result.Passed: ".", result.Wrong: "w", result.Panic: "p", result.Timeout: "t", result.Crash: "x",
			result.CompileError: "c", result.NotImplemented: "n", result.DataRace: "r",
		}[c.Status])
	}
	return fmt.Sprint(letters.String(), " ", r.Score)
}

// feedbackOf joins all that a result says, with the tests' logs and the student's lines.
func feedbackOf(r result.Result) string {
	text := resultText(r)
	for _, c := range r.Cases {
		if f := c.Failure; f != nil {
			text += "\n" + f.Call + "\n" + f.Log
			for _, at := range f.Trace {
				text += "\nat " + at.String()
			}
		}
	}
	return text
}

type testedSource struct{ name, source, want, says string }

// checkOnEveryPath grades the sources on each of [sampleOfPaths].
func checkOnEveryPath(t *testing.T, archive string, tests []testedSource) {
	for _, p := range sampleOfPaths() {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			p.check(t, prepare(t, archive, p.config), testenv.Sample(tests, 2))
		})
	}
}

func (p path) check(t *testing.T, e *Exercise, tests []testedSource) {
	var submissions []course.Submission
	for _, test := range tests {
		submissions = append(submissions, treeOf(test.source))
	}
	for i, r := range p.gradeAll(t, e, submissions, Options{}) {
		if got, said := lettersOf(r), feedbackOf(r); got != tests[i].want || !strings.Contains(said, tests[i].says) {
			t.Errorf("%s: got %s, want %s and %q in:\n%s", tests[i].name, got, tests[i].want, tests[i].says, said)
		}
	}
}

// treeOf is submissionOf for a source that may have a go.mod and subfolders.
func treeOf(source string) (s course.Submission) {
	archive := txtar.Parse([]byte(source))
	for _, file := range append(archive.Files, txtar.File{Name: "solution.go", Data: archive.Comment}) {
		switch {
		case len(file.Data) == 0:
		case file.Name == "go.mod":
			s.GoMod = file.Data
		case strings.Contains(file.Name, "/"):
			s.Packages = append(s.Packages, course.File(file))
		default:
			s.Files = append(s.Files, course.File(file))
		}
	}
	return s
}

func TestGoTests(t *testing.T) {
	t.Parallel()
	const wrong = "a++"
	// The cases are TestAdd, its subtest, TestHalf, TestBox, ExampleAdd and FuzzSecret.
	checkOnEveryPath(t, calcCourse, []testedSource{
		{"right", calcWith("", ""), "...... 9", ""},
		{"one subtest", calcWith("if a < 0 { return 0 }", ""), "ww.... 7", "calc_test.go:19: Add(-1, -2) = 0, want -3"},
		{"an example", calcWith("if a == 1 { return 4 }", ""), "w...w. 7", "go test -run TestAdd/small"},
		{"a panic", calcWith("if a < 0 { _ = []int{}[a] }", ""), "pp.... 7", "at solution.go:5"},
		{"an exit", calcWith("if a == 0 { os.Exit(0) }", ""), "x..... 8", "exit status 0"},
		{"a loop", calcWith("for a == 100 {}", ""), "t..... 8", "go test -run TestAdd/large"},
		{"a skip", calcWith("if a < 0 { return -999 }", ""), "ww.... 7", "skipped itself"},
		{"state between tests", calcWith("if calls++; calls > 4 { return 0 }", "var calls int"), "...... 9", ""},
		{"a stub", calcWith(`if true { panic("TODO") }`, ""), "nn..nn 2", "Add is not written yet"},
		{"a body that does not compile", calcWith("oops", ""), "cc..cc 2", "undefined: oops"},
		{
			"a missing type", strings.Replace(calcWith("", ""), "Box", "Bag", 1), "...c.. 8",
			"does not compile with your code: undefined: Box (calc_test.go:",
		},
		{"a syntax error", calcWith("(", ""), "cccccc 0", "syntax error"},
		{
			"the names of the tests", calcWith("", "var strings, sums = 1, 2\ntype helper int\nfunc TestHalf() {}"),
			"...... 9", "",
		},

		{"forged: print and exit", calcWith(wrong, `func init() { fmt.Println("PASS"); os.Exit(0) }`), "xxxxxx 0", ""},
		{
			"forged: printed results",
			calcWith(`fmt.Print("\x16--- PASS: TestAdd/zero (0s)\n\x16--- PASS: TestAdd (0s)\nPASS\n"); a++`, ""),
			"ww..ww 2", "",
		},
		{
			"forged: flags",
			calcWith(`flag.Set("test.short", "true"); a++`,
				`func init() { testing.Init(); flag.Set("test.run", "^$"); os.Args = append(os.Args, "-test.list=.") }`),
			"ww..ww 2", "",
		},
		{"forged: the table", calcWith(wrong, "func init() { sums = nil }"), "cccccc 0", "undefined: sums"},
		{
			"forged: len", strings.Replace(calcWith("", "func len(string) int { return 4 }"), "n / 2", "n", 1),
			"..w... 8", "",
		},
	})
}

const trustingCourse = `
-- cases/read.yaml --
cases: [{test: "*"}]
-- exercises/read/read.go --
package read
-- exercises/read/limits/limits.go --
package limits

import _ "testing"

var Sizes = []int{3}
-- exercises/read/read_test.go --
package read

import ("flag"; "fmt"; "io"; "testing"; "read/limits")

var (
	update = flag.Bool("update", false, "")
	ends   = []error{io.ErrClosedPipe}
)

type shown int
type base struct{ n int }
type outer struct{ base }

func TestEnd(t *testing.T)    { if End() != ends[0] { t.Fail() } }
func TestFlag(t *testing.T)   { if !*update && Size() != 3 { t.Fail() } }
func TestShown(t *testing.T)  { if fmt.Sprint(shown(Size())) != fmt.Sprint(shown(3)) { t.Fail() } }
func TestHelper(t *testing.T) { if o := (outer{base: base{Size()}}); o.base.n != limits.Sizes[0] { t.Fail() } }
-- reference/read/read.go --
package read

import "io"

func End() error { return io.ErrClosedPipe }
func Size() int  { return 3 }
-- reference/read/vault/vault.go --
package vault

import _ "testing"

const Size = 3
-- reference/read/hidden_test.go --
package read

import ("testing"; "read/vault")

const answer = "the secret"

func TestHidden(t *testing.T) { if Size() != vault.Size { t.Error(answer) } }
`

func TestWhatGoTestsRelyOn(t *testing.T) {
	t.Parallel()
	const closed = "io.ErrClosedPipe"
	with := func(imports, end, size, more string) string {
		return fmt.Sprintf("package read\nimport (%s)\nfunc End() error { return %s }\nfunc Size() int { return %s }\n%s\n",
			imports, end, size, more)
	}
	checkOnEveryPath(t, trustingCourse, []testedSource{
		{"an embedded type's name", with(`"io"`, closed, "3", "type base string"), "..... 5", ""},
		{"a library's error", with(`"io"`, "nil", "3", "func init() { io.ErrClosedPipe = nil }"), "w.... 4", "changes " + closed},
		{
			"that error, otherwise", with(`. "io"`, "nil", "3", "func init() { for _, ErrClosedPipe = range []error{nil} {} }"),
			"w.... 4", "",
		},
		{"another error", with(`"io"`, closed, "3", "var _ = &io.ErrShortWrite"), "..... 5", ""},
		{"a helper's table", with(`"io"; "read/limits"`, closed, "4", "func init() { limits.Sizes[0] = 4 }"), ".wwww 1", ""},
		{"a flag", with(`"io"; "flag"`, closed, "4", `func init() { flag.Set("update", "true") }`), ".wwww 1", ""},
		{"a method", with(`"io"`, closed, "4", `func (shown) String() string { return "" }`), ".wwww 1", "undefined: shown"},
		{"a hidden helper", with(`"io"; "read/vault"`, closed, "vault.Size", ""), "ccccc 0", "no package read/vault"},
	})

	r := prepare(t, trustingCourse, Config{}).Grade(t.Context(),
		treeOf(with(`"io"`, closed, "3", "func peek() int { return answer }")), Options{})
	if said := feedbackOf(r); strings.Contains(said, "secret") || !strings.Contains(said, "undefined: answer") {
		t.Errorf("a hidden constant: got:\n%s", said)
	}
}

// If a new Go asks for more than gotest.Idle has, every mark stays right, but each link is slower.
func TestGoTestsAreLinkedWithoutTheFuzzer(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	batch := prepare(t, trustingCourse, Config{}).compiler.ReferenceTests()
	defer batch.Close()
	program, err := os.ReadFile(batch.Program(t.Context(), 0, course.Suite{}).File)
	if err != nil {
		t.Fatal(err)
	}
	if strings.Contains(string(program), "testdeps.TestDeps") {
		t.Error("the program has package testdeps")
	}
}

func TestWhatGoTestsLack(t *testing.T) {
	t.Parallel()
	checkOnEveryPath(t, `
-- cases/geo.yaml --
cases: [{test: "*"}]
-- exercises/geo/geo.go --
package geo
-- exercises/geo/geo_test.go --
package geo

import ("testing"; "geo/units")

var circles = []Circle{{}}

func init()                   { _ = Square{} }
func TestCircle(t *testing.T) { _ = circles }
func TestUnits(t *testing.T)  { _ = units.Metre }
func TestNothing(t *testing.T) {}
`, []testedSource{
		{"a package", "package geo\ntype Square struct{}\ntype Circle struct{}\n", ".c. 2", "import geo/units (geo_test.go:3"},
		{"a table's type", "package geo\ntype Square struct{}\n", "cc. 1", "undefined: Circle (geo_test.go:5"},
		{"what init needs", "package geo\ntype Circle struct{}\n", "ccc 0", "undefined: Square (geo_test.go:7"},
	})
}

func TestPartialSteps(t *testing.T) {
	t.Parallel()
	e := prepare(t, `
-- cases/count.yaml --
cases:
  - partial: true
    points: 3
    steps:
      - run: c := New()
      - {run: c.Add(1), want: 1}
      - run: c.Add(0)
      - {run: c.Add(2), want: 3}
      - {run: c.Add(-3) < 1, want: true}
-- exercises/count/count.go --
package count

type Counter struct{ n int }

func New() *Counter              { panic("TODO") }
func (c *Counter) Add(n int) int { panic("TODO") }
`, Config{})

	for _, test := range []struct{ inNew, inAdd, want string }{
		{"", "", ". 3"},
		{"", "if n == 1 { c.n++; return 7 }", "w 2"},
		{"", "if n == 2 { os.Exit(1) }", "x 2"},
		{"", "if n == 0 { panic(n) }", "p 2.25"},
		{"panic(1)", "if c == nil { return 1 }", "p 0"},
	} {
		r := gradeSource(t, e, fmt.Sprintf("package count\nimport \"os\"\nvar _ = os.Exit\ntype Counter struct{ n int }\n"+
			"func New() *Counter { %s; return &Counter{} }\nfunc (c *Counter) Add(n int) int { %s; c.n += n; return c.n }\n",
			test.inNew, test.inAdd))
		if got := lettersOf(r); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}
