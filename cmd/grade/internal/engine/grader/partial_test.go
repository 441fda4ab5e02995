package grader

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/host/testenv"
)

const shopCourse = `
-- cases/shop.yaml --
cases:
  - {name: Double, run: Double(2), want: 4}
  - {name: Label, run: 'Label("a")', want: "<a>"}
  - {name: Add, steps: [{run: c := NewCart()}, {run: c.Add(3)}, {run: c.Total(), want: 3}]}
  - {name: String, run: 'fmt.Sprint(Price(5))', want: 5 euro}
  - {name: Limit, run: Limit, want: 10}
-- exercises/shop/shop.go --
package shop

import "strings"

const Limit = 10

type Cart struct{}
type Price int

func Double(n int) int { panic("TODO") }
func Label(s string) string { panic("TODO") }
func NewCart() *Cart { panic("TODO") }
func (c *Cart) Add(n int) { panic("TODO") }
func (c *Cart) Total() int { panic("TODO") }
func (p Price) String() string { panic("TODO") }

// wrap is given.
func wrap(s string) string { return strings.Join([]string{"<", ">"}, s) }
`

const shopSolution = `package shop
import "strconv"
const Limit = 10
type Cart struct{ total int }
type Price int
func Double(n int) int { return 2 * n }
func Label(s string) string { return "<" + s + ">" }
func NewCart() *Cart { return &Cart{} }
func (c *Cart) Add(n int) { c.total += n }
func (c *Cart) Total() int { return c.total }
func (p Price) String() string { return strconv.Itoa(int(p)) + " euro" }
// more
`

// shopWith returns the solution with pairs of old and new text replaced.
func shopWith(t *testing.T, pairs ...string) string {
	source := shopSolution
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(source, pair[0]) {
			t.Fatalf("the solution has no %q", pair[0])
		}
		source = strings.Replace(source, pair[0], pair[1], 1)
	}
	return source
}

type flaw struct {
	name  string
	edits []string
	lost  string // the cases that do not compile; all others must pass
	says  string
}

const (
	everyCase = "Double Label Add String Limit"
	double    = "func Double(n int) int { return 2 * n }"
	imports   = `import "strconv"`
	more      = "// more"
)

var flaws = []flaw{
	{"nothing", nil, "", ""},
	{"missing function", []string{double, ""}, "Double", "Double is missing | func Double(n int) int"},
	{"misspelt function", []string{"func Double", "func double"}, "Double", "rename it to Double"},
	{"missing method", []string{"func (c *Cart) Total() int { return c.total }", ""}, "Add", "Cart.Total is missing"},
	{"missing type", []string{"type Price int", "", "func (p Price) String() string { return strconv.Itoa(int(p)) + \" euro\" }", ""}, "String", "Price.String is missing"},
	{"missing type with methods", []string{"type Cart struct{ total int }", ""}, "Add", "c.total undefined"},
	{"missing constant", []string{"const Limit = 10", ""}, "", ""},
	{"empty file", []string{shopSolution, "package shop"}, "Double Label Add String", "Label is missing"},
	{"wrong parameter", []string{double, "func Double(n float64) float64 { return 2 * n }"}, "Double", "func Double(n int) int | func Double(n float64) float64"},
	{"wrong signature that others use", []string{double, "func Double(n, m int) int { return n + m }", "c.total += n", "c.total = Double(c.total, n)"}, "Double", "does not have the signature"},
	{"no result", []string{double, "func Double(n int) { println(2 * n) }"}, "Double", "not print it"},
	{"wrong method", []string{"Total() int { return c.total }", "Total() int64 { return int64(c.total) }"}, "Add", "func (c *Cart) Total() int64"},
	{"field for a method", []string{"total int }", "total int; Total int }", "func (c *Cart) Total() int { return c.total }", ""}, "Add", "Total"},
	{"variable for a function", []string{double, "var Double = func(n int) int { return 2 * n }"}, "", ""},
	{"type for a function", []string{double, "type Double int"}, "Double", "does not have the signature"},
	{"unknown type in a signature", []string{"Double(n int)", "Double(n integer)"}, "Double", "undefined: integer"},
	{"no body", []string{double, "func Double(n int) int"}, "Double", "missing function body"},
	{"type error", []string{"2 * n", `"2" * n`}, "Double", "solution.go:6: "},
	{"unused variable", []string{"return 2 * n", "m := 2; return 2 * n"}, "Double", "declared and not used: m"},
	{"missing return", []string{"return 2 * n", "if n > 0 { return 2 * n }"}, "Double", "missing return"},
	{"missing import", []string{imports, ""}, "String", `Add import "strconv"`},
	{"error far into a line", []string{double, "func Double(n int) int { /*" + strings.Repeat(" ", 300) + "*/ return m }"}, "Double", "undefined: m"},
	{"many errors before another", []string{"return 2 * n", strings.Repeat("m++\n", 80) + "return n", `"<" + s`, `"<" + q`}, "Double Label", "undefined: q"},
	{"error in a helper", []string{"2 * n", "twice(n)", more, `func twice(n int) int { return n + "n" }`}, "Double", "twice does not compile"},
	{"error in a helper that no case reaches", []string{"return 2 * n", "if n < 0 { return odd() }; return 2 * n", more, `func odd() int { return "" }`}, "", "cannot use"},
	{"error in a helper's signature", []string{"2 * n", "twice(n)", more, "func twice(n number) int { return 2 * n }"}, "Double", "this uses twice"},
	{"error in a helper under recover", []string{"return 2 * n", "func() { defer func() { recover() }(); odd() }(); return 2 * n", more, "func odd() { x := 1 }"}, "Double", "odd does not compile"},
	{"error in a helper in a goroutine", []string{"c.total += n", "go odd(); select {}", more, "func odd() { x := 1 }"}, "Add", "odd does not compile"},
	{"error in a generic helper", []string{"2 * n", "twice(n)", more, "func twice[T any](n T) T { return n + n }"}, "Double", "twice does not compile"},
	{"error in a type", []string{"total int }", "total integer }"}, "Add", "undefined: integer"},
	{"error in a type of its own", []string{"return 2 * n", "return 2*n + len(list{})", more, "type list []item"}, "Double", "undefined: item"},
	{"recursive type", []string{"total int }", "total int; next Cart }"}, "Add", "invalid recursive type"},
	{"error in a variable", []string{"2 * n", "two * n", more, `var one, two int = 1, "2"`}, "Double", "this uses two"},
	{"error in one variable of a group", []string{"2 * n", "two * n", more, "var (\none int = \"1\"\ntwo = 2\n)"}, "", "cannot use"},
	{"error in a constant", []string{"2 * n", "two * n", more, "const (\nzero = iota\none = uno\ntwo = iota\n)"}, "Double", "undefined: uno"},
	{"variable from a broken function", []string{"2 * n", "two * n", more, "var two = get()\nfunc get() int { return deux }"}, "Double", "undefined: deux"},
	{"chain of variables from a broken function", []string{"2 * n", "two * n", more,
		"var two = twice()\nfunc twice() int { return 2 * one }\nvar one = get()\nfunc get() int { return un }"}, "Double", "undefined: un"},
	{"initialisation cycle", []string{"2 * n", "two * n", more, "var two = get()\nfunc get() int { return two }"}, "Double", "initialization cycle"},
	{"error in init", []string{more, "func init() { x := 1 }"}, everyCase, "declared and not used: x"},
	{"error in main", []string{"package shop", "package main", more, "func main() { x := 1 }"}, "", "declared and not used: x"},
	{"function declared twice", []string{more, double}, "Double", "Double redeclared"},
	{"method declared twice", []string{more, "func (c *Cart) Total() int { return 3 }"}, "Add", "already declared"},
	{"type declared twice", []string{more, "type Price int"}, "", "Price redeclared"},
	{"main in two files", []string{more, "func main() {}\n-- try.go --\npackage shop\nfunc main() {}"}, "", "main redeclared"},
	{"several files", []string{double, "", more, "-- double.go --\npackage main\n" + double}, "", ""},
	{"error in another file", []string{double, "", more, "-- double.go --\npackage shop\nfunc Double(n int) int { return m }"}, "Double", "double.go:2: undefined: m"},
	{"unused import", []string{imports, imports + "\nimport \"os\""}, "", `"os" imported and not used`},
	{"unused import beside an error", []string{imports, "import (\nm \"math\"\n\"strconv\"\n)", "2 * n", "k"}, "Double", `"math" imported as m and not used`},
	{"import twice", []string{imports, imports + "\n" + imports}, "", "strconv redeclared"},
	{"import that only a broken body uses", []string{"int(p)", "p"}, "String", "cannot use p"},
	{"syntax error", []string{"2 * n }", "2 * }"}, everyCase, "solution.go:6: syntax error"},
	{"syntax error in another file", []string{more, "-- notes.go --\npackage shop\nfunc f() {"}, everyCase, "notes.go:3: syntax error"},
	{"syntax error that only the compiler sees", []string{"return 2 * n", "for i := range 3; i < 2; i++ {}; return 2 * n"}, everyCase, "syntax error"},
	{"no package line", []string{"package shop", ""}, everyCase, "package"},
	{"shadowed names", []string{more, "func len() {}; func panic() {}; type any int; type error int; var nil, true, fmt, append, new = 0, 0, 0, 0, 0"}, "", ""},
	{"shadowed names beside errors", []string{double, "", `"<" + s`, "q", more, "func panic() {}; type any int; var nil, true, fmt = 0, 0, 0"}, "Double Label", "Double is missing"},
	{"the grader's own names", []string{more, "var _gboot, _gBroken, Grade_state = 1, 2, 3"}, "", ""},
	{"embedded type", []string{"type Cart struct{ total int }", "type Cart struct{ sum }; type sum struct{ total int }", "(c *Cart) Add", "(c *sum) Add", "(c *Cart) Total", "(c sum) Total"}, "", ""},
	{"embedded type that lacks a method", []string{"type Cart struct{ total int }", "type Cart struct{ sum }; type sum struct{ total int }", "(c *Cart) Add", "(c *sum) Put"}, "Add", "Cart.Add is missing"},
	{"aliased type", []string{"type Cart struct", "type Cart = basket; type basket struct", "(c *Cart) Add", "(c *basket) Add"}, "", ""},
	{"pointer receiver behind an interface", []string{"(p Price)", "(p *Price)", "int(p)", "int(*p)"}, "", ""},
	{"value receiver", []string{"(c *Cart) Total", "(c Cart) Total"}, "", ""},
	{"given code left out", []string{`"<" + s + ">"`, "wrap(s)"}, "", ""},
	{"given code left out, and its import shadowed", []string{`"<" + s + ">"`, "wrap(s)", "2 * n", "strings * n", more, "var strings = 2"}, "", ""},
	{"given code of one's own", []string{"2 * n", "wrap(n)", more, "func wrap(n int) int { return 2 * n }"}, "", ""},
	{"given code that is spoilt", []string{`"<" + s + ">"`, "wrap(s)", more, "func wrap(s string) string { return 1 }"}, "Label", "wrap does not compile"},
	{"line directive", []string{double, "//line other.go:100\nfunc Double(n int) int { return m }"}, "Double", "solution.go:7: undefined: m"},
}

func TestPartialCredit(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	e := prepare(t, shopCourse, Config{})
	var sources []string
	for _, f := range flaws {
		sources = append(sources, shopWith(t, f.edits...))
	}
	for i, r := range gradeSources(t, e, sources...) {
		t.Run(flaws[i].name, func(t *testing.T) {
			var want []string
			for name := range strings.FieldsSeq(everyCase) {
				want = append(want, map[bool]string{true: "compile-error", false: "passed"}[slices.Contains(strings.Fields(flaws[i].lost), name)])
			}
			text := resultText(r)
			if got := statusesOf(r); got != strings.Join(want, " ") || !strings.Contains(text, flaws[i].says) {
				t.Errorf("statuses are %q, want %q and %q in:\n%s", got, want, flaws[i].says, text)
			}
			if !strings.Contains(sources[i], "_g") && strings.Contains(text, "_g") || strings.Contains(text, "student") {
				t.Errorf("the grader's own names show:\n%s", text)
			}
			for _, d := range r.Diagnostics {
				if flaws[i].lost == "" && !d.Warning || flaws[i].says == "" && !strings.Contains(sources[i], "_g") {
					t.Errorf("it cost nothing, but there is %+v", d)
				}
			}
		})
	}
}

func TestImportPolicyAndDirectives(t *testing.T) {
	t.Parallel()
	e := prepare(t, probeCourse("imports: {allow: [net/url], deny: [sort, container]}"), Config{})
	refusals := map[string]string{
		`import "C"`:                           "cgo",
		`import _ "runtime/cgo"`:               "cgo",
		`import _ "example.com/x"`:             "only the standard library",
		`import _ "internal/abi"`:              "internal/abi",
		`import _ "./x"`:                       "./x",
		`import "strnigs"`:                     `did you mean "strings"`,
		"import _ `\x75nsafe`":                 "not allowed",
		`import _ "\x75nsafe"`:                 "not allowed",
		"//go:embed x\nvar x string":           "//go:embed is not allowed",
		"//go:linkname x runtime.x\nvar x int": "//go:linkname is not allowed",
		`//go:cgo_import_dynamic _ _ "x.so"`:   "//go:cgo_import_dynamic is not allowed",
		"//go:wasmimport a b\nfunc x()":        "//go:wasmimport is not allowed",
		"-- fast.s --\nTEXT x(SB), 0, $0":      "fast.s",
		"//" + strings.Repeat("x", 50000):      "50000",
	}
	for _, path := range []string{"unsafe", "syscall", "plugin", "os/exec", "net", "net/http", "sort", "container/list"} {
		refusals[fmt.Sprintf("import _ %q", path)] = fmt.Sprintf("solution.go:2: the import of %q is not allowed in this exercise", path)
	}
	const right = "\nfunc Double(n int) int { return 2 * n }\nfunc Act() int { return 1 }\n"
	for text, says := range refusals {
		r := gradeSource(t, e, "package probe\n"+text+right)
		if got := statusesOf(r); got != "compile-error compile-error compile-error" || !strings.Contains(strings.ReplaceAll(resultText(r), ",", ""), says) {
			t.Errorf("%.50s: statuses are %q, and %q is not in:\n%s", text, got, says, resultText(r))
		}
	}
	var harmless [][2]string
	for _, text := range []string{`import _ "net/url"`, "// go:embed is a directive\nconst x = `\n//go:embed x`", "//go:nosplit\nfunc x() { x() }\n//go:generate x"} {
		harmless = append(harmless, [2]string{"package probe\n" + text + right, "passed passed passed"})
	}
	checkStatuses(t, e, harmless)
}

func TestAnAliasLacksItsMethods(t *testing.T) {
	t.Parallel()
	r := gradeSource(t, prepare(t, shopCourse, Config{}), "package shop\ntype Price = int\nfunc Double(n int) int { return 2 * n }")
	if got, want := statusesOf(r), "passed compile-error compile-error compile-error passed"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
