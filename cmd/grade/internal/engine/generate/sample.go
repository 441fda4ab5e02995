package generate

import (
	"slices"

	"example.com/grade/cmd/grade/internal/course"
)

// A sampler draws trees of choices. In its first two draws every generator takes
// an extreme value. After that each gives what its coverage requires, and then
// random values, with a bias towards edges and towards values that are alike.
type sampler struct {
	random random
	round  int           // the number of the current draw, from 1
	edge   bool          // the current draw holds a required edge
	taken  []takenChoice // the required choices in the current draw
}

// A takenChoice is a required choice, with the coverage that it was taken from.
type takenChoice struct {
	coverage *coverage
	required required
}

// In the first rounds, everything takes its lowest value, then its highest.
const (
	lowRound = iota + 1
	highRound
)

func newSampler(seed uint64, name string) *sampler {
	return &sampler{random: newRandom(seed, name)}
}

// begin starts the draw of a trial.
func (sm *sampler) begin() {
	sm.round++
	sm.edge, sm.taken = sm.atExtreme(), sm.taken[:0]
}

// atExtreme reports whether the current draw is that of the lowest or the
// highest values.
func (sm *sampler) atExtreme() bool { return sm.round <= highRound }

// putBack makes the required choices of a rejected draw pending again, so that
// they are tried together with other values.
func (sm *sampler) putBack() {
	for _, c := range sm.taken {
		if c.required.rejections++; c.required.rejections < maxRetries {
			at := sm.random.index(min(len(c.coverage.pending), maxRetries) + 1)
			c.coverage.pending = slices.Insert(c.coverage.pending, at, c.required)
		}
	}
}

// planned returns a choice from s's coverage: an extreme, the next that is
// pending, or now and then an edge. It reports false if the choice is left to
// chance.
func (sm *sampler) planned(s *spec) (node, bool) {
	if s.coverage == nil {
		s.coverage = newCoverage(s, sm.random)
	}

	edges, pending := s.coverage.edges, s.coverage.pending
	switch {
	case sm.atExtreme():
		return edges[min(sm.round-lowRound, len(edges)-1)].clone(), true
	case len(pending) > 0:
		s.coverage.pending = pending[1:]
		sm.taken = append(sm.taken, takenChoice{s.coverage, pending[0]})
		sm.edge = sm.edge || pending[0].edge
		return pending[0].node.clone(), true
	case s.Kind != course.GenOneOf && s.Kind != course.GenChar && sm.random.oneIn(8):
		return edges[sm.random.index(len(edges))].clone(), true
	}
	return node{}, false
}

// hasPending reports whether s or a part of it has required choices left. Those
// must be drawn before any value is copied from another.
func (s *spec) hasPending() bool {
	return (s.coverage != nil && len(s.coverage.pending) > 0) || slices.ContainsFunc(s.parts, (*spec).hasPending)
}

// input draws an input. Now and then it makes it equal or close to an earlier
// input of the same kind.
func (sm *sampler) input(s *spec, earlier []node, scope []Binding) node {
	if len(earlier) == 0 || sm.atExtreme() || s.hasPending() || !sm.random.oneIn(5) {
		return sm.draw(s, scope)
	}

	model := &earlier[sm.random.index(len(earlier))]
	switch {
	case model.spec == nil || model.spec.Kind != s.Kind || model.spec.Distinct != s.Distinct:
		return sm.draw(s, scope)
	case s.Kind == course.GenInt:
		if v := readInt(model.spec.Ints, model); s.Ints.Min <= v && v <= s.Ints.Max {
			return intNode(s.Ints, v)
		}
		return sm.draw(s, scope)
	case sm.random.oneIn(2):
		return sm.vary(s, model, scope)
	}
	return model.clone()
}

// draw returns a new tree for s.
func (sm *sampler) draw(s *spec, scope []Binding) node {
	switch s.Kind {
	case course.GenInt, course.GenFloat, course.GenChar:
		if n, ok := sm.planned(s); ok {
			return n
		}
		return sm.scalar(s)
	case course.GenOneOf:
		i := sm.pick(s)
		return node{n: i, children: []node{sm.draw(s.parts[i], scope)}}
	case course.GenJoin:
		children := make([]node, len(s.parts))
		for i, part := range s.parts {
			children[i] = sm.draw(part, scope)
		}
		return node{children: children}
	case course.GenText, course.GenList:
		return node{children: sm.sequence(s, scope)}
	case course.GenFrom:
		return node{n: sm.position(len(scope[s.source.index].Value.Elems))}
	case course.GenConstant, course.GenExpr:
	}
	return node{}
}

// scalar draws a letter or a number by chance, with a bias towards small
// numbers.
func (sm *sampler) scalar(s *spec) node {
	switch {
	case s.Kind == course.GenChar:
		return node{n: uint64(sm.random.index(len(s.Alphabet)))}
	case s.Kind == course.GenFloat:
		steps, digits := sm.random.upTo(floatSteps), 1+sm.random.smallUpTo(maxDigits-1)
		if sm.random.oneIn(4) {
			steps >>= sm.random.index(20)
		}
		return floatNode(steps, sm.random.upTo(1), digits)
	case s.count > smallRange && sm.random.oneIn(2):
		return node{n: sm.random.smallUpTo(width(s.Ints) / 2), children: []node{{n: sm.random.upTo(1)}}}
	}
	return intNode(s.Ints, int64(uint64(s.Ints.Min)+sm.random.upTo(width(s.Ints))))
}

// pick draws the index of one of a choice's alternatives.
func (sm *sampler) pick(s *spec) uint64 {
	if n, ok := sm.planned(s); ok {
		return n.n
	}
	return sm.random.weighted(s.weights)
}

// position draws an index below length, with a bias towards the first and the
// last.
func (sm *sampler) position(length int) uint64 {
	last := uint64(max(length, 1) - 1)
	if sm.random.oneIn(4) {
		return last * sm.random.upTo(1)
	}
	return sm.random.upTo(last)
}

// length draws the length of a sequence, with a bias towards short ones.
func (sm *sampler) length(s *spec) int {
	if n, ok := sm.planned(s); ok {
		return int(n.n)
	}
	if sm.random.oneIn(2) {
		return int(s.Length.Min) + int(sm.random.smallUpTo(width(s.Length)))
	}
	return int(s.Length.Min) + int(sm.random.upTo(width(s.Length)))
}

// moves picks a repeat's moves. Their inputs are drawn later.
func (sm *sampler) moves(r *repeat) []node {
	picks := make([]node, sm.length(r.times))
	for i := range picks {
		picks[i].n = sm.pick(r.pick)
	}
	return picks
}
