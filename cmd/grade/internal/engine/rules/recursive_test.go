package rules

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/testenv"
)

// styles calls f with each solution in testdata. A section is named for its
// style; after " => " comes part of the message, if it must be refused.
func styles(t *testing.T, f func(t *testing.T, code, message string)) {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no styles found", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			name, message, _ := strings.Cut(file.Name, " => ")
			t.Run(name, func(t *testing.T) { f(t, string(file.Data)+scoring, message) })
		}
	}
}

const scoring = `
func LetterScore(c rune) int {
	for i, group := range []string{"aeio", "dg"} {
		for _, letter := range group {
			if letter == c {
				return i + 1
			}
		}
	}
	return 0
}

func ScrabbleScore(s string) int {
	if s == "" {
		return 0
	}
	return LetterScore(rune(s[0])) + ScrabbleScore(s[1:])
}
`

func TestRecursive(t *testing.T) {
	styles(t, func(t *testing.T, code, message string) {
		src := mustCompile(t, code)
		v := Check(src, &course.Rule{Kind: course.Recursive, Function: "F"}, testSkeleton)
		wantViolation(t, v, message)
		if v != nil {
			wantAt(t, src, code, v.Pos)
		}
	})
}

func TestEveryRuleSurvivesTypeErrors(t *testing.T) {
	damage := []*strings.Replacer{
		strings.NewReplacer("string", "strung"),
		strings.NewReplacer("len(", "length("),
		strings.NewReplacer(":=", "="),
		strings.NewReplacer("(s)", "()", "(words)", "(words, 1, 2)", " int {", " {"),
		strings.NewReplacer("func LetterScore", "func F", "type ", "var "),
	}
	styles(t, func(t *testing.T, code, _ string) {
		for _, r := range damage {
			if !parses(r.Replace(code)) {
				continue
			}
			src, _ := compile(t, r.Replace(code))
			for _, kind := range []course.RuleKind{course.Recursive, course.NoLoops, course.Forbid, course.Documented} {
				if v := Check(src, &course.Rule{Kind: kind, Function: "F", Calls: []string{"sort.*"}}, testSkeleton); v != nil && !v.Pos.IsValid() {
					t.Errorf("%s: %q has no position", kind, v.Message.EN)
				}
			}
			if Unwritten(src, "F") || !FirstWrite(src, "F").IsValid() {
				t.Error("lost sight of F")
			}
		}
	})
}

func TestRecursiveMethod(t *testing.T) {
	src := mustCompile(t, `
type Tree[T any] struct{ kids []*Tree[T] }
func (t *Tree[T]) Size() int { n := 1; for _, k := range t.kids { n += k.Size() }; return n }
func (t *Tree[T]) Width() int { return len(t.kids) }`)
	for function, message := range map[string]string{"Tree.Size": "", "Tree.Width": "does not call itself", "Size": "missing"} {
		wantViolation(t, Check(src, &course.Rule{Kind: course.Recursive, Function: function}, nil), message)
	}
}

func TestRecursiveOnCodeNearTheSizeLimit(t *testing.T) {
	testenv.Slow(t)
	for _, body := range []string{
		"if " + strings.Repeat("len(s)>1&&", 4000) + "true { return F(s[1:]) }",
		"n = F(s[1:])" + strings.Repeat("+n", 9000),
		strings.Repeat("if s[0]>1 { n += F(s[1:]) }\n", 1500),
		strings.Repeat("for _, c := range s { n += int(c)+F(s[1:]) }\n", 300),
	} {
		src := mustCompile(t, "func F(s string) (n int) {\n"+body+"\nreturn n+1 }")
		wantViolation(t, Check(src, &course.Rule{Kind: course.Recursive, Function: "F"}, nil), "")
	}
}
