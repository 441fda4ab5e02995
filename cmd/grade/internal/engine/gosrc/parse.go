package gosrc

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// Parse reads the files of the folder dir. It returns a tree for each,
// as far as it could be read, and each file's first syntax error.
func Parse(fset *token.FileSet, dir string, files []course.File, mode parser.Mode,
) (trees []*ast.File, mistakes []diag.Error) {
	for _, f := range files {
		tree, err := parser.ParseFile(fset, path.Join(dir, f.Name), f.Data, mode|parser.SkipObjectResolution)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			mistakes = append(mistakes, diag.Error{Pos: Pos(list[0].Pos), Cause: list[0].Msg})
		}
		trees = append(trees, tree)
	}
	return trees, mistakes
}

// parseLeniently returns what the parser makes of source that may be in a newer Go
// than it knows. Declarations can be incomplete, but the package clause, the imports
// and the comments are all there: otherwise the error is a scanner.ErrorList.
func parseLeniently(fset *token.FileSet, name string, text []byte) (*ast.File, error) {
	tree, err := parser.ParseFile(fset, name, text, parser.ParseComments|parser.SkipObjectResolution|parser.AllErrors)
	header, headerErr := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
	if headerErr != nil || len(header.Imports) != len(tree.Imports) {
		return tree, err
	}

	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile(name, -1, len(text)), text, nil, scanner.ScanComments)
	unseen := 0
	for _, tok, _ := s.Scan(); tok != token.EOF; _, tok, _ = s.Scan() {
		if tok == token.COMMENT {
			unseen++
		}
	}
	for _, group := range tree.Comments {
		unseen -= len(group.List)
	}
	if unseen != 0 || s.ErrorCount > 0 || !tree.Package.IsValid() {
		return tree, err
	}
	return tree, nil
}

// Pos converts a position of the parser's.
func Pos(at token.Position) diag.Pos {
	return diag.Pos{File: at.Filename, Line: at.Line, Col: at.Column}
}

// Imports returns the paths that files import, as far as they can be read.
func Imports(files []course.File) (paths []string) {
	trees, _ := Parse(token.NewFileSet(), "", files, parser.ImportsOnly)
	for _, file := range trees {
		paths = append(paths, ImportPaths(file)...)
	}
	return paths
}

// PackageOf returns the name in the first package clause of files that can be read, or "".
func PackageOf(files []course.File) string {
	for _, file := range files {
		if tree, err := parser.ParseFile(token.NewFileSet(), "", file.Data, parser.PackageClauseOnly); err == nil {
			return tree.Name.Name
		}
	}
	return ""
}
