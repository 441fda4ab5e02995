package scaffold

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// sampleCalls returns a call of each exported function and method for which it
// can make up arguments, in the source's order. Their strings are words of l.
func sampleCalls(l i18n.Lang, pkg *types.Package) (calls []string) {
	var functions []*types.Func
	for _, name := range pkg.Scope().Names() {
		switch obj := pkg.Scope().Lookup(name).(type) {
		case *types.Func:
			functions = append(functions, obj)
		case *types.TypeName:
			if named, ok := obj.Type().(*types.Named); ok && obj.Exported() {
				functions = slices.AppendSeq(functions, named.Methods())
			}
		}
	}
	functions = slices.DeleteFunc(functions, func(f *types.Func) bool { return !f.Exported() })
	slices.SortFunc(functions, func(a, b *types.Func) int { return cmp.Compare(a.Pos(), b.Pos()) })
	s := sampler{l, pkg, functions}
	for _, f := range functions {
		if call := s.call(f, 0); call != "" {
			calls = append(calls, call)
		}
	}
	return calls
}

// A sampler makes up Go expressions. It returns "" where it cannot.
type sampler struct {
	lang      i18n.Lang
	pkg       *types.Package
	functions []*types.Func
}

const maxSampleDepth = 3

func (s sampler) call(f *types.Func, depth int) string {
	signature, name := f.Signature(), f.Name()
	if receiver := signature.Recv(); receiver != nil {
		object := s.value(receiver.Type(), 0, depth+1)
		if object == "" {
			return ""
		}
		name = object + "." + name
	}
	var arguments []string
	for i := range signature.Params().Len() {
		t := signature.Params().At(i).Type()
		if slice, ok := t.(*types.Slice); ok && signature.Variadic() && i+1 == signature.Params().Len() {
			t = slice.Elem()
		}
		arguments = append(arguments, s.value(t, i, depth+1))
	}
	call := name + "(" + strings.Join(arguments, ", ") + ")"
	if slices.Contains(arguments, "") {
		return ""
	}
	if signature.TypeParams().Len() > 0 {
		// Its constraints may not allow the int that stands for a type parameter.
		if _, err := types.Eval(token.NewFileSet(), s.pkg, token.NoPos, call); err != nil {
			return ""
		}
	}
	return call
}

// value returns the nth sample of type t.
func (s sampler) value(t types.Type, n, depth int) string {
	if depth > maxSampleDepth {
		return ""
	}
	for _, f := range s.functions {
		results := f.Signature().Results()
		if f.Signature().Recv() == nil && strings.HasPrefix(f.Name(), "New") && results.Len() > 0 &&
			(types.Identical(results.At(0).Type(), t) || types.Identical(results.At(0).Type(), types.NewPointer(t)) && depth == 1) {
			return s.call(f, depth)
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		text := s.basic(u, n)
		if _, named := t.(*types.Named); named && text != "" {
			return s.spell(t) + "(" + text + ")"
		}
		return text
	case *types.Slice:
		items := []string{s.value(u.Elem(), 0, depth+1), s.value(u.Elem(), 1, depth+1), s.value(u.Elem(), 2, depth+1)}
		if _, generic := u.Elem().(*types.TypeParam); generic {
			t = types.NewSlice(types.Typ[types.Int])
		}
		if items[0] != "" {
			return s.spell(t) + "{" + strings.Join(items, ", ") + "}"
		}
	case *types.Interface:
		if u.NumMethods() == 0 {
			return s.basic(types.Typ[types.Int], n)
		}
	case *types.Pointer:
		if named, ok := u.Elem().(*types.Named); ok && named.Obj().Pkg() == s.pkg && named.Obj().Exported() && named.TypeArgs().Len() == 0 {
			return "new(" + s.spell(named) + ")"
		}
	}
	return ""
}

func (s sampler) basic(t *types.Basic, n int) string {
	var samples []string
	switch info := t.Info(); {
	case t.Name() == "rune" || t.Name() == "byte":
		samples = []string{"'a'", "'b'", "'c'"}
	case info&types.IsInteger != 0:
		samples = []string{"3", "1", "2"}
	case info&types.IsFloat != 0:
		samples = []string{"2.5", "1.0", "4.0"}
	case info&types.IsString != 0:
		samples = strings.Fields(s.lang.T(`"apple" "kiwi" "pear"`, `"appel" "kiwi" "peer"`))
	case info&types.IsBoolean != 0:
		samples = []string{"true", "false"}
	default:
		return ""
	}
	return samples[n%len(samples)]
}

func (s sampler) spell(t types.Type) string {
	return types.TypeString(t, func(other *types.Package) string {
		if other == s.pkg {
			return ""
		}
		return other.Name()
	})
}
