package planner

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// SkeletonError means that the skeleton is too broken to say what the API is.
type SkeletonError struct{ error }

func (e SkeletonError) Unwrap() error { return e.error }

func skeletonError(pos diag.Pos, cause string) error {
	return SkeletonError{diag.Errorf(pos, "the skeleton does not compile: %s", cause)}
}

func (p *planner) readSkeleton(ctx context.Context) error {
	p.packages = usualNames(p.tools.Std())
	files, mistakes := gosrc.Parse(p.fset, path.Join("exercises", p.exercise.Name), p.exercise.Skeleton, 0)
	if mistakes != nil {
		return skeletonError(mistakes[0].Pos, mistakes[0].Cause)
	}
	for _, file := range files {
		for _, spec := range file.Imports {
			p.packages[gosrc.PackageName(gosrc.ImportPath(spec))] = gosrc.ImportPath(spec)
		}
	}
	pkg, errs, err := p.tools.Check(ctx, plan.SubmissionImport, p.fset, files, nil, nil)
	if err != nil {
		return err
	}
	for _, e := range errs {
		// A mistake in a body leaves the API clear; verify reports it.
		if !e.Soft && !inBody(files, e.Pos) {
			return skeletonError(gosrc.Pos(p.fset.Position(e.Pos)), e.Msg)
		}
	}
	p.skeleton, p.plan.Package = pkg, pkg.Name()
	for _, name := range pkg.Scope().Names() {
		if obj, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && !obj.IsAlias() && !types.IsInterface(obj.Type()) {
			p.plan.Types = append(p.plan.Types, view(obj))
		}
	}
	return nil
}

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

func view(obj *types.TypeName) wire.TypeView {
	v := wire.TypeView{Name: obj.Name(), Method: textMethod(obj.Type())}
	if s, ok := obj.Type().Underlying().(*types.Struct); ok {
		v.Struct = true
		for _, field := range exportedFields(s) {
			v.Fields = append(v.Fields, field.Name())
		}
	}
	return v
}

func exportedFields(s *types.Struct) []*types.Var {
	var fields []*types.Var
	for field := range s.Fields() {
		if field.Exported() {
			fields = append(fields, field)
		}
	}
	return fields
}

// textMethod returns the method by which a value of type t describes itself.
func textMethod(t types.Type) string {
	for _, name := range []string{"GoString", "String", "Error"} {
		if m := method(t, name); m != nil && m.Signature().Params().Len() == 0 &&
			m.Signature().Results().Len() == 1 && m.Signature().Results().At(0).Type() == types.Typ[types.String] {
			return name
		}
	}
	return ""
}

func method(t types.Type, name string) *types.Func {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	f, _ := obj.(*types.Func)
	return f
}

// function finds "Name" or "Type.Method" in the skeleton.
func (p *planner) function(name string) *types.Func {
	outer, inner, isMethod := strings.Cut(name, ".")
	obj := p.skeleton.Scope().Lookup(outer)
	if obj != nil && isMethod && token.IsExported(inner) {
		return method(obj.Type(), inner)
	}
	f, _ := obj.(*types.Func)
	return f
}

// exerciseType returns the type of the exercise's that t is or points to.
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
