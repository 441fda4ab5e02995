package compile

import (
	"fmt"
	"go/ast"
	"go/token"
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
func (b *build) supplyMissing() {
	declared, mentioned, inherits := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, d := range b.drafts {
		for _, decl := range d.file.Decls {
			for _, name := range declaredNames(decl) {
				declared[name] = true
			}
		}
		for n := range ast.Preorder(d.file) {
			switch n := n.(type) {
			case *ast.Ident:
				mentioned[n.Name] = true
			case *ast.TypeSpec:
				inherits[n.Name.Name] = inherits[n.Name.Name] || mayInherit(n)
			}
		}
	}
	missing := func(name string) bool {
		typ, method, isMethod := strings.Cut(name, ".")
		switch {
		case declared[name] || b.supplied[name] || name == "init":
			return false
		case !isMethod:
			return b.isAPI(name) || mentioned[name] && name != "main"
		}
		// Only the type checker knows whether a type inherits the method.
		return !inherits[typ] && (b.isAPI(name) && declared[typ] || b.supplied[typ] || mentioned[method] && declared[typ])
	}
	if b.supply(missing, declared) {
		b.supplyMissing()
	}
}

// isAPI reports whether the skeleton's declaration of name is demanded.
func (c *Compiler) isAPI(name string) bool {
	outer, inner, isMethod := strings.Cut(name, ".")
	return token.IsExported(outer) && (!isMethod || token.IsExported(inner)) || name == "main" && c.isProgram()
}

// isProgram reports whether a case runs the submission's main.
func (c *Compiler) isProgram() bool {
	for _, planned := range c.plan.Cases {
		for _, step := range planned.Steps {
			if slices.Contains(step.Calls, "main") {
				return true
			}
		}
	}
	return false
}

func mayInherit(spec *ast.TypeSpec) bool {
	s, ok := spec.Type.(*ast.StructType)
	return spec.Assign.IsValid() || ok && slices.ContainsFunc(s.Fields.List, func(f *ast.Field) bool { return len(f.Names) == 0 })
}

// supply adds the skeleton's declarations of the wanted names, and reports
// whether there were any.
func (b *build) supply(wanted func(string) bool, declared map[string]bool) (added bool) {
	for _, from := range b.skeleton {
		var code []string
		used := map[string]bool{}
		for _, decl := range from.file.Decls {
			if !slices.ContainsFunc(declaredNames(decl), wanted) {
				continue
			}
			text, nodes := b.borrow(from, decl, declared)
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
		for _, spec := range from.file.Imports {
			if used[gosrc.ImportName(spec)] || gosrc.ImportName(spec) == "." {
				code = slices.Insert(code, 0, "import "+from.source(spec))
			}
		}
		d := &draft{name: fmt.Sprint("given", len(b.drafts), ".go")}
		d.text = []byte("package " + b.plan.Package + "\n" + strings.Join(code, "\n") + "\n")
		if d.parse(b.fset) == nil && b.renameImports(d) == nil {
			b.drafts, added = append(b.drafts, d), true
		}
	}
	return added
}

// renameImports keeps the imports of given code clear of the student's own names.
func (b *build) renameImports(given *draft) error {
	for _, spec := range given.file.Imports {
		name := gosrc.ImportName(spec)
		declares := func(decl ast.Decl) bool { return slices.Contains(declaredNames(decl), name) }
		if !slices.ContainsFunc(b.drafts, func(d *draft) bool { return slices.ContainsFunc(d.file.Decls, declares) }) {
			continue
		}
		given.replace(spec.Pos(), spec.End(), plan.OwnPrefix+name+" "+spec.Path.Value)
		for n := range ast.Preorder(given.file) {
			if selector, ok := n.(*ast.SelectorExpr); ok && given.source(selector.X) == name {
				given.replace(selector.X.Pos(), selector.X.End(), plan.OwnPrefix+name)
			}
		}
	}
	if given.apply() {
		return given.parse(b.fset)
	}
	return nil
}

// borrow returns a skeleton's declaration, and the syntax that it was made of.
// A function that the student had to write comes with a broken body.
func (b *build) borrow(from *draft, decl ast.Decl, declared map[string]bool) (string, []ast.Node) {
	for _, name := range declaredNames(decl) {
		b.supplied[name] = true
	}
	f, ok := decl.(*ast.FuncDecl)
	if !ok || f.Body == nil {
		return without(from, decl, declared), []ast.Node{decl}
	}
	name := gosrc.FuncName(f)
	if !b.Broken[name] && name != "main" && !gosrc.ContainsStub(from.source(f.Body)) {
		return from.source(f), []ast.Node{f}
	}
	if !b.Broken[name] {
		b.reportMissing(name, signatureText(from, f))
	}
	b.Broken[name] = true
	return signatureText(from, f) + " {" + stubBody(name) + "}", []ast.Node{f.Type}
}

// without returns decl with a blank in the place of each name that is taken.
func without(from *draft, decl ast.Decl, taken map[string]bool) string {
	var out strings.Builder
	done := decl.Pos()
	blank := func(id *ast.Ident) {
		if taken[id.Name] {
			out.Write(from.text[from.lines.Offset(done):from.lines.Offset(id.Pos())])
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
	out.Write(from.text[from.lines.Offset(done):from.lines.Offset(decl.End())])
	return out.String()
}

func signatureText(d *draft, f *ast.FuncDecl) string {
	return string(d.text[d.lines.Offset(f.Pos()):d.lines.Offset(f.Type.End())])
}

func (b *build) reportMissing(name, signature string) {
	own := map[string]diag.Pos{}
	for _, d := range b.drafts[:len(b.submission.Files)] {
		for _, decl := range d.file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && b.skeletonFunction(gosrc.FuncName(f)) == "" {
				own[gosrc.FuncName(f)] = d.at(f.Name.Pos())
			}
		}
	}
	found := misspelling(name, slices.Sorted(maps.Keys(own)))
	d := b.report(own[found], name, i18n.T("%s is missing", "%s ontbreekt", name))
	d.Want = signature
	if found != "" {
		d.Help = renameHelp(found, name)
	}
}

// skeletonFunction returns the skeleton's signature of the named function, or "".
func (c *Compiler) skeletonFunction(name string) string {
	for _, d := range c.skeleton {
		for _, decl := range d.file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && gosrc.FuncName(f) == name {
				return signatureText(d, f)
			}
		}
	}
	return ""
}
