package casefile

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

var namedFiles = fstest.MapFS{
	"cases/groot/in.txt": {Data: []byte("1\r\n2\r\n")},
	"cases/geheim.txt":   {Data: []byte("geheim")},
	"cases/groot/w.json": {Data: []byte("{\n\t\"a\":[1, \"\\ud83d\\ude00 \\/\"]\n}")},
}

func mustParse(t *testing.T, source string) *course.Exercise {
	t.Helper()
	ex, err := Parse("x", []byte(source), namedFiles)
	if err != nil {
		t.Fatalf("%s\n%v", source, err)
	}
	return ex
}

func TestWithoutHidden(t *testing.T) {
	tests := []struct {
		name, source, want string
		files              []string
	}{
		{"comments and helpers", `# Over dit bestand.
title: T   # blijft

helpers: |
  import (
  	"math/big"
  	r "math/rand/v2"
  )

  // rij splitst.
  func rij(s string) lijst { return strings.Fields(s) }

  type lijst []string

  func (l lijst) Len() *big.Int { return nil }

  // geheim is het antwoord.
  func geheim() int { return tabel[r.N(1)] } // ook geheim

  var (
  	tabel = []int{42} // geheim
  	open  = 1
  )

  func init() { tabel[0]++ }

# Over de checkers.
checkers: |
  func ok(n int) string { return "" }

equivalent:
  - {function: F, from: a, to: b, reason: c}

cases:
  # Geheim vooraan.
  - run: F(geheim())
    hidden: true
    points: 0.1

  # Zichtbaar.
  - run: F(rij("a"), open)   # blijft
    stdin: {file: groot/in.txt}
    # ook zichtbaar

  # Geheim kopje.

  -
    run: G()
    check: ok
    points: 0.2
    stdin: {file: geheim.txt}
    # geheim erin
  # geheim eronder

  - run: x.geheim()

  - {run: H(), hidden: true}
# geheim slot
`, `# Over dit bestand.
title: T   # blijft

helpers: |
  import (
  	"math/big"
  )

  // rij splitst.
  func rij(s string) lijst { return strings.Fields(s) }

  type lijst []string

  func (l lijst) Len() *big.Int { return nil }

  var (
  	open  = 1
  )

withheld: 1.3
cases:
  # Zichtbaar.
  - run: F(rij("a"), open)   # blijft
    stdin: {file: groot/in.txt}
    # ook zichtbaar

  - run: x.geheim()
`, []string{"cases/groot/in.txt"}},

		{"aliases", `cases:
- &h
  hidden: true
  run: F("geheim")
  want: &w [1, "2"]
  hint: &tip Kijk, goed.
  stdin: |
    a
- <<: *h
  hidden: false
  run: F("open")
- run: G()
  want: *w
  output: &uit tekst
- {run: H(), hidden: true, output: *uit}
`, `withheld: 2
cases:
- <<: {want: [1, "2"], hint: "Kijk, goed.", stdin: "a\n"}
  hidden: false
  run: F("open")
- run: G()
  want: [1, "2"]
  output: tekst
`, nil},

		{"flow layout", `{"helpers": "func a() {}; func b() {}", withheld: 1, cases: [{run: a(), want_file: groot/w.json}, {run: b(), hidden: true}]}`,
			"helpers: func a() {};\nwithheld: 2\ncases:\n  - {run: a(), want_file: groot/w.json}\n", []string{"cases/groot/w.json"}},

		{"keys after the cases", "cases:\n  - run: F()\n  - run: G(a())\n    hidden: true\nhelpers: |\n  func a() {}\n# titel\ntitle: T\n",
			"withheld: 1\ncases:\n  - run: F()\n# titel\ntitle: T\n", nil},

		{"nothing hidden", "helpers: func a() {}\ncases: # c\n  - run: F()\n\n", "helpers: func a() {}\ncases: # c\n  - run: F()\n\n", nil},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			source, files, err := WithoutHidden(mustParse(t, test.source))
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(test.want, string(source)) + cmp.Diff(test.files, files); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestWithoutHiddenWithNothingLeft(t *testing.T) {
	ex := mustParse(t, "cases:\n  - {run: F(), hidden: true}\n  - {repeat: 1, pick: [{run: F(), check: ok}]}\n")
	if _, _, err := WithoutHidden(ex); !errors.Is(err, ErrAllHidden) {
		t.Errorf("got %v, want ErrAllHidden", err)
	}
}

func TestFill(t *testing.T) {
	ex := mustParse(t, `cases:
  - run: A()   # een
    hint: h

  # twee
  - steps:
      - &b {run: B()}
      - *b
      - *b
      - run: |
          x := 1
          C(x)
  - args: [a]
  - run: |
      D()`)
	at := func(c, s int) diag.Pos { return ex.Cases[c].Steps[s].Pos }
	got, err := Fill(ex, map[diag.Pos]course.Expect{
		at(0, 0): {Want: &course.Literal{Kind: course.List, Items: []course.Literal{{Text: "1"}, {Text: "a", Quoted: true}}}},
		at(1, 0): {Error: course.Exactly("fout: a, b")},
		at(1, 1): {Want: &course.Literal{Kind: course.Null}},
		at(1, 3): {Output: course.Exactly("** 3S\n"), Panic: course.Exactly("oei")},
		at(2, 0): {Output: course.Exactly("a\n\n  b\n"), Exit: new(1)},
		at(3, 0): {Output: course.Exactly("a \nb\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := `cases:
  - run: A()   # een
    hint: h
    want: [1, "a"]

  # twee
  - steps:
      - &b {run: B(), error: "fout: a, b"}
      - {run: B(), want: null}
      - {run: B()}
      - run: |
          x := 1
          C(x)
        output: "** 3S"
        panic: oei
  - args: [a]
    output: |
      a

        b
    exit: 1
  - run: |
      D()
    output: "a \nb\n"
`
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(diff)
	}
}

func TestFillKeepsACommentOutOfABlock(t *testing.T) {
	ex := mustParse(t, "cases:\n  - run: A()\n        # diep\n")
	got, err := Fill(ex, map[diag.Pos]course.Expect{ex.Cases[0].Pos: {Output: course.Exactly("a\nb\n")}})
	if want := "cases:\n  - run: A()\n    output: \"a\\nb\\n\"\n        # diep\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestFillRefuses(t *testing.T) {
	ex := mustParse(t, "cases:\n  - run: A()\n    want: 1\n")
	for pos, says := range map[diag.Pos]string{ex.Cases[0].Pos: "has `want`", {Line: 9}: "no step"} {
		if _, err := Fill(ex, map[diag.Pos]course.Expect{pos: {Error: course.Exactly("x")}}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
}

func TestScalar(t *testing.T) {
	for text, want := range map[string]string{
		`F("a", 1)`: `F("a", 1)`, "ongeldige kaart": "ongeldige kaart", "-x": "-x", "café": "café",
		"": `""`, "010": `"010"`, "no": `"no"`, "null": `"null"`, "** 3S": `"** 3S"`, "nr #1": `"nr #1"`,
		`M{"a": 1}`: `'M{"a": 1}'`, "a\tb\n": `"a\tb\n"`, "\xff": "!!binary /w==",
	} {
		if got := Scalar(text); got != want {
			t.Errorf("Scalar(%q) = %s, want %s", text, got, want)
		}
	}
}
