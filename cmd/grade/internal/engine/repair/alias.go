package repair

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// defineAlias turns `type T = int` into `type T int` if T lacks a method that
// was asked for. Only then can the method get its stand-in, which fails the
// cases that need it as code that does not compile.
func (s *Source) defineAlias(wanted *types.Named) {
	name := wanted.Obj().Name()
	file, spec := typeSpec(s.Files, name)
	if spec == nil || !spec.Assign.IsValid() {
		return
	}
	target, ok := types.Unalias(s.Checked.Pkg.Scope().Lookup(name).Type()).(*types.Named)
	if ok && target.Obj().Pkg() == s.Checked.Pkg {
		return
	}

	for method := range wanted.Methods() {
		if function := name + "." + method.Name(); method.Exported() && s.Checked.Lookup(function) == nil {
			file.Replace(spec.Assign, spec.Assign+1, " ")
			s.Broken[function] = true
			s.report(file.Position(spec.Assign), function, i18n.T(
				"%s is an alias, so it cannot have the method %s: leave out the =",
				"%s is een alias, en kan dus geen methode %s hebben: laat de = weg", name, method.Name()))
		}
	}
}

// exposeTypes gives an exported alias to each unexported type that the steps
// must name, to keep a variable of it.
func (s *Source) exposeTypes() {
	for _, name := range s.repairer.plan.Exposed {
		file, spec := typeSpec(s.Files, name)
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
			parameters, arguments = file.Source(spec.TypeParams), "["+strings.Join(names, ", ")+"]"
		}
		file.Append("type " + plan.ExposedPrefix + name + parameters + " = " + name + arguments)
	}
}

// typeSpec finds the declaration of a package-level type, or returns nil.
func typeSpec(files []*gosrc.File, name string) (*gosrc.File, *ast.TypeSpec) {
	for _, file := range files {
		for _, decl := range file.Syntax.Decls {
			g, ok := decl.(*ast.GenDecl)
			if !ok || g.Tok != token.TYPE {
				continue
			}
			for _, spec := range g.Specs {
				if spec := spec.(*ast.TypeSpec); spec.Name.Name == name {
					return file, spec
				}
			}
		}
	}
	return nil, nil
}
