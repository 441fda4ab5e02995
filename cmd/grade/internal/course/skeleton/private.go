package skeleton

import (
	"fmt"
	"go/token"
	"go/types"
	"path"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// PrivateTypes returns a warning for each unexported type that stands in the API of the
// skeleton pkg, at its first use. Students must then declare a type of that very name,
// which is seldom meant. A type in one of the given files is theirs to use, and gets none.
func PrivateTypes(fset *token.FileSet, pkg *types.Package, given course.Names) (warnings []diag.Error) {
	seen := map[*types.TypeName]bool{}
	check := func(name string, obj types.Object, t types.Type) {
		for _, used := range namesIn(t) {
			if used.Pkg() != pkg || used.Exported() || seen[used] ||
				given.Has(path.Base(fset.Position(used.Pos()).Filename)) {
				continue
			}
			seen[used] = true
			warnings = append(warnings, diag.Error{Pos: gosrc.Pos(fset.Position(obj.Pos())), Cause: fmt.Sprintf(
				"%s has the private type %s, so solutions must keep that name; export the type, or spell it out",
				name, used.Name())})
		}
	}

	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		_, isType := obj.(*types.TypeName)
		named, _ := obj.Type().(*types.Named)
		switch {
		case !obj.Exported():
		case !isType:
			check(name, obj, obj.Type())
		case named != nil:
			check(name, obj, named.Underlying())
			for method := range named.Methods() {
				if method.Exported() {
					check(name+"."+method.Name(), method, method.Type())
				}
			}
		}
	}
	return warnings
}

// namesIn returns the declared types that t is spelt with, but for those of private fields.
func namesIn(t types.Type) (names []*types.TypeName) {
	var inner []types.Type
	switch t := t.(type) {
	case *types.Alias:
		inner = append(inner, t.Rhs())
	case *types.Named:
		names, inner = append(names, t.Obj()), slices.Collect(t.TypeArgs().Types())
	case *types.Signature:
		for _, v := range slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()) {
			inner = append(inner, v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() {
				inner = append(inner, field.Type())
			}
		}
	case *types.Interface:
		for method := range t.ExplicitMethods() {
			inner = append(inner, method.Type())
		}
	case *types.Map:
		inner = append(inner, t.Key(), t.Elem())
	case interface{ Elem() types.Type }:
		inner = append(inner, t.Elem())
	}
	for _, t := range inner {
		names = append(names, namesIn(t)...)
	}
	return names
}

// DroppedFields returns the fields, as "Type.field", that a struct has in reference and
// no longer in the skeleton that was derived from it.
func DroppedFields(reference, derived *types.Package) (dropped []string) {
	for _, name := range derived.Scope().Names() {
		kept := fieldNames(derived.Scope().Lookup(name))
		for _, field := range fieldNames(reference.Scope().Lookup(name)) {
			if field != "_" && !slices.Contains(kept, field) {
				dropped = append(dropped, name+"."+field)
			}
		}
	}
	return dropped
}

// fieldNames returns the fields of obj if that is a struct type.
func fieldNames(obj types.Object) (names []string) {
	if _, isType := obj.(*types.TypeName); !isType {
		return nil
	}
	if fields, ok := obj.Type().Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			names = append(names, field.Name())
		}
	}
	return names
}
