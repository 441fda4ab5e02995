package verify

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// A feature is one exported thing: a function, type, constant, variable, method or field.
type feature struct {
	pos   diag.Pos
	shown string // as it is declared
	shape string // equal for declarations that mean the same
	// choice is what a solution may have otherwise: a receiver, or a constant's value.
	choice string
}

func (f feature) unlike(name string, want feature) Problem {
	return Problem{
		Pos: f.pos, Message: fmt.Sprintf("%s is not as %s declares it", name, want.pos),
		Detail: "skeleton   " + want.shown + "\nreference  " + f.shown,
	}
}

// drift returns the differences between the two APIs, and reports whether the
// reference has all that the skeleton declares.
func drift(skeleton, reference *source) (problems []Problem, complete bool) {
	declared, written := skeleton.api(), reference.api()
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		want := declared[name]
		switch got, ok := written[name]; {
		case !ok && hasOwner(written, name):
			problems = append(problems, Problem{Pos: want.pos, Message: "the reference lacks " + want.shown})
		// How a type without exported fields is built is the solver's choice.
		case ok && got.shape != want.shape && (want.shape != gosrc.StructKey || !strings.HasPrefix(got.shape, "type ")):
			problems = append(problems, got.unlike(name, want))
		}
	}
	complete = problems == nil
	if len(declared) == 0 && skeleton.pkg.Name() == "main" {
		return problems, complete // nothing can import a whole program
	}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		if _, ok := declared[name]; !ok && hasOwner(declared, name) {
			problems = append(problems, Problem{
				Pos: written[name].pos, Message: "the skeleton lacks " + written[name].shown + "; declare it there, or unexport it here",
			})
		}
	}
	return problems, complete
}

// liberties returns the differences that any solution is free to have.
func liberties(skeleton, reference *source) (found []Problem) {
	declared, written := skeleton.api(), reference.api()
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		if want, got := declared[name], written[name]; got.shape == want.shape && got.choice != want.choice {
			found = append(found, got.unlike(name, want))
		}
	}
	return found
}

// hasOwner is false for a member of a type that is missing as a whole.
func hasOwner(api map[string]feature, name string) bool {
	owner, _, isMember := strings.Cut(name, ".")
	_, ok := api[owner]
	return ok || !isMember
}

// api returns the features by their names: "Name" or "Type.Member".
func (s *source) api() map[string]feature {
	api := map[string]feature{}
	for _, name := range s.pkg.Scope().Names() {
		obj := s.pkg.Scope().Lookup(name)
		if !obj.Exported() {
			continue
		}
		f := feature{pos: s.at(obj.Pos()), shown: types.ObjectString(obj, s.qualifier)}
		switch obj := obj.(type) {
		case *types.Const:
			f.shown, f.shape, f.choice = f.shown+" = "+obj.Val().String(), "const "+gosrc.TypeKey(obj.Type()), obj.Val().ExactString()
		case *types.Var:
			f.shape = "var " + gosrc.TypeKey(obj.Type())
		case *types.Func:
			f.shape = gosrc.TypeKey(obj.Type())
		case *types.TypeName:
			f.shape = gosrc.DeclaredTypeKey(obj)
			if _, ok := obj.Type().Underlying().(*types.Struct); ok {
				before, _, _ := strings.Cut(f.shown, "struct{")
				f.shown = strings.TrimSpace(before) + " struct"
			}
			s.addMembers(api, obj, f.pos)
		}
		api[name] = f
	}
	return api
}

// addMembers adds a type's fields and methods. One that it borrows from another
// package is placed at the type itself.
func (s *source) addMembers(api map[string]feature, t *types.TypeName, at diag.Pos) {
	add := func(member types.Object, shown, shape, choice string) {
		if f := (feature{at, shown, shape, choice}); member.Exported() {
			if member.Pkg() == s.pkg {
				f.pos = s.at(member.Pos())
			}
			api[t.Name()+"."+member.Name()] = f
		}
	}
	if fields, ok := t.Type().Underlying().(*types.Struct); ok {
		for f := range fields.Fields() {
			shown := fmt.Sprintf("field %s.%s %s", t.Name(), f.Name(), types.TypeString(f.Type(), s.qualifier))
			add(f, shown, "field "+gosrc.TypeKey(f.Type()), "")
		}
	}
	onValue := types.NewMethodSet(t.Type())
	for m := range types.NewMethodSet(types.NewPointer(t.Type())).Methods() {
		receiver := t.Name()
		if onValue.Lookup(m.Obj().Pkg(), m.Obj().Name()) == nil {
			receiver = "*" + receiver
		}
		signature := strings.TrimPrefix(types.TypeString(m.Obj().Type(), s.qualifier), "func")
		if m.Obj().Pkg() == s.pkg {
			shown := fmt.Sprintf("func (%s) %s%s", receiver, m.Obj().Name(), signature)
			add(m.Obj(), shown, gosrc.TypeKey(m.Obj().Type()), receiver)
		}
	}
}

func (s *source) qualifier(p *types.Package) string {
	if p == s.pkg {
		return ""
	}
	return p.Name()
}
