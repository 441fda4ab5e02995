package escape

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func checkAll(t *testing.T, f func(string) string, cases map[string]string) {
	t.Helper()
	for in, want := range cases {
		if got := f(in); got != want {
			t.Errorf("%q gives %q, want %q", in, got, want)
		}
	}
}

func TestText(t *testing.T) {
	checkAll(t, Text, map[string]string{
		"één\t世界 \ufffd\n":         "één\t世界 \ufffd\n",
		"\x1b[2J\a\r\x00\x7f":      `\x1b[2J\a\r\x00\x7f`,
		"\u009b\u202e\u200b\u2028": `\u009b\u202e\u200b\u2028`,
		"a\xff\xc3":                `a\xff\xc3`,
		"a\n \u00a0::error::x":     "a\n \u00a0:\\x3aerror::x",
		"x ##[error] ###vso[task":  `x ##\x5berror] ###vso\x5btask`,
		"##teamcity[message":       `##teamcity\x5bmessage`,
		":::::\nstd::sort ## [1]":  ":::::\nstd::sort ## [1]",
	})
}

func TestLine(t *testing.T) {
	checkAll(t, Line, map[string]string{
		"a\n\tb": `a\n\tb`, "::error::": `:\x3aerror::`, "##[error]": `##\x5berror]`,
		"\x7f": `\x7f`, "\xff": `\xff`, "plain [text]": "plain [text]",
	})
}

func TestCell(t *testing.T) {
	checkAll(t, Cell, map[string]string{
		"": "", "Jan-Willem": "Jan-Willem", "=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@x": "'@x",
		"\t =1": "'\t =1", "＝1": "'＝1", "\r=1": `\r=1`,
	})
}

func TestFileName(t *testing.T) {
	checkAll(t, FileName, map[string]string{
		"Zoë D'Hondt": "Zoë D'Hondt", "": "_", "..": "_", "../x": "_.._x", `a\b:c?`: "a_b_c_", ".git": "_.git", "-rf": "_-rf",
		"Jan Jr. ": "Jan Jr", "nul": "_nul", "Com1.txt": "_Com1.txt", "Compagnie": "Compagnie", "a\nb\u202e\xff": "a_b__",
		"x" + strings.Repeat("é", 200): "x" + strings.Repeat("é", 59),
	})
}

func TestProperties(t *testing.T) {
	pieces := []string{"\n", " ", "\t", "\x1b", "\xff", "\u202e", "é", ":", "::", "#", "##", "[", "a", "=", ".", "/", `\`, "con", "-"}
	rapid.Check(t, func(t *rapid.T) {
		s := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		for name, f := range map[string]func(string) string{"Text": Text, "Line": Line, "Cell": Cell, "FileName": FileName} {
			once := f(s)
			if !utf8.ValidString(once) || strings.ContainsAny(once, "\x1b\u202e") || f(once) != once {
				t.Fatalf("%s gives %q, and then %q", name, once, f(once))
			}
		}
		if back, err := strconv.Unquote(Text(strconv.Quote(s))); err != nil || back != s {
			t.Fatalf("a string literal came to mean %q (%v)", back, err)
		}
		if name := FileName(s); !filepath.IsLocal(name) || filepath.Base(name) != name {
			t.Fatalf("%q is more than a name", name)
		}
	})
}
