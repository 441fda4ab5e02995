package plan

import (
	"go/types"
	"slices"
	"strings"
)

// ShowsNames reports whether running some code can bring to light the import path
// of one of the packages own, or the name of a file or a function. info must hold
// the Uses and Instances of that code. In doubt, the answer is yes.
func ShowsNames(info *types.Info, own ...*types.Package) bool {
	for _, obj := range info.Uses {
		if obj.Pkg() != nil && !slices.Contains(own, obj.Pkg()) && readsNames(obj) {
			return true
		}
	}

	// The name of a generic type spells its arguments with their import paths.
	for id, instance := range info.Instances {
		if !makesTypes(info.Uses[id], own) {
			continue
		}
		for argument := range instance.TypeArgs.Types() {
			if mentions(argument, own) {
				return true
			}
		}
	}
	return false
}

// readsNames reports whether an object of the standard library tells where code comes from.
func readsNames(obj types.Object) bool {
	switch name := obj.Name(); obj.Pkg().Path() {
	case "runtime":
		return strings.HasPrefix(name, "Caller") || name == "FuncForPC" || name == "Stack"
	case "runtime/debug":
		return strings.HasSuffix(name, "Stack")
	case "runtime/pprof", "runtime/trace", "encoding/gob":
		return true
	case "log":
		return name == "SetFlags" || name == "New"
	case "log/slog":
		return name == "AddSource" || name == "Source" || name == "HandlerOptions"
	case "reflect":
		return name == "PkgPath"
	}
	return false
}

// makesTypes reports whether instantiating a generic type or function can give a type
// that has the type arguments in its name.
func makesTypes(generic types.Object, own []*types.Package) bool {
	f, isFunction := generic.(*types.Func)
	switch {
	case !isFunction:
		return true
	case slices.Contains(own, f.Pkg()):
		return !strings.HasPrefix(f.Name(), Prefix)
	}

	for result := range f.Signature().Results().Variables() {
		t := result.Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if named, ok := t.(*types.Named); ok && named.TypeArgs().Len() > 0 {
			return true
		}
	}
	return false
}

// mentions reports whether t holds a name from one of the packages own. That can also
// be the name of a field or a method.
func mentions(t types.Type, own []*types.Package) (found bool) {
	text := types.TypeString(t, func(pkg *types.Package) string {
		found = found || slices.Contains(own, pkg)
		return ""
	})
	return found || strings.Count(text, "{") > strings.Count(text, "{}")
}
