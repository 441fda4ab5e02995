package gosrc

import (
	"go/parser"
	"go/token"
	"strings"
	"testing"
)

func TestNamesOfTests(t *testing.T) {
	for name, want := range map[string][3]bool{ // by IsTestName, IsTestNameInAnyCase and IsTestStem
		"x_test.go":         {true, true, true},
		"x_TEST.go":         {false, true, true},
		"x_test (2).go":     {false, false, true},
		"x_test - kopie.go": {false, false, true},
		"x_test2.go":        {},
		"test.go":           {},
	} {
		got := [3]bool{IsTestName(name), IsTestNameInAnyCase(name), IsTestStem(strings.TrimSuffix(name, ".go"))}
		if got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestContentOfTests(t *testing.T) {
	for source, want := range map[string][2]bool{ // by HasTestHeader and HoldsTests
		`package p_test`: {true, true},
		`package p; import "testing"; func TestF(*testing.T) {}`: {true, true},
		`package p; import "testing"; func F() {}`:               {true, false},
		`package p; func ExampleF() {}`:                          {false, true},
		`package p; func ExampleF() {}; func F() {}`:             {},
		`package p; func TestPrime() {}`:                         {},
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
		if err != nil {
			t.Fatal(err)
		}
		outline := OutlineOf([]byte(source))
		if got := [2]bool{HasTestHeader(file), outline.HoldsTests()}; got != want {
			t.Errorf("%s: got %v, want %v", source, got, want)
		}
	}
}
