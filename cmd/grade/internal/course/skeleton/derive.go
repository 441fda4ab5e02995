package skeleton

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
)

// A derivation makes a skeleton of a reference. It starts from what is
// exported, and adds only the private parts that those cannot do without.
type derivation struct {
	ref     *Package
	parts   []*part
	byName  map[types.Object]*part
	imports map[*types.PkgName]bool // those still used
	dotted  map[*types.Package]bool // those whose names are used, with or without a qualifier
	// spelt holds the packages that a spelt-out type needs, by file and path.
	spelt map[*ast.File]map[string]bool
}

// A part is a function, or a spec of a type, constant or variable.
type part struct {
	file  *ast.File
	decl  ast.Decl
	node  ast.Node
	names []types.Object
	kept  bool
	whole bool   // with its body, value or private fields
	text  string // what stays of it
}

// Derive returns the skeleton of reference that students get, formatted and with its
// doc comments. It holds what is exported, with stubs for bodies, and only those
// private declarations that the rest needs in order to compile.
//
// The files named in given are code that students are given, and stay as they are.
// A file of which nothing remains is left out, unless it is the only one.
func Derive(reference *Package, given []string) ([]course.File, error) {
	d := &derivation{
		ref: reference, byName: map[types.Object]*part{},
		imports: map[*types.PkgName]bool{}, dotted: map[*types.Package]bool{},
		spelt: map[*ast.File]map[string]bool{},
	}
	for i, file := range d.ref.Syntax {
		d.split(file, slices.Contains(given, d.ref.Source[i].Name))
	}
	for _, p := range d.parts {
		if p.whole || slices.ContainsFunc(p.names, d.isAPI) {
			d.keep(p)
		}
	}

	var skeleton []course.File
	for i, file := range d.ref.Syntax {
		f, body := d.ref.Source[i], d.declarations(file)
		if body == "" && file.Doc == nil && len(d.ref.Syntax) > 1 {
			continue
		}
		if !slices.Contains(given, f.Name) {
			header := d.ref.between(file.FileStart, file.Name.End()) + "\n\n" + d.importsOf(file)
			var err error
			if f.Data, err = format.Source([]byte(header + body)); err != nil {
				return nil, fmt.Errorf("the skeleton of %s: %w", f.Name, err)
			}
		}
		skeleton = append(skeleton, f)
	}
	return skeleton, nil
}

// split adds the parts of a file. Those of a given file stay whole.
func (d *derivation) split(file *ast.File, given bool) {
	add := func(decl ast.Decl, node ast.Node, names ...*ast.Ident) {
		p := &part{file: file, decl: decl, node: node, whole: given}
		for _, name := range names {
			if obj := d.ref.Info.Defs[name]; obj != nil {
				p.names, d.byName[obj] = append(p.names, obj), p
			}
		}
		d.parts = append(d.parts, p)
	}

	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			add(decl, decl, decl.Name)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add(decl, spec, spec.Name)
				case *ast.ValueSpec:
					add(decl, spec, spec.Names...)
				}
			}
		}
	}
}

// isAPI reports whether obj is an exported name of the package, or func main.
// It is false for methods, which come with their types.
func (d *derivation) isAPI(obj types.Object) bool {
	isMain := obj.Name() == "main" && d.ref.Types.Name() == "main"
	return obj.Parent() == d.ref.Types.Scope() && (d.ref.isAsked(obj.Name()) || isMain)
}

// keep puts p in the skeleton, with all that it needs.
func (d *derivation) keep(p *part) {
	if p == nil || p.kept {
		return
	}
	p.kept = true
	switch node := p.node.(type) {
	case *ast.FuncDecl:
		p.text = d.function(p, node)
	case *ast.TypeSpec:
		p.text = d.typeSpec(p, node)
	case *ast.ValueSpec:
		p.text = d.valueSpec(p, node)
	}
}

// use returns n's text, and keeps all that it refers to. What code that stays
// whole refers to must work, so that stays whole too, unless it is asked of the student.
func (d *derivation) use(n ast.Node, whole bool) string {
	for _, obj := range d.referred(n) {
		if name, ok := obj.(*types.PkgName); ok {
			d.imports[name] = true
		}
		d.dotted[obj.Pkg()] = true
		if p := d.byName[obj]; p != nil {
			if whole && !p.whole && !d.ref.isAsked(obj.Name()) {
				p.whole, p.kept = true, false
			}
			d.keep(p)
		}
	}
	return d.ref.text(n)
}

// referred returns the objects that the names in n refer to.
func (d *derivation) referred(n ast.Node) (objects []types.Object) {
	for n := range ast.Preorder(n) {
		if id, ok := n.(*ast.Ident); ok && d.ref.Info.Uses[id] != nil {
			obj := d.ref.Info.Uses[id]
			if f, ok := obj.(*types.Func); ok {
				obj = f.Origin()
			}
			objects = append(objects, obj)
		}
	}
	return objects
}

// declarations returns what stays of a file's declarations, in their order and groups.
func (d *derivation) declarations(file *ast.File) string {
	var b strings.Builder
	for _, decl := range file.Decls {
		var texts []string
		for _, p := range d.parts {
			if p.decl == decl && p.kept {
				texts = append(texts, p.text)
			}
		}
		switch group, _ := decl.(*ast.GenDecl); {
		case texts == nil:
		case group == nil:
			b.WriteString(texts[0] + "\n\n")
		case group.Lparen == token.NoPos:
			fmt.Fprintf(&b, "%s%s %s\n\n", d.ref.comment(group.Doc), group.Tok, texts[0])
		default:
			fmt.Fprintf(&b, "%s%s (\n%s\n)\n\n", d.ref.comment(group.Doc), group.Tok, strings.Join(texts, "\n"))
		}
	}
	return b.String()
}

// importsOf returns the import declaration that what stays of a file needs.
func (d *derivation) importsOf(file *ast.File) string {
	var specs []string
	for _, spec := range file.Imports {
		if name := d.ref.Info.PkgNameOf(spec); d.imports[name] || name.Name() == "." && d.dotted[name.Imported()] {
			specs = append(specs, d.ref.text(spec))
		}
	}
	for path := range d.spelt[file] {
		if quoted := fmt.Sprintf("%q", path); !slices.Contains(specs, quoted) {
			specs = append(specs, quoted)
		}
	}

	switch len(specs) {
	case 0:
		return ""
	case 1:
		return "import " + specs[0] + "\n\n"
	}
	return "import (\n" + strings.Join(specs, "\n") + "\n)\n\n"
}
