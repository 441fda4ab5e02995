package skeleton

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
)

func packageOf(t *testing.T, fset *token.FileSet, code string) *types.Package {
	t.Helper()
	file, err := parser.ParseFile(fset, "exercises/p/p.go", "package p; "+code, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("p", fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

func TestPrivateTypes(t *testing.T) {
	for code, want := range map[string]string{
		"func F(n) {}; func G(n) {}":                 "F",
		"func F() map[int][]*n { return nil }":       "F",
		"type T struct{ N n }":                       "T",
		"type T int; func (T) M(func(n)) {}":         "T.M",
		"var V chan n":                               "V",
		"type T struct{ x n }; func (T) m(n) {}":     "",
		"func f(n) {}; type a = []int; func F(a) {}": "",
	} {
		fset := token.NewFileSet()
		pkg := packageOf(t, fset, "type n int; "+code)
		var got string
		for _, warning := range PrivateTypes(fset, pkg, nil) {
			got += strings.Fields(warning.Cause)[0]
		}
		if got != want {
			t.Errorf("%s: the warnings are about %q, want %q", code, got, want)
		}
		if warnings := PrivateTypes(fset, pkg, course.Names{{Text: "p.go"}}); warnings != nil {
			t.Errorf("%s: a given type gets %v", code, warnings)
		}
	}
}

func TestDroppedFields(t *testing.T) {
	fset := token.NewFileSet()
	reference := packageOf(t, fset, "type T struct{ A, b, c int }; type U struct{ d int }; type gone struct{ e int }")
	derived := packageOf(t, fset, "type T struct{ A int }; type U struct{ d int }")
	if got := DroppedFields(reference, derived); !slices.Equal(got, []string{"T.b", "T.c"}) {
		t.Errorf("got %v", got)
	}
}
