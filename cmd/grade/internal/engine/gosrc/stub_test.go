package gosrc

import (
	"go/ast"
	"testing"
)

func TestMessagesOfStubs(t *testing.T) {
	for message, want := range map[string][2]bool{ // by IsStubPanic and ResemblesStubPanic
		"TODO":            {true, true},
		"todo: later":     {false, true},
		"not implemented": {false, true},
		"empty list":      {},
	} {
		if got := [2]bool{IsStubPanic(message), ResemblesStubPanic(message)}; got != want {
			t.Errorf("%q: got %v, want %v", message, got, want)
		}
	}
}

func TestBodiesOfStubs(t *testing.T) {
	for body, want := range map[string][3]bool{ // by IsStub, ContainsStub and Outline.Stubs
		`{ panic("TODO") }`:            {true, true, true},
		`{ panic( "TODO" ) }`:          {true, false, true},
		`{ println(); panic("TODO") }`: {false, true, true},
		`{ /* panic("TODO") */ }`:      {false, true, false},
		`{ panic("todo") }`:            {},
	} {
		source := "func F() " + body
		f := parseOne(t, source).Decls[0].(*ast.FuncDecl)
		if got := [3]bool{IsStub(f), ContainsStub(body), OutlineOf([]byte(source)).Stubs > 0}; got != want {
			t.Errorf("%s: got %v, want %v", body, got, want)
		}
	}
}
