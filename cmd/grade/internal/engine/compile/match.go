package compile

import "go/types"

// A matcher compares a type in the skeleton with one in a submission.
type matcher struct{ skeleton, submission *types.Package }

// same ignores receivers, the names of parameters, and constraints: whether a
// constraint is wide enough shows when the steps are compiled.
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
		return m.sameName(w.Obj(), f.Origin()) && m.all(w.TypeArgs().Len(), f.TypeArgs().Len(), w.TypeArgs().At, f.TypeArgs().At)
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
	return meant != nil && types.Identical(meant.Type(), found)
}

func (m matcher) sameTuple(wanted, found *types.Tuple) bool {
	return m.all(wanted.Len(), found.Len(), typeAt(wanted.At), typeAt(found.At))
}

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
