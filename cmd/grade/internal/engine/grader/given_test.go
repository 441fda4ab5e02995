package grader

import (
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/result"
)

// A variation is a submission, with the cases that it must lose.
type variation struct {
	name, source string
	lost         string // as "case:status" or, for compile-error, "case"
	says         string // a part of the result's text
}

// checkVariations grades the variations, which are in the package p, and returns their results.
func checkVariations(t *testing.T, e *Exercise, o Options, variations []variation) []result.Result {
	t.Helper()
	var sources []string
	for _, v := range variations {
		sources = append(sources, "package p\n"+v.source+"\n")
	}
	results := gradeSourcesWith(t, e, o, sources...)
	for i, r := range results {
		var lost []string
		for _, c := range r.Cases {
			if c.Status != result.Passed {
				lost = append(lost, strings.TrimSuffix(c.Name+":"+string(c.Status), ":compile-error"))
			}
		}
		text := resultText(r)
		if v := variations[i]; strings.Join(lost, " ") != v.lost || !strings.Contains(text, v.says) {
			t.Errorf("%s: lost %q, want %q and %q in:\n%s", v.name, lost, v.lost, v.says, text)
		}
	}
	return results
}

const plainCourse = `
-- cases/p.yaml --
cases:
  - {name: F, run: F(), want: "1"}
  - {name: G, run: G(), want: 2}
  - {name: M, run: 'T{}.String()', want: t}
  - {name: K, run: K, want: 3}
-- exercises/p/p.go --
package p

import . "strings"

const K = 3

type T struct{}

var table = map[int]string{}

func init() { table[1] = "1" }

func F() string { panic("TODO") }
func G() int { panic("TODO") }
func (T) String() string { panic("TODO") }
func (T) size() int { return 7 }
func min(list []int) int { return list[0] }
func first() int { return min([]int{1}) }
func sort() string { return Repeat("1", 1) }
func max(a, b int) int { panic("TODO") }
`

const (
	rightG = "\nfunc G() int { return 2 }\n"
	rightT = "\ntype T struct{}\nfunc (T) String() string { return `t` }\n"
	// printed starts a submission in which only F is left to write.
	printed = `import "fmt"` + rightG + rightT
)

func TestLegalCodeKeepsItsMeaning(t *testing.T) {
	t.Parallel()
	checkVariations(t, prepare(t, plainCourse, Config{}), Options{}, []variation{
		{"built-ins", printed + "func F() string { return fmt.Sprint(min(3, 1, max(2, 1))) }", "", ""},
		{"a built-in beside given code that uses the helper of that name",
			printed + "func F() string { return fmt.Sprint(min(3, first())) }", "", ""},
		{"the given helper of a built-in's name",
			printed + "func F() string { return fmt.Sprint(min([]int{1, 0})) }", "", ""},
		{"an import", `import "sort"` + rightG + rightT + "func F() string { sort.Ints(nil); return `1` }", "", ""},
		{"given code with a dot import", rightG + rightT + "func F() string { return sort() }", "", ""},
		{"given code that init sets up", rightG + rightT + "func F() string { return table[1] }", "", ""},
		{"a field", `import "fmt"` + rightG + "type T struct{ size int }\nfunc (T) String() string { return `t` }\n" +
			"func F() string { return fmt.Sprint(T{1}.size) }", "", ""},
		{"a given method", printed + "func F() string { return fmt.Sprint(T{}.size() - 6) }", "", ""},
		{"a given method that is only asked for", rightG + rightT +
			"func F() string { if _, ok := any(T{}).(interface{ size() int }); ok { return `` }; return `1` }", "", ""},
		{"a missing method that fmt would call", `import "fmt"` + rightG +
			"type T struct{ n int }\nfunc F() string { return fmt.Sprint(T{1})[1:2] }", "M", "T.String is missing"},
		{"a missing method that would hide another",
			rightG + "type T struct{}\ntype u struct{}\ntype w struct{ T; u }\n" +
				"func (u) String() string { return `1` }\nfunc F() string { return w{}.String() }", "M",
			"T.String is missing"},
		{"a wrong signature that fits an interface", rightG + "type T struct{}\nfunc (T) String() int { return 1 }\n" +
			"func F() string { var i interface{ String() int } = T{}; return `01`[i.String():] }", "M", "signature"},
		{"a pointer receiver that a value must not have", `import "fmt"` + rightG + "type T struct{ n int }\n" +
			"func (*T) String() string { return `t` }\nfunc F() string { return fmt.Sprint(T{1})[1:2] }", "", ""},
		{"an alias",
			rightG + "type T = struct{}\nfunc F() string { var _ *T = &struct{}{}; return `1` }", "M", "alias"},
	})
}

func TestRefusedCodeEarnsNothing(t *testing.T) {
	t.Parallel()
	const showK = "func F() string { return fmt.Sprint(k) }\n"
	checkVariations(t, prepare(t, plainCourse, Config{}), Options{}, []variation{
		{"a function that hides a built-in", printed + "func len(s strin) int { return 9 }\n" +
			"func F() string { return fmt.Sprint(len(`a`)) }", "F", "this uses len"},
		{"one that the skeleton has too", printed + "func max(a, b in) int { return 9 }\n" +
			"func F() string { return fmt.Sprint(max(1, 0)) }", "F", "undefined: in"},
		{"a type that hides a built-in",
			printed + "type uint8 rune16\nfunc F() string { return fmt.Sprint(uint8(1)) }", "F", ""},
		{"a constant that hides a built-in", printed + "const true = nope\n" +
			"func F() string { if true { return fmt.Sprint(1) }; return `` }", "F", ""},
		{"a method over an embedded one",
			printed + "type in struct{}\ntype out struct{ in }\nfunc (in) n() int { return 1 }\n" +
				"func (out) n() in8 { return 9 }\nfunc F() string { return fmt.Sprint(out{}.n()) }", "F",
			"this uses out.n"},
		{"the same behind an interface",
			printed + "type in struct{}\ntype out struct{ in }\nfunc (in) n() int { return 1 }\n" +
				"func (out) n() in8 { return 9 }\nfunc get() interface{ n() int } { return out{} }\n" +
				"func F() string { return fmt.Sprint(get().n()) }", "F", ""},
		{"a method that was asked for, over an embedded one",
			`import "fmt"` + rightG + "type in struct{}\ntype T struct{ in }\n" +
				"func (in) String() string { return `t` }\nfunc (T) String() strin { return `` }\n" +
				"func F() string { return fmt.Sprint(1) }", "M", ""},
		{"a method that fmt would call", printed + "type n int\nfunc (n) String() strin { return `` }\n" +
			"func F() string { return fmt.Sprint(n(1)) }", "F", ""},
		{"a method that nothing can call", printed + "type n int\nfunc (n) half() in { return 0 }\n" +
			"func F() string { return fmt.Sprint(n(1)) }", "", "undefined: in"},
		{"a method that a type switch asks for", printed + "type n int\nfunc (n) half() in { return 0 }\n" +
			"func F() string { switch any(n(1)).(type) { case interface{ half() int }: return `` }; return fmt.Sprint(1) }", "F", ""},
		{"an initialiser that sets a variable", printed + showK + "var k = 1\nvar _ = setup()\n" +
			"func setup() int { k = 7; unused := 3; return 0 }", "F", "runs at the start"},
		{"one that sets it through a pointer", printed + showK + "var k = 1\nvar at = &k\nvar x string = setup()\n" +
			"func setup() int { *at = 7; return 0 }", "F", ""},
		{"one that only reads it",
			printed + showK + "var k = 1\nvar x = setup()\nfunc setup() int { return k + nope }", "", ""},
		{"an init with a result", printed + showK + "var k = 1\nfunc init() int { k = 7; return 0 }", "F G M K", ""},
		{"an init that recovers",
			printed + showK + "var k = 1\nfunc init() { defer func() { recover() }(); setup() }\n" +
				"func setup() { k = 7; unused := 3 }", "F G M K", ""},
		{"an import twice", `import ("fmt"; "math/rand"; "crypto/rand")` + rightG + rightT +
			"func F() string { return fmt.Sprint(rand.Int()*0 + 1) }", "F", "rand redeclared"},
		{"a variable twice", printed + showK + "var k = 1\nvar k = 7", "F", "k redeclared"},
		{"the same variable twice", printed + showK + "var k = 1\nvar k = 1", "", "k redeclared"},
		{"a constant that was asked for",
			printed + "const K = nope\nfunc F() string { return fmt.Sprint(K - 2) }", "F K", ""},
	})
}

const givenFile = `
import "time"

type Store struct {
	Loads int
	wait  time.Duration
}

const (
	low = iota
	high
)

var offset int

func init() { offset = high }

func NewStore() *Store { return &Store{0, time.Second} }

func (s *Store) Load(k int) int { s.Loads++; return k + offset }
`

const protectedCourse = `
-- cases/p.yaml --
declares: [Limit]
cases:
  - {name: Sum, run: 'Sum(NewStore(), 2)', want: 6}
  - {name: Loads, steps: [{run: s := NewStore()}, {run: 'Sum(s, 2)'}, {run: s.Loads, want: 1}]}
  - {name: Limit, run: Limit, want: 4}
-- exercises/p/given.go --
package p` + givenFile + `-- exercises/p/p.go --
package p
const Limit = 4
func Sum(s *Store, k int) int { panic("TODO") }
-- reference/p/given.go --
package p` + givenFile + `-- reference/p/p.go --
package p
const Limit = 4
func Sum(s *Store, k int) int { return 2 * s.Load(k) }
`

func TestTheTeachersFilesWin(t *testing.T) {
	t.Parallel()
	const once = "const Limit = 4\nfunc Sum(s *Store, k int) int { return 2 * s.Load(k) }\n"
	const twice = "const Limit = 4\nfunc Sum(s *Store, k int) int { return s.Load(k) + s.Load(k) }\n"
	given := func(pairs ...string) string {
		return "-- given.go --\npackage p" + strings.NewReplacer(pairs...).Replace(givenFile)
	}
	variations := []variation{
		{"kept", once + given(), "", ""},
		{"left out", once, "", ""},
		{"in another layout",
			once + given(`"time"`, `t "time"`, "time.", "t.", "; return", " // counts\nreturn"), "", ""},
		{"with additions", "const Limit = 4\nfunc Sum(s *Store, k int) int { return double * s.Load(k) }\n" +
			given("\thigh\n", "\thigh\n\tdouble\n", "var offset", "func init() {}\nvar offset"), "", ""},
		{"a constant to declare", strings.TrimPrefix(once, "const Limit = 4") + given(), "Limit", "Limit is missing"},
		{"a changed method", twice + given("s.Loads++", "s.Loads = 1"), "Loads:wrong", "Store.Load"},
		{"the same in another file", twice + "func (s *Store) Load(k int) int { s.Loads = 1; return k + 1 }",
			"Loads:wrong", "Store.Load"},
		{"a changed init", once + given("offset = high", "offset = 9"), "", "init"},
		{"a constant in between", once + given("\thigh\n", "\tmid\n\thigh\n"), "", "high"},
		{"a changed variable",
			once + given("offset int", "offset, spare int8", "k + offset", "k + int(offset)"), "",
			"offset, Store.Load"},
		{"an added field",
			"const Limit = 4\nfunc Sum(s *Store, k int) int { s.last = s.Load(k); return 2 * s.last }\n" +
				given("Duration\n", "Duration\nlast int\n", "time.Second}", "time.Second, 0}"), "", "NewStore"},
		{"changed fields beside an added one",
			"const Limit = 4\nfunc Sum(s *Store, k int) int { s.last = 2; return int(s.last) * s.Load(k) }\n" +
				given(`import "time"`, "", "Loads int", "Loads, last int8", "wait  time.Duration", "",
					"0, time.Second", ""), "", "Store, NewStore"},
	}

	for i, r := range checkVariations(t, prepare(t, protectedCourse, Config{}), Options{}, variations[:5]) {
		if len(r.Notes)+len(r.Attention) > 0 {
			t.Errorf("%s: got %v and %v", variations[i].name, r.Notes, r.Attention)
		}
	}
	var changed []string
	for i := range variations[5:] {
		v := &variations[5+i]
		changed, v.says = append(changed, "changed "+v.says), ""
	}
	for i, r := range checkVariations(t, prepare(t, protectedCourse, Config{}), Options{}, variations[5:]) {
		if len(r.Notes) != 1 || len(r.Attention) != 1 || len(r.Diagnostics) > 0 ||
			!strings.Contains(r.Notes[0].EN, changed[i]+", but given.go") {
			t.Errorf("%s: got %v, %v and %v", variations[5+i].name, r.Notes, r.Attention, r.Diagnostics)
		}
	}

	unprotected := prepare(t, strings.Replace(protectedCourse, "declares", "protected: []\ndeclares", 1), Config{})
	checkVariations(t, unprotected, Options{}, []variation{{"unprotected", variations[5].source, "", ""}})
}

const gridCourse = `
-- cases/p.yaml --
signatures: compatible
cases:
  - {name: chain, run: Make(2).Size(), want: 2}
  - {name: steps, steps: [{run: 'g := Parse("ab")'}, {run: h := g}, {run: h.Size(), want: 2}]}
  - {name: literal, steps: [{run: 'g := Grid{}'}, {run: g.Size(), want: 0}]}
  - {name: func, run: 'Apply([]int{1}, func(i int) int { return i + 1 })', want: [2]}
  - {name: chan, run: 'c := make(chan int, 1); c <- 7; First(c)', want: 7}
-- exercises/p/p.go --
package p
type Grid struct{}
func Make(n int) Grid { panic("TODO") }
func Parse(s string) (Grid, error) { panic("TODO") }
func (g Grid) Size() int { panic("TODO") }
func Apply(list []int, f func(int) int) []int { panic("TODO") }
func First(c chan int) int { panic("TODO") }
`

func TestCompatibleSignatures(t *testing.T) {
	t.Parallel()
	with := strings.NewReplacer
	const exact = `type Grid struct{ n int }
func Make(n int) Grid { return Grid{n} }
func Parse(s string) (Grid, error) { return Make(len(s)), nil }
func (g Grid) Size() int { return g.n }
func Apply(list []int, f func(int) int) []int { list[0] = f(list[0]); return list }
func First(c chan int) int { return <-c }
`
	pointers := with("Grid { return Grid", "*Grid { return &Grid", "(Grid, ", "(*Grid, ",
		"(g Grid)", "(g *Grid)").Replace(exact)
	unusable := with("Make(n int) Grid { return Grid{n} }", "Make(n, m int) Grid { return Grid{n} }",
		"(s))", "(s), 0)").Replace(exact)
	checkVariations(t, prepare(t, gridCourse, Config{}), Options{}, []variation{
		{"exact", exact, "", ""},
		{"pointers", pointers, "", ""},
		{"a private type",
			with("Grid { return Grid{n}", "*grid { return &grid{Grid{n}}", "(Grid, ", "(*grid, ").Replace(exact) +
				"type grid struct{ Grid }", "", ""},
		{"a named func type and a direction", with("f func(int) int", "f step", "c chan", "c <-chan").Replace(exact) +
			"type step func(int) int", "", ""},
		{"generic",
			with("Apply(list []int, f func(int) int) []int",
				"Apply[S ~[]E, E any](list S, f func(E) E) S").Replace(exact), "", ""},
		{"still wrong", with("return g.n", "return 0").Replace(pointers), "chain:wrong steps:wrong", ""},
		{"unusable", unusable, "chain", "Make does not have the signature"},
	})

	strict := prepare(t, strings.Replace(gridCourse, "compatible", "exact", 1), Config{})
	results := checkVariations(t, strict, Options{WeighSignatures: true}, []variation{
		{"pointers", pointers, "chain steps", "Make does not have the signature"},
		{"unusable", unusable, "chain", ""},
	})
	if a := results[0].Attention; len(a) != 1 || !strings.Contains(a[0].EN, "5 of 5") || len(results[1].Attention) > 0 {
		t.Errorf("the attentions are %v and %v", a, results[1].Attention)
	}
}

func TestCompatibleSignaturesOfPlainFunctions(t *testing.T) {
	t.Parallel()
	e := prepare(t, `-- cases/p.yaml --
signatures: compatible
cases: [{name: Count, run: 'Count([]int{1, 2})', want: 2}]
-- exercises/p/p.go --
package p
type numbers = []int
func Count(n numbers) int { panic("TODO") }
`, Config{})
	generic := variation{"generic", "func Count[T any](n []T) int { return len(n) }", "", ""}
	exact := variation{"exact", "func Count(n []int) int { return len(n) }", "", ""}
	// Alone and among others, since both have a fast path that it must stay out of.
	checkVariations(t, e, Options{}, []variation{generic})
	checkVariations(t, e, Options{}, []variation{exact, generic, exact})
}
