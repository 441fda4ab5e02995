package propose

import (
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/session"
)

func proposeFor(solution, tests string) (*Proposal, error) {
	examples, _ := session.Read(&session.Source{Path: "0.in", Data: []byte(tests)}) // what is no text has no tests
	r := Request{Package: "p", Definitions: python.Outline(solution)}
	for i := range examples {
		statements, _ := python.Statements(examples[i].Source)
		r.Tests = append(r.Tests, Test{Example: &examples[i], Statements: statements})
	}
	return Skeleton(r)
}

const raises = "\nTraceback (most recent call last):\nValueError: nee"

var proposals = []struct{ solution, tests, want string }{
	{"def tel_op(a, type=2): return a", ">>> tel_op(1)\n3\n>>> tel_op(1.5, 1)\n2.5",
		"func TelOp(a float64, type_ int) float64"},
	{"", ">>> f('a', veel=[[1], []])\n{'a': {True}}", "func F(a string, veel [][]int) map[string]map[bool]bool"},
	{"def f(x: float, memo=None): return x", ">>> f(1)\n99999999999999999999", "func F(x float64) *big.Int"},
	{"", ">>> f((1, 2), (1,))\n(1, 'a')\n>>> f((3, 4), (1, 2))\n(2, 'b')", "func F(a [2]int, b []int) (int, string)"},
	{"def f(paren): return 1", ">>> f([('a', 1)])\n1",
		"type ParenItem struct; First string; Second int; func F(paren []ParenItem) int"},
	{"", ">>> f(1)\n1\n>>> f('a')\n>>> f([])" + raises, "func F(a any) (int, bool, error)"},
	{"", ">>> f(1)\n1\n>>> f('a')" + raises, "func F(a int) (int, error)"},
	{"def f(n): print(n)", ">>> f(1) # doctest: +STDOUT\n1", "func F(n int)"},
	{"def f(rij, *rest): rij.append(1)", ">>> r = []\n>>> f(r, 1, 2)\n>>> r\n[1]", "func F(rij *[]int, rest ...int)"},
	{"def f(): yield 1", ">>> sorted(f())\n['a']", "func F() iter.Seq[string]"},
	{"", ">>> x = f()\n>>> g(x)\n1\n>>> g([1])\n1", "func F() []int; func G(a []int) int"},
	{"", ">>> f(lambda x: x * x)\n0.5", "func F(a func(float64) float64) float64"},
	{"def f(n): print(n)", ">>> f(1)\n[1]", "func F(n int) []int"},
	{"def f(): pass", ">>> x = f()\n>>> x\n1", "func F() int"},
	{"", ">>> totaal\n3", "var Totaal int"},
	{
		"class A:\n  def __init__(self, n): self.n = n\n  def op(self): return self\n" +
			"  def __repr__(self): return 'a'\n" +
			"class B(A):\n  def __add__(self, ander): return B(1)\n  def __str__(self): return 'b'",
		">>> b = B(1)\n>>> b.op()\n>>> b.n\n1\n>>> b + b\na\n>>> print(b)\nb",
		"type B struct; A; func NewB(n int) *B; func (b *B) Plus(ander *B) *B; func (b *B) String() string; " +
			"func (b *B) GoString() string; type A struct; func (a *A) Op() *B; func (a *A) N() int",
	},
}

func TestSkeleton(t *testing.T) {
	for _, test := range proposals {
		p, err := proposeFor(test.solution, test.tests)
		if err != nil {
			t.Fatal(err)
		}
		var heads []string
		for line := range strings.Lines(string(p.Source)) {
			words := strings.Fields(strings.TrimSuffix(line, " {\n"))
			if len(words) > 0 && !slices.Contains([]string{"package", "import", "//", "}", `panic("TODO")`}, words[0]) {
				heads = append(heads, strings.Join(words, " "))
			}
		}
		if got := strings.Join(heads, "; "); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.tests, got, test.want)
		}
	}
}

// FuzzSkeleton holds that any solution with any tests gives a file of Go.
func FuzzSkeleton(f *testing.F) {
	for _, test := range proposals {
		f.Add(test.solution, test.tests)
	}
	f.Fuzz(func(t *testing.T, solution, tests string) {
		p, err := proposeFor(solution, tests)
		if err == nil {
			_, err = parser.ParseFile(token.NewFileSet(), "p.go", p.Source, 0)
		}
		if err != nil {
			t.Error(err)
		}
	})
}
