package translate

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// match returns the one exported object that a Python name stands for, or nil.
func match(name string, objects []types.Object) types.Object {
	var found []types.Object
	for _, obj := range objects {
		if obj.Exported() && python.Fold(obj.Name()) == python.Fold(name) {
			if obj.Name() == name {
				return obj
			}
			found = append(found, obj)
		}
	}
	if len(found) > 1 {
		fail("%s could be %s or %s", name, found[0].Name(), found[1].Name())
	}
	if len(found) == 0 {
		return nil
	}
	return found[0]
}

func (t *Translator) declared() []types.Object {
	var objects []types.Object
	for _, name := range t.skeleton.Scope().Names() {
		objects = append(objects, t.skeleton.Scope().Lookup(name))
	}
	return objects
}

// global returns what the skeleton declares under a Python name, or nil.
func (t *Translator) global(name string) types.Object { return match(name, t.declared()) }

func failUnknown(owner, name string, objects []types.Object) {
	var names []string
	for _, obj := range objects {
		if obj.Exported() {
			names = append(names, obj.Name())
		}
	}
	if nearest := diag.Nearest(strings.ReplaceAll(name, "_", ""), names); nearest != "" {
		fail("%s has nothing like %s; the nearest is %s", owner, name, nearest)
	}
	fail("%s has nothing like %s", owner, name)
}

// members returns the methods and fields of a variable of that type.
func members(typ types.Type) (objects []types.Object) {
	receiver := typ
	if !is[*types.Pointer](typ) && !types.IsInterface(typ) {
		receiver = types.NewPointer(typ)
	}
	for m := range types.NewMethodSet(receiver).Methods() {
		objects = append(objects, m.Obj())
	}
	// An outer field hides an embedded one's, so the search is by depth.
	const deepest = 8
	level := []types.Type{typ}
	for range deepest {
		var next []types.Type
		for _, owner := range level {
			for _, field := range fieldsOf(owner) {
				if slices.ContainsFunc(objects, func(obj types.Object) bool { return obj.Name() == field.Name() }) {
					continue
				}
				if objects = append(objects, field); field.Embedded() {
					next = append(next, field.Type())
				}
			}
		}
		level = next
	}
	return objects
}

// method returns the first of the named methods that takes that many
// arguments and has a result, or nil.
func method(typ types.Type, arguments int, names ...string) *types.Func {
	for _, name := range names {
		obj, _, _ := types.LookupFieldOrMethod(typ, true, nil, name)
		if f, ok := obj.(*types.Func); ok && f.Signature().Params().Len() == arguments &&
			f.Signature().Results().Len() > 0 {
			return f
		}
	}
	return nil
}

// goName returns a name for a Python variable that hides nothing a step needs.
func (t *Translator) goName(name string) string {
	const packages = " big bytes cmp err fmt it iter maps math ok os reflect slices strconv strings time utf8 "
	taken := func(name string) bool {
		return token.IsKeyword(name) || types.Universe.Lookup(name) != nil || t.skeleton.Scope().Lookup(name) != nil ||
			strings.Contains(packages, " "+name+" ") || helper(name) != ""
	}
	// Names that end in _ move up too, so that no two get the same one.
	if taken(strings.TrimRight(name, "_")) || taken(name) {
		return name + "_"
	}
	return name
}

// dotted returns the full name of what n refers to, through imports, or ""
// if n is no such name.
func (t *Translator) dotted(n *python.Node) string {
	switch {
	case n.Kind == python.Attribute:
		if owner := t.dotted(n.Items[0]); isModule(owner) ||
			owner != "" && t.imported[n.Items[0].Text] != "" && !t.isValue(owner) {
			return owner + "." + n.Text
		}
	case n.Kind != python.Name || t.variables[n.Text] != nil:
	case t.imported[n.Text] != "":
		return t.imported[n.Text]
	default:
		return n.Text
	}
	return ""
}

// isModule reports whether name is one that statements use without showing its import.
func isModule(name string) bool { return name == "math" || name == "datetime" || name == "pytest" }

func (t *Translator) isValue(dotted string) bool {
	return strings.Contains(dotted, ".") && t.resolve(dotted) != nil
}

// resolve returns what the skeleton declares under a dotted name, or nil. Any
// module may be the student's, except those of Python's that tests use.
func (t *Translator) resolve(dotted string) types.Object {
	parts := strings.Split(dotted, ".")
	const library = " builtins collections copy datetime functools itertools json math " +
		"os pytest random re string sys time "
	if len(parts) > 1 && strings.Contains(library, " "+parts[0]+" ") {
		return nil
	}
	return t.global(parts[len(parts)-1])
}

func (t *Translator) bindImports(n *python.Node) {
	for _, item := range n.Items {
		t.imported[item.Text] = strings.TrimLeft(n.Text+"."+item.Items[0].Text, ".")
		delete(t.variables, item.Text)
	}
}
