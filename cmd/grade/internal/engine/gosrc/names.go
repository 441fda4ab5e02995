// Package gosrc parses a course's Go files and names what they declare, in the
// same way for every stage.
package gosrc

import (
	"go/ast"
	"path"
	"strconv"
	"strings"
)

// FuncName returns "Name" or "Type.Method".
func FuncName(f *ast.FuncDecl) string {
	if receiver := ReceiverType(f); receiver != "" {
		return receiver + "." + f.Name.Name
	}
	return f.Name.Name
}

// ReceiverType returns the T of a method of T, *T or T[E], and "" for a function.
func ReceiverType(f *ast.FuncDecl) string {
	// The parser accepts an empty receiver list.
	if f.Recv.NumFields() > 0 {
		for n := range ast.Preorder(f.Recv.List[0].Type) {
			if id, ok := n.(*ast.Ident); ok {
				return id.Name
			}
		}
	}
	return ""
}

// ImportPath returns the path that spec imports, without its quotes.
func ImportPath(spec *ast.ImportSpec) string {
	importPath, _ := strconv.Unquote(spec.Path.Value) // the parser reports a bad one
	return importPath
}

// ImportName returns the name by which a file knows what spec imports.
func ImportName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return PackageName(ImportPath(spec))
}

// PackageName returns the name of a standard package: "rand" for "math/rand/v2".
func PackageName(importPath string) string { return path.Base(strings.TrimSuffix(importPath, "/v2")) }
