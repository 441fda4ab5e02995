package compile

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// defineAlias turns `type T = int` into `type T int` if T lacks a method that
// was asked for. Only then can the method get its stand-in, which fails the
// cases that need it as code that does not compile.
func (b *build) defineAlias(wanted *types.Named) {
	name := wanted.Obj().Name()
	d, spec := typeSpec(b.drafts, name)
	if spec == nil || !spec.Assign.IsValid() {
		return
	}
	if target, ok := types.Unalias(b.Source.Pkg.Scope().Lookup(name).Type()).(*types.Named); ok && target.Obj().Pkg() == b.Source.Pkg {
		return
	}
	for method := range wanted.Methods() {
		if function := name + "." + method.Name(); method.Exported() && b.Source.Lookup(function) == nil {
			d.replace(spec.Assign, spec.Assign+1, " ")
			b.Broken[function] = true
			b.report(d.at(spec.Assign), function, i18n.T(
				"%s is an alias, so it cannot have the method %s: leave out the =",
				"%s is een alias, en kan dus geen methode %s hebben: laat de = weg", name, method.Name()))
		}
	}
}

// exposeTypes gives an exported alias to each unexported type that the steps
// must name, to keep a variable of it.
func (b *build) exposeTypes() {
	for _, name := range b.plan.Exposed {
		d, spec := typeSpec(b.drafts, name)
		if spec == nil {
			continue
		}
		parameters, arguments := "", ""
		if spec.TypeParams != nil {
			var names []string
			for _, field := range spec.TypeParams.List {
				for _, id := range field.Names {
					names = append(names, id.Name)
				}
			}
			parameters, arguments = d.source(spec.TypeParams), "["+strings.Join(names, ", ")+"]"
		}
		d.add("type " + plan.ExposedPrefix + name + parameters + " = " + name + arguments)
	}
}

// typeSpec finds the declaration of a package-level type, or returns nil.
func typeSpec(drafts []*draft, name string) (*draft, *ast.TypeSpec) {
	for _, d := range drafts {
		for _, decl := range d.file.Decls {
			g, ok := decl.(*ast.GenDecl)
			if !ok || g.Tok != token.TYPE {
				continue
			}
			if i := slices.IndexFunc(g.Specs, func(s ast.Spec) bool { return s.(*ast.TypeSpec).Name.Name == name }); i >= 0 {
				return d, g.Specs[i].(*ast.TypeSpec)
			}
		}
	}
	return nil, nil
}
