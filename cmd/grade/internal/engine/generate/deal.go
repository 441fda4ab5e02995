package generate

import (
	"slices"

	"example.com/grade/cmd/grade/internal/course"
)

// dealer proposes choices: first the corners, then what the decks hold, then
// at random, with a liking for edges and for values that are alike.
type dealer struct {
	random
	round int
	edge  bool // the current draw was dealt an edge
	dealt []dealtCard
}

type dealtCard struct {
	deck *deck
	card card
}

// In the first rounds, everything takes its lowest value, then its highest.
const (
	lowRound = iota + 1
	highRound
)

func newDealer(seed uint64, name string) *dealer {
	return &dealer{random: newRandom(seed, name)}
}

// begin starts the draw of a trial.
func (d *dealer) begin() {
	d.round++
	d.edge, d.dealt = d.inCorner(), d.dealt[:0]
}

func (d *dealer) inCorner() bool { return d.round <= highRound }

// takeBack returns the cards of a rejected draw, to be tried in other company.
func (d *dealer) takeBack() {
	for _, c := range d.dealt {
		if c.card.refused++; c.card.refused < maxRefusals {
			at := d.index(min(len(c.deck.cards), maxRefusals) + 1)
			c.deck.cards = slices.Insert(c.deck.cards, at, c.card)
		}
	}
}

// deal returns the choice that s owes, if it owes one.
func (d *dealer) deal(s *spec) (node, bool) {
	if s.deck == nil {
		s.deck = newDeck(s, d.random)
	}
	edges, cards := s.deck.edges, s.deck.cards
	switch {
	case d.inCorner():
		return edges[min(d.round-lowRound, len(edges)-1)].clone(), true
	case len(cards) > 0:
		s.deck.cards = cards[1:]
		d.dealt = append(d.dealt, dealtCard{s.deck, cards[0]})
		d.edge = d.edge || cards[0].edge
		return cards[0].node.clone(), true
	case s.Kind != course.GenOneOf && s.Kind != course.GenChar && d.oneIn(8):
		return edges[d.index(len(edges))].clone(), true
	}
	return node{}, false
}

// owes reports whether s has cards left, which a copy must not push aside.
func (s *spec) owes() bool {
	return (s.deck != nil && len(s.deck.cards) > 0) || slices.ContainsFunc(s.parts, (*spec).owes)
}

// input draws an input, now and then like an earlier one of its kind.
func (d *dealer) input(s *spec, earlier []node, scope []Binding) node {
	if len(earlier) == 0 || d.inCorner() || s.owes() || !d.oneIn(5) {
		return d.draw(s, scope)
	}
	model := &earlier[d.index(len(earlier))]
	switch {
	case model.spec == nil || model.spec.Kind != s.Kind || model.spec.Distinct != s.Distinct:
		return d.draw(s, scope)
	case s.Kind == course.GenInt:
		if v := readInt(model.spec.Ints, model); s.Ints.Min <= v && v <= s.Ints.Max {
			return intNode(s.Ints, v)
		}
		return d.draw(s, scope)
	case d.oneIn(2):
		return d.vary(s, model, scope)
	}
	return model.clone()
}

func (d *dealer) draw(s *spec, scope []Binding) node {
	switch s.Kind {
	case course.GenInt, course.GenFloat, course.GenChar:
		if n, ok := d.deal(s); ok {
			return n
		}
		return d.scalar(s)
	case course.GenOneOf:
		i := d.pick(s)
		return node{n: i, kids: []node{d.draw(s.parts[i], scope)}}
	case course.GenJoin:
		kids := make([]node, len(s.parts))
		for i, part := range s.parts {
			kids[i] = d.draw(part, scope)
		}
		return node{kids: kids}
	case course.GenText, course.GenList:
		return node{kids: d.sequence(s, scope)}
	case course.GenFrom:
		return node{n: d.position(len(scope[s.source.index].Value.Elems))}
	case course.GenConstant, course.GenExpr:
	}
	return node{}
}

func (d *dealer) scalar(s *spec) node {
	switch {
	case s.Kind == course.GenChar:
		return node{n: uint64(d.index(len(s.Alphabet)))}
	case s.Kind == course.GenFloat:
		steps, digits := d.upTo(floatSteps), 1+d.smallUpTo(maxDigits-1)
		if d.oneIn(4) {
			steps >>= d.index(20)
		}
		return floatNode(steps, d.upTo(1), digits)
	case s.count > smallRange && d.oneIn(2):
		return node{n: d.smallUpTo(width(s.Ints) / 2), kids: []node{{n: d.upTo(1)}}}
	}
	return intNode(s.Ints, int64(uint64(s.Ints.Min)+d.upTo(width(s.Ints))))
}

func (d *dealer) pick(s *spec) uint64 {
	if n, ok := d.deal(s); ok {
		return n.n
	}
	return d.weighted(s.weights)
}

// position picks an index, with a liking for the first and the last.
func (d *dealer) position(length int) uint64 {
	last := uint64(max(length, 1) - 1)
	if d.oneIn(4) {
		return last * d.upTo(1)
	}
	return d.upTo(last)
}

func (d *dealer) length(s *spec) int {
	if n, ok := d.deal(s); ok {
		return int(n.n)
	}
	if d.oneIn(2) {
		return int(s.Length.Min) + int(d.smallUpTo(width(s.Length)))
	}
	return int(s.Length.Min) + int(d.upTo(width(s.Length)))
}

// moves picks a repeat's moves. Their inputs are drawn later.
func (d *dealer) moves(r *repeat) []node {
	picks := make([]node, d.length(r.times))
	for i := range picks {
		picks[i].n = d.pick(r.pick)
	}
	return picks
}
