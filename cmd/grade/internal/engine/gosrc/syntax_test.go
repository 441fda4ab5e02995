package gosrc

import (
	"go/ast"
	"go/token"
	"slices"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
)

func parseOne(t *testing.T, source string) *ast.File {
	t.Helper()
	files := []course.File{{Name: "p.go", Data: []byte("package p; " + source)}}
	trees, mistakes := Parse(token.NewFileSet(), "", files, 0)
	if mistakes != nil {
		t.Fatal(mistakes)
	}
	return trees[0]
}

func TestFuncName(t *testing.T) {
	for source, want := range map[string]string{
		"func F()":              "F",
		"func (t T) M()":        "T.M",
		"func (*T) M()":         "T.M",
		"func (t (*T)) M()":     "T.M",
		"func (t *T[K, V]) M()": "T.M",
		"func () M()":           "M",
	} {
		if got := FuncName(parseOne(t, source).Decls[0].(*ast.FuncDecl)); got != want {
			t.Errorf("%s is named %q, want %q", source, got, want)
		}
	}
}

func TestImportName(t *testing.T) {
	for spec, want := range map[string]string{
		`"fmt"`: "fmt", "`text/template`": "template", `"math/rand/v2"`: "rand", `r "math/rand"`: "r", `. "math"`: ".",
	} {
		if got := ImportName(parseOne(t, "import "+spec).Imports[0]); got != want {
			t.Errorf("import %s is named %q, want %q", spec, got, want)
		}
	}
}

func TestParseGivesEachFilesFirstMistake(t *testing.T) {
	trees, mistakes := Parse(token.NewFileSet(), "reference/sum", []course.File{
		{Name: "a.go", Data: []byte("package p\nvar = 1\nvar = 2\n")},
		{Name: "b.go", Data: []byte("package p\n")},
		{Name: "empty.go"},
	}, 0)
	var places []string
	for _, m := range mistakes {
		places = append(places, m.Pos.String())
	}
	if want := []string{"reference/sum/a.go:2:5", "reference/sum/empty.go:1:1"}; !slices.Equal(places, want) {
		t.Errorf("mistakes at %q, want %q", places, want)
	}
	if len(trees) != 3 || slices.Contains(trees, nil) {
		t.Errorf("trees = %v, want one for each file", trees)
	}
}
