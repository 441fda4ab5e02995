package gosrc

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"
)

// This file decides whether two signatures agree. There are three rules, which
// differ in how much they overlook; each says who follows it.

// SignatureFits reports whether found, the signature of a function in the package
// submission, can be called as the skeleton's function wanted is. A student's
// code is held to this rule, which is the most lenient of the three.
//
// A type that the skeleton declares stands for the submission's type of that name.
// Receivers, constraints and the names of parameters, fields and an interface's
// methods are ignored. Whether a constraint is wide enough shows when the steps
// are compiled.
func SignatureFits(wanted *types.Func, found *types.Signature, submission *types.Package) bool {
	return matcher{wanted.Pkg(), submission}.same(wanted.Signature(), found)
}

// TypeKey spells t so that two types agree if their keys are equal. grade verify
// holds a reference to its skeleton by this rule; the two must have been
// type-checked under the same import path.
//
// Aliases, receivers and the names of parameters and type parameters are ignored.
// Constraints and the names of fields and methods count.
func TypeKey(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name()
	case *types.TypeParam:
		return fmt.Sprint("#", t.Index())
	case *types.Pointer:
		return "*" + TypeKey(t.Elem())
	case *types.Slice:
		return "[]" + TypeKey(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), TypeKey(t.Elem()))
	case *types.Map:
		return "map[" + TypeKey(t.Key()) + "]" + TypeKey(t.Elem())
	case *types.Chan:
		return fmt.Sprintf("chan%d %s", t.Dir(), TypeKey(t.Elem()))
	case *types.Named:
		name, _, _ := strings.Cut(t.String(), "[")
		return name + listKey(t.TypeArgs().Types(), TypeKey)
	case *types.Tuple:
		return listKey(t.Variables(), func(v *types.Var) string { return TypeKey(v.Type()) })
	case *types.Signature:
		return fmt.Sprint("func", constraintsKey(t.TypeParams()), TypeKey(t.Params()),
			t.Variadic(), TypeKey(t.Results()))
	case *types.Struct:
		return "struct" + listKey(t.Fields(), func(v *types.Var) string { return v.Name() + " " + TypeKey(v.Type()) })
	case *types.Union:
		return listKey(t.Terms(), func(term *types.Term) string {
			return fmt.Sprint(term.Tilde(), TypeKey(term.Type()))
		})
	case *types.Interface:
		methods := listKey(t.Methods(), func(m *types.Func) string { return m.Name() + TypeKey(m.Type()) })
		if t.IsMethodSet() {
			return "interface" + methods
		}
		return "interface" + methods + listKey(t.EmbeddedTypes(), TypeKey)
	}
	return t.String()
}

// StructKey is the [DeclaredTypeKey] of a struct type without type parameters.
const StructKey = "type struct"

// DeclaredTypeKey is [TypeKey] for the declaration of t. It starts with "type ",
// and leaves out t's name, its methods and, if it is a struct, its fields.
func DeclaredTypeKey(t *types.TypeName) string {
	named, ok := t.Type().(*types.Named)
	if !ok {
		return "type = " + TypeKey(t.Type())
	}
	body := "struct"
	if _, ok := named.Underlying().(*types.Struct); !ok {
		body = TypeKey(named.Underlying())
	}
	return "type " + constraintsKey(named.TypeParams()) + body
}

// SignatureKey spells the name and signature of f as they are written, so that two
// functions agree if their keys are equal. It needs no type information. Whether
// a folder still holds an untouched skeleton is decided by this rule.
//
// Layout, type parameters and the receiver's name and * are ignored. The names
// of parameters and the spelling of their types count.
func SignatureKey(f *ast.FuncDecl) string { return FuncName(f) + types.ExprString(f.Type) }

// A matcher compares a type in the skeleton with one in a submission.
type matcher struct{ skeleton, submission *types.Package }

func (m matcher) same(wanted, found types.Type) bool {
	if alias, ok := wanted.(*types.Alias); ok && m.sameName(alias.Obj(), found) {
		return true
	}
	wanted, found = types.Unalias(wanted), types.Unalias(found)
	switch w := wanted.(type) {
	case *types.Named:
		f, named := found.(*types.Named)
		if !named || w.TypeArgs().Len() == 0 {
			return m.sameName(w.Obj(), found)
		}
		return m.sameName(w.Obj(), f.Origin()) &&
			m.all(w.TypeArgs().Len(), f.TypeArgs().Len(), w.TypeArgs().At, f.TypeArgs().At)
	case *types.TypeParam:
		f, ok := found.(*types.TypeParam)
		return ok && w.Index() == f.Index()
	case *types.Signature:
		f, ok := found.(*types.Signature)
		return ok && w.Variadic() == f.Variadic() && w.TypeParams().Len() == f.TypeParams().Len() &&
			m.sameTuple(w.Params(), f.Params()) && m.sameTuple(w.Results(), f.Results())
	}
	return m.sameLiteral(wanted, found)
}

// sameLiteral compares types that have no name.
func (m matcher) sameLiteral(wanted, found types.Type) bool {
	switch w := wanted.(type) {
	case *types.Pointer:
		f, ok := found.(*types.Pointer)
		return ok && m.same(w.Elem(), f.Elem())
	case *types.Slice:
		f, ok := found.(*types.Slice)
		return ok && m.same(w.Elem(), f.Elem())
	case *types.Array:
		f, ok := found.(*types.Array)
		return ok && w.Len() == f.Len() && m.same(w.Elem(), f.Elem())
	case *types.Chan:
		f, ok := found.(*types.Chan)
		return ok && w.Dir() == f.Dir() && m.same(w.Elem(), f.Elem())
	case *types.Map:
		f, ok := found.(*types.Map)
		return ok && m.same(w.Key(), f.Key()) && m.same(w.Elem(), f.Elem())
	case *types.Struct:
		f, ok := found.(*types.Struct)
		return ok && m.all(w.NumFields(), f.NumFields(), typeAt(w.Field), typeAt(f.Field))
	case *types.Interface:
		f, ok := found.(*types.Interface)
		return ok && m.all(w.NumMethods(), f.NumMethods(), typeAt(w.Method), typeAt(f.Method))
	}
	return types.Identical(wanted, found)
}

// sameName reports whether found is what the submission means by wanted's name.
func (m matcher) sameName(wanted *types.TypeName, found types.Type) bool {
	meant := types.Object(wanted)
	if wanted.Pkg() == m.skeleton {
		meant = m.submission.Scope().Lookup(wanted.Name())
	}
	// The submission's other packages are below it, and stand for the skeleton's of the same name.
	if named, ok := types.Unalias(found).(*types.Named); ok && meant == wanted && wanted.Pkg() != nil {
		if pkg := named.Obj().Pkg(); pkg != nil && strings.HasPrefix(pkg.Path(), m.submission.Path()+"/") {
			return pkg.Name() == wanted.Pkg().Name() && named.Obj().Name() == wanted.Name()
		}
	}
	return meant != nil && types.Identical(meant.Type(), found)
}

func (m matcher) sameTuple(wanted, found *types.Tuple) bool {
	return m.all(wanted.Len(), found.Len(), typeAt(wanted.At), typeAt(found.At))
}

// all compares two lists of types, of the lengths n and other.
func (m matcher) all(n, other int, wanted, found func(int) types.Type) bool {
	for i := range min(n, other) {
		if !m.same(wanted(i), found(i)) {
			return false
		}
	}
	return n == other
}

func typeAt[T types.Object](at func(int) T) func(int) types.Type {
	return func(i int) types.Type { return at(i).Type() }
}

func constraintsKey(list *types.TypeParamList) string {
	if list.Len() == 0 {
		return ""
	}
	return listKey(list.TypeParams(), func(p *types.TypeParam) string { return TypeKey(p.Constraint()) })
}

func listKey[T any](items func(func(T) bool), spell func(T) string) string {
	var parts []string
	for item := range items {
		parts = append(parts, spell(item))
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
