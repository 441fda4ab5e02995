// Package generate draws the trials of a generated case, and shrinks one that
// fails.
//
// A trial is built from a tree of choices. Drawing and enumerating only propose
// trees, and shrinking only edits them, so whatever comes out lies within what
// the teacher described.
package generate

import (
	"cmp"
	"errors"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// Choices records how a trial was drawn. [Replay] turns it back into the trial.
type Choices []uint64

// Binding gives an input its value.
type Binding struct {
	Input *course.Input
	Value value.Value
}

// Item is a step to run, after assigning the inputs in Set: the case's before
// the first item, a move's before its first step. The pointers point into the
// [course.Case].
type Item struct {
	Set  []Binding
	Step *course.Step
}

// Trial is one run of a generated case. It has at least one item.
type Trial struct {
	Items   []Item
	Choices Choices
}

// Evaluator evaluates an input's expression or a case's filter beside the
// reference. The scope holds the inputs before it, in order.
type Evaluator func(code *course.Code, scope []Binding) (value.Value, error)

// ErrRejected is how an [Evaluator] rejects a draw, and how [Replay] says that
// choices make no trial.
var ErrRejected = errors.New("the inputs were rejected")

const (
	maxCombinations = 100_000
	maxTrialSize    = 1_000_000  // elements in one trial
	maxCaseSize     = 10_000_000 // elements in all of a case's trials
	// maxStale draws in a row that bring nothing new mean that the space is used up.
	maxStale = 1000
	// A filter must let about one in rejectionsPerTrial through.
	rejectionsPerTrial = 100
)

// Trials returns the case's distinct trials: those with edge values first, and
// within that, the smallest first. They depend only on the case, the seed and
// what eval answers. A mistake of the teacher's is a [*diag.Error].
func Trials(c *course.Case, seed uint64, eval Evaluator) ([]Trial, error) {
	b, err := newBuilder(c, eval)
	if err != nil {
		return nil, err
	}
	p := &pool{builder: b, seen: map[string]bool{}}
	if c.Generate.All {
		err = p.addAll()
	} else {
		err = p.addRandom(newDealer(seed, c.Name), max(c.Generate.Count, 1))
	}
	if err != nil {
		return nil, err
	}
	if len(p.drafts) == 0 {
		return nil, p.tooFew()
	}
	return p.ordered(), nil
}

// Replay rebuilds the trial that recorded choices, and accepts any others that
// are well formed.
func Replay(c *course.Case, choices Choices, eval Evaluator) (Trial, error) {
	_, d, err := replay(c, choices, eval)
	if err != nil {
		return Trial{}, err
	}
	return d.Trial, nil
}

func replay(c *course.Case, choices Choices, eval Evaluator) (*builder, *draft, error) {
	b, err := newBuilder(c, eval)
	if err != nil {
		return nil, nil, err
	}
	root, err := decode(choices)
	if err != nil {
		return nil, nil, err
	}
	d, err := b.build(root, nil)
	return b, d, err
}

// pool gathers distinct trials.
type pool struct {
	*builder
	drafts   []*draft
	seen     map[string]bool
	elements int
}

// add reports whether d is new.
func (p *pool) add(d *draft) (bool, error) {
	if p.seen[d.key] {
		return false, nil
	}
	p.seen[d.key] = true
	d.root = node{} // the choices say the same in less memory
	p.drafts = append(p.drafts, d)
	if p.elements += d.elements; p.elements > maxCaseSize {
		return false, diag.Errorf(p.c.Pos, "the trials hold more than %d elements together; lower count or length", maxCaseSize)
	}
	return true, nil
}

func (p *pool) addRandom(d *dealer, count int) error {
	allowed := rejectionsPerTrial * (min(count, maxCombinations) + 10)
	stale := 0
	for len(p.drafts) < count && stale < maxStale && p.rejections < allowed {
		if stale == maxStale/20 && p.enumerable() {
			break
		}
		before := p.rejections
		fresh, err := p.addDraw(d)
		if err != nil {
			return err
		}
		if stale++; fresh || p.rejections > before {
			stale = 0
		}
	}
	switch {
	case len(p.drafts) == count:
		return nil
	case p.enumerable():
		return p.topUp(d, count)
	case p.rejections >= allowed:
		return p.tooFew()
	}
	return nil
}

func (p *pool) addDraw(d *dealer) (fresh bool, err error) {
	d.begin()
	t, err := p.build(node{}, d)
	if err == nil {
		t.edge = d.edge
		fresh, err = p.add(t)
	}
	if errors.Is(err, ErrRejected) {
		d.takeBack()
		return false, nil
	}
	return fresh, err
}

// topUp adds what drawing missed in a space that is small enough to list.
func (p *pool) topUp(d *dealer, count int) error {
	roots, err := p.combinations()
	if err != nil {
		return err
	}
	shuffle(d.random, roots)
	return p.addEach(roots, count)
}

func (p *pool) addAll() error {
	if err := p.checkEnumerable(); err != nil {
		return err
	}
	roots, err := p.combinations()
	if err != nil {
		return err
	}
	return p.addEach(roots, len(roots))
}

func (p *pool) addEach(roots []node, count int) error {
	for _, root := range roots {
		if len(p.drafts) == count {
			break
		}
		d, err := p.build(root, nil)
		if err == nil {
			_, err = p.add(d)
		}
		if err != nil && !errors.Is(err, ErrRejected) {
			return err
		}
	}
	return nil
}

func (p *pool) tooFew() error {
	if len(p.drafts) == 0 {
		return diag.Errorf(p.refusal.Pos, "no trial could be drawn: %s", p.refusal.Cause)
	}
	return diag.Errorf(p.refusal.Pos, "only %d of %d trials could be drawn: %s; narrow the inputs, or build them with expr",
		len(p.drafts), p.c.Generate.Count, p.refusal.Cause)
}

func (p *pool) ordered() []Trial {
	slices.SortFunc(p.drafts, func(a, b *draft) int {
		switch {
		case a.edge && !b.edge:
			return -1
		case b.edge && !a.edge:
			return 1
		}
		if c := cmp.Or(cmp.Compare(a.elements, b.elements), cmp.Compare(a.sum, b.sum)); c != 0 {
			return c
		}
		return slices.Compare(a.Choices, b.Choices)
	})
	trials := make([]Trial, len(p.drafts))
	for i, d := range p.drafts {
		trials[i] = d.Trial
	}
	return trials
}
