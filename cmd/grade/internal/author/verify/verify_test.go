package verify

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
)

func TestDrift(t *testing.T) {
	t.Parallel()
	tools := newGrader(t).Toolchain()
	read := func(code string) *source {
		if !strings.HasPrefix(code, "package") {
			code = "package p; " + code
		}
		s := must(typeCheck(t.Context(), tools, course.Submission{Files: []course.File{{Name: "a.go", Data: []byte(code)}}}))(t)
		if s.errors != nil {
			t.Fatal(s.errors)
		}
		return s
	}
	const differs = " is not as"
	for _, c := range []struct{ skeleton, reference, want string }{
		{"func F(a byte, f func(x any)) {}", "func F(b uint8, g func(interface{})) {}; func private() {}", ""},
		{"func F[T any](x T) {}", "func F[E any](x E) {}", ""},
		{"type T struct{}", "type T struct{ n int }; func (T) private() {}", ""},
		{"type T struct{}", "type T []int", ""},
		{"type T struct{}; func (*T) M() {}", "type T struct{ *inner }; type inner int; func (*T) M() {}", ""},
		{"package main; func main() {}", "package main; func main() {}; func Help() {}", ""},
		{"func F() {}", "", "the reference lacks func F()"},
		{"", "var V int", "the skeleton lacks var V int"},
		{"type T struct{ X int }; func (T) M() {}", "", "the reference lacks type T struct"},
		{"type T struct{ X int }", "type T struct{ x int }", "the reference lacks field T.X int"},
		{"type T int", "type T int; func (*T) M(n int) {}", "the skeleton lacks func (*T) M(n int)"},
		{"type T struct{ X int }", "type T struct{ X uint }", "T.X" + differs},
		{"type T int; func (T) M() {}", "type T int; func (*T) M() {}", "warning: T.M" + differs},
		{"func F(n ...int) {}", "func F(n []int) {}", "F" + differs},
		{"func F(<-chan int) {}", "func F(chan int) {}", "F" + differs},
		{"func F[T any](x T) {}", "func F[T comparable](x T) {}", "F" + differs},
		{"func F() {}", "var F = func() {}", "F" + differs},
		{"const N = 3", "const N = 4", "warning: N" + differs},
		{"var E error", "var E string", "E" + differs},
		{"type T int", "type T = int", "T" + differs},
		{"type I interface{ M() }", "type I interface{ M(); N() }", "I" + differs},
	} {
		problems, _ := drift(read(c.skeleton), read(c.reference))
		for _, p := range liberties(read(c.skeleton), read(c.reference)) {
			problems = append(problems, Problem{Message: "warning: " + p.Message})
		}
		if len(problems) != min(len(c.want), 1) || c.want != "" && !strings.HasPrefix(problems[0].Message, c.want) {
			t.Errorf("%s against %s: got %+v, want %q", c.skeleton, c.reference, problems, c.want)
		}
	}
}

// exerciseOf returns an exercise with the function F, whose reference has the given body.
func exerciseOf(t *testing.T, cases, signature, body string) *course.Exercise {
	t.Helper()
	source := "package p\nfunc F" + signature + " {\n"
	archive := "-- cases/p.yaml --\n" + cases + "\n-- exercises/p/p.go --\n" + source + "panic(\"TODO\") }\n-- reference/p/p.go --\n" + source + body + "\n}\n"
	return must(store.Exercise(must(txtar.FS(txtar.Parse([]byte(archive))))(t), "p"))(t)
}

func TestAnAnswerThatSeldomVariesIsUnsound(t *testing.T) {
	t.Parallel()
	// Each step has a chance of one in eight, so that even two runs find it nearly always.
	cases := "cases:\n  - name: order\n    steps:\n" + strings.Repeat("      - {run: F(), want: 1}\n", 30)
	e := must(newGrader(t).Prepare(t.Context(),
		exerciseOf(t, cases, "() int", "for n := range map[int]bool{1: true, 2: true} { return n }\nreturn 0")))(t)
	defer e.Close()
	problems := must(unsoundness(e.Oracle.ConfirmFixed(t.Context())))(t)
	if len(problems) != 1 || !strings.Contains(problems[0].Message, "vary from run to run") || problems[0].Pos.File != "cases/p.yaml" {
		t.Errorf("got %+v", problems)
	}
}

func TestWhatCatchesAMutant(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		cases, body string
		want        []string
	}{
		"neither a rule nor a case without points": {
			cases: "cases: [{run: F(0), want: 0}, {run: F(1), want: 0, points: 0}, {name: r, rule: recursive, function: F}]",
			body:  "if n == 0 { return n }\nreturn F(n / 2)",
			want:  []string{"n == 0 → true", "n / 2 → n * 2", "n / 2 → n / 3", "n / 2 → n / 1"},
		},
		"a loop without end is caught": {
			cases: "cases: [{run: F(1), want: 0}, {run: F(3), want: 0}]",
			body:  "for n != 0 { n-- }\nreturn n",
			want:  nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			found := must(gradeMutants(t.Context(), newGrader(t), exerciseOf(t, c.cases, "(n int) int", c.body), func(int, int) {}))(t)
			var got []string
			for _, m := range found.survivors {
				got = append(got, m.Entry().From+" → "+m.Entry().To)
			}
			if diff := cmp.Diff(c.want, got); diff != "" || found.caught+len(got) == 0 {
				t.Errorf("%d caught; not caught (-want +got):\n%s", found.caught, diff)
			}
		})
	}
}
