package repair

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"
)

// This file protects a struct field by field, so that a student may add their own.

// A field is one named or embedded field of a struct.
type field struct {
	name string
	decl *ast.Field // which may declare others too
}

// structOf returns p's spec and struct if it declares a struct type, or else nil.
func structOf(p part) (*ast.TypeSpec, *ast.StructType) {
	if spec, ok := p.node.(*ast.TypeSpec); ok {
		if fields, ok := spec.Type.(*ast.StructType); ok {
			return spec, fields
		}
	}
	return nil, nil
}

// areStructs reports whether two parts declare struct types that can differ only in their fields.
func areStructs(a, b part) bool {
	head := func(p part) []string {
		spec, fields := structOf(p)
		if fields == nil {
			return nil
		}
		return tokensOf(p.file.Between(spec.Pos(), fields.Pos()))
	}
	return head(a) != nil && slices.Equal(head(a), head(b))
}

func fieldsOf(s *ast.StructType) (fields []field) {
	for _, decl := range s.Fields.List {
		for _, id := range decl.Names {
			fields = append(fields, field{id.Name, decl})
		}
		if len(decl.Names) == 0 {
			fields = append(fields, field{embeddedName(decl.Type), decl})
		}
	}
	return fields
}

// embeddedName returns the T of an embedded T, *T, pkg.T or T[E].
func embeddedName(t ast.Expr) string {
	for n := range ast.Preorder(t) {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			return n.Sel.Name
		case *ast.Ident:
			return n.Name
		}
	}
	return ""
}

// alteredFields returns the fields of the struct in wanted that the one in theirs lacks or has otherwise.
func alteredFields(theirs, wanted part) []field {
	meaning := func(p part, f field) string {
		text := fmt.Sprint(f.name, len(f.decl.Names) == 0, essence(p.file, f.decl.Type))
		if f.decl.Tag != nil {
			text += f.decl.Tag.Value
		}
		return text
	}
	_, have := structOf(theirs)
	_, want := structOf(wanted)
	return slices.DeleteFunc(fieldsOf(want), func(w field) bool {
		same := func(h field) bool { return meaning(theirs, h) == meaning(wanted, w) }
		return slices.ContainsFunc(fieldsOf(have), same)
	})
}

// restoreFields gives the student's struct the teacher's fields again, and leaves its others.
func restoreFields(theirs, wanted part, c *copier) {
	c.from = wanted.file
	spell := func(f field, typ string) string {
		if len(f.decl.Names) > 0 {
			typ = f.name + " " + typ
		}
		if f.decl.Tag != nil {
			typ += " " + f.decl.Tag.Value
		}
		return strings.Join(tokensOf(typ), " ")
	}

	_, have := structOf(theirs)
	altered, fields := alteredFields(theirs, wanted), fieldsOf(have)
	for _, decl := range have.Fields.List {
		var code []string
		before := len(altered)
		for _, f := range fields {
			switch i := slices.IndexFunc(altered, func(w field) bool { return w.name == f.name }); {
			case f.decl != decl:
			case i < 0:
				code = append(code, spell(f, theirs.file.Source(decl.Type)))
			default:
				code = append(code, spell(altered[i], c.text(altered[i].decl.Type, nil)))
				altered = slices.Delete(altered, i, i+1)
			}
		}
		if len(altered) < before {
			theirs.file.Replace(decl.Pos(), decl.End(), strings.Join(code, "; "))
		}
	}

	var lacking strings.Builder
	for _, f := range altered {
		lacking.WriteString(spell(f, c.text(f.decl.Type, nil)) + "; ")
	}
	theirs.file.Replace(have.Fields.Opening, have.Fields.Opening+1, "{"+lacking.String())
}
