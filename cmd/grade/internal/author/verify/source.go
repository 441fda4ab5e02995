package verify

import (
	"context"
	"go/token"
	"go/types"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/skeleton"
	"example.com/grade/cmd/grade/internal/engine/deps"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// A source is a type-checked package of the teacher's.
type source struct {
	fset   *token.FileSet
	pkg    *types.Package // nil after a syntax error
	errors []diag.Error
}

// checkerFor returns a type checker that takes the exercise's own packages from s.
func checkerFor(e *grader.Exercise, s course.Submission) *deps.Set {
	ex := *e.Spec
	ex.Skeleton, ex.SkeletonPackages = s.Files, s.Packages
	return deps.New(e.Grader.Toolchain(), &ex)
}

func typeCheck(ctx context.Context, tools repair.TypeChecker, s course.Submission) (*source, error) {
	src := &source{fset: token.NewFileSet()}
	files, mistakes := gosrc.Parse(src.fset, s.Dir, s.Files, 0)
	if src.errors = mistakes; mistakes != nil {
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

// privateTypes returns a warning for each private type in the API of s, which is a skeleton.
func (s *source) privateTypes(protected course.Names) (warnings []Problem) {
	if s.pkg == nil {
		return nil
	}
	for _, w := range skeleton.PrivateTypes(s.fset, s.pkg, protected) {
		warnings = append(warnings, Problem{Pos: w.Pos, Message: w.Cause})
	}
	return warnings
}

func (s *source) at(pos token.Pos) diag.Pos { return gosrc.Pos(s.fset.Position(pos)) }
