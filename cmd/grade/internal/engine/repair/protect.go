package repair

import (
	"fmt"
	"go/ast"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// An Alteration is a declaration of a protected file that a student has changed.
type Alteration struct {
	Name string // as [gosrc.DeclaredNames] gives it, or "_" for a blank variable
	File string // the protected file
}

// An alteration is an [Alteration] with the two versions.
type alteration struct {
	name           string
	id             *ast.Ident // the name in theirs
	theirs, wanted part
}

// restoreProtected puts the protected declarations back as the teacher wrote them.
// What the student has added stays.
func (s *Source) restoreProtected() error {
	start, imports := s.absentStartUp(), map[*gosrc.File]*copier{}
	for _, a := range s.alterations() {
		s.Altered = append(s.Altered, Alteration{Name: a.name, File: a.wanted.file.Name})

		_, isGroup := a.theirs.node.(*ast.GenDecl)
		switch {
		case areStructs(a.theirs, a.wanted):
			if imports[a.theirs.file] == nil {
				imports[a.theirs.file] = s.newCopier(nil)
			}
			restoreFields(a.theirs, a.wanted, imports[a.theirs.file])
		case isGroup || len(a.theirs.names()) > 1:
			a.theirs.file.Replace(a.id.Pos(), a.id.End(), "_") // the others keep their places
		default:
			a.theirs.remove()
		}
	}
	for file, c := range imports {
		file.Replace(file.Syntax.Name.End(), file.Syntax.Name.End(), c.importDecls())
	}
	if err := gosrc.ApplyEdits(s.fset, s.Files); err != nil {
		return err
	}

	s.setAside()
	for _, file := range s.Files {
		s.written = append(s.written, new(*file))
	}
	s.supply(s.isDue, start...)
	return nil
}

// alterations returns the protected declarations that the submission has otherwise.
func (s *Source) alterations() (found []alteration) {
	r := s.repairer
	if len(r.protectedFiles) == 0 || s.author == Teacher {
		return nil
	}

	absent := s.absentStartUp()
	for theirs := range partsOf(s.handedIn()...) {
		if theirs.isAnonymous() {
			// Without a name, only its file says that it is the teacher's.
			file := path.Base(s.origins[theirs.file])
			i := slices.IndexFunc(absent, func(wanted part) bool {
				return wanted.file.Name == file && slices.Equal(wanted.names(), theirs.names())
			})
			if i >= 0 && !slices.ContainsFunc(r.parts, func(p part) bool { return sameCode(p, theirs) }) {
				id := definitions(theirs)[0].id
				found, absent = append(found, alteration{id.Name, id, theirs, absent[i]}), slices.Delete(absent, i, i+1)
			}
			continue
		}

		for _, d := range definitions(theirs) {
			if wanted := r.byName[d.name]; r.protected[d.name] && !keeps(theirs, d, wanted) {
				found = append(found, alteration{d.name, d.id, theirs, wanted})
			}
		}
	}
	return found
}

// absentStartUp returns the protected inits and blank variables of which s has no copy.
func (s *Source) absentStartUp() (absent []part) {
	for p := range partsOf(s.repairer.protectedFiles...) {
		if p.isAnonymous() && !p.isStub() && s.author == Student && !s.hasCopyOf(p) {
			absent = append(absent, p)
		}
	}
	return absent
}

// hasCopyOf reports whether the student has handed in the skeleton's part p.
func (s *Source) hasCopyOf(p part) bool {
	for theirs := range partsOf(s.handedIn()...) {
		if theirs.isAnonymous() && sameCode(p, theirs) {
			return true
		}
	}
	return false
}

func sameCode(a, b part) bool {
	return slices.Equal(a.names(), b.names()) && essence(a.file, a.node) == essence(b.file, b.node)
}

// keeps reports whether d, of the student's part theirs, says all that the teacher's part wanted does.
func keeps(theirs part, d definition, wanted part) bool {
	if areStructs(theirs, wanted) {
		return len(alteredFields(theirs, wanted)) == 0
	}
	return slices.ContainsFunc(definitions(wanted), func(w definition) bool {
		return w.name == d.name && w.meaning() == d.meaning()
	})
}

// A definition is one of the names that a part declares.
type definition struct {
	name string
	id   *ast.Ident
	// meaning returns a text that is equal for definitions that say the same,
	// however they are grouped with others.
	meaning func() string
}

func definitions(p part) (all []definition) {
	whole := func() string { return essence(p.file, p.node) }
	var specs []ast.Spec
	switch n := p.node.(type) {
	case *ast.FuncDecl:
		return []definition{{gosrc.FuncName(n), n.Name, whole}}
	case *ast.TypeSpec:
		return []definition{{n.Name.Name, n.Name, whole}}
	case *ast.ValueSpec:
		specs = append(specs, n)
	case *ast.GenDecl:
		specs = n.Specs
	}

	var last *ast.ValueSpec // a constant without a value repeats the one before
	for place, spec := range specs {
		if spec := spec.(*ast.ValueSpec); last == nil || len(spec.Values) > 0 {
			last = spec
		}
		for i, id := range spec.(*ast.ValueSpec).Names {
			source := last
			all = append(all, definition{id.Name, id, func() string { return valueMeaning(p, source, i, place) }})
		}
	}
	return all
}

// valueMeaning is the meaning of the i-th name of spec, which has a place in its group.
func valueMeaning(p part, spec *ast.ValueSpec, i, place int) string {
	meaning := []string{p.decl.(*ast.GenDecl).Tok.String(), essence(p.file, spec.Type)}
	switch {
	case i < len(spec.Values) && len(spec.Values) == len(spec.Names):
		meaning = append(meaning, essence(p.file, spec.Values[i]))
	case len(spec.Values) > 0:
		meaning = append(meaning, essence(p.file, spec.Values[0]), fmt.Sprint(i))
	}
	return strings.ReplaceAll(strings.Join(meaning, " = ")+" ", " iota ", fmt.Sprintf(" iota(%d) ", place))
}
