package casefile

import (
	_ "embed"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

//go:embed testdata/every-key.yaml
var everyKey string

var (
	ignorePlaces = cmp.Options{cmpopts.IgnoreTypes(diag.Pos{}, map[string]diag.Pos{}), cmpopts.IgnoreFields(course.Code{}, "Block")}
	ignoreSource = cmpopts.IgnoreFields(course.Exercise{}, "Source", "Digest")
)

func code(text string) course.Code { return course.Code{Text: text} }

func constant(goType, text string) course.Gen {
	return course.Gen{Kind: course.GenConstant, Constant: course.Constant{Type: goType, Text: text}}
}

func oneOf(parts ...course.Gen) course.Gen { return course.Gen{Kind: course.GenOneOf, Parts: parts} }

func TestEveryKey(t *testing.T) {
	fromWords := course.Gen{Kind: course.GenFrom, From: "words"}
	want := &course.Exercise{
		Name: "x", Title: "Elke sleutel", Path: "cases/x.yaml", Withheld: 4,
		Limits:     course.Limits{Case: 500 * time.Millisecond, Total: 90 * time.Second, Memory: 1536 << 20, Output: 64 << 10, Source: 50 << 10, Stack: 8 << 20},
		Imports:    course.Imports{Allow: []string{"os/exec"}, Deny: []string{"sort", "net"}},
		Helpers:    code("func rij(s string) []string { return strings.Fields(s) }"),
		Checkers:   code(`func isDeelsom(getallen []int, som int, antwoord []int) string { return "" }   // "" is goed`),
		Equivalent: []course.Equivalent{{Function: "BestWord", From: ">=", To: ">", Reason: "Gelijke woorden wisselen niets."}},
		Cases: []course.Case{
			{Name: "een kaart verwijderen", Points: 2.5, Hints: []string{"Keer beide buren om."}, Steps: []course.Step{
				{Run: code(`k := NewKaarten(rij("ah 3S kc"))`)},
				{Run: code("fmt.Println(k.Verwijder(1))"), Expect: course.Expect{Output: course.Exactly("AH >< KC")}, Ignore: course.Leniency{TrailingSpace: true, LetterCase: true}},
				{Run: code(`k.Verwijder("ah").Eilanden()`), Expect: course.Expect{Want: &course.Literal{Text: "1"}}, Mistakes: []course.Mistake{
					{Expect: course.Expect{Want: &course.Literal{Text: "2"}}, Hint: "Een rand is geen eiland."},
					{Expect: course.Expect{Panic: course.Exactly("oei")}, Hint: "Let op de rand."},
				}},
				{Run: code("k.Verwijder(42)"), Expect: course.Expect{Error: course.Exactly("ongeldige kaart")}},
			}},
			{Name: `NewKaarten([]any{"ah", 42})`, Points: 1, Hints: []string{"eerste", "tweede"}, Steps: []course.Step{
				{Run: code(`NewKaarten([]any{"ah", 42})`), Expect: course.Expect{Panic: course.Exactly("café")}},
			}},
			{Name: "hidden 1", Points: 1, Hidden: true, Steps: []course.Step{{
				Run: code(`Gemiddelden("in.txt")`), Files: []course.File{{Name: "in.txt", Data: []byte("1 2\n")}}, Tolerance: new(0.01), Unordered: true,
				Expect: course.Expect{
					Wrote: []course.File{{Name: "uit/som.txt", Data: []byte("1\n2\n")}},
					Want: &course.Literal{Kind: course.Mapping, Keys: []course.Literal{{Text: "a", Quoted: true}}, Items: []course.Literal{
						{Kind: course.List, Items: []course.Literal{{Text: "1"}, {Text: "😀 /", Quoted: true}}},
					}},
				},
			}}},
			{Name: "Deelsom([]int{1, 2, 3}, 4)", Points: 1, Steps: []course.Step{{Run: code("Deelsom([]int{1, 2, 3}, 4)"), Check: code("isDeelsom")}}},
			{Name: `go run . -n 3 < "1\n2"`, Points: 1, Steps: []course.Step{
				{Args: []string{"-n", "3"}, Stdin: new("1\n2\n"), Expect: course.Expect{Output: course.Exactly("een\ntwee\n"), Exit: new(1)}},
			}},
			{Name: "k := NewKaarten(words)", Points: 1, Generate: &course.Generate{Count: 20, Where: code("len(w) != 1"), Given: []course.Input{
				{Name: "n", Type: code("int8"), Gen: course.Gen{Ints: course.Span{Min: -1, Max: 40}}},
				{Name: "x", Type: code("float64"), Gen: course.Gen{Kind: course.GenFloat, Floats: [2]float64{0.5, 2.5}}},
				{Name: "kleur", Type: code("string"), Gen: oneOf(constant("string", "klaveren"), constant("string", "ruiten"))},
				{Name: "c", Type: code("rune"), Gen: course.Gen{Kind: course.GenChar, Alphabet: []rune("abc!?-")}},
				{Name: "kaart", Type: code("string"), Gen: course.Gen{Kind: course.GenJoin, Parts: []course.Gen{
					oneOf(course.Gen{Ints: course.Span{Min: 2, Max: 10}}, constant("string", "J")),
					oneOf(constant("string", "C"), constant("string", "1.50")),
				}}},
				{Name: "words", Type: code("[]string"), Gen: course.Gen{
					Kind: course.GenList, Length: course.Span{Min: 8, Max: 8}, Distinct: course.NoRepeatsIgnoringCase,
					Parts: []course.Gen{{Kind: course.GenText, Alphabet: []rune("abcdefghijklmnopqrstuvwxyz"), Length: course.Span{Min: 1, Max: 6}}},
				}},
				{Name: "w", Type: code("string"), Gen: fromWords},
				{Name: "grens", Gen: course.Gen{Kind: course.GenExpr, Expr: code("ScrabbleScore(w) + 1")}},
			}}, Steps: []course.Step{
				{Run: code("k := NewKaarten(words)")},
				{Repeat: &course.Repeat{Times: course.Span{Min: 1, Max: 12}, Pick: []course.Move{
					{Weight: 3, Given: []course.Input{{Name: "v", Type: code("string"), Gen: fromWords}}, Steps: []course.Step{{Run: code("k.Verwijder(v)")}}},
					{Weight: 1, Steps: []course.Step{{Run: code("k.Eilanden()")}}},
				}}},
			}},
			{Name: "Kaarten.Verwijder: forbid", Points: 1, Rule: &course.Rule{Kind: course.Forbid, Function: "Kaarten.Verwijder", Calls: []string{"sort.*", "append"}}},
			{Name: "DoubleLetter: assertions", Points: 1, Rule: &course.Rule{Kind: course.Assertions, Function: "DoubleLetter", AtLeast: 3, Including: []course.Requirement{
				{Description: "een met true", Holds: code("want")}, {Description: "een kort woord", Holds: code("len(s) < 2")},
			}}},
		},
	}
	for name, source := range map[string]string{
		"clean":               everyKey,
		"Windows":             "\uFEFF" + strings.ReplaceAll(everyKey, "\n", "\r\n"),
		"Latin-1":             strings.ReplaceAll(everyKey, "é", "\xe9"),
		"document markers":    "---\n" + everyKey + "---\n",
		"tabs on empty lines": strings.ReplaceAll(everyKey, "\n  - run", "\n\t\n\t# c\n  - run"),
	} {
		if diff := cmp.Diff(want, mustParse(t, source), ignorePlaces, ignoreSource); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestCodeStartsAtItsFirstCharacter(t *testing.T) {
	for _, written := range []string{
		"run: Q(§)", "run:    Q(§)  # c", `run: "Q(§)"`, `run: '  Q(§)'`, "run:\n      Q(§)", "run: &a Q(§)", "run: !!str Q(§)",
		"run: &a\n      # c\n      'Q(§)'", "run: |\n      Q(\n        é, §)", "run: |- # c\n\n\n        Q()\n\n        Q(§)", "run: >\n      Q(§)",
		"run: |1\n        Q(§)", "{name: é?é, run: Q(§)}", "hint: &a Q(§)\n    run: *a",
	} {
		source := "cases:\n  - " + written + "\n"
		run := mustParse(t, source).Cases[0].Steps[0].Run
		for _, mark := range []string{"Q", "§"} {
			want := newSource(source, diag.Pos{File: "cases/x.yaml"}).pos(strings.Index(source, mark))
			if got := run.At(strings.Index(run.Text, mark)); got != want {
				t.Errorf("%s%s is at %v, want %v", source, mark, got, want)
			}
		}
	}
}

func TestText(t *testing.T) {
	for written, want := range map[string]string{
		"010": "010", "null": "null", "no": "no", "1.50": "1.50", `""`: "", "|": "", "a#b": "a#b", "wie?": "wie?", "’s morgens": "’s morgens",
		"3 # drie": "3", "true # waar": "true", `"a" #c`: "a", "een tekst  # met uitleg": "een tekst", "'“a”'": "“a”",
		">\n      a\n      b": "a b\n", "a\n      b": "a b", "|\n      a # b\n      \t* c: d": "a # b\n\t* c: d\n", "!!binary /w==": "\xff",
	} {
		if got := mustParse(t, withRun("output: "+written)).Cases[1].Steps[0].Output.Value; got != want {
			t.Errorf("output: %s\ngot %q, want %q", written, got, want)
		}
	}
	if got := mustParse(t, withRun("error: |", "  a", "  b")).Cases[1].Steps[0].Error.Value; got != "a\nb" {
		t.Errorf("a message in a block is %q", got)
	}
}

func TestAliasesAndMerges(t *testing.T) {
	short := `cases:
  - &basis {run: F(), want: &p {X: 1, Y: 2}, points: 2}
  - <<: [{points: 3}, *basis]
    want: {<<: *p, Y: 3}
  - *basis
`
	long := `cases:
  - {run: F(), want: {X: 1, Y: 2}, points: 2}
  - {run: F(), want: {X: 1, Y: 3}, points: 3}
  - {run: F(), want: {X: 1, Y: 2}, points: 2}
`
	if diff := cmp.Diff(mustParse(t, long), mustParse(t, short), ignorePlaces, ignoreSource); diff != "" {
		t.Error(diff)
	}
}

func TestInputTypes(t *testing.T) {
	for generator, want := range map[string]string{
		"5": "int", "[1, 3..9]": "int", "[1, 2.5]": "float64", "[true, false]": "bool", "[1, true]": "string", `["1", "2"]`: "string",
		"[007, 1]": "string", "[{char: a}, {char: b}]": "rune", "[{char: a}, b]": "string", "{list: {list: 1..2}}": "[][]int",
		"{from: e}": "", "{list: {from: e}}": "", "{from: l}": "Kaart", "[1-0, 2-1]": "string",
	} {
		source := withRun("given:", "  e: {expr: F()}", "  l: {expr: F(), type: '[4]Kaart'}", "  v: "+generator)
		if got := mustParse(t, source).Cases[1].Generate.Given[2].Type.Text; got != want {
			t.Errorf("%s has type %q, want %q", generator, got, want)
		}
	}
}

func TestConstantsTakeTheTypeOfTheirChoice(t *testing.T) {
	for generator, want := range map[string]course.Gen{
		"[+1, 2]":       oneOf(constant("int", "1"), constant("int", "2")),
		"[1, 2.50]":     oneOf(constant("float64", "1"), constant("float64", "2.5")),
		"[True, false]": oneOf(constant("bool", "true"), constant("bool", "false")),
		"[True, 2.50]":  oneOf(constant("string", "True"), constant("string", "2.50")),

		"{one_of: [1, a], type: any}": oneOf(constant("int", "1"), constant("string", "a")),
	} {
		if diff := cmp.Diff(want, mustParse(t, withGiven("v: "+generator)).Cases[1].Generate.Given[0].Gen, ignorePlaces); diff != "" {
			t.Errorf("%s: %s", generator, diff)
		}
	}
}

func TestLiteral(t *testing.T) {
	at := func(line, col int) diag.Pos { return diag.Pos{File: "f", Line: line, Col: col} }
	got, err := readLiteral("- ~\n- 'null'", at(7, 3))
	want := course.Literal{Pos: at(7, 3), Kind: course.List, Items: []course.Literal{
		{Pos: at(7, 5), Kind: course.Null, Text: "~"}, {Pos: at(8, 5), Text: "null", Quoted: true},
	}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for text, says := range map[string]string{"": "no value", "** 3S": "alias", "[1": "not closed"} {
		if _, err := readLiteral(text, at(7, 3)); !strings.HasPrefix(fmt.Sprint(err), "f:7:3: ") || !strings.Contains(fmt.Sprint(err), says) {
			t.Errorf("readLiteral(%q): %v", text, err)
		}
	}
}

func readLiteral(text string, pos diag.Pos) (course.Literal, error) {
	p := newParser(nil)
	literal := p.literalDocument(text, pos)
	return literal, p.err()
}
