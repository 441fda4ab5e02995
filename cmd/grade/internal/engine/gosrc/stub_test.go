package gosrc

import (
	"go/ast"
	"testing"
)

func TestMessagesOfStubs(t *testing.T) {
	for message, want := range map[string]bool{
		"TODO": true, "todo": true, "todo: later": true, "TODO implement": true, "Sum: todo": true,
		"not implemented": true, "Not yet implemented!": true, "unimplemented": true, "implement me": true,
		"Please implement the Sum function": true, "nog niet geïmplementeerd": true,
		"": false, "empty list": false, "todo list is full": false, "nothing to do": false,
		"Cat does not implement Animal": false, "mastodont": false,
	} {
		if got := IsStubPanic(message); got != want {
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
		`{ panic("todo") }`:            {false, false, true},
	} {
		source := "func F() " + body
		f := parseOne(t, source).Decls[0].(*ast.FuncDecl)
		if got := [3]bool{IsStub(f), ContainsStub(body), OutlineOf([]byte(source)).Stubs > 0}; got != want {
			t.Errorf("%s: got %v, want %v", body, got, want)
		}
	}
}
