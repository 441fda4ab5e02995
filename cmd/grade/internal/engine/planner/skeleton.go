package planner

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// SkeletonError means that the skeleton's declarations do not compile, so that
// the exercise's API is unknown. An error inside a function's body is not one.
type SkeletonError struct{ error }

// Unwrap returns the [diag.Error] that says where the skeleton is wrong.
func (e SkeletonError) Unwrap() error { return e.error }

func skeletonError(pos diag.Pos, cause string) error {
	return SkeletonError{diag.Errorf(pos, "the skeleton does not compile: %s", cause)}
}

// readSkeleton type-checks the skeleton, and records its package name and its
// types in the plan. Steps know the packages that it imports by the same names.
func (p *planner) readSkeleton(ctx context.Context) error {
	p.namePackages()
	// Beside Go tests, only rules need an API, and the reference is sure to have it.
	ex, source, strict := p.exercise, p.exercise.Skeleton, p.exercise.NeedsAPI()
	if !strict && ex.Reference != nil {
		source = ex.Reference
	}

	files, mistakes := gosrc.Parse(p.fset, path.Join("exercises", ex.Name), source, 0)
	if mistakes != nil && strict {
		return skeletonError(mistakes[0].Pos, mistakes[0].Cause)
	}
	for _, file := range files {
		for _, spec := range file.Imports {
			p.packages[gosrc.PackageName(gosrc.ImportPath(spec))] = gosrc.ImportPath(spec)
		}
	}

	if len(files) == 0 {
		files = []*ast.File{{Name: ast.NewIdent("unnamed")}}
	}
	pkg, errs, err := p.tools.Check(ctx, plan.SubmissionImport, p.fset, files, nil, nil)
	if err != nil {
		return err
	}
	for _, e := range errs {
		// A mistake in a body leaves the API clear; verify reports it.
		if strict && !e.Soft && !inBody(files, e.Pos) {
			return skeletonError(gosrc.Pos(p.fset.Position(e.Pos)), e.Msg)
		}
	}

	p.skeleton, p.plan.Package = pkg, pkg.Name()
	for _, name := range pkg.Scope().Names() {
		obj, ok := pkg.Scope().Lookup(name).(*types.TypeName)
		if ok && !obj.IsAlias() && !types.IsInterface(obj.Type()) {
			p.plan.Types = append(p.plan.Types, typeView(obj))
		}
	}
	return nil
}

// namePackages lets steps use the standard packages, and those in the skeleton's subfolders.
func (p *planner) namePackages() {
	ex := p.exercise
	p.packages = usualNames(p.tools.Std())
	for _, file := range ex.SkeletonPackages {
		if name := gosrc.PackageOf([]course.File{file}); p.packages[name] == "" && name != "main" {
			p.packages[name] = path.Join(ex.Module.Path, file.Folder())
		}
	}
}

// inBody reports whether pos lies in the body of a declared function.
func inBody(files []*ast.File, pos token.Pos) bool {
	for _, file := range files {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil && f.Body.Pos() <= pos && pos < f.Body.End() {
				return true
			}
		}
	}
	return false
}

// typeView describes a type of the skeleton's for the harness.
func typeView(obj *types.TypeName) wire.TypeView {
	v := wire.TypeView{Name: obj.Name(), Method: textMethod(obj.Type())}
	if s, ok := obj.Type().Underlying().(*types.Struct); ok {
		v.Struct = true
		for _, field := range exportedFields(s) {
			v.Fields = append(v.Fields, field.Name())
		}
	}
	return v
}

// function finds "Name" or "Type.Method" in the skeleton, or returns nil.
func (p *planner) function(name string) *types.Func {
	outer, inner, isMethod := strings.Cut(name, ".")
	obj := p.skeleton.Scope().Lookup(outer)
	if obj != nil && isMethod && token.IsExported(inner) {
		return method(obj.Type(), inner)
	}
	f, _ := obj.(*types.Func)
	return f
}

// exerciseType returns the type of the skeleton's that t is or points to, or
// nil.
func (p *planner) exerciseType(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() == p.skeleton {
		return named
	}
	return nil
}

// functionName returns f as "Name" or "Type.Method".
func (p *planner) functionName(f *types.Func) string {
	if receiver := f.Signature().Recv(); receiver != nil {
		if named := p.exerciseType(receiver.Type()); named != nil {
			return named.Obj().Name() + "." + f.Name()
		}
	}
	return f.Name()
}
