package generate

import (
	"cmp"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
)

// A pattern is a likeness between elements that chance alone seldom gives.
type pattern int

const (
	onePair   pattern = iota // two equal neighbours
	runs                     // many equal neighbours
	echoes                   // equal elements, anywhere
	fewValues                // two or three values in all
	relatives                // anagrams, cards of one rank: ties
	mirrored                 // a palindrome
	sorted                   // ascending or descending
	plain                    // no pattern, as is every higher number
)

// maxMisses is how many duplicates in a row make distinct enumerate the elements
// instead of drawing them.
const maxMisses = 30

// sequence draws the elements of a text or a list. Once no element is required
// any more, half of all sequences follow a pattern.
func (sm *sampler) sequence(s *spec, scope []Binding) []node {
	length, element := sm.length(s), s.parts[0]
	p := plain
	if !sm.atExtreme() && !element.hasPending() {
		p = pattern(sm.random.index(2 * int(plain)))
	}
	if s.Distinct != course.Repeats {
		return sm.distinct(s, length, p, scope)
	}

	children := make([]node, length)
	for i := range children {
		children[i] = sm.element(element, children[:i], p, scope)
	}
	sm.arrange(element, children, p)
	return children
}

// element draws the next element of a sequence. If the pattern asks for it,
// that is a copy or a variant of one before it.
func (sm *sampler) element(s *spec, before []node, p pattern, scope []Binding) node {
	switch i := len(before); {
	case i == 0:
	case p == runs && sm.random.oneIn(2):
		return before[i-1].clone()
	case p == echoes && sm.random.oneIn(3), p == fewValues && i > 2:
		return before[sm.random.index(i)].clone()
	case p == relatives && sm.random.oneIn(2):
		return sm.vary(s, &before[sm.random.index(i)], scope)
	}
	return sm.draw(s, scope)
}

// arrange applies the patterns that concern a sequence as a whole.
func (sm *sampler) arrange(element *spec, children []node, p pattern) {
	switch last := len(children) - 1; {
	case last < 1:
	case p == onePair:
		i := sm.position(last)
		children[i+1] = children[i].clone()
	case p == mirrored:
		for i := range len(children) / 2 {
			children[last-i] = children[i].clone()
		}
	case p == sorted:
		sm.sort(element, children)
	}
}

// sort puts elements in ascending or descending order.
func (sm *sampler) sort(element *spec, children []node) {
	slices.SortStableFunc(children, func(a, b node) int {
		if element.Kind == course.GenInt {
			return cmp.Compare(readInt(element.Ints, &a), readInt(element.Ints, &b))
		}
		return compare(a, b)
	})
	if sm.random.oneIn(2) {
		slices.Reverse(children)
	}
}

// vary returns a value close to model: reordered, or with one piece changed.
func (sm *sampler) vary(s *spec, model *node, scope []Binding) node {
	n := model.clone()
	switch {
	case s.Kind == course.GenJoin && len(n.children) == len(s.parts):
		i := sm.random.index(len(n.children))
		n.children[i] = sm.draw(s.parts[i], scope)
	case s.sequence && len(n.children) > 0 && s.Distinct == course.Repeats && sm.random.oneIn(4):
		n.children[sm.position(len(n.children))] = sm.draw(s.parts[0], scope)
	case s.sequence:
		shuffle(sm.random, n.children)
	case s.Kind == course.GenInt:
		n.n++
	default:
		return sm.draw(s, scope)
	}
	return n
}

// distinct draws up to length different elements. If there are too few for the
// shortest list, reading the result rejects it.
func (sm *sampler) distinct(s *spec, length int, p pattern, scope []Binding) []node {
	element, seen := s.parts[0], s.newSet(length)
	children := make([]node, 0, length)
	offer := func(n node) bool {
		v, err := element.read(&n, scope)
		if err != nil || !seen.add(v) {
			return false
		}
		children = append(children, n)
		return true
	}

	round := sm.round
	for misses := 0; len(children) < length && misses < maxMisses; misses++ {
		if offer(sm.element(element, children, p, scope)) {
			misses = -1
		}
		sm.round = max(round, highRound+1) // an extreme is only one value
	}
	sm.round = round

	if len(children) < length {
		all, _ := element.enumerate(scope)
		all = slices.Clone(all)
		shuffle(sm.random, all)
		for i := 0; i < len(all) && len(children) < length; i++ {
			offer(all[i].clone())
		}
	}
	if p == sorted {
		sm.sort(element, children)
	}
	return children
}
