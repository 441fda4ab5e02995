package scaffold

import (
	"context"
	"errors"
	"go/parser"
	"go/token"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/skeleton"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// typeCheck parses and type-checks the files of the folder dir. Their mistakes are the error.
func typeCheck(ctx context.Context, tools *toolchain.Toolchain, dir string, source []course.File) (*skeleton.Package, error) {
	fset := token.NewFileSet()
	syntax, unparsed := gosrc.Parse(fset, dir, source, parser.ParseComments)
	if unparsed != nil {
		return nil, &unparsed[0]
	}

	info := skeleton.NewInfo()
	pkg, mistakes, err := tools.Check(ctx, "exercise", fset, syntax, info, nil)
	for _, m := range mistakes {
		err = errors.Join(err, &diag.Error{Pos: gosrc.Pos(fset.Position(m.Pos)), Cause: m.Msg})
	}
	return &skeleton.Package{Source: source, Fset: fset, Syntax: syntax, Types: pkg, Info: info}, err
}
