// Package gosrc reads Go source in the same way for every stage. It parses files,
// names what they declare, edits them without moving a line ([File]), and answers
// questions about a type-checked package ([Checked]).
//
// It also holds three decisions that several stages need: whether a file is a
// test, whether a function is still a stub, and whether two signatures agree.
package gosrc

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"path"
	"slices"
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

// ImportedAs returns the path of the package that file knows by name, or "" if it imports none
// by that name. It does not see whether a declaration hides the import.
func ImportedAs(file *ast.File, name string) string {
	for _, spec := range file.Imports {
		if ImportName(spec) == name {
			return ImportPath(spec)
		}
	}
	return ""
}

// SelectedPackage returns the path of the package that s selects from, as [ImportedAs] finds
// it: "math/rand" for rand.Intn. It returns "" if s selects from anything else.
func SelectedPackage(file *ast.File, s *ast.SelectorExpr) string {
	if id, ok := s.X.(*ast.Ident); ok {
		return ImportedAs(file, id.Name)
	}
	return ""
}

// PackageName returns the name of a standard package: "rand" for "math/rand/v2".
func PackageName(importPath string) string { return path.Base(strings.TrimSuffix(importPath, "/v2")) }

// DeclaredNames returns the names that a declaration, or one of its specs,
// declares. It names a function as [FuncName] does, and leaves out imports and _.
func DeclaredNames(n ast.Node) (names []string) {
	switch n := n.(type) {
	case *ast.FuncDecl:
		names = append(names, FuncName(n))
	case *ast.TypeSpec:
		names = append(names, n.Name.Name)
	case *ast.ValueSpec:
		for _, id := range n.Names {
			names = append(names, id.Name)
		}
	case *ast.GenDecl:
		for _, spec := range n.Specs {
			names = append(names, DeclaredNames(spec)...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "_" })
}

// PackageNames returns the set of the [DeclaredNames] at the top level of files.
func PackageNames(files []*File) map[string]bool {
	names := map[string]bool{}
	for _, file := range files {
		for _, decl := range file.Syntax.Decls {
			for _, name := range DeclaredNames(decl) {
				names[name] = true
			}
		}
	}
	return names
}

// ImportPaths returns the path of each import of file, in their order.
func ImportPaths(file *ast.File) []string {
	var paths []string
	for _, spec := range file.Imports {
		paths = append(paths, ImportPath(spec))
	}
	return paths
}

// Identifiers returns the identifiers in a piece of Go, which need not be valid, except for
// those that follow a dot.
func Identifiers(code string) (names []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	for previous := token.ILLEGAL; previous != token.EOF; {
		_, tok, text := s.Scan()
		if tok == token.IDENT && previous != token.PERIOD {
			names = append(names, text)
		}
		previous = tok
	}
	return names
}
