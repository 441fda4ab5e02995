package translate

import (
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

func (t *Translator) call(n *python.Node) operand {
	function, arguments := n.Items[0], n.Items[1:]
	if dotted := t.dotted(function); dotted != "" {
		return t.namedCall(dotted, n)
	}
	if function.Kind != python.Attribute {
		o := t.value(function)
		signature, ok := o.typ.Underlying().(*types.Signature)
		if !ok {
			fail("%s is no function in Go", brief(function))
		}
		return t.apply(o.primary(), brief(function), signature, arguments)
	}
	if class := t.class(function.Items[0]); class != nil {
		if f, ok := t.classMember(class, function.Text).(*types.Func); ok {
			return t.invoke(f.Name(), f, arguments)
		}
	}
	if o, ok := t.fileContent(n); ok {
		return o
	}
	owner := t.value(function.Items[0])
	if findMember(owner.typ, function.Text) == nil {
		if o, ok := t.builtinMethod(owner, function.Text, arguments); ok {
			return o
		}
	}
	member := t.member(owner, function.Text)
	selector := owner.primary() + "." + member.Name()
	if f, ok := member.(*types.Func); ok {
		return t.invoke(selector, f, arguments)
	}
	if len(arguments) > 0 {
		fail("%s is a field, and takes no arguments", member.Name())
	}
	return code(member.Type(), "%s", selector)
}

// constructorVerbs are what the name of a function that makes a value starts with.
var constructorVerbs = []string{"New", "Nieuw", "Nieuwe", "Make", "Maak"}

// namedCall calls the skeleton's function or class, else one of Python's own.
func (t *Translator) namedCall(name string, n *python.Node) operand {
	obj := t.resolve(name)
	if f, ok := obj.(*types.Func); ok {
		return t.invoke(f.Name(), f, n.Items[1:])
	}
	if o, ok := t.builtin(name, n); ok {
		return o
	}
	class, _ := obj.(*types.TypeName)
	name = name[strings.LastIndexByte(name, '.')+1:]
	for _, verb := range constructorVerbs {
		if f, ok := t.global(verb + name).(*types.Func); ok {
			return t.invoke(f.Name(), f, n.Items[1:])
		}
	}
	if class == nil {
		failUnknown("the skeleton", t.dotted(n.Items[0]), t.declared())
	}
	return t.construct(class, n)
}

// construct makes a value of a type that has no function for that of its name.
func (t *Translator) construct(class *types.TypeName, n *python.Node) operand {
	typ, arguments := class.Type(), n.Items[1:]
	if f, ok := t.global("New").(*types.Func); ok && f.Signature().Results().Len() > 0 &&
		types.Identical(pointee(f.Signature().Results().At(0).Type()), typ) {
		return t.invoke(f.Name(), f, arguments)
	}
	t.step.Exercises = true
	switch {
	case is[*types.Struct](typ) && len(arguments) == len(fieldsOf(typ)):
		o := code(typ, "%s{%s}", class.Name(), strings.Join(t.elements(n, typ), ", "))
		if types.NewMethodSet(typ).Len() < types.NewMethodSet(types.NewPointer(typ)).Len() {
			return prefix(types.NewPointer(typ), "&", o)
		}
		return o
	case !is[*types.Struct](typ) && !types.IsInterface(typ) && len(arguments) == 1:
		return t.typed(arguments[0], typ)
	case len(arguments) == 0 && (is[*types.Slice](typ) || is[*types.Map](typ)):
		return code(typ, "%s{}", class.Name())
	}
	fail("the skeleton has no New%s to make a %[1]s with", class.Name())
	return operand{}
}

// invoke calls a declared function or method, which Go spells as name.
func (t *Translator) invoke(name string, f *types.Func, arguments []*python.Node) operand {
	signature := f.Signature()
	if arguments = t.withDefaults(f, arguments); signature.TypeParams().Len() > 0 {
		arguments = t.spelledOut(signature, arguments)
		name, signature = t.instantiate(f, arguments)
	}
	o := t.apply(name, f.Name(), signature, arguments)
	if f.Pkg() == t.skeleton.Package {
		o.callee, t.step.Exercises, t.step.Calls = f.Origin(), true, true
	}
	return o
}

func (t *Translator) apply(function, title string, signature *types.Signature, arguments []*python.Node) operand {
	parameters := slices.Collect(signature.Params().Variables())
	fixed, rest := splitArguments(title, signature, arguments)
	var parts []string
	for i, argument := range fixed {
		parts = append(parts, t.as(argument, parameters[i].Type()).code)
	}
	if len(rest) > 0 {
		parts = append(parts, t.variadic(rest, parameters[len(fixed)].Type())...)
	}
	o := code(signature.Results(), "%s(%s)", function, strings.Join(parts, ", "))
	results := resultsOf(o)
	if len(results) > 0 && types.Identical(results[len(results)-1], types.Universe.Lookup("error").Type()) {
		results, o.lifted, t.lifts = results[:len(results)-1], true, true
	}
	if o.typ = tupleOf(results...); len(results) == 1 {
		o.typ = results[0]
	}
	return o
}

func (t *Translator) variadic(arguments []*python.Node, slice types.Type) (parts []string) {
	only := arguments[0]
	if len(arguments) == 1 && only.Kind == python.Starred && only.Text == "*" {
		return []string{t.as(only.Items[0], slice).code + "..."}
	}
	err := t.try(func() {
		for _, argument := range arguments {
			parts = append(parts, t.as(argument, elementOf(slice)).code)
		}
	})
	if err != nil && (len(arguments) > 1 || t.try(func() { parts = []string{t.as(only, slice).code + "..."} }) != nil) {
		fail("%v", err)
	}
	return parts
}

// splitArguments returns an argument for each fixed parameter, and those for
// the variadic one, which is how Go has an optional argument.
func splitArguments(title string, signature *types.Signature, arguments []*python.Node) (fixed, rest []*python.Node) {
	parameters := slices.Collect(signature.Params().Variables())
	var flat []*python.Node
	for _, argument := range arguments {
		if argument.Kind == python.Starred && argument.Text == "*" && argument.Items[0].IsSequence() {
			flat = append(flat, argument.Items[0].Items...)
		} else {
			flat = append(flat, argument)
		}
	}
	if !signature.Variadic() {
		return arrange(title, parameters, flat), nil
	}
	last := len(parameters) - 1
	for i, argument := range flat {
		switch isKeyword := argument.Kind == python.Keyword; {
		case isKeyword && python.Fold(argument.Text) == python.Fold(parameters[last].Name()):
			rest = append(rest, argument.Items[0])
		case !isKeyword && i >= last:
			rest = append(rest, argument)
		default:
			fixed = append(fixed, argument)
		}
	}
	return arrange(title, parameters[:last], fixed), rest
}

// arrange returns the argument for each parameter, by position or by name.
func arrange(title string, parameters []*types.Var, arguments []*python.Node) []*python.Node {
	arranged := make([]*python.Node, len(parameters))
	for i, argument := range arguments {
		if argument.Kind == python.Keyword {
			i = slices.IndexFunc(parameters, func(p *types.Var) bool {
				return python.Fold(p.Name()) == python.Fold(argument.Text)
			})
			if i < 0 {
				fail("%s has no parameter or field %s", title, argument.Text)
			}
			argument = argument.Items[0]
		}
		switch {
		case argument.Kind == python.Starred:
			fail("%s can only be passed to a variadic parameter", brief(argument))
		case i >= len(parameters):
			fail("%s is given %d arguments, but takes %d", title, len(arguments), len(parameters))
		case arranged[i] != nil:
			fail("%s is given %s twice", title, parameters[i].Name())
		}
		arranged[i] = argument
	}
	if i := slices.Index(arranged, nil); i >= 0 {
		fail("%s needs a value for %s, and no def gives its default", title, parameters[i].Name())
	}
	return arranged
}

// lambda translates a lambda for a parameter of a function type.
func (t *Translator) lambda(n *python.Node, typ types.Type) (o operand) {
	signature, ok := typ.Underlying().(*types.Signature)
	if !ok || signature.Params().Len() != len(n.Items)-1 || signature.Results().Len() != 1 {
		t.misfit(n, typ)
	}
	t.scoped(func() {
		var parameters []string
		for i, name := range n.Items[:len(n.Items)-1] {
			v := t.bind(name.Text, signature.Params().At(i).Type())
			parameters = append(parameters, v.code+" "+t.spell(v.typ))
		}
		result := signature.Results().At(0).Type()
		o = code(typ, "func(%s) %s { return %s }", strings.Join(parameters, ", "), t.spell(result),
			t.as(n.Items[len(n.Items)-1], result).code)
	})
	return o
}

// fileContent translates open(name).read().
func (t *Translator) fileContent(n *python.Node) (operand, bool) {
	name, binary := ReadsFile(n)
	if name == nil {
		return operand{}, false
	}
	o := code(bytesType(), "os.ReadFile(%s)", t.as(name, stringType).code)
	if t.lifts = true; binary {
		return o, true
	}
	return code(stringType, "string(%s)", o.code), true
}

// ReadsFile returns the name in open(name).read(), or nil for any other expression.
func ReadsFile(n *python.Node) (name *python.Node, binary bool) {
	if n.Kind != python.Call || len(n.Items) != 1 || n.Items[0].Kind != python.Attribute || n.Items[0].Text != "read" {
		return nil, false
	}
	open := n.Items[0].Items[0]
	if open.Callee() != "open" || len(open.Items) < 2 {
		return nil, false
	}
	for _, argument := range open.Items[2:] {
		if argument.Kind == python.Keyword {
			argument = argument.Items[0]
		}
		if !slices.Contains([]string{"r", "rt", "rb", "utf-8", "utf8"}, strings.ToLower(argument.Text)) {
			return nil, false
		}
		binary = binary || argument.Text == "rb"
	}
	return open.Items[1], binary
}
