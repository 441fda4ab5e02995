package pyimport

import (
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
)

// TestNeverWrongInSilence imports examples that a right solution could fail if they were taken at their word.
func TestNeverWrongInSilence(t *testing.T) {
	const (
		pot = "type Pot struct{ n int }\nfunc NewPot() *Pot\n" +
			"func (*Pot) Stort(int) *Pot\nfunc (*Pot) String() string"
		checked = "\n<OUTPUTPROCESSOR>\nC()\n</OUTPUTPROCESSOR>\n"
	)
	for _, test := range []struct{ name, skeleton, file, text, solution, want, not string }{
		{name: "a result under a heading", skeleton: "func F(int) []int", file: "a.md",
			text: "    >>>f(3)\n\nResultaat:\n\n    [3]",
			want: "LEFT OVER, line 1: nothing is shown", not: "want: null"},
		{name: "a result below a blank line", skeleton: "func F(int) []int", file: "a.txt",
			text: ">>> f(1)\n[1]\n>>> f(3)\n\n[3]", want: "LEFT OVER, line 3", not: "want: null"},
		{name: "None between two prompts", skeleton: "func F(int) []int", file: "a.txt",
			text: ">>> f(0)\n>>> f(1)\n[1]", want: "want: null"},
		{name: "a chainable method", skeleton: pot, file: "a.txt",
			text: ">>> p = Pot()\n>>> p.stort(2)\n>>> print(p)\n2", want: "run: p.Stort(2)\n      - run", not: "null"},
		{name: "a repr against print", skeleton: pot, file: "a.txt",
			text: ">>> p = Pot()\n>>> p\nPot(0)\n>>> print(p)\n0 cent", want: "add a GoString method", not: "want:"},
		{name: "printing against returning", skeleton: "func F(int) int", file: "0.in",
			text: ">>> f(4) # doctest: +STDOUT\n8", want: "Check, from line 1 on: F returns a value", not: "output:"},
		{name: "returning against printing", skeleton: "func F()", file: "0.in", text: ">>> f()\n'a'",
			want: "LEFT OVER"},
		{name: "Python's spelling", skeleton: "func F()", file: "a.txt", text: ">>> f()\n4.0 True",
			want: "ignore: [case, numbers]"},
		{name: "a format", skeleton: "func F()", file: "a.txt", text: ">>> f()\n4.50", want: "output:", not: "ignore"},
		{name: "a float in a string", skeleton: "func F() string", file: "a.txt", text: ">>> f()\n'4.0 m'",
			want: "as Python spells it"},
		{name: "a dict's order", skeleton: "func F(map[int]int) []int", file: "a.txt",
			text: ">>> f({2: 0, 1: 0})\n[2, 1]", want: "the order of a dict"},
		{name: "a negative remainder", skeleton: "func F(int) int", file: "a.txt", solution: "def f(n): return n % 3",
			text: ">>> f(7)\n1\n>>> f(-7)\n2", want: "from line 3 on: a test has a negative number"},
		{name: "a negative multiple", skeleton: "func F(int) bool", file: "a.txt",
			solution: "def f(n): return n % 3 == 0", text: ">>> f(-7)\nFalse", want: "want: false", not: "Check"},
		{name: "two results for one input", skeleton: "func main() {}", file: "a.yaml",
			text: "- testcases:\n  - {stdin: a, stdout: b}\n  - {stdin: a, stdout: b}\n  - {stdin: a, stdout: c}",
			want: "from line 4 on: an earlier test has the same input"},
		{name: "a tie", skeleton: "func F([]string) string", file: "a.txt", text: ">>> f(['a', 'b'])\n'a'",
			solution: "def f(words): return max(words, key=len)", want: "how a tie is broken"},
		{name: "a memory", skeleton: "func F() int", file: "a.txt", text: ">>> f()\n1\n>>> f()\n2",
			want: "into 1 case"},
		{name: "a checker's result", skeleton: "func F(int) int", file: "0.in",
			text: ">>> f(1)" + checked + "2", want: "1 step translated into 1 case, 1 left over"},
		{name: "a checker's placeholder", skeleton: "func F(int) int", file: "0.in",
			text: ">>> f(1)" + checked + "0\n>>> f(2)" + checked + "0", want: "0 steps translated"},
		{name: "a checker of chance", skeleton: "func F(int) int", file: "0.in", solution: "import random",
			text: ">>> f(1)" + checked + "2", want: "0 steps translated"},
		{name: "a default", skeleton: "func F(s string, n int) string", file: "a.py",
			text: "def f(tekst, keer=2):\n  '''\n  >>> f('a')\n  'aa'\n  '''", want: `run: F("a", 2)`},
		{name: "a keyword by its position", skeleton: "func F(a, b int) int", file: "0.in",
			solution: "def f(x=1, y=2): return x", text: ">>> f(y=5)\n1", want: "run: F(1, 5)"},
		{name: "a def on one line", skeleton: "func F(func(int) int, int) int", file: "a.txt",
			text: ">>> def g(x): return x + 1\n>>> f(g, g(1))\n3",
			want: "run: F(func(x int) int { return x + 1 }, 1 + 1)"},
		{name: "a test on one line", skeleton: "func F() int", file: "a.py", text: "def test_f(): assert f() == 1",
			want: "want: 1"},
		{name: "a string for a generic slice", skeleton: "func F[T any](r []T) []T { return r }", file: "a.txt",
			text: ">>> f('ab')\n'ba'", want: `run: F[string]([]string{"a", "b"})`},
		{name: "one of four results", skeleton: "func F() (a, b, c, d int)", file: "a.txt", text: ">>> f()[1]\n1",
			want: "func(_ int, it int, _ int, _ int) int { return it }(F())"},
		{name: "typed input", skeleton: "func main() {}", file: "a.txt",
			text: ">>> An Maes\n>>> 4\nDag\n\n>>> Bo\nHoi",
			want: "      An Maes\n      4\n    output: Dag\n    ignore: [prompts]"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			source := "package main\n"
			for line := range strings.SplitSeq(test.skeleton, "\n") {
				if strings.HasPrefix(line, "func") && !strings.HasSuffix(line, "}") {
					line += ` { panic("TODO") }`
				}
				source += line + "\n"
			}
			ex := &course.Exercise{Name: "p", Skeleton: []course.File{{Name: "p.go", Data: []byte(source)}}}
			r := request(test.file, test.text)
			r.Solution = test.solution

			got := string(must(Import(t.Context(), engine.Toolchain(), ex, r)).YAML)
			if !strings.Contains(got, test.want) || test.not != "" && strings.Contains(got, test.not) {
				t.Errorf("want %q and no %q in:\n%s", test.want, test.not, got)
			}
		})
	}
}
