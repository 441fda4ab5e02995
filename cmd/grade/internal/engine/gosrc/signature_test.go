package gosrc

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"
)

func TestThreeRulesForSignatures(t *testing.T) {
	check := func(code string) Checked {
		c := Checked{Fset: token.NewFileSet()}
		file, err := parser.ParseFile(c.Fset, "", "package p; type T struct{}; "+code+" { panic(0) }", 0)
		if err == nil {
			c.Files = []*ast.File{file}
			c.Pkg, err = new(types.Config).Check("p", c.Fset, c.Files, nil)
		}
		if err != nil {
			t.Fatal(err)
		}
		return c
	}

	for _, c := range []struct {
		wanted, found         string
		fits, typed, spelling bool
	}{
		{"func F(a *T) []T", "func F(a *T) []T", true, true, true},
		{"func F(a int)", "func F(b int)", true, true, false},
		{"func F(a rune)", "func F(a int32)", true, true, false},
		{"func F(a struct{ X int })", "func F(a struct{ Y int })", true, false, false},
		{"func F[E any](a E)", "func F[E comparable](a E)", true, false, true},
		{"func F(a T)", "func F(a *T)", false, false, false},
		{"func F(a T)", "func F(a struct{})", false, false, false},
		{"func F(a []int)", "func F(a ...int)", false, false, false},
		{"func F(a chan int)", "func F(a <-chan int)", false, false, false},
		{"func F() int", "func F() (int, error)", false, false, false},
	} {
		skeleton, other := check(c.wanted), check(c.found)
		wanted, found := skeleton.Lookup("F").(*types.Func), other.Lookup("F").(*types.Func)
		got := [...]bool{
			SignatureFits(wanted, found.Signature(), other.Pkg),
			TypeKey(wanted.Type()) == TypeKey(found.Type()),
			SignatureKey(skeleton.Declaration("F")) == SignatureKey(other.Declaration("F")),
		}
		if want := [...]bool{c.fits, c.typed, c.spelling}; got != want {
			t.Errorf("%s against %s: the three rules say %v, want %v", c.found, c.wanted, got, want)
		}
	}
}
