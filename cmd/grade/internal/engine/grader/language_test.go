package grader

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/result"
)

// languageCourse returns testdata/language.txtar, with other cases if any are given.
func languageCourse(t *testing.T, cases string) string {
	data, err := os.ReadFile("testdata/language.txtar")
	if err != nil {
		t.Fatal(err)
	}
	if cases == "" {
		return string(data)
	}
	return "-- cases/x.yaml --\n" + cases + "\n" + string(data[strings.Index(string(data), "-- exercises/"):])
}

func TestStepsAreOrdinaryGo(t *testing.T) {
	t.Parallel()
	e := prepare(t, languageCourse(t, ""), Config{})
	source := string(e.Spec.Skeleton[0].Data)
	// Twice, since steps are compiled otherwise for a shared program.
	for _, r := range append(gradeSources(t, e, source, source+"\n"), gradeSource(t, e, source)) {
		for _, c := range r.Cases {
			if c.Status != result.Passed {
				t.Errorf("%s: %s %+v %s", c.Name, c.Status, c.Failure, r.Reason.EN)
			}
		}
	}
}

func TestWrongExpectationsAreExplained(t *testing.T) {
	t.Parallel()
	tests := []struct{ run, expect, want string }{
		{`Volgende(Ma)`, `want: wo`, `wrong: wo | di`},
		{`Volgende(Ma)`, `want: 2`, `wrong: 2 | 1`},
		{`Nieuw(1).Next`, `want: {}`, `wrong: &P{X: 0, Y: 0, D: {}, Naam: "", Next: nil, T: {}} | nil`},
		{`[]*P{Nieuw(1), Nieuw(2)}`, `want: [{X: 1}, {X: 2, Naam: a}]`, `wrong: [1].Naam: "a" | ""`},
		{`Nieuw(1)`, `want: {}`, `wrong: .X: 0 | 1`},
		{`p := Nieuw(1); p.Next = p; p`, `want: {X: 1}`, `wrong: .Next: nil | <cycle> (it points back to an earlier part of itself)`},
		{`[]int{1, 2, 4}`, `want: [1, 2, 3, 4]`, `wrong: [2]: 3 | `},
		{`[]int{1, 2, 2}`, `want: [2, 1, 1], unordered: true`, `wrong: 1 | `},
		{`Groep()`, `want: {a: [1, 2], b: [3, 5]}`, `wrong: ["b"][1]: 5 | 4`},
		{`Groep()`, `want: {a: [1, 2]}`, `wrong: ["b"]:  | []int{3, 4}`},
		{`Groep()`, `want: {a: [3, 4], b: [1, 2]}, unordered: true`, `wrong: ["a"][0]: 3 | 1`},
		{`Twee(1)`, `want: [1, A]`, `wrong: [1]: "A" | "a" (only the letter case differs)`},
		{`Any(0)`, `want: "1"`, `wrong: "1" | 1`},
		{`Any(0)`, `want: null`, `wrong: nil | 1`},
		{`(chan int)(nil)`, `want: []`, `wrong`},
		{`iter.Seq[int](nil)`, `want: []`, `wrong`},
		{`Any(3)`, `want: 0`, `wrong: 0 | nil`},
		{`Any(4)`, `want: {}`, `wrong: {} | []int{1}`},
		{`Any(6)`, `want: {}`, `wrong: .X: {} | 1`},
		{`Any(6)`, `want: {Z: 1}`, `wrong`},
		{`Pairs()`, `want: [[b, 2], [a, 1]]`, `wrong`},
		{`[]rune("ab")[0]`, `want: b`, `wrong: 'b' | 'a'`},
		{`'7'`, `want: 7`, `wrong: '\a' | '7'`},
		{`"8"`, `want: 010`, `wrong: "010" | "8"`},
		{`1.00000001`, `want: 1`, `wrong: 1 | 1.00000001`},
		{`1.2`, `want: 1, tolerance: 0.1`, `wrong: 1 | 1.2`},
		{`math.NaN()`, `want: 1, tolerance: 5`, `wrong: 1 | NaN`},
		{`math.Inf(1)`, `want: 1e308`, `wrong: 1e+308 | +Inf`},
		{`fmt.Println("a ")`, `output: a`, `wrong: "a" | "a " (there is a trailing space)`},
		{`fmt.Print("a\n\n")`, `output: a`, `wrong:  |  (there is a line end too many at the end)`},
		{`fmt.Print("a\r\nb")`, `output: "a\nb"`, `wrong: "a" | "a\r" (there is a carriage return (\r) too many)`},
		{`fmt.Print("a\u00a0b")`, `output: a b`, `wrong: "a b" | "a\u00a0b" (there is an invisible character)`},
		{`fmt.Print("a")`, `output: ""`, `wrong`},
		{`Check(-1)`, `error: negatief.`, `wrong: "negatief." | "negatief" (only the punctuation differs)`},
		{`Check(-1)`, ``, `wrong`},
		{`Check(1)`, `error: negatief`, `wrong`},
		{`Check(-1)`, `panic: negatief`, `wrong`},
		{`Any(99); Check(1)`, `error: negatief`, `panic`},
		{`Som()`, `wrote: {a.txt: ""}`, `wrong`},
		{`iter.Seq[int](func(yield func(int) bool) { for yield(1) {} })`, `want: [1]`, `wrong`},
	}
	cases := "cases:\n"
	for _, test := range tests {
		cases += fmt.Sprintf("  - {run: %q, %s}\n", test.run, test.expect)
	}
	e := prepare(t, languageCourse(t, cases), Config{})
	for i, c := range gradeSource(t, e, string(e.Spec.Skeleton[0].Data)).Cases {
		got := string(c.Status)
		if c.Failure != nil && len(c.Failure.Differences) > 0 && strings.Contains(tests[i].want, ":") {
			d := c.Failure.Differences[0]
			got = strings.Replace(fmt.Sprintf("%s: %s: %s | %s", got, d.Path, d.Want, d.Got), ": : ", ": ", 1)
			if !d.Note.IsZero() {
				got += " (" + d.Note.EN + ")"
			}
		}
		if got != tests[i].want {
			t.Errorf("%s with %s:\n got %s\nwant %s", tests[i].run, tests[i].expect, got, tests[i].want)
		}
	}
}

func TestMistakesInStepsNameTheirPlace(t *testing.T) {
	t.Parallel()
	g := newGrader(t, Config{})
	for cases, want := range map[string]string{
		"- run: Som(1)\n  want: 1.5":                      "3:9: 1.5 does not fit the type int: write a whole number",
		"- run: Som(1)\n  want: '1'":                      `3:9: "1" does not fit the type int: quotes make it text`,
		"- run: Som(1)\n  want: 010":                      "3:9: 010 does not fit the type int: a leading zero is ambiguous",
		"- run: Som(1)\n  want: null":                     "3:9: null does not fit the type int",
		"- run: Som(1)\n  want: 99999999999999999999":     "3:9: 99999999999999999999 does not fit the type int: it is out of range",
		"- run: Bytes()\n  want: [256]":                   "3:10: 256 does not fit the type byte",
		"- run: Som(1) > 0\n  want: yes":                  "3:9: yes does not fit the type bool: write true or false",
		"- run: F32()\n  want: 0,1":                       "3:9: 0,1 does not fit the type float32",
		"- run: time.Second\n  want: 1":                   "3:9: 1 does not fit the type time.Duration",
		"- run: Arr()\n  want: [[1, 2]]":                  "3:9: a list does not fit the type [2][2]int: write 2 elements, not 1",
		"- run: Nieuw(1)\n  want: {Nam: a}":               "3:10: P has no exported field Nam; did you mean Naam?",
		"- run: Nieuw(1)\n  want: {geheim: 1}":            "3:10: P has no exported field geheim",
		"- run: Twee(1)\n  want: 1":                       "3:9: there are 2 results here",
		"- run: Set()\n  want: {a: {}, 97: {}}":           "3:17: the key 'a' is repeated",
		"- run: Check(1)\n  want: 1":                      "3:9: this step has no value to compare",
		"- run: Som\n  want: 1":                           "3:9: 1 does not fit the type func(xs ...int) (s int): a function cannot be compared",
		"- run: Som(1)\n  want: 1\n  unordered: true":     "3:9: unordered needs a want that is a list",
		"- run: Som(1)\n  error: nee":                     "2:3: this step expects an error, but no call in it has an error to lift",
		"- run: som(1)":                                   "2:8: undefined: som; did you mean Som?",
		"- run: Som(1, \"a\")":                            `2:15: cannot use "a" (untyped string constant) as int value`,
		"- run: Nieuw(1).Min(1)":                          "2:17: (Nieuw(1)).Min undefined",
		"- run: Nieuw(1).geheim":                          "2:17: (Nieuw(1)).geheim undefined",
		"- run: Lookup('ab')":                             `2:15: this is not Go: illegal rune literal: a string in Go has "double quotes"`,
		"- run: Som(1":                                    "2:13: this is not Go",
		"- run: '}; func f() {'":                          "2:9: this step has a } too many",
		"- run: |\n    a := 1\n    a + b":                 "4:9: undefined: b",
		"- run: a := 1\n- run: a":                         "3:8: undefined: a",
		"- run: Som(1)\n  check: klopt":                   "3:10: there is no function klopt under checkers",
		"- rule: recursive\n  function: Sommen":           "3:13: the skeleton has no function Sommen",
		"- run: Som(1)\nimports: {deny: [rand]}":          `3:18: "rand" is not a package of the standard library; did you mean math/rand?`,
		"- run: Som(1)\nhelpers: func f() { g() }":        "3:21: undefined: g",
		"- run: f()\ncheckers: func f() {}":               "2:8: f stands under checkers",
		"- run: Som(1)\n  given:\n    n: {expr: Pairs()}": "4:5: n has the type iter.Seq2[string, int], which is not plain data",
		"- run: Som(1)\n  check: f\ncheckers: func f(a string, b int) string { return a }": "3:10: f must be a func(int, int) string",
	} {
		ex, err := store.Exercise(courseOf(t, languageCourse(t, "cases:\n"+cases)), "x")
		if err == nil {
			_, err = g.Prepare(t.Context(), ex)
		}
		if err == nil || !strings.HasPrefix(err.Error(), "cases/x.yaml:"+want) {
			t.Errorf("%s\n got %v\nwant cases/x.yaml:%s", cases, err, want)
		}
	}
}

func TestLeadInIsGoThatCompiles(t *testing.T) {
	t.Parallel()
	e := prepare(t, languageCourse(t, `cases:
  - steps:
      - run: p := Nieuw(1).Plus(2)
      - run: fmt.Println(p.Plus(1))
      - run: p.X == 3
      - run: a, b := Twee(p.X)
      - {run: "len(b) + a", want: 0}`), Config{})
	f := gradeSource(t, e, string(e.Spec.Skeleton[0].Data)).Cases[0].Failure
	want := []string{"nieuw1, _ := Nieuw(1)\np, _ := nieuw1.Plus(2)", "fmt.Println(p.Plus(1))", "_ = p.X == 3", "a, b, _ := Twee(p.X)"}
	if diff := cmp.Diff(want, f.Steps); diff != "" || f.Call != "len(b) + a" {
		t.Errorf("call %q, steps:\n%s", f.Call, diff)
	}
}

func TestLiteralsStayOutOfTheProgram(t *testing.T) {
	t.Parallel()
	e := prepare(t, languageCourse(t, `cases:
  - {run: 'Lookup("geheim")', want: [1, false], hidden: true}
  - {run: 'Lookup("a")', want: [1, true]}`), Config{})
	if e.prepared.Plan.Shapes != 1 {
		t.Errorf("two steps of one shape take %d functions", e.prepared.Plan.Shapes)
	}
	for _, unit := range e.prepared.Plan.Units {
		if slices.ContainsFunc([]string{"geheim", "false"}, func(s string) bool { return strings.Contains(unit.Code, s) }) {
			t.Errorf("the program holds a hidden case's data:\n%s", unit.Code)
		}
	}
}
