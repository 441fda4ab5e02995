package translate

import (
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

// definition returns the Python definition that a function of the skeleton's stands for, or nil.
func (t *Translator) definition(f *types.Func) *python.Function {
	module, signature := t.skeleton.Python, f.Signature()
	if module == nil || f.Pkg() != t.skeleton.Package {
		return nil
	}
	owner, name := signature.Recv(), f.Name()
	if owner == nil {
		if def := module.Function(name); def != nil {
			return def
		}
		isConstructor := slices.ContainsFunc(constructorVerbs, func(verb string) bool {
			return strings.HasPrefix(name, verb)
		})
		if !isConstructor || signature.Results().Len() == 0 {
			return nil
		}
		owner, name = signature.Results().At(0), "__init__"
	}
	named, ok := types.Unalias(pointee(owner.Type())).(*types.Named)
	if !ok {
		return nil
	}
	def, _ := module.Method(named.Obj().Name(), name)
	return def
}

// withDefaults returns the arguments of a call of f, with Python's default for each that
// is left out. Where the two languages name a parameter differently, its position counts.
func (t *Translator) withDefaults(f *types.Func, arguments []*python.Node) []*python.Node {
	def := t.definition(f)
	if def == nil || slices.ContainsFunc(arguments, func(n *python.Node) bool { return n.Kind == python.Starred }) {
		return arguments
	}
	parameters := slices.Collect(f.Signature().Params().Variables())
	isInGo := func(name string) bool {
		return slices.ContainsFunc(parameters, func(p *types.Var) bool {
			return python.Fold(p.Name()) == python.Fold(name)
		})
	}

	completed := slices.Clone(arguments)
	for i, p := range def.Parameters {
		name := p.Name
		if !isInGo(name) && len(parameters) == len(def.Parameters) {
			name = parameters[i].Name()
		}
		isVariadic := f.Signature().Variadic() && python.Fold(name) == python.Fold(parameters[len(parameters)-1].Name())
		named := slices.IndexFunc(arguments, func(n *python.Node) bool {
			return n.Kind == python.Keyword && n.Text == p.Name
		})
		switch {
		case named >= 0:
			completed[named] = keyword(name, arguments[named].Items[0])
		case i < len(arguments) && arguments[i].Kind != python.Keyword:
		case p.Default != nil && isInGo(name) && !isVariadic:
			completed = append(completed, keyword(name, p.Default))
		}
	}
	return completed
}

func keyword(name string, value *python.Node) *python.Node {
	return &python.Node{Kind: python.Keyword, Text: name, Items: []*python.Node{value}, Source: value.Source}
}
