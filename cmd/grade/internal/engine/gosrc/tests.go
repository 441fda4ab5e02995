package gosrc

import (
	"go/ast"
	"go/doc"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A TestKind says how go test runs a function.
type TestKind uint8

// The kinds of function that go test runs when it is given no flags.
const (
	TestFunction    TestKind = iota // func TestXxx(*testing.T)
	FuzzFunction                    // func FuzzXxx(*testing.F), on its seeds
	ExampleFunction                 // func ExampleXxx(), with a comment that gives its output
	MainFunction                    // func TestMain(*testing.M)
)

// A Test is a function of a _test.go file that go test runs.
type Test struct {
	Name string
	Kind TestKind
	// Output is what an example must print. With Unordered, its lines may come in any order.
	Output    string
	Unordered bool
}

// Tests returns the tests that file declares, in its order. The file must have been parsed with
// its comments.
func Tests(file *ast.File) (tests []Test) {
	examples := map[string]*doc.Example{}
	if hasExample(file) {
		for _, example := range doc.Examples(file) {
			examples["Example"+example.Name] = example
		}
	}

	for _, decl := range file.Decls {
		f, ok := decl.(*ast.FuncDecl)
		if !ok || f.Recv != nil || f.Type.TypeParams != nil || f.Type.Results.NumFields() > 0 {
			continue
		}
		switch name, example := f.Name.Name, examples[f.Name.Name]; {
		case name == "TestMain" && takes(f, "M"):
			tests = append(tests, Test{Name: name, Kind: MainFunction})
		case hasTestPrefix(name, "Test") && takes(f, "T"):
			tests = append(tests, Test{Name: name, Kind: TestFunction})
		case hasTestPrefix(name, "Fuzz") && takes(f, "F"):
			tests = append(tests, Test{Name: name, Kind: FuzzFunction})
		case example != nil && (example.Output != "" || example.EmptyOutput):
			tests = append(tests, Test{name, ExampleFunction, example.Output, example.Unordered})
		}
	}
	return tests
}

func hasExample(file *ast.File) bool {
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && strings.HasPrefix(f.Name.Name, "Example") {
			return true
		}
	}
	return false
}

// hasTestPrefix reports whether name is prefix, followed by anything but a lower-case letter.
func hasTestPrefix(name, prefix string) bool {
	rest, ok := strings.CutPrefix(name, prefix)
	next, _ := utf8.DecodeRuneInString(rest)
	return ok && !unicode.IsLower(next)
}

// takes reports whether the one parameter of f is a pointer to the named type of any package.
func takes(f *ast.FuncDecl, typeName string) bool {
	if f.Type.Params.NumFields() != 1 {
		return false
	}
	pointer, ok := f.Type.Params.List[0].Type.(*ast.StarExpr)
	if !ok {
		return false
	}
	if selector, ok := pointer.X.(*ast.SelectorExpr); ok {
		return selector.Sel.Name == typeName
	}
	id, ok := pointer.X.(*ast.Ident)
	return ok && id.Name == typeName
}
