package propose

import (
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
)

// An operator is a piece of Python's syntax that a class can give a meaning. In Go it is a method.
type operator struct {
	method  string // by the name that the importer looks for
	defined string // the method that Python calls
	stands  string // how it is written
	result  kind   // if that is always the same
}

var operators = map[string]operator{
	"==":  {"equal", "__eq__", "a == b", boolean},
	"<":   {"compare", "", "a < b, a <= b, …", integer},
	"in":  {"contains", "__contains__", "v in x", boolean},
	"len": {"len", "__len__", "len(x)", integer},
	"abs": {"abs", "__abs__", "abs(x)", unknown},
	"neg": {"neg", "__neg__", "-x", unknown},
	"[]":  {"at", "__getitem__", "x[i]", unknown},
	"[]=": {"set", "__setitem__", "x[i] = v", unknown},
	"+":   {"plus", "__add__", "a + b", unknown},
	"-":   {"minus", "__sub__", "a - b", unknown},
	"*":   {"times", "__mul__", "a * b", unknown},
	"/":   {"div", "__truediv__", "a / b", unknown},
	"**":  {"pow", "__pow__", "a ** b", unknown},
	"&":   {"and", "__and__", "a & b", unknown},
	"|":   {"or", "__or__", "a | b", unknown},
	"+=":  {"add_assign", "__iadd__", "a += b", unknown},
	"-=":  {"sub_assign", "__isub__", "a -= b", unknown},
	"*=":  {"mul_assign", "__imul__", "a *= b", unknown},
}

// operate calls the method of an object's that stands for an operator.
func (w *walker) operate(owner *shape, symbol string, arguments ...*python.Node) *shape {
	op, ok := operators[symbol]
	if !ok {
		return of(unknown)
	}
	changes := op.result == unknown && symbol[len(symbol)-1] == '='
	if definition, _ := w.api.definitions.Method(owner.class, op.defined); changes && definition == nil &&
		symbol != "[]=" {
		s := w.operate(owner, symbol[:len(symbol)-1], arguments...) // as Python does
		s.fill(owner)
		return s
	}

	r := w.method(owner, op.method, op.defined, op.stands)
	r.result.fill(of(op.result))
	r.hasValue = !changes
	result := w.call(r, arguments)
	if len(r.parameters) == 1 && r.parameters[0].name == "" {
		r.parameters[0].name = "other"
	}
	return result
}

func (w *walker) compare(n *python.Node) {
	left, right := n.Items[0], n.Items[1]
	a, b := w.value(left), w.value(right)
	switch {
	case n.Text == "in" || n.Text == "not in":
		if b.kind == object {
			w.operate(b, "in", left)
		} else {
			w.expect(right, b, of(walkable, a))
		}
	case n.Text == "is" || n.Text == "is not" || right.Kind == python.None:
		w.learn(a, b)
	case a.kind == object && (n.Text == "==" || n.Text == "!="):
		w.operate(a, "==", right)
	case a.kind == object:
		w.operate(a, "<", right)
	case right.IsLiteral() && (n.Text == "==" || n.Text == "!="):
		w.expect(left, a, b)
	default:
		a.fill(b)
		b.fill(a)
	}
}

func (w *walker) binary(n *python.Node) *shape {
	a := w.value(n.Items[0])
	if a.kind == object {
		return w.operate(a, n.Text, n.Items[1])
	}
	b, result := w.value(n.Items[1]), of(unknown)
	if n.Text == "-" || n.Text == "+" {
		a.fill(b)
	}
	if result.absorb(a); n.Text == "/" || n.Text == "**" && strings.HasPrefix(n.Items[1].Source, "-") {
		return of(float)
	}
	result.fill(b)
	return result
}

func (w *walker) unary(n *python.Node) *shape {
	s := w.value(n.Items[0])
	switch {
	case n.Text == "not":
		s.fill(of(boolean))
		return of(boolean)
	case n.Text == "-" && s.kind == object:
		return w.operate(s, "neg")
	}
	return s
}

func (w *walker) index(owner *shape, key *python.Node) *shape {
	if key.Kind == python.Slice {
		return owner
	}
	if owner.kind == object {
		return w.operate(owner, "[]", key)
	}
	if k := w.value(key); k.kind == integer {
		owner.fill(of(walkable, of(unknown)))
	} else {
		owner.fill(of(dict, k, of(unknown)))
	}

	switch i, err := strconv.Atoi(key.Text); {
	case owner.kind == dict:
		return owner.parts[1]
	case owner.kind == tuple && err == nil && -len(owner.parts) <= i && i < len(owner.parts):
		return owner.parts[(i+len(owner.parts))%len(owner.parts)]
	}
	return owner.element()
}

// builtin returns the shape of a call of one of Python's own functions.
func (w *walker) builtin(name string, arguments []*python.Node) *shape {
	if name == "isinstance" && len(arguments) == 2 {
		if w.value(arguments[0]); w.api.definitions.Class(arguments[1].Source) != nil {
			w.instance(arguments[1].Source)
		}
		return of(boolean)
	}
	first := of(unknown)
	for _, argument := range slices.Backward(arguments) {
		first = w.value(argument)
	}

	switch name {
	case "str", "repr", "print":
		w.show(first, name != "repr")
		return of(text)
	case "len", "abs":
		if first.kind == object {
			return w.operate(first, name)
		} else if name == "abs" {
			return first
		}
		first.fill(of(walkable, of(unknown)))
		return of(integer)
	case "round":
		first.fill(of(float))
		return of([]kind{integer, float}[min(max(len(arguments)-1, 0), 1)])
	case "next":
		first.fill(of(iterator, of(unknown)))
		element := of(unknown)
		element.absorb(first.element())
		if first.kind == iterator && len(arguments) == 1 {
			return first.element()
		}
		return element
	case "sorted", "list", "tuple", "reversed", "set":
		first.fill(of(walkable, of(unknown)))
		copied := of(map[bool]kind{true: set, false: list}[name == "set"], of(unknown))
		copied.parts[0].absorb(first.element())
		return copied
	case "range":
		return of(list, of(integer))
	}
	return of(map[string]kind{"int": integer, "float": float, "bool": boolean, "bytes": binary, "chr": text}[name])
}
