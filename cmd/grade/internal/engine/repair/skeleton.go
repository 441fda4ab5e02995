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
	exercise *course.Exercise
	noAPI    bool // see [ForPackage]

	checker    TypeChecker
	plan       *plan.Plan
	imports    course.Imports
	declares   course.Names
	signatures course.Signatures

	fset           *token.FileSet
	skeleton       []*gosrc.File
	parts          []part          // of the skeleton
	byName         map[string]part // those that can be named
	protectedFiles []*gosrc.File
	protected      map[string]bool // the names whose declarations are the teacher's

	// Set by API.
	apiOnce sync.Once
	api     *types.Package
	info    *types.Info
	apiErr  error
}

// New returns a repairer for ex and its plan. It fails if the skeleton does not parse.
func New(ex *course.Exercise, p *plan.Plan, checker TypeChecker) (*Repairer, error) {
	r := &Repairer{
		checker: checker, plan: p, imports: ex.Imports, declares: ex.Declares, signatures: ex.Signatures,
		exercise: ex, fset: token.NewFileSet(), byName: map[string]part{}, protected: map[string]bool{},
	}
	for _, given := range ex.Skeleton {
		file := &gosrc.File{Name: given.Name, Text: given.Data}
		if err := file.Parse(r.fset); err != nil {
			return nil, fmt.Errorf("exercises/%s/%w", ex.Name, err)
		}
		r.skeleton = append(r.skeleton, file)
		if ex.Protected.Has(given.Name) {
			r.protectedFiles = append(r.protectedFiles, file)
		}
	}

	r.parts = slices.Collect(partsOf(r.skeleton...))
	for _, p := range r.parts {
		if p.isAnonymous() {
			continue
		}
		for _, name := range p.names() {
			// A main that no case runs is the student's place to try things.
			free := p.isStub() || r.declares.Has(name) || name == "main" && !r.RunsMain()
			r.byName[name], r.protected[name] = p, ex.Protected.Has(p.file.Name) && !free
		}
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
		r.info = gosrc.NewInfo()
		r.api, _, r.apiErr = r.checker.Check(context.WithoutCancel(ctx), "skeleton", r.fset, files, r.info, nil)
	})
	return r.api, r.apiErr
}

// nameOf returns "Name" or "Type.Method" if obj is what one of the skeleton's parts
// declares, and "" for any other object or nil.
func (r *Repairer) nameOf(obj types.Object) string {
	if obj == nil || obj.Pkg() != r.api {
		return ""
	}
	if obj.Parent() == r.api.Scope() {
		return obj.Name()
	}
	for _, p := range r.parts {
		if f := p.function(); f != nil && f.Recv != nil && f.Name.Pos() == obj.Pos() {
			return gosrc.FuncName(f)
		}
	}
	return ""
}

// namesIn returns the names of the skeleton's declarations that its code under roots uses.
func (r *Repairer) namesIn(roots ...ast.Node) (names []string) {
	for _, root := range roots {
		for n := range ast.Preorder(root) {
			id, _ := n.(*ast.Ident)
			if name := r.nameOf(r.info.Uses[id]); name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}

// isAPI reports whether the skeleton's declaration of name is demanded.
func (r *Repairer) isAPI(name string) bool {
	if r.noAPI {
		return false
	}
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
	if p := r.byName[name]; p.function() != nil {
		return p.file.Signature(p.function())
	}
	return ""
}
