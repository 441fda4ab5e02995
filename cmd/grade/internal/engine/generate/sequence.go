package generate

import (
	"cmp"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
)

// pattern is a likeness between elements that chance alone seldom gives.
type pattern int

const (
	onePair   pattern = iota // two equal neighbours
	runs                     // many equal neighbours
	echoes                   // equal elements, anywhere
	fewValues                // two or three values in all
	relatives                // anagrams, cards of one rank: ties
	mirrored
	sorted
	plain // this and every higher number
)

// maxMisses is how many repeats in a row it takes to stop drawing blindly.
const maxMisses = 30

func (d *dealer) sequence(s *spec, scope []Binding) []node {
	length, element := d.length(s), s.parts[0]
	p := plain
	if !d.inCorner() && !element.owes() {
		p = pattern(d.index(2 * int(plain)))
	}
	if s.Distinct != course.Repeats {
		return d.distinct(s, length, p, scope)
	}
	kids := make([]node, length)
	for i := range kids {
		kids[i] = d.element(element, kids[:i], p, scope)
	}
	d.arrange(element, kids, p)
	return kids
}

func (d *dealer) element(s *spec, before []node, p pattern, scope []Binding) node {
	switch i := len(before); {
	case i == 0:
	case p == runs && d.oneIn(2):
		return before[i-1].clone()
	case p == echoes && d.oneIn(3), p == fewValues && i > 2:
		return before[d.index(i)].clone()
	case p == relatives && d.oneIn(2):
		return d.vary(s, &before[d.index(i)], scope)
	}
	return d.draw(s, scope)
}

func (d *dealer) arrange(element *spec, kids []node, p pattern) {
	switch last := len(kids) - 1; {
	case last < 1:
	case p == onePair:
		i := d.position(last)
		kids[i+1] = kids[i].clone()
	case p == mirrored:
		for i := range len(kids) / 2 {
			kids[last-i] = kids[i].clone()
		}
	case p == sorted:
		d.sort(element, kids)
	}
}

func (d *dealer) sort(element *spec, kids []node) {
	slices.SortStableFunc(kids, func(a, b node) int {
		if element.Kind == course.GenInt {
			return cmp.Compare(readInt(element.Ints, &a), readInt(element.Ints, &b))
		}
		return compare(a, b)
	})
	if d.oneIn(2) {
		slices.Reverse(kids)
	}
}

// vary returns a value close to model: reordered, or with one piece changed.
func (d *dealer) vary(s *spec, model *node, scope []Binding) node {
	n := model.clone()
	switch {
	case s.Kind == course.GenJoin && len(n.kids) == len(s.parts):
		i := d.index(len(n.kids))
		n.kids[i] = d.draw(s.parts[i], scope)
	case s.sequence && len(n.kids) > 0 && s.Distinct == course.Repeats && d.oneIn(4):
		n.kids[d.position(len(n.kids))] = d.draw(s.parts[0], scope)
	case s.sequence:
		shuffle(d.random, n.kids)
	case s.Kind == course.GenInt:
		n.n++
	default:
		return d.draw(s, scope)
	}
	return n
}

// distinct draws up to length different elements. If there are too few for the
// shortest list, reading the result rejects it.
func (d *dealer) distinct(s *spec, length int, p pattern, scope []Binding) []node {
	element, seen := s.parts[0], s.newSet(length)
	kids := make([]node, 0, length)
	offer := func(n node) bool {
		v, err := element.read(&n, scope)
		if err != nil || !seen.add(v) {
			return false
		}
		kids = append(kids, n)
		return true
	}
	round := d.round
	for misses := 0; len(kids) < length && misses < maxMisses; misses++ {
		if offer(d.element(element, kids, p, scope)) {
			misses = -1
		}
		d.round = max(round, highRound+1) // a corner has only one value to give
	}
	d.round = round
	if len(kids) < length {
		all, _ := element.enumerate(scope)
		all = slices.Clone(all)
		shuffle(d.random, all)
		for i := 0; i < len(all) && len(kids) < length; i++ {
			offer(all[i].clone())
		}
	}
	if p == sorted {
		d.sort(element, kids)
	}
	return kids
}
