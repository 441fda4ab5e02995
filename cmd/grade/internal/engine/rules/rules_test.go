package rules

import (
	"fmt"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/guest/value"
)

type ruleTest struct{ name, code, message string }

func testRule(t *testing.T, rule course.Rule, tests []ruleTest) {
	t.Helper()
	rule.Function = "F"
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			src := mustCompile(t, test.code)
			v := Check(src, &rule, testSkeleton)
			wantViolation(t, v, test.message)
			if v != nil {
				wantAt(t, src, test.code, v.Pos)
			}
		})
	}
}

func TestNoLoops(t *testing.T) {
	testRule(t, course.Rule{Kind: course.NoLoops}, []ruleTest{
		{"only in words", "// for ever\nfunc F() string { return \"for range\" }", ""},
		{"unused helper", "func F() {}\nfunc h() { for {} }", ""},
		{"the exercise's other function", "func F() int { return LetterScore('a') }" + scoring, ""},
		{"forward goto", "func F() { goto end; end: }", ""},
		{"range", "func F(s string) {\n/*!*/ for range s {} }", "there is one here"},
		{"closure", "func F() { func() { for {} }() }", "there is one here"},
		{"backward goto", "func F() { again:\n/*!*/ goto again }", "there is one here"},
		{"helper", "func F() { g() }\nfunc g() { f := h; f() }\nfunc h() { /*!*/ for {} }", "uses h"},
		{"generic method", "type T[E any] struct{}\nfunc (T[E]) m() { for {} }\nfunc F() { T[int]{}.m() }", "uses T.m"},
		{"interface", "type T int\nfunc (*T) m() { for {} }\nfunc F(x interface{ m() }) { x.m() }", "uses T.m"},
		{"called by fmt", "type T int\nfunc (T) String() string { for {} }\nfunc F() string { return fmt.Sprint(T(1)) }", "uses T.String"},
		{"initialiser", "var v = func() int { for {} }()\nfunc F() int { return v }", "uses v"},
		{"init", "var v [3]int\nfunc init() { for i := range v { v[i] = i } }\nfunc F() int { return v[1] }", "uses v"},
	})
}

func TestForbid(t *testing.T) {
	calls := []string{"sort.*", "append", "max", "strings.Builder.WriteString", "unicode/utf8.RuneLen", "ScrabbleScore"}
	testRule(t, course.Rule{Kind: course.Forbid, Calls: calls}, []ruleTest{
		{"own names", "func max(a int) int { return a }\nfunc F() int { append := max; return append(1) }", ""},
		{"another method", "func F(b *strings.Builder) { b.WriteByte('a') }", ""},
		{"unused helper", "func F() {}\nfunc h() { sort.Ints(nil) }", ""},
		{"built-in", "func F(s []int) []int {\n/*!*/ return append(s, 1) }", "without append"},
		{"renamed import", "import order \"sort\"\nfunc F() { order.Ints(nil) }", "without sort.Ints"},
		{"dot import", "import . \"sort\"\nfunc F() { Ints(nil) }", "without sort.Ints"},
		{"by path", "func F() int { return utf8.RuneLen('a') }", "without utf8.RuneLen"},
		{"method of a package", "func F() { sort.IntSlice(nil).Sort() }", "without sort.IntSlice.Sort"},
		{"embedded method", "type T struct{ strings.Builder }\nfunc F(t *T) { t.WriteString(\"\") }", "without strings.Builder.WriteString"},
		{"function value", "var order = sort.Ints\nfunc F() { order(nil) }", "by way of order"},
		{"through the exercise", "func LetterScore() { sort.Ints(nil) }\nfunc F() { LetterScore() }", "by way of LetterScore"},
		{"of the exercise", "func F() int { return ScrabbleScore(\"\") }" + scoring, "without ScrabbleScore"},
	})
}

func TestDocumented(t *testing.T) {
	const f = "func F(s string) bool { return s == \"\" }"
	testRule(t, course.Rule{Kind: course.Documented}, []ruleTest{
		{"plain", "// F finds double letters.\n" + f, ""},
		{"block", "/*\n * Zoekt dubbele letters.\n */\n" + f, ""},
		{"blank line", "// F finds double letters.\n\n" + f, ""},
		{"above the assertions", "// F finds double letters.\n\n// F(\"a\") == false\n" + f, ""},
		{"added to", "// F tells whether a word has a double letter.\n// Case matters here.\n" + f, ""},
		{"by a formula", "// F(s) == true if two neighbours are equal\n" + f, ""},
		{"none", f, "needs a doc comment:"},
		{"of the line above", "var v int // counts the calls\n" + f, "needs a doc comment:"},
		{"far above", "// The helpers follow.\n\n\n\n" + f, "needs a doc comment:"},
		{"old code", "// func F(s string) bool {\n// return len(s) > 0\n// }\n" + f, "needs a doc comment:"},
		{"the skeleton's", "// F tells whether a word has a double letter.\n// Write your own comment here.\n" + f, "already there"},
		{"rewrapped", "// F tells whether a word\n// has a double letter\n// F(\"a\") == false\n" + f, "already there"},
		{"only assertions", "// Mijn asserties:\n// assert F(\"a\") == false // too short\n" + f, "in a sentence"},
		{"only a reminder", "// TODO: write this later\n//go:noinline\n" + f, "in a sentence"},
	})
}

func TestUnwritten(t *testing.T) {
	for code, want := range map[string]bool{
		`func G() {}`:                            true,
		`func F(s string) int { panic("TODO") }`: true,
		`func F(s string) int { _ = s; println(s); panic("not implemented") }`: true,
		`func F(s string) []int { _ = s; return nil }`:                         true,
		`func F(s string) {}`: true,
		`func F(s string) int { return h(s) }; func h(string) int { panic("TODO") }`: true,
		`func F(s string) int { return len(s) }`:                                     false,
		`func F(s string) int { return len(s); panic("TODO") }`:                      false,
		`func F(s string) int { return F(s) }`:                                       false,
		`func F(s string) { panic("no such card") }`:                                 false,
		`func F() string { return "woef" }`:                                          false,
	} {
		if got := Unwritten(mustCompile(t, code), "F"); got != want {
			t.Errorf("Unwritten(%s) = %v", code, got)
		}
	}
}

func TestFirstWrite(t *testing.T) {
	for _, body := range []string{
		"own := slices.Clone(xs)\nown[0] = 1\n/*!*/ xs[0]++\n}",
		"ys := xs\n/*!*/ sort.Sort(sort.Reverse(sort.IntSlice(ys)))\n}",
		"out := xs[:0]\n/*!*/ out = append(out, 1)\n}",
		"_ = append(xs, 1)\n/*!*/ xs = append(xs[:1], xs[2:]...)\n}",
		"xs = slices.Clone(xs)\nslices.Sort(xs)\n/*!*/ delete(m, 1)\n}",
		"h(nil, xs)\n}\nfunc h(a, b []int) {\ncopy(a, b)\n/*!*/ copy(b, a)\n}",
		"/*!*/ _ = slices.Sorted(slices.Values(xs))\n}",
	} {
		code := "func F(xs []int, m map[int]int) { " + body
		src := mustCompile(t, code)
		wantAt(t, src, code, FirstWrite(src, "F"))
	}
}

func TestHoldsLiterals(t *testing.T) {
	src := mustCompile(t, "// 99\nvar v = []any{0x10, -3, 'a', `x`, 2.50, \"7\"}")
	for v, want := range map[*value.Value]int{
		{Kind: value.Int, Text: "16"}: 1, {Kind: value.Int, Text: "-3"}: 1, {Kind: value.Int, Text: "97"}: 1,
		{Kind: value.String, Text: "x"}: 1, {Kind: value.Float, Text: "2.5"}: 1,
		{Kind: value.Int, Text: "3"}: 0, {Kind: value.Int, Text: "7"}: 0, {Kind: value.Int, Text: "99"}: 0,
	} {
		if got := HoldsLiterals(src, []value.Value{*v}); got != want {
			t.Errorf("HoldsLiterals(%s) = %d, want %d", v.Text, got, want)
		}
	}
}

func show(values ...value.Value) string {
	var parts []string
	for _, v := range values {
		if v.Kind == value.List || v.Kind == value.Map {
			v.Text = "[" + show(v.Elems...) + "]"
		}
		parts = append(parts, v.Text)
	}
	return strings.Join(parts, " ")
}

func TestAssertions(t *testing.T) {
	const word = "(s string) bool"
	for _, test := range []struct{ signature, comment, found, message string }{
		{word, `// F("appel") == true`, "appel>true;", ""},
		{word, "//\t- assert F(`a)`)==false.", "a)>false;", ""},
		{word, "/* Doc.\n * 1. F (\"\") != true (empty)\n */", ">false;", ""},
		{word, "// So `F(\"a\") == false`, and F(\"==\") == true - see?", "a>false;==>true;", ""},
		{word, "// F(s) == true if s has one.\n// F(\"aa\") is true, so\n// F(\"aa\") == true // yes", "aa>true;", ""},
		{word, `// NotF("a") == true`, "", ""},
		{"(c rune, x float64) int", `// F('é', -2) == -14.`, "233 -2>-14;", ""},
		{"(w []string, n ...int) []string", `// F([]string{"a", "b"}, 1, 0x2) == []string{"a"} ok`, "[a b] [1 2]>[a];", ""},
		{"(m map[string][]int) []int", `// F(map[string][]int{"a": {1}}) == nil`, "[a [1]]>[];", ""},
		{word, `// F("a") = false`, "", "== must follow"},
		{word, `// F("a") geeft false`, "", "== must follow"},
		{word, `// F("a") == False`, "", "without a capital"},
		{word, `// F('appel') == true`, "", "straight double quotes"},
		{word, `// F(“appel”) == true`, "", "straight double quotes"},
		{word, `// F("appel) == true`, "", "is missing"},
		{word, `// F("a") ==`, "", "is missing"},
		{word, `// F("a", "b") == true`, "", "must be 1, not 2"},
		{word, `// F(1) == true`, "", "1 is not a plain value of type string"},
		{"(n uint8) int", `// F(256) == 1`, "", "type uint8"},
		{"(n int) int", `// F(1<<999999999) == 1`, "", "not a plain value"},
		{"(n int) int", `// F(1) == 1 + 2`, "", "not a calculation"},
		{"(n int) int", `// F(1) != 2`, "", "does not say"},
	} {
		t.Run(test.comment, func(t *testing.T) {
			src := mustCompile(t, test.comment+"\nfunc F"+test.signature+" { panic(0) }")
			found, malformed := Assertions(src, "F")
			wantViolation(t, malformed, test.message)
			var got strings.Builder
			for _, a := range found {
				fmt.Fprintf(&got, "%s>%s;", show(a.Args...), show(a.Want))
				if at := src.Fset.Position(a.Pos).Offset - len("package p\n"); !strings.HasPrefix(test.comment[at:], a.Text) {
					t.Errorf("%q is not at offset %d", a.Text, at)
				}
			}
			if got.String() != test.found {
				t.Errorf("found %q, want %q", got.String(), test.found)
			}
		})
	}
}

func FuzzAssertions(f *testing.F) {
	f.Add(`F([]string{"a"}, 'x') == -1.5`)
	f.Add("F(nil, 1) == - // '")
	f.Fuzz(func(t *testing.T, line string) {
		code := "// " + line + "\nfunc F(w []string, c rune) float64 { panic(0) }"
		if strings.ContainsAny(line, "\r\n") || !parses(code) {
			t.Skip()
		}
		src, _ := compile(t, code)
		found, _ := Assertions(src, "F")
		for _, a := range found {
			if len(a.Args) != 2 || a.Want.Kind != value.Float || !strings.Contains(line, a.Text) {
				t.Errorf("read %+v", a)
			}
		}
	})
}
