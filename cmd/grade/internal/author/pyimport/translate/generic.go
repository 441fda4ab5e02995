package translate

import (
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

// bindings maps type parameters to their arguments.
type bindings map[*types.TypeParam]types.Type

// instantiate works out a generic function's type arguments from the natural
// types of what it is given.
func (t *Translator) instantiate(f *types.Func, arguments []*python.Node) (string, *types.Signature) {
	signature, bound := f.Signature(), bindings{}
	fixed, rest := splitArguments(f.Name(), signature, arguments)
	for i, argument := range append(fixed, rest...) {
		parameter := signature.Params().At(min(i, len(fixed))).Type()
		if i >= len(fixed) {
			parameter = elementOf(parameter)
		}
		// A lambda and an empty list say nothing of their types.
		if !argument.IsDisplay() || len(argument.Items) > 0 {
			_ = t.try(func() { bound.unify(parameter, t.naturalType(argument)) })
		}
	}
	var list []types.Type
	var names []string
	for p := range signature.TypeParams().TypeParams() {
		if core := coreType(p); core != nil && bound[p] != nil {
			bound.unify(core, bound[p])
		}
	}
	for p := range signature.TypeParams().TypeParams() {
		if bound[p] == nil {
			if bound[p] = stringType; !t.spelled {
				t.note("a type parameter that the arguments do not settle is taken to be int")
				bound[p] = intType
			}
		}
		list, names = append(list, bound[p]), append(names, t.spell(bound[p]))
	}
	instance, err := types.Instantiate(nil, signature, list, true)
	if err != nil {
		fail("%s cannot take these arguments: %v", f.Name(), err)
	}
	return f.Name() + "[" + strings.Join(names, ", ") + "]", instance.(*types.Signature)
}

// coreType returns []E for a parameter that is constrained by ~[]E, or nil.
func coreType(p *types.TypeParam) types.Type {
	constraint, ok := p.Constraint().Underlying().(*types.Interface)
	if !ok || constraint.NumEmbeddeds() != 1 {
		return nil
	}
	if union, ok := constraint.EmbeddedType(0).(*types.Union); ok && union.Len() == 1 {
		return union.Term(0).Type()
	}
	return nil
}

func (b bindings) unify(parameter, argument types.Type) {
	switch p := parameter.(type) {
	case *types.TypeParam:
		if b[p] == nil || b[p] == intType && argument == floatType {
			b[p] = argument
		}
	case *types.Named:
		if a, ok := argument.(*types.Named); ok && a.Origin() == p.Origin() {
			for i := range p.TypeArgs().Len() {
				b.unify(p.TypeArgs().At(i), a.TypeArgs().At(i))
			}
		}
	case interface{ Elem() types.Type }:
		if a, ok := argument.Underlying().(interface{ Elem() types.Type }); ok {
			b.unify(p.Elem(), a.Elem())
		}
		if a, ok := argument.Underlying().(*types.Map); ok && is[*types.Map](parameter) {
			b.unify(parameter.Underlying().(*types.Map).Key(), a.Key())
		}
	}
}

// spelledOut returns the arguments of a generic function, with a list of its
// letters for each string that is passed as a slice.
func (t *Translator) spelledOut(signature *types.Signature, arguments []*python.Node) []*python.Node {
	arguments = slices.Clone(arguments)
	for i, n := range arguments[:min(len(arguments), signature.Params().Len())] {
		typ := signature.Params().At(i).Type()
		if p, ok := typ.(*types.TypeParam); ok && coreType(p) != nil {
			typ = coreType(p)
		}
		_, isGeneric := elementOf(typ).(*types.TypeParam)
		if n.Kind == python.String && isGeneric && (!signature.Variadic() || i < signature.Params().Len()-1) {
			arguments[i], t.spelled = letters(n), true
		}
	}
	return arguments
}

func letters(text *python.Node) *python.Node {
	list := &python.Node{Kind: python.List, Source: text.Source}
	for _, letter := range text.Text {
		list.Items = append(list.Items, &python.Node{Kind: python.String, Text: string(letter), Source: text.Source})
	}
	return list
}
