package planner

import (
	"go/types"
	"slices"
)

// typeName returns t as a teacher would write it in a step.
func (p *planner) typeName(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == p.skeleton || pkg == p.pkg {
			return ""
		}
		return pkg.Name()
	})
}

// isData reports whether a value of type t can be sent to a process. The types
// in open are being examined already, which ends the recursion for a type that
// contains itself.
func (p *planner) isData(t types.Type, open []types.Type) bool {
	if slices.Contains(open, t) || isTimeType(t, "Time") {
		return true
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return true
	case *types.Interface:
		return u.NumMethods() == 0
	case *types.Struct:
		fields := exportedFields(u)
		return (len(fields) > 0 || u.NumFields() == 0 && p.exerciseType(t) == nil) &&
			!slices.ContainsFunc(fields, func(f *types.Var) bool { return !p.isData(f.Type(), append(open, t)) })
	case *types.Map:
		return p.isData(u.Key(), append(open, t)) && p.isData(u.Elem(), append(open, t))
	case *types.Chan:
		return false
	case interface{ Elem() types.Type }:
		return p.isData(u.Elem(), append(open, t))
	}
	return false
}

// isTimeType reports whether t is the type of package time with that name.
func isTimeType(t types.Type, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == "time"
}

// valueTypes returns the types of the values that an expression of type t has.
func valueTypes(t types.Type) []types.Type {
	tuple, ok := t.(*types.Tuple)
	if !ok {
		return []types.Type{types.Default(t)}
	}
	var list []types.Type
	for v := range tuple.Variables() {
		list = append(list, v.Type())
	}
	return list
}

func endsInError(results []types.Type) bool {
	return len(results) > 0 && results[len(results)-1] != nil &&
		types.Identical(results[len(results)-1], types.Universe.Lookup("error").Type())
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

// textMethod returns the name of the method by which a value of type t
// describes itself, or "" if it has none.
func textMethod(t types.Type) string {
	for _, name := range []string{"GoString", "String", "Error"} {
		if m := method(t, name); m != nil && m.Signature().Params().Len() == 0 &&
			m.Signature().Results().Len() == 1 && m.Signature().Results().At(0).Type() == types.Typ[types.String] {
			return name
		}
	}
	return ""
}

// method returns t's exported method of that name, with either receiver, or
// nil.
func method(t types.Type, name string) *types.Func {
	obj, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	f, _ := obj.(*types.Func)
	return f
}
