package generate

import (
	"slices"

	"example.com/grade/cmd/grade/internal/course"
)

// deck holds what a generator must give at least once, before chance takes
// over. A sequence's deck holds lengths.
type deck struct {
	edges []node // the first is the lowest and the second the highest
	cards []card // still to deal
}

type card struct {
	node    node
	edge    bool
	refused int
}

const (
	// maxRefusals is how often a card is dealt again after a rejected draw.
	maxRefusals = 20
	// maxAlphabet is the largest alphabet that is dealt whole.
	maxAlphabet = 4096
	// edgesPerChoice is how often a choice that has edges of its own is dealt.
	edgesPerChoice = 5
)

func newDeck(s *spec, r random) *deck {
	d := &deck{}
	var others []node
	switch s.Kind {
	case course.GenInt:
		d.edges, others = intCards(s)
	case course.GenFloat:
		d.edges = floatEdges(s.Floats)
	case course.GenChar:
		d.edges, others = letterCards(s.Alphabet)
	case course.GenOneOf:
		d.edges, others = choiceCards(s)
	case course.GenText, course.GenList:
		for _, length := range within(s.Length, s.Length.Min+1, s.Length.Min+2) {
			d.edges = append(d.edges, node{n: uint64(length)})
		}
	case course.GenConstant, course.GenJoin, course.GenFrom, course.GenExpr:
	}
	for _, n := range d.edges {
		d.cards = append(d.cards, card{node: n, edge: true})
	}
	shuffle(r, d.cards)
	shuffle(r, others)
	for _, n := range others {
		d.cards = append(d.cards, card{node: n})
	}
	return d
}

// within returns the ends of a span, and those of more that lie between them.
func within(s course.Span, more ...int64) []int64 {
	numbers := slices.Compact([]int64{s.Min, s.Max})
	for _, v := range more {
		if s.Min < v && v < s.Max && !slices.Contains(numbers, v) {
			numbers = append(numbers, v)
		}
	}
	return numbers
}

func intCards(s *spec) (edges, others []node) {
	numbers := within(s.Ints, 0, 1, -1, s.Ints.Min+1, s.Ints.Max-1)
	for _, v := range numbers {
		edges = append(edges, intNode(s.Ints, v))
	}
	if s.count <= smallRange {
		for i := range int64(s.count) {
			if v := s.Ints.Min + i; !slices.Contains(numbers, v) {
				others = append(others, intNode(s.Ints, v))
			}
		}
	}
	return edges, others
}

// letterCards counts both ends of every run, such as a-z, as edges.
func letterCards(alphabet []rune) (edges, others []node) {
	last := len(alphabet) - 1
	edges = []node{{}, {n: uint64(last)}}[:min(len(alphabet), 2)]
	for i := 1; i < last; i++ {
		if alphabet[i-1]+1 != alphabet[i] || alphabet[i]+1 != alphabet[i+1] {
			edges = append(edges, node{n: uint64(i)})
		} else if len(alphabet) <= maxAlphabet {
			others = append(others, node{n: uint64(i)})
		}
	}
	return edges, others
}

func choiceCards(s *spec) (edges, others []node) {
	edges = indexes(len(s.weights))
	if last := len(edges) - 1; last > 0 {
		edges[1], edges[last] = edges[last], edges[1]
	}
	for i, part := range s.parts {
		times := max(int(s.weights[i]), min(part.count, edgesPerChoice))
		others = append(others, slices.Repeat([]node{{n: uint64(i)}}, times-1)...)
	}
	return edges, others
}
