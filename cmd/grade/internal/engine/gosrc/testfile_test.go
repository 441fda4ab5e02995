package gosrc

import (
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
	for source, want := range map[string]bool{
		`package p_test`: true,
		`package p; import "testing"; func TestF(*testing.T) {}`: true,
		`package p; import "testing"; func F() {}`:               false,
		`package p; func ExampleF() {}`:                          true,
		`package p; func ExampleF() {}; func F() {}`:             false,
		`package p; func TestPrime() {}`:                         false,
	} {
		outline := OutlineOf([]byte(source))
		if got := outline.HoldsTests(); got != want {
			t.Errorf("%s: got %v, want %v", source, got, want)
		}
	}
}
