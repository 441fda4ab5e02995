package repair

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// addCopy adds a file with the ordered parts of one of the skeleton's files, if it has any.
func (s *Source) addCopy(from *gosrc.File, o *order) {
	c := s.newCopier(from)
	var code []string
	for p := range partsOf(from) {
		if o.parts[p] {
			code = append(code, c.declaration(p, o.declared))
		}
	}
	if len(code) == 0 {
		return
	}

	for _, spec := range from.Syntax.Imports {
		if gosrc.ImportName(spec) == "_" {
			code = slices.Insert(code, 0, "import "+from.Source(spec))
		}
	}
	s.addFile(from.Name, c.importDecls()+"\n"+strings.Join(code, "\n")+"\n")
}

// addFile adds a file in which code follows the package's name. It is built in the place
// of a file that is called origin.
func (s *Source) addFile(origin, code string) {
	file := &gosrc.File{Name: fmt.Sprint("given", len(s.Files), ".go")}
	file.Text = []byte("package " + s.repairer.plan.Package + code)
	if file.Parse(s.fset) == nil {
		s.Files, s.written = append(s.Files, file), append(s.written, new(*file))
		s.origins[file] = origin
	}
}

// inBuildOrder returns the files in the order in which they are initialised. As with
// the go command, that goes by their names, so given code stands where its file would.
func (s *Source) inBuildOrder() []*gosrc.File {
	files := slices.Clone(s.handedIn())
	for _, given := range s.Files[len(files):] {
		i := slices.IndexFunc(files, func(file *gosrc.File) bool { return s.origins[file] >= s.origins[given] })
		if i < 0 {
			i = len(files)
		}
		files = slices.Insert(files, i, given)
	}
	return files
}

// standsIn reports whether the skeleton's part p is supplied as a broken function,
// since the student had to write it.
func (s *Source) standsIn(p part) bool {
	f := p.function()
	if f == nil || f.Body == nil || p.isAnonymous() {
		return false
	}
	name := gosrc.FuncName(f)
	return s.Broken[name] || s.isStudents(name) || p.isStub() || name == "main" && !s.repairer.protected[name]
}

// copied returns the syntax of p that a submission gets.
func (s *Source) copied(p part) []ast.Node {
	switch f := p.function(); {
	case !s.standsIn(p):
		return []ast.Node{p.node}
	case f.Recv != nil:
		return []ast.Node{f.Recv, f.Type}
	default:
		return []ast.Node{f.Type}
	}
}

// A copier spells the code of one of the skeleton's files so that it means the same
// among a student's declarations.
type copier struct {
	source  *Source
	from    *gosrc.File
	imports map[string]bool // the paths that the copies need, each under its [plan.Alias]
}

func (s *Source) newCopier(from *gosrc.File) *copier {
	return &copier{source: s, from: from, imports: map[string]bool{}}
}

// importDecls returns the imports that the copies need, to follow a package clause on its line.
func (c *copier) importDecls() (code string) {
	for _, path := range slices.Sorted(maps.Keys(c.imports)) {
		code += fmt.Sprintf("; import %s %q", plan.Alias(path), path)
	}
	return code
}

// declaration returns p as a declaration of its own, with a blank in the place of
// each name that is declared already or is the student's to declare.
func (c *copier) declaration(p part, declared map[string]bool) string {
	s := c.source
	if f := p.function(); s.standsIn(p) {
		name := gosrc.FuncName(f)
		if !s.Broken[name] {
			s.reportMissing(name)
		}
		s.Broken[name] = true
		return c.text(&ast.FuncDecl{Recv: f.Recv, Name: f.Name, Type: f.Type}, nil) + " {" + stubBody(name) + "}"
	}

	blank := func(name string) bool { return p.function() == nil && (declared[name] || s.isStudents(name)) }
	text := c.text(p.node, blank)
	if p.node != p.decl {
		text = p.decl.(*ast.GenDecl).Tok.String() + " " + text
	}
	return text
}

// text returns the code of root. It declares no package-level name for which blank,
// which may be nil, holds.
func (c *copier) text(root ast.Node, blank func(name string) bool) string {
	r := c.source.repairer
	var out strings.Builder
	done, selected := root.Pos(), map[*ast.Ident]bool{}
	keys := map[ast.Node]string{}
	for n := range ast.Preorder(root) {
		if key := keys[n]; key != "" {
			out.WriteString(c.from.Between(done, n.Pos()) + key + ": ")
			done = n.Pos()
		}
		switch n := n.(type) {
		case *ast.CompositeLit:
			c.nameFields(n, keys)
		case *ast.SelectorExpr:
			selected[n.Sel] = true
		case *ast.Ident:
			name := c.identifier(n, selected[n])
			if declared := r.nameOf(r.info.Defs[n]); declared != "" && blank != nil && blank(declared) {
				name = "_"
			}
			out.WriteString(c.from.Between(done, n.Pos()) + name)
			done = n.End()
		}
	}
	return out.String() + c.from.Between(done, root.End())
}

// identifier returns the code that stands for id, which follows a dot if it is selected.
func (c *copier) identifier(id *ast.Ident, selected bool) string {
	r := c.source.repairer
	use := func(path string) string {
		c.imports[path] = true
		return plan.Alias(path)
	}

	obj := cmp.Or(r.info.Uses[id], r.info.Defs[id])
	switch pkg, isPackage := obj.(*types.PkgName); {
	case obj == nil:
	case isPackage:
		return use(pkg.Imported().Path())
	case c.source.aside[r.nameOf(obj)]:
		return plan.OwnPrefix + id.Name
	case !selected && obj.Pkg() != nil && obj.Pkg() != r.api && obj.Parent() == obj.Pkg().Scope():
		return use(obj.Pkg().Path()) + "." + id.Name // it comes from a dot import
	}
	return id.Name
}

// nameFields adds to keys the field of each element of a literal such as Point{1, 2}.
// With those, it still compiles when a student has added a field.
func (c *copier) nameFields(lit *ast.CompositeLit, keys map[ast.Node]string) {
	t := c.source.repairer.info.TypeOf(lit)
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok {
		return
	}
	fields, ok := named.Underlying().(*types.Struct)
	if !ok || fields.NumFields() != len(lit.Elts) {
		return
	}
	for i, element := range lit.Elts {
		if _, keyed := element.(*ast.KeyValueExpr); !keyed {
			keys[element] = fields.Field(i).Name()
		}
	}
}
