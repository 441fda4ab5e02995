package translate_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/session"
	"example.com/grade/cmd/grade/internal/author/pyimport/translate"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
)

const skeletonSource = `package shop

type Point struct{ X, Y int }
type Money struct{ cents int }

func NewMoney(cents int) Money
func (m Money) Plus(other Money) Money
func (m Money) GoString() string

func Double(n int) int
func IsVowel(letter rune) bool
func Area(radius float64) float64
func Words(text string) []string
func Total(prices []float64) float64
func Count(words []string) map[string]int
func Divide(a, b int) (int, int)
func Mirror(p Point) Point
func Parse(text string) (int, error)
func Root(x float64) float64
func Greet(name string)
`

// translateLast translates a doctest, and returns what came of its last example.
func translateLast(t *testing.T, doctest string) (last translate.Translation, err error) {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatalf("%s\n%v", doctest, err)
		}
	}

	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "shop.go", skeletonSource, 0)
	check(err)
	pkg, err := (&types.Config{IgnoreFuncBodies: true}).Check("shop", fset, []*ast.File{file}, nil)
	check(err)
	panics := map[*types.Func]bool{pkg.Scope().Lookup("Root").(*types.Func): true}

	examples, err := session.Read(&session.Source{Path: "tests.py", Data: []byte("r'''\n>>> " + doctest + "\n'''")})
	check(err)
	statements := make([][]*python.Node, len(examples))
	for i, example := range examples {
		statements[i], err = python.Statements(example.Source)
		check(err)
	}

	translator := translate.New(translate.Skeleton{Package: pkg, Panics: panics}, statements)
	for i := range examples {
		last, err = translator.Step(&examples[i], statements[i])
	}
	return last, err
}

// describe writes a step on one line.
func describe(step translate.Translation) string {
	parts := []string{step.Run}
	if step.Want != nil {
		parts = append(parts, "want "+casefile.Flow(*step.Want))
	}
	for i, text := range []*course.Text{step.Error, step.Panic, step.Output} {
		if text != nil {
			parts = append(parts, fmt.Sprintf("%s %s%q", []string{"error", "panic", "output"}[i], text.Match, text.Value))
		}
	}
	if step.Unordered {
		parts = append(parts, "unordered")
	}
	return strings.Join(parts, " | ")
}

const traceback = "\nTraceback (most recent call last):\n"

func TestTheSkeletonsTypesDecideWhatAnExpressionBecomes(t *testing.T) {
	for _, c := range []struct{ doctest, want string }{
		{"is_vowel('a')", `IsVowel('a')`},
		{"words('a')", `Words("a")`},
		{"total([1, 2.5])", `Total([]float64{1, 2.5})`},
		{"divide(b=2, a=7)", `pairOf(Divide(7, 2))`},
		{"mirror((1, 2))", `Mirror(Point{X: 1, Y: 2})`},
		{"Money(1) + Money(2)", `NewMoney(1).Plus(NewMoney(2))`},
		{"double(-7) // 2", `floorDiv(Double(-7), 2)`},
		{"double(1) / 4", `float64(Double(1)) / float64(4)`},
		{"words('a b')[-1]", `*itemAt(Words("a b"), -1)`},
	} {
		step, err := translateLast(t, "x = "+c.doctest)
		if err != nil || step.Run != "x := "+c.want {
			t.Errorf("%s became %s (%v), want %s", c.doctest, step.Run, err, c.want)
		}
	}
}

func TestWhatAnExampleShowsBecomesItsExpectation(t *testing.T) {
	for _, c := range []struct{ doctest, want string }{
		{"double(2)\n4", `Double(2) | want 4`},
		{"is_vowel('b')\nFalse", `IsVowel('b') | want false`},
		{"words('no 010')\n['no', '010']", `Words("no 010") | want ["no", "010"]`},
		{"count(['a'])\n{'a': 1}", `Count([]string{"a"}) | want {"a": 1}`},
		{"divide(7, 2)\n(3, 1)", `Divide(7, 2) | want [3, 1]`},
		{"mirror((1, 2))\nPoint(x=2, y=1)", `Mirror(Point{X: 1, Y: 2}) | want {X: 2, Y: 1}`},
		{"Money(7)\nMoney(7)", `NewMoney(7) | want "Money(7)"`},
		{"words('a b')\n{'a', 'b'}", `Words("a b") | want ["a", "b"] | unordered`},
		{"greet('An')\nhello An", `Greet("An") | output "hello An"`},
		{"double(2)\nthinking\n4", `Double(2) | want 4 | output "thinking"`},
		{"print(is_vowel('a'))\nTrue", `IsVowel('a') | want true`},
		{"4 == double(2)\nTrue", `Double(2) | want 4`},
		{"assert not is_vowel('b')", `IsVowel('b') | want false`},
		{"self.assertEqual(double(2), 4)", `Double(2) | want 4`},
		{"parse('x')" + traceback + "ValueError: no number", `Parse("x") | error "no number"`},
		{"parse('x')" + traceback + "ValueError", `Parse("x") | error any""`},
		{"parse('x')" + traceback + "ZeroDivisionError: division by zero", `Parse("x") | error any""`},
		{"root(-1)" + traceback + "ValueError", `Root(-1) | panic any""`},
		{"root(-1)" + traceback + "ValueError: negative", `Root(-1) | panic "negative"`},
		{"from shop import double as twice\n>>> twice(2)\n4", `Double(2) | want 4`},
		{"prices = [1]\n>>> total(prices)\n1", `Total(prices) | want 1`},
	} {
		step, err := translateLast(t, c.doctest)
		if got := describe(step); err != nil || got != c.want || step.Unchecked != "" {
			t.Errorf("%s\nbecame %s (%v %s), want %s", c.doctest, got, err, step.Unchecked, c.want)
		}
	}
}

func TestAFloatWithAnEllipsisGetsATolerance(t *testing.T) {
	step, err := translateLast(t, "area(1) # doctest: +ELLIPSIS\n3.14...")
	if err != nil || step.Want == nil || step.Tolerance < 0.005 || step.Tolerance > 0.01 {
		t.Errorf("got %s with the tolerance %v (%v)", describe(step), step.Tolerance, err)
	}
}

func TestAGuessIsNoted(t *testing.T) {
	for doctest, want := range map[string]string{
		"x = Money(1) + Money(2)": "+ is taken to be the method Plus",
		"x = double(1) + 2":       "",
	} {
		if step, err := translateLast(t, doctest); err != nil || strings.Join(step.Notes, "; ") != want {
			t.Errorf("%s has the notes %q (%v), want %q", doctest, step.Notes, err, want)
		}
	}
}

func TestWhatCannotBeTranslatedIsLeftOverWithAReason(t *testing.T) {
	for doctest, want := range map[string]string{
		"triple(1)\n3":   "triple",
		"double('a')\n2": "`'a'`",
		"double()\n2":    "Double",
		"double(1)" + traceback + "ValueError: odd":                        "nothing that is called here returns an error",
		"a, b, c = divide(7, 2)":                                           "2 results in Go, for 3 names",
		"self.assertRegex(words('a'), 'a')":                                "assertRegex is not translated",
		"number = parse('x')" + traceback + "E: no\n>>> double(number)\n2": "number",
	} {
		if step, err := translateLast(t, doctest); err == nil || !strings.Contains(err.Error(), want) || step.Run != "" {
			t.Errorf("%s\nbecame %s (%v), want a reason with %q", doctest, describe(step), err, want)
		}
	}
}

func TestAResultThatCannotBeReadLeavesTheStepUnchecked(t *testing.T) {
	for doctest, run := range map[string]string{
		"double(1)\n'two'": "Double(1)",
		"greet('An') # doctest: +ELLIPSIS\nhello ...": `Greet("An")`,
	} {
		step, err := translateLast(t, doctest)
		if err != nil || step.Run != run || step.Expects() || step.Unchecked == "" {
			t.Errorf("%s\nbecame %s (%v), unchecked because %q", doctest, describe(step), err, step.Unchecked)
		}
	}
}

func TestHelpersAreThoseThatTheStepsName(t *testing.T) {
	got := translate.Helpers([]string{"floorDiv(1, 2)", `Words("floorMod")`})
	if !strings.HasPrefix(got, "func floorDiv[") || strings.Count(got, "func ") != 1 {
		t.Errorf("got:\n%s", got)
	}
}
