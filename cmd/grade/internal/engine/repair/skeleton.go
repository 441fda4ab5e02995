package repair

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// A TypeChecker knows the standard library. *toolchain.Toolchain is one, and
// specifies the methods.
type TypeChecker interface {
	Std() []string
	Check(ctx context.Context, path string, fset *token.FileSet, files []*ast.File,
		info *types.Info, extra map[string]*types.Package) (*types.Package, []types.Error, error)
}

// A Repairer holds what the repairs of all submissions to one exercise share:
// its skeleton, plan and rules on imports. It is safe for concurrent use.
type Repairer struct {
	checker  TypeChecker
	plan     *plan.Plan
	imports  course.Imports
	fset     *token.FileSet
	skeleton []*gosrc.File

	apiOnce sync.Once
	api     *types.Package
	apiErr  error
}

// New returns a repairer for ex and its plan. It fails if the skeleton does not parse.
func New(ex *course.Exercise, p *plan.Plan, checker TypeChecker) (*Repairer, error) {
	r := &Repairer{checker: checker, plan: p, imports: ex.Imports, fset: token.NewFileSet()}
	for _, given := range ex.Skeleton {
		file := &gosrc.File{Text: given.Data}
		if err := file.Parse(r.fset); err != nil {
			return nil, fmt.Errorf("exercises/%s/%s: %w", ex.Name, given.Name, err)
		}
		r.skeleton = append(r.skeleton, file)
	}
	return r, nil
}

// API returns the type-checked skeleton, which submissions are held against.
// The first call does the work, and finishes it even if ctx is cancelled.
func (r *Repairer) API(ctx context.Context) (*types.Package, error) {
	r.apiOnce.Do(func() {
		var files []*ast.File
		for _, file := range r.skeleton {
			files = append(files, file.Syntax)
		}
		r.api, _, r.apiErr = r.checker.Check(context.WithoutCancel(ctx), "skeleton", r.fset, files, nil, nil)
	})
	return r.api, r.apiErr
}

// isAPI reports whether the skeleton's declaration of name is demanded.
func (r *Repairer) isAPI(name string) bool {
	outer, inner, isMethod := strings.Cut(name, ".")
	return token.IsExported(outer) && (!isMethod || token.IsExported(inner)) || name == "main" && r.RunsMain()
}

// RunsMain reports whether a case runs the submission's main.
func (r *Repairer) RunsMain() bool {
	for _, planned := range r.plan.Cases {
		for _, step := range planned.Steps {
			if slices.Contains(step.Calls, "main") {
				return true
			}
		}
	}
	return false
}

// skeletonFunction returns the skeleton's signature of the named function, or "".
func (r *Repairer) skeletonFunction(name string) string {
	for _, file := range r.skeleton {
		for _, decl := range file.Syntax.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && gosrc.FuncName(f) == name {
				return file.Signature(f)
			}
		}
	}
	return ""
}
