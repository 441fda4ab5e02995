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

// Pos converts a position of the parser's.
func Pos(at token.Position) diag.Pos {
	return diag.Pos{File: at.Filename, Line: at.Line, Col: at.Column}
}
