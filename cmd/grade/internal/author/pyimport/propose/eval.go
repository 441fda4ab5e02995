package propose

import (
	"maps"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

// value is eval for an expression whose value is used.
func (w *walker) value(n *python.Node) *shape {
	s := w.eval(n)
	if last := len(w.called) - 1; last >= 0 && w.called[last].result == s && !w.illustrates {
		w.called[last].hasValue = w.called[last].hasValue || w.called[last].returnsValue()
	}
	return s
}

// eval returns the shape of an expression. If that is a result of the exercise's, or a
// part of one, it is that very shape, so what is learnt of it later goes into the skeleton.
func (w *walker) eval(n *python.Node) *shape {
	if n.IsConstant() || n.IsDisplay() {
		return w.display(n, w.value)
	}
	switch n.Kind {
	case python.Name:
		return w.name(n.Text)
	case python.Call:
		return w.callOf(n)
	case python.Attribute:
		if owner := w.value(n.Items[0]); owner.kind == object {
			getter := w.method(owner, n.Text, n.Text, "x."+n.Text)
			getter.hasValue = true
			return w.call(getter, nil)
		}
		return of(unknown)
	case python.Index:
		return w.index(w.value(n.Items[0]), n.Items[1])
	case python.Compare:
		w.compare(n)
		return of(boolean)
	case python.Binary:
		return w.binary(n)
	case python.Unary:
		return w.unary(n)
	case python.Keyword:
		return w.value(n.Items[0])
	case python.Starred:
		return w.value(n.Items[0]).element()
	case python.Lambda, python.Comprehension:
		return w.scope(n)
	}
	for _, item := range n.Items {
		w.show(w.value(item), n.Kind == python.Field)
	}
	return of(map[python.Kind]kind{python.FString: text, python.Chain: boolean}[n.Kind])
}

// name returns the shape of a variable. One that no test sets is the exercise's.
func (w *walker) name(name string) *shape {
	if s := w.variables[name]; s != nil {
		return s
	}
	r, module := find(w.api.variables, name), w.api.definitions
	if r == nil && !w.illustrates && !w.isBuiltin(name) && module.Function(name) == nil && module.Class(name) == nil {
		r = newRoutine(name, nil)
		w.api.variables = append(w.api.variables, r)
	}
	if r == nil {
		return of(unknown)
	}
	return r.result
}

// scope evaluates a lambda or a comprehension, which have variables of their own.
func (w *walker) scope(n *python.Node) *shape {
	outer := map[string]*shape{}
	bind := func(target *python.Node, s *shape) {
		for name := range target.All() {
			if _, saved := outer[name.Text]; !saved {
				outer[name.Text] = w.variables[name.Text]
			}
			if w.variables[name.Text] = s; name != target {
				w.variables[name.Text] = of(unknown)
			}
		}
	}
	defer maps.Copy(w.variables, outer)

	if n.Kind == python.Comprehension {
		for _, clause := range n.Items[1:] {
			source := w.value(clause.Items[1])
			source.fill(of(walkable, of(unknown)))
			bind(clause.Items[0], source.element())
		}
		return of(list, w.value(n.Items[0]))
	}
	s := of(function)
	for _, name := range n.Items[:len(n.Items)-1] {
		s.parts = append(s.parts, of(unknown))
		bind(name, s.parts[len(s.parts)-1])
	}
	s.parts = append(s.parts, w.value(n.Items[len(n.Items)-1]))
	return s
}

// isBuiltin reports whether a name is one of Python's own, or imported from elsewhere.
func (w *walker) isBuiltin(name string) bool {
	const builtins = " abs all any bin bool bytes callable chr complex datetime dict dir divmod enumerate filter " +
		"float format frozenset getattr hasattr hash help hex id input int isinstance issubclass iter " +
		"len list map math max min next object open ord pow print pytest random range repr reversed " +
		"round self set sorted str sum tuple type zip _ "
	return w.api.definitions.Function(name) == nil && (w.imported[name] || strings.Contains(builtins, " "+name+" "))
}

func (w *walker) callOf(n *python.Node) *shape {
	name, arguments := n.Callee(), n.Items[1:]
	switch callee := n.Items[0]; {
	case callee.Source == "datetime.date" || name == "date" && w.imported[name]:
		return of(date)
	case callee.Kind == python.Attribute:
		owner := w.value(callee.Items[0])
		if owner.kind == object {
			return w.call(w.method(owner, callee.Text, callee.Text, ""), arguments)
		}
	case name == "" || w.variables[name] != nil:
		w.value(callee)
	case w.isBuiltin(name):
		return w.builtin(name, arguments)
	case w.api.definitions.Class(name) != nil ||
		w.api.definitions.Function(name) == nil && unicode.IsUpper([]rune(name)[0]):
		return w.construct(name, arguments)
	default:
		r := find(w.api.functions, name)
		if r == nil {
			if r = newRoutine(name, w.api.definitions.Function(name)); !w.illustrates {
				w.api.functions = append(w.api.functions, r)
			}
		}
		return w.call(r, arguments)
	}
	for _, argument := range arguments {
		w.value(argument)
	}
	return of(unknown)
}

func (w *walker) construct(name string, arguments []*python.Node) *shape {
	s := w.instance(name)
	c := w.api.findClass(s.class)
	if c == nil || c.constructor == nil && w.illustrates {
		return s
	}
	if c.constructor == nil {
		definition, _ := w.api.definitions.Method(name, "__init__")
		c.constructor = newRoutine("new_"+c.name, definition)
		c.constructor.result, c.constructor.hasValue = w.instance(name), true
	}
	w.call(c.constructor, arguments)
	return s
}

// method returns an object's method. An illustration gets one that is no part of the skeleton if no test uses it.
func (w *walker) method(owner *shape, name, defined, stands string) *routine {
	if w.illustrates {
		for c := w.api.findClass(owner.class); c != nil; c = c.base {
			if r := find(c.methods, name); r != nil {
				return r
			}
		}
		return newRoutine(name, nil)
	}
	r := w.api.method(owner.class, name, defined)
	r.stands = stands
	w.readReturns(r, owner)
	return r
}

// readReturns learns from a definition that returns its own object, or a new one.
func (w *walker) readReturns(r *routine, self *shape) {
	if r.definition == nil {
		return
	}
	for _, n := range r.definition.Body.Returns() {
		if n.Source == "self" && self != nil {
			r.result.fill(self)
			r.hasValue = true
		} else if w.api.definitions.Class(n.Callee()) != nil {
			r.result.fill(w.instance(n.Callee()))
		}
	}
}

func (w *walker) call(r *routine, arguments []*python.Node) *shape {
	for i, argument := range arguments {
		s := w.value(argument)
		if w.illustrates && r.definition == nil && i >= len(r.parameters) {
			continue
		}
		p := r.parameterFor(i, argument)
		if p == nil {
			continue
		}
		if w.learn(p.shape, s); !w.illustrates {
			p.given, p.named = true, p.named || argument.Kind == python.Name
		}
		if !w.weak {
			s.fill(p.shape) // a result that is only passed on has the type that it is passed as
		}
	}
	if !w.illustrates {
		w.readReturns(r, nil)
	}
	w.called = append(w.called, r)
	return r.result
}
