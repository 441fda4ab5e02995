package scaffold

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// A source is a type-checked package.
type source struct {
	raw   []course.File
	fset  *token.FileSet
	files []*ast.File // in the order of raw
	pkg   *types.Package
	info  *types.Info
}

// typeCheck reads the files of the folder dir. Their mistakes are the error.
func typeCheck(ctx context.Context, tools *toolchain.Toolchain, dir string, raw []course.File) (*source, error) {
	s := &source{raw: raw, fset: token.NewFileSet(), info: &types.Info{
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{},
	}}
	files, unparsed := gosrc.Parse(s.fset, dir, raw, parser.ParseComments)
	if unparsed != nil {
		return nil, &unparsed[0]
	}
	s.files = files
	pkg, mistakes, err := tools.Check(ctx, "exercise", s.fset, s.files, s.info, nil)
	for _, m := range mistakes {
		err = errors.Join(err, &diag.Error{Pos: gosrc.Pos(s.fset.Position(m.Pos)), Cause: m.Msg})
	}
	s.pkg = pkg
	return s, err
}

// between returns the source text from one position up to another.
func (s *source) between(from, to token.Pos) string {
	for i, file := range s.files {
		if file.FileStart <= from && from <= file.FileEnd {
			return string(s.raw[i].Data[from-file.FileStart : to-file.FileStart])
		}
	}
	return ""
}

func (s *source) text(n ast.Node) string { return s.between(n.Pos(), n.End()) }

// comment returns a comment with its line end, or nothing for nil.
func (s *source) comment(c *ast.CommentGroup) string {
	if c == nil {
		return ""
	}
	return s.text(c) + "\n"
}
