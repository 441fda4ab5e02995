package gosrc

import (
	"maps"
	"testing"
)

func TestOutline(t *testing.T) {
	o := OutlineOf([]byte(`package p

import "maps"
const (
	A, B = 1, 2
	_
	C = len([]int{
		D,
	})
)
var e, F = func() { var local int }, 1
type G[T any] struct{ Field T }
func (g *G[T]) M() { type inner int }
func (G[T]) N() {}
func init() {}
// func Comment() {}
var s = "func Text() {}"
`))
	want := map[string]DeclKind{
		"A": DataDecl, "B": DataDecl, "C": DataDecl, "e": DataDecl, "F": DataDecl, "G": DataDecl,
		"s": DataDecl, "G.M": MethodDecl, "G.N": MethodDecl,
	}
	if !maps.Equal(o.Declared, want) {
		t.Errorf("declared %v, want %v", o.Declared, want)
	}
}
