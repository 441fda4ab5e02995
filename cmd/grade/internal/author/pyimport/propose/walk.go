package propose

import (
	"slices"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/session"
)

// A walker goes through the tests once, and tells the api what they pass and expect.
type walker struct {
	api       *api
	variables map[string]*shape
	imported  map[string]bool

	// These are of the current test.
	illustrates bool
	weak        bool // its values may be wrong on purpose, or by mistake
	called      []*routine
}

func (w *walker) test(t Test) {
	e := t.Example
	_, traceback, raises := strings.Cut(e.Shown, session.TracebackHeader)
	w.illustrates, w.weak, w.called = t.Illustrates, t.Illustrates || raises, nil
	w.api.isProgram = w.api.isProgram || e.Program && !t.Illustrates
	if t.Statements == nil {
		for _, f := range python.Outline(e.Source).Functions {
			w.variables[f.Name] = of(unknown) // the tests' own
		}
	}

	for i, n := range t.Statements {
		switch {
		case n.Kind == python.Import:
			for _, item := range n.Items {
				w.imported[item.Text] = w.api.definitions.Function(item.Text) == nil && w.api.definitions.Class(item.Text) == nil
			}
		case n.Kind == python.Assign:
			w.assign(n)
		case n.Kind == python.Assert:
			w.value(n.Items[0]).fill(of(boolean))
		case raises || e.Script || i < len(t.Statements)-1:
			w.eval(n)
		default:
			w.shown(n, e)
		}
	}
	if raises && !t.Illustrates && !strings.Contains(traceback, "StopIteration") {
		w.blame()
	}
}

// blame marks the routine that has raised a test's exception: the last that was called
// and whose definition raises one, else the last.
func (w *walker) blame() {
	for _, r := range slices.Backward(w.called) {
		if r.definition != nil && r.definition.Body.Uses("raise", "assert") {
			r.raises = true
			return
		}
	}
	if len(w.called) > 0 {
		w.called[len(w.called)-1].raises = true
	}
}

func (w *walker) learn(place, seen *shape) {
	if w.weak {
		place.fill(seen)
	} else {
		place.absorb(seen)
	}
}

// shown learns from the lines under an expression.
func (w *walker) shown(n *python.Node, e *session.Example) {
	if n.Callee() == "print" && len(n.Items) > 1 {
		w.printed(n, e.Shown)
		return
	}
	result, last := w.eval(n), (*routine)(nil)
	if len(w.called) > 0 && w.called[len(w.called)-1].result == result {
		last = w.called[len(w.called)-1]
	}

	lines := strings.Split(e.Shown, "\n")
	prints := e.Has("STDOUT") && !e.Has("REPR")
	if last != nil && prints && e.Shown != "" {
		last.prints = true
	}
	switch {
	case last != nil && !last.returnsValue():
	case e.Shown == "" && (e.Checker != "" || e.Unsure):
	case e.Shown == "", prints && !e.Has("RETURN"):
		w.learn(result, &shape{orNone: true})
	default:
		seen := w.literal(e.Shown)
		if seen.kind == unknown && len(lines) > 1 {
			if seen = w.literal(lines[len(lines)-1]); seen.kind == unknown && !seen.orNone {
				seen = w.literal(lines[0])
			}
		}
		if w.expect(n, result, seen); last != nil && (seen.kind != unknown || !seen.orNone) && !w.illustrates {
			last.hasValue = true
		}
		w.show(result, false)
	}
}

// printed learns from print(…).
func (w *walker) printed(call *python.Node, shown string) {
	for _, argument := range call.Items[1:] {
		if argument.Kind == python.Keyword {
			continue
		}
		s := w.value(argument)
		if w.show(s, true); len(call.Items) > 2 || s.kind == object {
			continue
		}
		// What is printed without quotes may be text, whatever it looks like.
		if seen := w.literal(shown); seen.kind == text || seen.kind == unknown && !seen.orNone {
			w.learn(s, of(text))
		} else if s.kind != text {
			s.fill(seen)
			s.orNone = s.orNone || seen.orNone && !w.weak
		}
	}
}

// show records that the text of the objects in a value is looked at: their str if printed, else their repr.
func (w *walker) show(s *shape, printed bool) {
	if c := w.api.findClass(s.class); c != nil && s.kind == object && !w.illustrates {
		c.printed, c.shown = c.printed || printed, c.shown || !printed
	}
	for _, part := range s.parts {
		w.show(part, false)
	}
}

// literal returns the shape of the value that Python shows as text.
func (w *walker) literal(shown string) *shape {
	n, err := python.Expression(shown)
	if err != nil {
		return of(unknown)
	}
	return w.display(n, func(n *python.Node) *shape {
		switch {
		case slices.Contains([]string{"inf", "-inf", "nan"}, n.Source):
			return of(float)
		case strings.HasPrefix(n.Source, "datetime.date("):
			return of(date)
		case n.Callee() != "" && (w.api.definitions.Class(n.Callee()) != nil || w.api.findClass(n.Callee()) != nil):
			return w.instance(n.Callee())
		}
		return of(unknown)
	})
}

// display returns the shape of a constant or of a collection that is written out. It asks other for any other part.
func (w *walker) display(n *python.Node, other func(*python.Node) *shape) *shape {
	switch n.Kind {
	case python.None:
		return &shape{orNone: true}
	case python.Int:
		return ofInteger(n.Text)
	case python.Bool, python.Float, python.String, python.Bytes:
		return of(map[python.Kind]kind{
			python.Bool: boolean, python.Float: float, python.String: text, python.Bytes: binary,
		}[n.Kind])
	case python.Tuple:
		s := of(tuple)
		for _, item := range n.Items {
			s.parts = append(s.parts, w.display(item, other))
		}
		return s
	case python.List, python.Set, python.Dict:
		s := map[python.Kind]*shape{
			python.List: of(list, of(unknown)), python.Set: of(set, of(unknown)),
			python.Dict: of(dict, of(unknown), of(unknown)),
		}[n.Kind]
		for i, item := range n.Items {
			s.parts[i%len(s.parts)].absorb(w.display(item, other))
		}
		return s
	}
	return other(n)
}

func (w *walker) instance(name string) *shape {
	if c := w.api.definitions.Class(name); c != nil {
		name = c.Name
	}
	if w.illustrates && w.api.findClass(name) == nil {
		return of(unknown)
	}
	return &shape{kind: object, class: w.api.class(name).name}
}

// expect learns that n, whose shape is s, gives what was seen. Through Python's own
// functions, that says something of their argument too.
func (w *walker) expect(n *python.Node, s, seen *shape) {
	w.learn(s, seen)
	if n.Kind == python.Call && n.Items[0].Kind == python.Attribute && n.Items[0].Text == "items" {
		if pair := seen.element(); pair.kind == tuple && len(pair.parts) == 2 {
			w.value(n.Items[0].Items[0]).fill(of(dict, pair.parts...))
		}
	}
	if len(n.Items) < 2 || !w.isBuiltin(n.Callee()) {
		return
	}
	switch argument := n.Items[1]; n.Callee() {
	case "sorted", "list", "tuple", "set", "reversed":
		w.expect(argument, w.value(argument), of(walkable, seen.element()))
	case "min", "max", "sum":
		w.expect(argument, w.value(argument), of(walkable, seen))
	}
}

func (w *walker) assign(n *python.Node) {
	target, value := n.Items[0], n.Items[1]
	switch {
	case n.Text != "=":
		if owner := w.value(target); owner.kind == object {
			w.operate(owner, n.Text, value)
		}
	case target.Kind == python.Name && w.weak && !w.illustrates:
		w.value(value) // an assignment that fails binds nothing
	case target.Kind == python.Name && value.IsDisplay():
		if w.api.displays[value] == nil {
			w.api.displays[value] = of(unknown)
		}
		w.variables[target.Text] = w.api.displays[value]
		w.api.displays[value].absorb(w.value(value))
	case target.Kind == python.Name:
		w.variables[target.Text] = w.value(value)
	case target.IsSequence():
		s := w.value(value)
		items := make([]*shape, len(target.Items))
		for i := range items {
			items[i] = of(unknown)
		}
		s.fill(of(tuple, items...))
		for i, name := range target.Items {
			if w.variables[name.Text] = s.element(); s.kind == tuple && len(s.parts) == len(items) {
				w.variables[name.Text] = s.parts[i]
			}
		}
	case target.Kind == python.Attribute:
		if owner := w.value(target.Items[0]); owner.kind == object {
			w.call(w.method(owner, "set_"+target.Text, "", "x."+target.Text+" = v"), []*python.Node{value})
		}
	case target.Kind == python.Index:
		if owner := w.value(target.Items[0]); owner.kind == object {
			w.operate(owner, "[]=", target.Items[1], value)
		}
	}
}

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
	defer func() {
		for name, s := range outer {
			w.variables[name] = s
		}
	}()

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
	const builtins = " abs all any bin bool bytes callable chr complex datetime dict dir divmod enumerate filter float " +
		"format frozenset getattr hasattr hash help hex id input int isinstance issubclass iter len list map math max min " +
		"next object open ord pow print pytest random range repr reversed round self set sorted str sum tuple type zip _ "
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
