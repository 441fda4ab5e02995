package verify

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"path"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/diag"
	"example.com/grade/cmd/grade/internal/toolchain"
)

// A source is a type-checked package of the teacher's.
type source struct {
	fset   *token.FileSet
	pkg    *types.Package // nil after a syntax error
	errors []diag.Error
}

func typeCheck(ctx context.Context, tools *toolchain.Toolchain, s course.Submission) (*source, error) {
	src := &source{fset: token.NewFileSet()}
	var files []*ast.File
	for _, f := range s.Files {
		file, err := parser.ParseFile(src.fset, path.Join(s.Dir, f.Name), f.Data, parser.SkipObjectResolution)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			src.errors = append(src.errors, diag.Error{Pos: position(list[0].Pos), Cause: list[0].Msg})
		}
		files = append(files, file)
	}
	if src.errors != nil {
		return src, nil
	}
	pkg, errs, err := tools.Check(ctx, "exercise", src.fset, files, nil, nil)
	for _, e := range errs {
		// A message that starts with a tab only continues the one before.
		if !strings.HasPrefix(e.Msg, "\t") {
			src.errors = append(src.errors, diag.Error{Pos: src.at(e.Pos), Cause: e.Msg})
		}
	}
	src.pkg = pkg
	return src, err
}

func (s *source) problems(what string) (problems []Problem) {
	for _, e := range s.errors {
		problems = append(problems, Problem{Pos: e.Pos, Message: what + " does not compile: " + e.Cause})
	}
	return problems
}

func (s *source) at(pos token.Pos) diag.Pos { return position(s.fset.Position(pos)) }

func position(p token.Position) diag.Pos {
	return diag.Pos{File: p.Filename, Line: p.Line, Col: p.Column}
}
