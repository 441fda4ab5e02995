package propose

import (
	"slices"
	"strings"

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
				w.imported[item.Text] = w.api.definitions.Function(item.Text) == nil &&
					w.api.definitions.Class(item.Text) == nil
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
	case last != nil && !last.returnsValue() && (!e.Returned || e.Shown == ""):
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
