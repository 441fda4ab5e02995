package session

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

// inBrief writes all that an evaluation file says of an example on one line.
func inBrief(e Example) string {
	text := e.Source
	add := func(holds bool, format string, args ...any) {
		if holds {
			text += " " + fmt.Sprintf(format, args...)
		}
	}
	for i, value := range []*string{e.Stderr, e.Stdin, e.Printed} {
		if value != nil {
			text += fmt.Sprintf(" %s%q", []string{"2>", "<", ">"}[i], *value)
		}
	}
	add(e.Args != nil, "args %q", e.Args)
	add(e.Shown != "", "=> %s", strings.TrimPrefix(e.Shown, TracebackHeader+"\n"))
	add(e.Flags != nil, "%v", e.Flags)
	add(e.Exit != 0, "exit %d", e.Exit)
	for _, f := range e.Files {
		if f.Content != nil {
			text += fmt.Sprintf(" %s=%q,%v", f.Name, *f.Content, f.Written)
		}
	}
	add(!e.Opens, "goes on")
	add(e.Ignore.LetterCase, "any case")
	add(e.Ignore.Numbers, "numbers")
	add(e.Unordered, "any order")
	add(e.Tolerance != 0, "±%v", e.Tolerance)
	add(e.Checker != "", "by %s", e.Checker)
	add(e.Unread != "", "unread: %s", e.Unread)
	add(e.Language != "", "only %s", e.Language)
	return strings.TrimSpace(text)
}

const nameMap = `-----
<LANGUAGE code="nl">
  <function from="name" to="naam" />
  <method from="size" to="maat" />
  <class from="Box" to="Doos" />
  <regex from="of ([0-9]+)" to="van \1" />
</LANGUAGE>
`

var evaluations = []struct {
	name, file, text, out string
	want                  []string
}{
	{"values", "suite.yaml", `
- tab: t
  testcases:
    - {expression: f(), return: [1, 2.0, no, "no", 1e3, 010, null, {a: b}]}
    - {expression: "f(set([1, 2]), int8(3))", return: !tuple [!real 1, !set [], !char 5]}
    - {expression: submission.f(), return: !expression "tuple([1])"}
    - {expression: f(), stdout: "a\n"}
    - {expression: f(), stdout: a, return: 1}
    - {statement: f(), exception: {message: fout, types: {python: ValueError}}}
    - {expression: f(), return: !oracle {oracle: custom_check, file: o.py, value: 3}}
    - {expression: {java: f()}}
    - {expression: f(), retrun: 1}
`, "", []string{
		`f() => [1, 2.0, False, "no", "1e3", 8, None, {"a": "b"}]`, `f({1, 2}, 3) => (1.0, set(), "5")`, `f() => (1,)`,
		`f() => a [STDOUT]`, `f() >"a" => 1`, `f() => ValueError: fout`, `f() => 3 by o.py`,
		`unread: it is not written in Python`, `f() unread: TESTed has no key "retrun"`,
	}},
	{"programs", "suite.yaml", `
config: {stdout: {caseInsensitive: true}}
units:
  - unit: u
    cases:
      - script:
          - &first {stdin: "1", stdout: {data: "2", config: {tryFloatingPoint: true, applyRounding: true}}}
          - {<<: *first, stdin: {content: !path 0.out}, stdout: {data: "2", config: {caseInsensitive: false}}}
      - script:
          - arguments: [a, 1]
            stderr: fout
            exit_code: 2
            input_files: [{path: in.txt, content: x}]
            file: {content: 0.out, location: uit.txt}
`, "inhoud\n", []string{
		`<"1\n" >"2" any case numbers ±0.001`, `<"inhoud\n" >"2" goes on`,
		`2>"fout" >"" args ["a" "1"] exit 2 in.txt="x\n",false uit.txt="inhoud\n",true`,
	}},
	{"what is not what it seems", "suite.yaml", `
- tab: t
  testcases:
    - {expression: f(), return: [!natural_language {en: one, nl: een}]}
    - {stdin: [1, 2], stdout: {data: {a: b}}}
    - {stdout: a, exit_code: een}
    - {stdout: {data: 1.50}}
    - {stdout: true}
    - {stdout: "1.50"}
`, "", []string{
		`f() => [{"en": "one", "nl": "een"}] unread: the tag !natural_language cannot be read`,
		`<"" >"" unread: it has a list or a mapping where TESTed takes text`,
		`>"a" unread: its exit_code is no number`, `>"1.50" numbers`, `>"true" any case`, `>"1.50"`,
	}},
	{"the JSON form", "suite.json", `{"tabs": [{"contexts": [
{"testcases": [{"input": {"type": "function", "name": "f", "arguments": [{"type": "text", "data": "a"}]},
  "output": {"stdout": "ignored", "result": {"value": {"type": "set", "data": [{"type": "real", "data": 1}]}}}}]},
{"before": {"python": {"data": "random.seed(1)"}},
 "testcases": [{"input": {"stdin": {"data": "1\n"}}, "output": {"stdout": {"data": "2\n"}}}]}]}]}`, "", []string{
		`f("a") => {1.0}`, `<"1\n" >"2" unread: it depends on Python's random numbers`,
	}},
	{"a plain pair", "0.in", "1\n2\n", "+---+\n---\n3\n", []string{`<"1\n2\n" >"+---+\n---\n3"`}},
	{"blocks", "0.in", "1\n2\n3\n4\n", "a\nb\n\nc\n----\nblock count: multi\ninput block size: 2\n" +
		"output block size: ends with\nline order sensitive: false\nignore fp rounding: -2\n",
		[]string{`<"1\n2\n" >"a\nb" any order ±0.01`, `<"3\n4\n" >"c" any order ±0.01`}},
	{"counted blocks", "0.in", "1\na\n2\nb\nc\n", "x\ny\n---\nblock count: multi\noutput block size: 1\n",
		[]string{`<"1\na\n" >"x"`, `<"2\nb\nc\n" >"y"`}},
	{"ended blocks", "0.in", "a\n0\n0\n",
		"x\ny\n---\nblock count: multi\ninput block size: ends with 0\noutput block size: 1",
		[]string{`<"a\n0\n" >"x"`, `<"0\n" >"y"`}},
	{"blocks that do not match", "0.in", "a\nb\n",
		"x\n---\nblock count: multi\ninput block size: 1\noutput block size: 1\n",
		[]string{"goes on unread: by its settings, the input has 2 blocks and the output 1"}},
	{"a session with a stale .out", "0.in", ">>> f(1)\n2\n", "oud\n---\nused output channel: stdout\n",
		[]string{"f(1) => 2 [STDOUT]"}},
	{"a name map", "0.in", ">>> name('name', size).size()\nBox of 3\n>>> f()\n<LANGUAGE code=\"notdetected\" />\n",
		nameMap,
		[]string{"naam('name', size).maat() => Doos van 3", "f() goes on only notdetected"}},
}

func evaluation(file, text, out string) *Source {
	return &Source{Path: file, Data: []byte(text), Files: fstest.MapFS{"0.out": {Data: []byte(out)}}, Dir: ".",
		Language: "nl"}
}

func TestEvaluationFiles(t *testing.T) {
	for _, test := range evaluations {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			save := strings.NewReplacer("\n", lineEnd).Replace
			examples, err := Read(evaluation(test.file, "\uFEFF"+save(test.text), save(test.out)))
			var got []string
			for _, e := range examples {
				got = append(got, inBrief(e))
			}
			if diff := cmp.Diff(test.want, got); diff != "" || err != nil {
				t.Errorf("%s with %q: error %v (-want +got):\n%s", test.name, lineEnd, err, diff)
			}
		}
	}
}

func TestDeclaredNamesOutweighTheLanguage(t *testing.T) {
	for declared, language := range map[string]string{"name": "nl", "naam": "en"} {
		source := evaluation("0.in", ">>> name()\n", nameMap)
		source.Language, source.Declares = language, func(name string) bool { return name == declared }
		if examples, err := Read(source); err != nil || examples[0].Source != declared+"()" {
			t.Errorf("with %s declared, read %+v, %v", declared, examples, err)
		}
	}
}

func TestAliasesCannotBlowUpASuite(t *testing.T) {
	text := "a0: &a0 [1, 1]\n"
	for i := range 60 {
		text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	_, err := Read(evaluation("s.yaml", text+"tabs: [{testcases: [{expression: f(), return: *a60}]}]", ""))
	if !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}

// FuzzEvaluation holds that no suite and no pair of files makes the reader panic or hang.
func FuzzEvaluation(f *testing.F) {
	for _, test := range evaluations {
		f.Add(test.file == "0.in", test.text, test.out)
	}
	f.Fuzz(func(t *testing.T, isPair bool, text, out string) {
		examples, _ := Read(evaluation(map[bool]string{true: "0.in", false: "s.yaml"}[isPair], text, out))
		for _, e := range examples {
			if e.Line < 1 || e.Program && e.Source != "" {
				t.Errorf("read %+v", e)
			}
		}
	})
}
