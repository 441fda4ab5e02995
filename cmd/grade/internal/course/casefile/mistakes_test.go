package casefile

import (
	"fmt"
	"strings"
	"testing"
)

// oneStep puts lines in the second case of a file. The first is line 5, and its key is in column 5.
func oneStep(lines ...string) string {
	return "cases:\n  - run: F(1)\n    want: 1\n  - name: x\n    " + strings.Join(lines, "\n    ") + "\n  - run: F(\"z\")\n    want: \"z\"\n"
}

func withRun(lines ...string) string { return oneStep(append([]string{"run: F()"}, lines...)...) }

func withTop(line string) string { return line + "\ncases:\n  - run: F()\n" }

func withGiven(input string) string { return withRun("given:", "  "+input) }

type refusal struct{ source, at, says string }

// checkRefused demands exactly one mistake for each source.
func checkRefused(t *testing.T, tests []refusal) {
	t.Helper()
	for _, test := range tests {
		_, err := Parse("x", []byte(test.source), nil)
		got := fmt.Sprint(err)
		if !strings.HasPrefix(got, "cases/x.yaml:"+test.at+": ") || !strings.Contains(got, test.says) || strings.Contains(got, "\n") {
			t.Errorf("%.300s\n got: %.600s\nwant: %s: …%s…", test.source, got, test.at, test.says)
		}
	}
}

func TestTraps(t *testing.T) {
	checkRefused(t, []refusal{
		{withRun("output: ** 3S"), "6:13", `quotes: "** 3S"`},
		{withRun("output: *ster"), "6:13", "no &ster above"},
		{withRun("output: >< ><"), "6:13", `quotes: ">< ><"`},
		{withRun("output: >"), "6:13", `quotes: ">"`},
		{withRun("want: >5"), "6:11", `quotes: ">5"`},
		{withRun("want: |"), "6:11", `quotes: "|"`},
		{withRun("output: | a |"), "6:13", `quotes: "| a |"`},
		{withRun("want: !x"), "6:11", `quotes: "!x"`},
		{withRun("want: [a, !x b]"), "6:15", "tag"},
		{withRun("output: !"), "6:13", `quotes: "!"`},
		{withRun("output: !!"), "6:13", `quotes: "!!"`},
		{oneStep("run: ! k.IsGewonnen()"), "5:10", `quotes: "! k.IsGewonnen()"`},
		{oneStep(`run: '!ok'`, `hint: !Heeft("a b")`), "6:11", `'!Heeft("a b")'`},
		{oneStep("run: &T{}"), "5:10", `quotes: "&T{}"`},
		{oneStep("run: &x"), "5:10", "anchor"},
		{oneStep("run: &x == p"), "5:10", `quotes: "&x == p"`},
		{oneStep("run: *p = 3"), "5:10", `quotes: "*p = 3"`},
		{withRun("output: &a b"), "6:13", "anchor"},
		{withRun("output: &{1 2}"), "6:13", `quotes: "&{1 2}"`},
		{oneStep(`run: F(map[string]int{"a": 1})`), "5:10", `quotes: 'F(map[string]int{"a": 1})'`},
		{oneStep("run: P{X: 1}   # een punt"), "5:10", `quotes: "P{X: 1}"`},
		{withRun("error: fout: te groot"), "6:12", `quotes: "fout: te groot"`},
		{withRun("output: Naam:"), "6:13", `quotes: "Naam:"`},
		{oneStep("run: []int{1, 2}"), "5:10", `quotes: "[]int{1, 2}"`},
		{oneStep(`run: "a" + F()`), "5:10", `quotes: '"a" + F()'`},
		{withRun("output: [1 2 3]"), "6:13", `quotes: "[1 2 3]"`},
		{withRun("output: {1 2}"), "6:13", `quotes: "{1 2}"`},
		{withRun("output: - a"), "6:13", `quotes: "- a"`},
		{withRun("output: @a"), "6:13", `quotes: "@a"`},
		{withRun("output: nr #1"), "6:16", `quotes: "nr #1"`},
		{withRun("output: kamer # 12"), "6:19", `quotes: "kamer # 12"`},
		{withRun("output: a # b"), "6:15", "cuts"},
		{withRun("output: X  #  #"), "6:16", "cuts"},
		{withRun("output: 3 #1"), "6:15", "cuts"},
		{withRun("want: 12 #3"), "6:14", "cuts"},
		{withRun("want:", `  "a\n\e":`), "7:7", "`a  ` has no value"},
		{withRun("want: nr  #1"), "6:15", "cuts"},
		{withRun("want:", "  - nr #1"), "7:12", "cuts"},
		{withRun("error: kaart #3 ontbreekt"), "6:18", "cuts"},
		{withRun("hint: zie oefening #3"), "6:24", "cuts"},
		{withRun("output: #1"), "6:5", `quotes: "#1"`},
		{oneStep(`run: F("a #b")`), "5:14", `quotes: 'F("a #b")'`},
		{oneStep(`run: F("a  # b")`), "5:14", "cuts"},
		{withRun("output:", "  een", "  twee"), "7:7", "write |"},
		{oneStep("run: a := 1", "  b := 2"), "5:10", "`run: |`"},
		{oneStep("run: >", "  a := 1 // een", "  F(a)"), "5:10", "`run: |`"},
		{"cases:\n  - run: F()\n\twant: 1\n", "3:1", "tab"},
		{"cases:\n\t- run: F()\n", "2:1", "tab"},
		{"cases:\n  - run: F()\n  \twant: 1\n", "3:3", "tab"},
		{withTop("helpers: |\n  func f() {\n\treturn\n  }"), "3:1", "tab"},
		{withTop("helpers: |\n\tfunc f() {}"), "2:1", "tab"},
		{withRun("output: “AH KC”"), "6:13", `straight ones: "AH KC"`},
		{withRun("error: “fout: x”"), "6:12", `straight ones: "fout: x"`},
		{withRun("want: [‘a’]"), "6:12", "curly"},
		{withRun(`output: "AH KC”`), "6:13", "curly"},
		{withRun("hint: „let op”"), "6:11", "curly"},
		{oneStep("run: F(“é”, “b”)"), "5:12", "curly"},
		{oneStep(`run: F("a”)`), "5:12", "curly"},
		{oneStep("run: |", "  x := 1", "  F(x,\u00a0x)"), "7:11", "U+00A0"},
		{"cases:\n  - run: F()\n\u00a0\u00a0\u00a0\u00a0want: 1\n", "3:1", "U+00A0"},
		{"cases:\n  - run: F()\n  \u00a0\u00a0want: 1\n", "3:3", "U+00A0"},
		{withRun("want:\u00a01"), "6:10", "U+00A0"},
		{withRun("want: 1\u00a0"), "6:11", "U+00A0"},
		{withRun("want:1"), "6:5", "space after `want:`"},
		{"cases:\n  - run:F()\n", "2:5", "space after `run:`"},
		{"cases:\n  - run:F()\n    want: 1\n", "2:5", "space after `run:`"},
		{withRun("want: {a:1}"), "6:12", "space after the colon"},
		{withRun("  want: 1"), "6:7", "too far"},
		{"cases:\n  - run: F()\n   want: 1\n", "3:4", "line up"},
		{"cases:\n  - run: F()\n  want: 1\n", "3:3", "line up"},
		{"cases:\n  - run: F()\n - run: G()\n", "3:2", "line up"},
		{withRun("output: |", "    *", "  ***"), "8:7", "|2"},
		{"cases:\n  - run: F()\n    want: \"a”\n  - run: G()\n    want: “b\"\n", "3:11", "closed on line 5"},
		{withRun(`output: "abc`), "6:13", "not closed"},
		{withRun(`output: "C:\data"`), "6:13", "escape"},
		{withRun("want: [1, 2"), "6:11", "not closed"},
		{withRun("want: [", "  a,", "  **,", "  c]"), "8:7", "quotes around"},
		{withRun("want: [*a]"), "6:5", "as an alias"},
		{"cases:\n  - {run: F(1, 2), want: 3}\n", "2:16", "comma"},
		{withRun("output: a\x1bb"), "6:14", `\u001B`},
		{withRun("output: a\u2028b"), "6:14", "U+2028"},
	})
}

func TestMistakes(t *testing.T) {
	checkRefused(t, []refusal{
		{"", "1:1", "no cases"},
		{"# leeg\n", "1:1", "no cases"},
		{"title: x\n", "1:1", "no cases"},
		{"title: x\ncases: []\n", "2:1", "no cases"},
		{"cases:\n", "1:1", "no cases"},
		{"- run: F()\n", "1:1", "a list"},
		{"cases:\n  run: F()\n", "2:3", "`- `"},
		{"case:\n  - run: F()\n", "1:1", "`cases`?"},
		{withTop("") + "---\ncases: []\n", "4:1", "second YAML document"},
		{withRun("wnat: 1"), "6:5", "`want`?"},
		{withRun("expected: 1"), "6:5", "`want`?"},
		{withRun("zzz: 1"), "6:5", "takes name, points"},
		{oneStep("rnu: F()", "want: 1"), "5:5", "`run`?"},
		{oneStep("steps:", "  - run: F()", "    points: 2"), "7:9", "belongs to a case"},
		{oneStep("steps:", "  - run: F()", "want: 2"), "7:5", "beside `steps`"},
		{oneStep("steps: []"), "5:5", "empty"},
		{oneStep("points: 1"), "4:5", "nothing to run"},
		{withRun("want: 1", "want: 2"), "7:5", "first on line 6"},
		{withRun("run: G()"), "6:5", "`- `"},
		{withRun(`want: [{a: 1, "a": 2}]`), "6:19", "repeated"},
		{withRun("want: 1", "error: x"), "7:5", "cannot go with `want`"},
		{withRun("check: ok", "want: 1"), "7:5", "checker"},
		{withRun("check: ok()"), "6:12", "name of a function"},
		{withRun("want:"), "6:5", "null for nil"},
		{withRun("want:", "  X:"), "7:7", "no value"},
		{withRun("output:"), "6:5", `""`},
		{withRun("error: null"), "6:12", `write "null"`},
		{withRun("panic: true"), "6:12", "exact message"},
		{oneStep(`run: ""`), "5:5", "no value"},
		{withRun("points: -1"), "6:13", "negative"},
		{withRun("points: .nan"), "6:13", "a number"},
		{withRun("points: NaN"), "6:13", "a number"},
		{withRun("points: 1,5"), "6:13", "write 1.5"},
		{withRun("points:"), "6:5", "no value"},
		{withRun("tolerance: -0.1"), "6:16", "negative"},
		{withRun("hidden: ja"), "6:13", "true or false"},
		{withRun("ignore: [cas]"), "6:14", "`case`?"},
		{withRun("args: [a]"), "6:5", "whole program"},
		{oneStep("want: 1"), "5:5", "needs `run`"},
		{oneStep("exit: 256"), "5:11", "0 to 255"},
		{oneStep("args: -n 3"), "5:11", "a list"},
		{withRun("files: {../x: a}"), "6:13", "safe"},
		{withRun("wrote: {/etc/x: a}"), "6:13", "safe"},
		{withRun(`files: {'a\b': a}`), "6:13", "safe"},
		{withRun("files: {nul.txt: a}"), "6:13", "safe"},
		{withRun("files: {a: x, A/b: y}"), "6:19", "clashes"},
		{withRun("stdin: {file: ../reference/x/x.go}"), "6:19", "inside cases/"},
		{withRun("stdin: {file: in.txt}"), "6:19", `no file "cases/in.txt"`},
		{withRun("want_file: w.json"), "6:16", "no file"},
		{withRun("mistakes: [{got: 1}]"), "6:16", "needs `hint`"},
		{withRun("mistakes: [{hint: x}]"), "6:16", "wrong outcome"},
		{withRun("mistakes: [{want: 1, hint: x}]"), "6:17", "`got`?"},
		{withRun("mistakes:", "  - got: 1", "    hint:"), "8:9", "no value"},
		{withRun("hint: #1"), "6:5", "comment"},
		{withTop("```yaml"), "1:1", "Markdown"},
		{withRun("<<: 3"), "6:9", "merges mappings"},

		{withTop("limits: {case: 2}"), "1:16", "2s or 2ms"},
		{withTop("limits: {case: -1s}"), "1:16", "from 1ms"},
		{withTop("limits: {total: lang}"), "1:17", "such as 2s"},
		{withTop("limits: {memory: 256}"), "1:18", "needs a unit"},
		{withTop("limits: {memory: 1MB}"), "1:18", "from 16MB"},
		{withTop("limits: {source: 2MB}"), "1:18", "to 1MB"},
		{withTop("limits: {source: 50.000B}"), "1:18", "separator"},
		{withTop("limits: {timeout: 2s}"), "1:10", "`case`?"},
		{withTop("imports: {allow: [sort], deny: [sort]}"), "1:33", "both"},
		{withTop("imports:\n  deny: sort, slices"), "2:9", "a list such as"},
		{withTop("equivalent: [{function: F, from: a, to: b}]"), "1:14", "needs `reason`"},

		{withRun("count: 5"), "6:5", "generated case"},
		{withRun("where: true"), "6:5", "needs `given`"},
		{withGiven("n: 9..1"), "7:10", "1..9"},
		{withGiven("n: 1-9"), "7:10", "not a range"},
		{withGiven("n: 1...9"), "7:10", "not a range"},
		{withGiven("n: a..z"), "7:10", "{char: a-z}"},
		{withGiven("n: 0..99999999999999999999"), "7:10", "64 bits"},
		{withGiven("func: 1..2"), "7:7", "Go variable"},
		{withGiven("n: []"), "7:7", "empty"},
		{withGiven("n: {char: z-a}"), "7:17", "backwards"},
		{withGiven("n: {char: a, text: a}"), "7:20", "one kind"},
		{withGiven("n: {char: a, length: 1}"), "7:20", "`text` and `list`"},
		{withGiven("n: {length: 1}"), "7:10", "needs one of"},
		{withGiven("n: {from: words}"), "7:17", "given above"},
		{withGiven("n: {list: {expr: F()}}"), "7:18", "directly under"},
		{withGiven("n: [1, {list: 1}]"), "7:10", "no type in common"},
		{withGiven("n: {list: {text: a, length: 2000}, length: 2000}"), "7:10", "limit"},
		{withRun("repeat: 3", "pick: [{run: G()}]"), "5:5", "cannot go with `repeat`"},
		{oneStep("repeat: 3"), "4:5", "needs `pick`"},
		{oneStep("repeat: 1", "pick: [{steps: [{repeat: 1, pick: [{run: F()}]}]}]"), "6:21", "another `repeat`"},
		{oneStep("rule: recursief", "function: F"), "5:11", "`recursive`?"},
		{oneStep("rule: recursive"), "4:5", "needs `function`"},
		{oneStep("rule: forbid", "function: F"), "4:5", "needs `calls`"},
		{oneStep("rule: unchanged", "function: F"), "4:5", "nothing to run"},
		{oneStep("rule: no-loops", "function: F", "at_least: 1"), "7:5", "assertions"},
		{withRun("function: F"), "6:5", "`rule`"},
	})
}

func TestLimitsOnTheFile(t *testing.T) {
	bomb := []string{"want:", "  - &a0 [x, x, x, x, x, x, x, x, x, x]"}
	for i := 1; i < 30; i++ {
		bomb = append(bomb, fmt.Sprintf("  - &a%d [%s]", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10)))
	}
	checkRefused(t, []refusal{
		{withRun(bomb...), "12:9", "limit of 1000000 values"},
		{withRun("want: [&a " + strings.Repeat("x", 1<<20) + strings.Repeat(", *a", 40) + "]"), "6:11", "limit of 32MB"},
		{withRun("want: &a [*a]"), "6:15", "never end"},
		{"cases:\n  - &a {<<: *a}\n", "2:13", "never end"},
		{withRun("want: " + strings.Repeat("[", 300) + strings.Repeat("]", 300)), "6:208", "200 levels"},
		{withRun("want: " + strings.Repeat("[", 100_000)), "6:5", "200 levels"},
		{strings.Repeat("#", MaxYAMLSize+1), "1:1", "limit of 4MB"},
	})
}

func TestSeveralMistakesAreReportedInOrder(t *testing.T) {
	for source, want := range map[string][]string{
		withRun("wnat: 1", "points: -1"):                {"6:5", "7:13"},
		oneStep("run: P{X: 1}", "output: ** 3S"):        {"5:10", "6:13"},
		"cases:\n  - &a {run: F(), x: 1}\n  - <<: *a\n": {"2:19"},
	} {
		_, err := Parse("x", []byte(source), nil)
		lines := strings.Split(fmt.Sprint(err), "\n")
		for i, line := range lines {
			if len(lines) != len(want) || !strings.HasPrefix(line, "cases/x.yaml:"+want[i]+":") {
				t.Fatalf("%s\ngot %v\nwant mistakes at %v", source, err, want)
			}
		}
	}
	_, err := Parse("x", []byte("cases:\n"+strings.Repeat("  - {run: F(), x: 1}\n", 50)), nil)
	if lines := strings.Split(err.Error(), "\n"); len(lines) != 21 || !strings.HasSuffix(lines[20], "and 30 more mistakes from here on") {
		t.Errorf("got %v", err)
	}
}
