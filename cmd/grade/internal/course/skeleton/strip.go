package skeleton

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
)

// This file says what [Derive] leaves of each kind of declaration.

// function returns the text of a function in the skeleton: a stub, unless it stays whole.
func (d *derivation) function(p *part, f *ast.FuncDecl) string {
	if p.whole || f.Body == nil {
		return d.ref.comment(f.Doc) + d.use(f, true)
	}
	if f.Recv != nil {
		d.use(f.Recv, false)
	}
	d.use(f.Type, false)
	return d.ref.comment(f.Doc) + d.ref.between(f.Pos(), f.Body.Lbrace) + "{\n" + course.Stub + "\n}"
}

// typeSpec returns the text of a type in the skeleton, and keeps the methods that go with it.
func (d *derivation) typeSpec(p *part, spec *ast.TypeSpec) string {
	t := d.ref.Info.Defs[spec.Name].Type()
	// A private error type is only here for a sentinel, which must work.
	p.whole = p.whole || !d.ref.isAsked(spec.Name.Name) && isError(t)
	if named, ok := t.(*types.Named); ok {
		for m := range named.Methods() {
			if method := d.byName[m]; method != nil && (d.ref.isAsked(m.Name()) || d.inInterface(m.Name())) {
				if p.whole && !spec.Name.IsExported() && !method.whole {
					method.whole, method.kept = true, false
				}
				d.keep(method)
			}
		}
	}

	fields, ok := spec.Type.(*ast.StructType)
	if !ok || p.whole {
		return d.ref.comment(spec.Doc) + d.use(spec, p.whole) + d.trailing(spec.Comment)
	}

	if spec.TypeParams != nil {
		d.use(spec.TypeParams, false)
	}
	var lines []string
	for _, field := range fields.Fields.List {
		if line := d.field(field); line != "" {
			lines = append(lines, "\n"+d.ref.comment(field.Doc)+line+d.trailing(field.Comment))
		}
	}
	if lines != nil {
		lines = append(lines, "\n")
	}
	return d.ref.comment(spec.Doc) + d.ref.between(spec.Pos(), fields.Pos()) + "struct{" + strings.Join(lines, "") + "}"
}

func isError(t types.Type) bool {
	return types.NewMethodSet(types.NewPointer(t)).Lookup(nil, "Error") != nil
}

// inInterface reports whether an exported interface asks for a method of that name.
func (d *derivation) inInterface(method string) bool {
	scope := d.ref.Types.Scope()
	return slices.ContainsFunc(scope.Names(), func(name string) bool {
		t := scope.Lookup(name).Type()
		return token.IsExported(name) && types.IsInterface(t) && types.NewMethodSet(t).Lookup(d.ref.Types, method) != nil
	})
}

// field returns the exported part of a field. An embedded type may lend exported members.
func (d *derivation) field(field *ast.Field) string {
	var names []string
	for _, name := range field.Names {
		if d.ref.isAsked(name.Name) {
			names = append(names, name.Name)
		}
	}
	if field.Names != nil && names == nil {
		return ""
	}
	return strings.Join(names, ", ") + " " + d.use(field.Type, false) + d.ref.between(field.Type.End(), field.End())
}

func (d *derivation) trailing(comment *ast.CommentGroup) string {
	if comment == nil {
		return ""
	}
	return " " + d.ref.text(comment)
}

// valueSpec returns the text of constants or variables in the skeleton.
func (d *derivation) valueSpec(p *part, spec *ast.ValueSpec) string {
	group := p.decl.(*ast.GenDecl)
	if group.Tok == token.CONST && d.dependsOnOrder(group) {
		for _, other := range d.parts {
			if other.decl == p.decl {
				d.keep(other)
			}
		}
	}
	if p.whole || group.Tok == token.CONST || d.standsAlone(spec, map[*part]bool{}) {
		return d.ref.comment(spec.Doc) + d.use(spec, p.whole) + d.trailing(spec.Comment)
	}

	// Its value would run the student's code, or give the solution away.
	var lines []string
	for _, v := range p.names {
		if v.Name() != "_" {
			lines = append(lines, v.Name()+" "+d.spell(p.file, v.Type()))
		}
	}
	separator := "\n"
	if group.Lparen == token.NoPos {
		separator = "\nvar "
	}
	return d.ref.comment(spec.Doc) + strings.Join(lines, separator) + d.trailing(spec.Comment)
}

// dependsOnOrder reports whether the values in a group of constants depend on their places in it.
func (d *derivation) dependsOnOrder(group *ast.GenDecl) bool {
	return slices.Contains(d.referred(group), types.Universe.Lookup("iota")) ||
		slices.ContainsFunc(group.Specs, func(spec ast.Spec) bool { return spec.(*ast.ValueSpec).Values == nil })
}

// standsAlone reports whether a variable's value needs none of the reference's
// functions, nor a private field that the skeleton will lack.
func (d *derivation) standsAlone(spec *ast.ValueSpec, seen map[*part]bool) bool {
	for n := range ast.Preorder(spec) {
		if _, ok := n.(*ast.FuncLit); ok {
			return false
		}
	}

	for _, obj := range d.referred(spec) {
		p := d.byName[obj]
		if p == nil || seen[p] {
			continue
		}
		seen[p] = true
		switch node := p.node.(type) {
		case *ast.FuncDecl:
			return false
		case *ast.ValueSpec:
			if !d.standsAlone(node, seen) {
				return false
			}
		case *ast.TypeSpec:
			if (obj.Exported() || !isError(obj.Type())) && hasPrivateField(obj.Type()) {
				return false
			}
		}
	}
	return true
}

func hasPrivateField(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	isPrivate := func(f *types.Var) bool { return !f.Exported() }
	return ok && slices.ContainsFunc(slices.Collect(fields.Fields()), isPrivate)
}

// spell writes a type for use in file, and keeps what it names.
func (d *derivation) spell(file *ast.File, t types.Type) string {
	text := types.TypeString(t, func(other *types.Package) string {
		if other == d.ref.Types {
			return ""
		}
		if d.spelt[file] == nil {
			d.spelt[file] = map[string]bool{}
		}
		d.spelt[file][other.Path()] = true
		return other.Name()
	})

	isPunctuation := func(r rune) bool { return strings.ContainsRune("*[](){},; <-", r) }
	for word := range strings.FieldsFuncSeq(text, isPunctuation) {
		if name, ok := d.ref.Types.Scope().Lookup(word).(*types.TypeName); ok {
			d.keep(d.byName[name])
		}
	}
	return text
}
