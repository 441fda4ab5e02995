package planner

import (
	"cmp"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// usualNames maps each standard package's name to its path. Of packages with
// the same name, it takes the one that is most often meant.
func usualNames(std []string) map[string]string {
	names := map[string]string{}
	for _, p := range std {
		name := gosrc.PackageName(p)
		if old, taken := names[name]; !taken || len(p) < len(old) {
			names[name] = p
		}
	}
	names["rand"], names["template"], names["scanner"] = "math/rand", "text/template", "text/scanner"
	return names
}

// checkImportPolicy refuses a misspelt package, which would allow or deny nothing.
func (p *planner) checkImportPolicy() {
	policy, module, std := p.exercise.Imports, &p.exercise.Module, p.tools.Std()
	for _, name := range slices.Concat(policy.Allow, policy.Deny) {
		covered := func(path string) bool { return strings.HasPrefix(path+"/", name+"/") }
		if slices.ContainsFunc(std, covered) || slices.ContainsFunc(module.Requires, covered) ||
			module.Provides(name) || slices.ContainsFunc(slices.Collect(maps.Keys(module.Shared)), covered) {
			continue
		}
		cause := strconv.Quote(name) + " is not a package of the standard library"
		if host, _, _ := strings.Cut(name, "/"); strings.Contains(host, ".") {
			cause += ", nor of a module that go.mod requires"
		}
		if meant := cmp.Or(p.packages[name], diag.Nearest(name, std)); meant != "" {
			cause += "; did you mean " + meant + "?"
		}
		p.mistake(policy.Places[name], cause)
	}
}

// addImport adds an import to the syntax tree of file.
func addImport(file *ast.File, name, importPath string) {
	spec := &ast.ImportSpec{
		Name: ast.NewIdent(name),
		Path: &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(importPath)},
	}
	file.Imports = append(file.Imports, spec)
	file.Decls = slices.Insert(file.Decls, 0, ast.Decl(&ast.GenDecl{Tok: token.IMPORT, Specs: []ast.Spec{spec}}))
}

// importMissing imports the packages that file uses by their usual names, and
// reports whether there were any.
func (p *planner) importMissing(file *ast.File) bool {
	missing := map[string]string{}
	ast.Inspect(file, func(n ast.Node) bool {
		selector, ok := n.(*ast.SelectorExpr)
		if !ok {
			return true
		}
		id, ok := selector.X.(*ast.Ident)
		if !ok || p.packages[id.Name] == "" {
			return true
		}
		if _, obj := p.pkg.Scope().Innermost(id.Pos()).LookupParent(id.Name, id.Pos()); obj != nil {
			return true
		}

		if missing[id.Name] == "" {
			missing[id.Name] = p.packages[id.Name]
		}
		if missing[id.Name] == "math/rand" && onlyInRandV2(selector.Sel.Name) {
			missing[id.Name] = "math/rand/v2"
		}
		return true
	})

	for name, importPath := range missing {
		addImport(file, name, importPath)
	}
	return len(missing) > 0
}

// importedPackages returns the paths of the packages that are in use, by name.
func (p *planner) importedPackages() map[string]string {
	paths := map[string]string{}
	for _, spec := range slices.Concat(p.helpers.file.Imports, p.script.file.Imports) {
		if spec.Name.Name != "." {
			paths[spec.Name.Name] = gosrc.ImportPath(spec)
		}
	}
	return paths
}

// onlyInRandV2 reports whether the use of a name shows that rand means
// math/rand/v2.
func onlyInRandV2(name string) bool {
	return strings.HasSuffix(name, "N") || name == "NewPCG" || name == "NewChaCha8"
}
