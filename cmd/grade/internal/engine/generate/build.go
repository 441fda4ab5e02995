package generate

import (
	"encoding/binary"
	"errors"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// A builder turns trees of choices into trials of one case. A tree's root has a
// child that groups the case's inputs, and then one child for each step.
type builder struct {
	c       *course.Case
	given   []*input
	repeats []*repeat // for each step; nil for a plain one

	eval    Evaluator
	answers map[question]answer // what eval has said so far

	rejections    int        // how often eval or the filter has rejected new inputs
	lastRejection diag.Error // why a draw was last rejected
}

// A question is a call of the Evaluator, with its scope encoded as a key.
type question struct {
	code  *course.Code
	scope string
}

type answer struct {
	value value.Value
	err   error
}

// A candidate is a trial, with what it takes to order and shrink it.
type candidate struct {
	Trial
	root     node
	key      string // equal for trials that run the same
	elements int    // letters, list elements and moves
	sum      uint64 // of the choices
	edge     bool   // it was drawn with an edge value
}

func newBuilder(c *course.Case, eval Evaluator) (*builder, error) {
	given, err := newInputs(c.Generate.Given, nil)
	if err != nil {
		return nil, err
	}
	b := &builder{
		c: c, given: given, repeats: make([]*repeat, len(c.Steps)),
		eval: eval, answers: map[question]answer{},
		lastRejection: diag.Error{Pos: c.Pos, Cause: "there is no step to run"},
	}
	for i := range c.Steps {
		if c.Steps[i].Repeat == nil {
			continue
		}
		if b.repeats[i], err = newRepeat(&c.Steps[i], given); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// build makes a trial from root, which it changes and keeps. If from is not
// nil, build draws the choices from it as it goes. The error wraps
// [ErrRejected] if the choices make no trial.
func (b *builder) build(root node, from *sampler) (*candidate, error) {
	d := &candidate{root: root}
	d.root.n = 0
	d.root.resize(1 + len(b.c.Steps))
	d.root.children[0].n = 0
	scope, err := b.bind(b.given, &d.root.children[0], nil, from)
	if err == nil {
		err = b.filter(scope)
	}
	if err != nil {
		return nil, err
	}

	key := appendBindings(nil, scope)
	for i, r := range b.repeats {
		n := &d.root.children[1+i]
		if r == nil {
			*n = node{}
			d.Items = append(d.Items, Item{Step: &b.c.Steps[i]})
		} else if key, err = b.addMoves(d, r, n, scope, from, key); err != nil {
			return nil, err
		}
	}
	if len(d.Items) == 0 {
		return nil, reject(b.lastRejection.Pos, b.lastRejection.Cause)
	}

	d.Items[0].Set = slices.Concat(scope, d.Items[0].Set)
	d.key = string(key)
	d.measure()
	return d, nil
}

// measure sets d's elements, sum and Choices from its tree.
func (d *candidate) measure() {
	nodes := 0
	d.root.visit(func(n *node) {
		nodes++
		d.sum += min(n.n, ^d.sum)
		if n.isSequence() {
			d.elements += len(n.children)
		}
	})
	d.Choices = d.root.encode(make(Choices, 0, 2*nodes))
}

// addMoves adds to d the moves that n picks for a repeat, and returns key with
// those moves appended. A move whose inputs are rejected is left out.
func (b *builder) addMoves(
	d *candidate, r *repeat, n *node, outer []Binding, from *sampler, key []byte,
) ([]byte, error) {
	if from != nil {
		n.children = from.moves(r)
	}
	picks := n.children[:min(len(n.children), int(r.times.Length.Max))]
	*n = node{spec: r.times, children: picks[:0]}

	for _, pick := range picks {
		pick.n, pick.spec = min(pick.n, uint64(len(r.moves)-1)), r.pick
		m := r.moves[pick.n]
		scope, err := b.bind(m.given, &pick, outer, from)
		if errors.Is(err, ErrRejected) {
			continue
		} else if err != nil {
			return nil, err
		}

		set := scope[len(outer):]
		key = appendBindings(binary.AppendUvarint(key, pick.n+1), set)
		for i := range m.steps {
			d.Items = append(d.Items, Item{Set: set, Step: &m.steps[i]})
			set = nil
		}
		n.children = append(n.children, pick)
	}
	return append(key, 0), nil
}

// bind returns the scope outer, extended with the values of inputs. Their
// choices are the children of group, which it draws first if from is not nil.
func (b *builder) bind(inputs []*input, group *node, outer []Binding, from *sampler) ([]Binding, error) {
	group.resize(len(inputs))
	scope := append(make([]Binding, 0, len(outer)+len(inputs)), outer...)
	for i, in := range inputs {
		if from != nil {
			group.children[i] = from.input(in.spec, group.children[:i], scope)
		}
		v, err := b.valueOf(in, &group.children[i], scope)
		if err != nil {
			return nil, err
		}
		scope = append(scope, Binding{in.Input, v})
	}
	return scope, nil
}

// valueOf returns the value of one input: that of its expression, or else what
// n stands for.
func (b *builder) valueOf(in *input, n *node, scope []Binding) (value.Value, error) {
	if in.Gen.Kind == course.GenExpr {
		*n = node{}
		return b.evaluate(&in.Gen.Expr, scope, "this expression has no value for the inputs that are drawn")
	}
	v, err := in.spec.read(n, scope)
	if r, ok := errors.AsType[*rejection](err); ok {
		b.lastRejection = r.reason
	}
	return v, err
}

// filter returns [ErrRejected] if the case's where is false for the inputs.
func (b *builder) filter(scope []Binding) error {
	where := &b.c.Generate.Where
	if where.Text == "" {
		return nil
	}
	_, err := b.evaluate(where, scope, "where rejects the inputs that are drawn")
	return err
}

// evaluate calls the Evaluator, at most once for the same code and scope. If
// the inputs are rejected, cause is recorded as the reason.
func (b *builder) evaluate(code *course.Code, scope []Binding, cause string) (value.Value, error) {
	q := question{code, string(appendBindings(nil, scope))}
	a, known := b.answers[q]
	if known {
		return a.value, a.err
	}

	a.value, a.err = b.eval(code, slices.Clip(scope))
	if a.err == nil && code == &b.c.Generate.Where {
		a.err = holds(code, a.value)
	}
	if errors.Is(a.err, ErrRejected) {
		b.rejections++
		b.lastRejection = diag.Error{Pos: code.Pos, Cause: cause}
	}
	b.answers[q] = a
	return a.value, a.err
}

// holds turns the value of a filter into nil, [ErrRejected] or a mistake.
func holds(where *course.Code, v value.Value) error {
	switch {
	case v.Kind != value.Bool:
		return diag.Errorf(where.Pos, "where must be true or false")
	case v.Text != "true":
		return ErrRejected
	}
	return nil
}

func appendBindings(key []byte, scope []Binding) []byte {
	for i := range scope {
		key = appendKey(key, &scope[i].Value, false)
	}
	return key
}
