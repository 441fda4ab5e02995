package python

import (
	"strings"
	"testing"
)

// tree spells a node as (text items…), with a word for kinds that have no text.
func tree(n *Node) string {
	head := map[Kind]string{
		None: "None", List: "list", Tuple: "tuple", Set: "set", Dict: "dict", Call: "call", Index: "index", Slice: "slice",
		Chain: "chain", Conditional: "if", Lambda: "lambda", For: "for", Assert: "assert", Import: "import",
		FString: "f", Field: "field", String: "s:", Bytes: "b:", Float: "f:", Attribute: ".", Keyword: "=",
	}[n.Kind] + n.Text
	if len(n.Items) == 0 {
		return head
	}
	for _, item := range n.Items {
		head += " " + tree(item)
	}
	return "(" + head + ")"
}

var valid = map[string]string{
	`1 + 2 * 3 - 4`:              `(- (+ 1 (* 2 3)) 4)`,
	`-2 ** -x ** 2`:              `(- (** 2 (- (** x 2))))`,
	`not a in b and c or d`:      `(or (and (not (in a b)) c) d)`,
	`a is not None`:              `(is not a None)`,
	`0 <= a < b`:                 `(chain (<= 0 a) (< a b))`,
	`a not in b`:                 `(not in a b)`,
	`1_000, 0x1F, 0b11, -1e-3`:   `(tuple 1000 31 3 f:-1e-3)`,
	`(1), (1,), (), set(), {}`:   `(tuple 1 (tuple 1) tuple set dict)`,
	`{1: 'a', 2: {3},}`:          `(dict 1 s:a 2 (set 3))`,
	`'a\x41\u00e9\101\d' "b"`:    `s:aAéA\db`,
	`r'\n\''`:                    `s:\n\'`,
	`b'\xff'`:                    "b:\xff",
	"'''a\n'b'\\\nc'''":          "s:a\n'b'c",
	`f'{{{x:.2f} {d["k"]!r}'`:    `(f s:{ s: (field:.2f x) s:  (field!r (index d s:k)) s:)`,
	`f(1, *a, b=2).c[1:, ::-1]`:  `(index (.c (call f 1 (* a) (=b 2))) (tuple (slice 1 None None) (slice None None -1)))`,
	"f(1,  # één\n  2)":          `(call f 1 2)`,
	`sum(x for x, y in z if y)`:  `(call sum (( x (for (tuple x y) z y)))`,
	`lambda a, b: a if b else 0`: `(lambda a b (if a b 0))`,
	`a, b = b, a`:                `(= (tuple a b) (tuple b a))`,
	`n: int = 3`:                 `(= n 3)`,
	`k[0] //= 2`:                 `(//= (index k 0) 2)`,
	`assert f(1) == 2, 'fout'`:   `(assert (== (call f 1) 2))`,
	`from m import (a as b, c)`:  `(importm (=b a) (=c c))`,
}

func TestStatements(t *testing.T) {
	for source, want := range valid {
		list, err := Statements(source)
		if err != nil || len(list) != 1 {
			t.Errorf("%s: %d statements, error %v", source, len(list), err)
		} else if got := tree(list[0]); got != want {
			t.Errorf("%s:\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for source, want := range map[string]string{
		`f(1`:                             "ends too soon",
		`'abc`:                            "not closed",
		`f(‘a’)`:                          "unexpected",
		`a b`:                             "unexpected",
		`a = b = 1`:                       "unexpected",
		`010`:                             "no integer",
		`2j`:                              "no integer",
		`'\x4'`:                           "no character",
		`f'{a'`:                           "f-string",
		`del x`:                           "`del`",
		strings.Repeat("[", 1e6):          "too deeply",
		strings.Repeat("-", 1e6):          "too deeply",
		"1" + strings.Repeat("+1", 1e6):   "too deeply",
		"a" + strings.Repeat(".b()", 1e6): "too deeply",
	} {
		if _, err := Statements(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: error %v, want %q", source, err, want)
		}
	}
}

func TestLogicalLine(t *testing.T) {
	for source, want := range map[string]string{
		"f(1,\n2)\ng()":     "f(1,\n2)",
		"a = '(' # (\nb":    "a = '(' # (",
		"'''a\nb'''\nc":     "'''a\nb'''",
		"f(1,\nnever shut":  "f(1,",
		"zo'n zin\nmet 'n ": "zo'n zin",
	} {
		if got := LogicalLine(source); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

// FuzzStatements holds that any text is parsed or refused, and that what is
// parsed as a whole comes back the same from its own source.
func FuzzStatements(f *testing.F) {
	for source := range valid {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		Mentions(source)
		if !strings.HasPrefix(source, LogicalLine(source)) {
			t.Errorf("the logical line is not the start of the source")
		}
		list, _ := Statements(source)
		for _, n := range list {
			if again, err := Statements(n.Source); err != nil || len(again) != 1 || tree(again[0]) != tree(n) {
				t.Errorf("%q does not parse as it did: %v", n.Source, err)
			}
		}
	})
}
