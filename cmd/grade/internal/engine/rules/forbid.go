package rules

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// checkForbid demands that neither f nor the code that it uses mentions a function
// that calls forbids.
func checkForbid(src source, f *declared, calls []string) *Violation {
	for _, used := range src.usedCode(f, nil) {
		for n := range ast.Preorder(used.code) {
			id, ok := n.(*ast.Ident)
			if !ok {
				continue
			}
			names := src.spellings(src.Info.Uses[id])
			if !slices.ContainsFunc(names, func(name string) bool { return forbids(calls, name) }) {
				continue
			}
			if used.name == f.name {
				return &Violation{i18n.T(
					"%s must be written without %s, but uses it here.",
					"%s moet zonder %s geschreven zijn, maar gebruikt het hier.", f.name, names[0]), id.Pos()}
			}
			return &Violation{i18n.T(
				"%s must be written without %s, but uses it here, by way of %s.",
				"%s moet zonder %s geschreven zijn, maar gebruikt het hier, via %s.",
				f.name, names[0], used.name), id.Pos()}
		}
	}
	return nil
}

// spellings returns the names by which a case file can forbid a function.
func (s source) spellings(obj types.Object) []string {
	switch obj := obj.(type) {
	case *types.Builtin:
		return []string{obj.Name()}
	case *types.Func:
		name, pkg := memberName(obj), obj.Pkg()
		if pkg == nil || (pkg == s.Pkg && !obj.Exported()) {
			return nil // a student's own min or max is not the built-in one
		} else if pkg == s.Pkg {
			return []string{name}
		}
		return []string{pkg.Name() + "." + name, pkg.Path() + "." + name}
	}
	return nil
}

// forbids reports whether name is in calls, where an entry that ends in * stands
// for every name that starts that way.
func forbids(calls []string, name string) bool {
	return slices.ContainsFunc(calls, func(call string) bool {
		prefix, wild := strings.CutSuffix(call, "*")
		return name == call || (wild && strings.HasPrefix(name, prefix))
	})
}
