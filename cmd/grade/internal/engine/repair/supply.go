package repair

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// This file decides what is taken from the skeleton, and copy.go how. Unasked, a
// submission gets only protected code and what can change nothing in its own: the
// exported names that it lacks. All else waits until the compiler misses it.

// Complete reports whether s has not failed, and can be compiled as it is: it has
// the skeleton's exported names, and the protected code as the teacher wrote it.
func (s *Source) Complete() bool {
	if s.Failed || len(s.alterations()) > 0 || len(s.absentStartUp()) > 0 {
		return false
	}
	declared := gosrc.PackageNames(s.Files)
	for _, p := range s.repairer.parts {
		for _, name := range p.names() {
			if !declared[name] && !p.isAnonymous() && s.isDue(name) {
				return false
			}
		}
	}
	return true
}

// isDue reports whether a submission must have a declaration of name before it is compiled.
func (s *Source) isDue(name string) bool {
	r := s.repairer
	switch {
	case r.declares.Has(name) && !strings.Contains(name, "."):
		return true
	case r.protected[name]:
		return !s.aside[name]
	case strings.Contains(name, "."):
		// Whether a type lacks a method is for conform to say.
		return r.isAPI(name) && s.removed[name]
	}
	return r.isAPI(name)
}

// setAside finds the skeleton's names that mean something else in the submission: a
// built-in, an import or a field. Given code that needs one gets it under another name.
func (s *Source) setAside() {
	declared, taken := gosrc.PackageNames(s.Files), map[string]bool{}
	for _, file := range s.Files {
		for _, spec := range file.Syntax.Imports {
			taken[gosrc.ImportName(spec)] = true
		}
		for n := range ast.Preorder(file.Syntax) {
			if id, ok := n.(*ast.Ident); ok && types.Universe.Lookup(id.Name) != nil {
				taken[id.Name] = true
			}
		}
	}
	for p := range partsOf(s.Files...) {
		if spec, fields := structOf(p); fields != nil {
			for _, field := range fieldsOf(fields) {
				taken[spec.Name.Name+"."+field.name] = true
			}
		}
	}

	for name := range gosrc.PackageNames(s.repairer.skeleton) {
		s.aside[name] = taken[name] && !declared[name]
	}
}

// supplyMissed supplies the skeleton's declarations that the compiler has missed, and
// reports whether there were any.
func (s *Source) supplyMissed(rejection *Rejection) bool {
	missed := map[string]bool{}
	for _, m := range rejection.Messages {
		if !strings.Contains(m.Text, "undefined") && !strings.Contains(m.Text, "missing method") {
			s.reclaim(m, missed)
			continue
		}
		words := wordsOf(m.Text)
		for name := range gosrc.PackageNames(s.repairer.skeleton) {
			typ, method, isMethod := strings.Cut(name, ".")
			switch {
			case s.aside[name] || name == "main":
			case !isMethod:
				missed[name] = missed[name] || strings.HasPrefix(m.Text, "undefined") && slices.Contains(words, name)
			case slices.Contains(words, method):
				missed[name] = missed[name] || slices.Contains(words, typ) || !s.mayInherit(typ)
			}
		}
	}
	return s.supply(func(name string) bool { return missed[name] })
}

// reclaim adds to missed a function of the skeleton's that has the name of a built-in,
// if m refuses a call of that built-in. The student must then have meant the skeleton's.
func (s *Source) reclaim(m Message, missed map[string]bool) {
	file := s.fileOf(m)
	if file == nil {
		return
	}
	pos := file.Pos(m.Pos)
	for n := range ast.Preorder(file.Syntax) {
		call, ok := n.(*ast.CallExpr)
		if !ok || pos < call.Pos() || pos >= call.End() {
			continue
		}
		name := file.Source(call.Fun)
		if s.aside[name] && types.Universe.Lookup(name) != nil {
			s.aside[name], s.supplied[name], missed[name] = false, false, true
		}
	}
}

// mayInherit reports whether the submission's type can have methods that are declared for another.
func (s *Source) mayInherit(typ string) bool {
	_, spec := typeSpec(s.Files, typ)
	if spec == nil {
		return false
	}
	fields, ok := spec.Type.(*ast.StructType)
	embedded := func(f *ast.Field) bool { return len(f.Names) == 0 }
	return spec.Assign.IsValid() || ok && slices.ContainsFunc(fields.Fields.List, embedded)
}

// supply adds the skeleton's declarations of the wanted names that s lacks, and the
// anonymous parts, each with all that it needs. It reports whether there were any.
func (s *Source) supply(wanted func(string) bool, anonymous ...part) bool {
	return s.supplyBeside(gosrc.PackageNames(s.Files), wanted, anonymous...)
}

// supplyBeside is supply for a submission that has the declared names.
func (s *Source) supplyBeside(declared map[string]bool, wanted func(string) bool, anonymous ...part) bool {
	o := &order{source: s, declared: declared, parts: map[part]bool{}}
	for _, p := range anonymous {
		o.add(p)
	}
	// Types go first, since a method is of no use without its type.
	for _, methods := range []bool{false, true} {
		for _, p := range s.repairer.parts {
			for _, name := range p.names() {
				if strings.Contains(name, ".") == methods && wanted(name) {
					o.want(name)
				}
			}
		}
	}

	files := len(s.Files)
	for _, from := range s.repairer.skeleton {
		s.addCopy(from, o)
	}
	return len(s.Files) > files
}

// An order collects the parts of the skeleton that one call of supply adds.
type order struct {
	source   *Source
	declared map[string]bool // by the submission, before this order
	parts    map[part]bool
}

// want adds the part that declares name, unless the submission has that name or may not get it.
func (o *order) want(name string) {
	s := o.source
	p, inSkeleton := s.repairer.byName[name]
	typ, _, isMethod := strings.Cut(name, ".")
	switch {
	case !inSkeleton || o.declared[name] || s.supplied[name]:
	case isMethod && !o.declared[typ] && !s.supplied[typ]:
	case p.function() == nil && s.isStudents(name):
		// Only a function has a stand-in that earns nothing.
		if s.supplied[name], s.Irregular = true, true; !s.removed[name] {
			s.reportMissing(name)
		}
	default:
		o.add(p)
	}
}

// isStudents reports whether the skeleton's declaration of name must not take the place
// of the student's, because they had to write one or theirs was refused.
func (s *Source) isStudents(name string) bool {
	return s.repairer.declares.Has(name) || s.removed[name]
}

// add adds p, and the parts without which it would not compile or work.
func (o *order) add(p part) {
	s, r := o.source, o.source.repairer
	if o.parts[p] || s.started[p] {
		return
	}
	o.parts[p], s.started[p] = true, p.isAnonymous()
	for _, name := range p.names() {
		s.supplied[name] = s.supplied[name] || !o.declared[name] && (p.function() != nil || !s.isStudents(name))
	}

	for _, name := range r.namesIn(s.copied(p)...) {
		// If the student's own type lacks a method, the compiler will say so.
		if !strings.Contains(name, ".") || s.aside[name] {
			o.want(name)
		}
	}
	for _, other := range r.parts {
		switch f := other.function(); {
		case f == nil:
		case slices.Contains(p.names(), gosrc.ReceiverType(f)):
			o.want(gosrc.FuncName(f))
		case other.isAnonymous() && setsUp(r, other, p) && !s.hasCopyOf(other):
			o.add(other)
		}
	}
}

// setsUp reports whether the skeleton's init uses a variable that p declares.
func setsUp(r *Repairer, init, p part) bool {
	_, isVariable := p.node.(*ast.ValueSpec)
	return isVariable && !init.isStub() &&
		slices.ContainsFunc(r.namesIn(init.node), func(name string) bool { return slices.Contains(p.names(), name) })
}

// reportMissing reports a name that the student had to declare, and points at one
// of their functions if that looks like a misspelling of it.
func (s *Source) reportMissing(name string) {
	own := map[string]diag.Pos{}
	for p := range partsOf(s.handedIn()...) {
		if f := p.function(); f != nil && s.repairer.skeletonFunction(gosrc.FuncName(f)) == "" {
			own[gosrc.FuncName(f)] = p.file.Position(f.Name.Pos())
		}
	}

	found := misspelling(name, slices.Sorted(maps.Keys(own)))
	d := s.report(own[found], name, i18n.T("%s is missing", "%s ontbreekt", name))
	d.Want = s.repairer.skeletonFunction(name)
	if found != "" {
		d.Help = renameHelp(found, name)
	}
}
