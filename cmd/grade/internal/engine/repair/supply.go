package repair

import (
	"fmt"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// supplyMissing takes from the skeleton what the submission lacks: the API, so
// that the rest still compiles, and the given code that it uses.
func (s *Source) supplyMissing() {
	// What is supplied can itself need more.
	for again := true; again; {
		again = s.supply(s.missing(), gosrc.PackageNames(s.Files))
	}
}

// Complete reports whether s has not failed, and needs no declaration from the skeleton.
func (s *Source) Complete() bool {
	if s.Failed {
		return false
	}
	missing := s.missing()
	for name := range gosrc.PackageNames(s.repairer.skeleton) {
		if missing(name) {
			return false
		}
	}
	return true
}

// missing returns a function that reports whether the files, as they are now,
// need the skeleton's declaration of a name.
func (s *Source) missing() func(name string) bool {
	declared, mentioned, inherits := gosrc.PackageNames(s.Files), map[string]bool{}, map[string]bool{}
	for _, file := range s.Files {
		for n := range ast.Preorder(file.Syntax) {
			switch n := n.(type) {
			case *ast.Ident:
				mentioned[n.Name] = true
			case *ast.TypeSpec:
				inherits[n.Name.Name] = inherits[n.Name.Name] || mayInherit(n)
			}
		}
	}

	return func(name string) bool {
		typ, method, isMethod := strings.Cut(name, ".")
		switch {
		case declared[name] || s.supplied[name] || name == "init":
			return false
		case !isMethod:
			return s.repairer.isAPI(name) || mentioned[name] && name != "main"
		}
		// Only the type checker knows whether a type inherits the method.
		return !inherits[typ] &&
			(s.repairer.isAPI(name) && declared[typ] || s.supplied[typ] || mentioned[method] && declared[typ])
	}
}

// mayInherit reports whether a type can have methods that are declared for another.
func mayInherit(spec *ast.TypeSpec) bool {
	s, ok := spec.Type.(*ast.StructType)
	embedded := func(f *ast.Field) bool { return len(f.Names) == 0 }
	return spec.Assign.IsValid() || ok && slices.ContainsFunc(s.Fields.List, embedded)
}

// supply adds the skeleton's declarations of the wanted names, and reports
// whether there were any.
func (s *Source) supply(wanted func(string) bool, declared map[string]bool) (added bool) {
	for _, from := range s.repairer.skeleton {
		var code []string
		used := map[string]bool{}
		for _, decl := range from.Syntax.Decls {
			if !slices.ContainsFunc(gosrc.DeclaredNames(decl), wanted) {
				continue
			}
			text, nodes := s.copyDeclaration(from, decl, declared)
			code = append(code, text)
			for _, node := range nodes {
				for n := range ast.Preorder(node) {
					if id, ok := n.(*ast.Ident); ok {
						used[id.Name] = true
					}
				}
			}
		}
		if len(code) == 0 {
			continue
		}

		for _, spec := range from.Syntax.Imports {
			if used[gosrc.ImportName(spec)] || gosrc.ImportName(spec) == "." {
				code = slices.Insert(code, 0, "import "+from.Source(spec))
			}
		}
		file := &gosrc.File{Name: fmt.Sprint("given", len(s.Files), ".go")}
		file.Text = []byte("package " + s.repairer.plan.Package + "\n" + strings.Join(code, "\n") + "\n")
		if file.Parse(s.fset) == nil && s.renameImports(file) == nil {
			s.Files, added = append(s.Files, file), true
		}
	}
	return added
}

// renameImports keeps the imports of given code clear of the student's own names.
func (s *Source) renameImports(given *gosrc.File) error {
	declared := gosrc.PackageNames(s.Files)
	for _, spec := range given.Syntax.Imports {
		name := gosrc.ImportName(spec)
		if !declared[name] {
			continue
		}
		given.Replace(spec.Pos(), spec.End(), plan.OwnPrefix+name+" "+spec.Path.Value)
		for n := range ast.Preorder(given.Syntax) {
			if selector, ok := n.(*ast.SelectorExpr); ok && given.Source(selector.X) == name {
				given.Replace(selector.X.Pos(), selector.X.End(), plan.OwnPrefix+name)
			}
		}
	}
	if given.Apply() {
		return given.Parse(s.fset)
	}
	return nil
}

// copyDeclaration returns a skeleton's declaration, and the syntax that it was made of.
// A function that the student had to write comes with a broken body.
func (s *Source) copyDeclaration(from *gosrc.File, decl ast.Decl, declared map[string]bool) (string, []ast.Node) {
	for _, name := range gosrc.DeclaredNames(decl) {
		s.supplied[name] = true
	}
	f, ok := decl.(*ast.FuncDecl)
	if !ok || f.Body == nil {
		return without(from, decl, declared), []ast.Node{decl}
	}

	name := gosrc.FuncName(f)
	if !s.Broken[name] && name != "main" && !gosrc.ContainsStub(from.Source(f.Body)) {
		return from.Source(f), []ast.Node{f}
	}
	if !s.Broken[name] {
		s.reportMissing(name, from.Signature(f))
	}
	s.Broken[name] = true
	return from.Signature(f) + " {" + stubBody(name) + "}", []ast.Node{f.Type}
}

// without returns decl with a blank in the place of each name that is taken.
func without(from *gosrc.File, decl ast.Decl, taken map[string]bool) string {
	var out strings.Builder
	done := decl.Pos()
	blank := func(id *ast.Ident) {
		if taken[id.Name] {
			out.WriteString(from.Between(done, id.Pos()))
			out.WriteString("_")
			done = id.End()
		}
	}

	if g, ok := decl.(*ast.GenDecl); ok {
		for _, spec := range g.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				blank(spec.Name)
			case *ast.ValueSpec:
				for _, id := range spec.Names {
					blank(id)
				}
			}
		}
	}
	out.WriteString(from.Between(done, decl.End()))
	return out.String()
}

// reportMissing reports a function that the student had to write, and points at
// one of theirs if that looks like a misspelling of it.
func (s *Source) reportMissing(name, signature string) {
	own := map[string]diag.Pos{}
	for _, file := range s.Files[:len(s.Submission.Files)] {
		for _, decl := range file.Syntax.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && s.repairer.skeletonFunction(gosrc.FuncName(f)) == "" {
				own[gosrc.FuncName(f)] = file.Position(f.Name.Pos())
			}
		}
	}

	found := misspelling(name, slices.Sorted(maps.Keys(own)))
	d := s.report(own[found], name, i18n.T("%s is missing", "%s ontbreekt", name))
	d.Want = signature
	if found != "" {
		d.Help = renameHelp(found, name)
	}
}
