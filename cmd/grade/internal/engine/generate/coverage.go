package generate

import (
	"slices"

	"example.com/grade/cmd/grade/internal/course"
)

// A coverage holds the choices that a generator must give at least once, before
// the rest is left to chance. For a sequence, the choices are lengths.
type coverage struct {
	edges   []node     // the first is the lowest and the second the highest
	pending []required // not yet given, in the order in which they will be
}

// A required choice is one entry of a coverage.
type required struct {
	node       node
	edge       bool // it is one of the edges
	rejections int  // how often a draw that held it was rejected
}

const (
	// maxRetries is how often a required choice is tried, if its draws are
	// rejected.
	maxRetries = 20
	// maxAlphabet is the largest alphabet of which every letter is required.
	maxAlphabet = 4096
	// edgesPerChoice is how often an alternative is required if it has edges of
	// its own.
	edgesPerChoice = 5
)

// newCoverage lists the required choices of s: first its edges and then the
// others, each in a random order.
func newCoverage(s *spec, r random) *coverage {
	d := &coverage{}
	var others []node
	switch s.Kind {
	case course.GenInt:
		d.edges, others = intChoices(s)
	case course.GenFloat:
		d.edges = floatEdges(s.Floats)
	case course.GenChar:
		d.edges, others = letterChoices(s.Alphabet)
	case course.GenOneOf:
		d.edges, others = oneOfChoices(s)
	case course.GenText, course.GenList:
		for _, length := range within(s.Length, s.Length.Min+1, s.Length.Min+2) {
			d.edges = append(d.edges, node{n: uint64(length)})
		}
	case course.GenConstant, course.GenJoin, course.GenFrom, course.GenExpr:
	}

	for _, n := range d.edges {
		d.pending = append(d.pending, required{node: n, edge: true})
	}
	shuffle(r, d.pending)
	shuffle(r, others)
	for _, n := range others {
		d.pending = append(d.pending, required{node: n})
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

// intChoices returns the edges of a range of whole numbers and, if the range is
// small, all its other numbers.
func intChoices(s *spec) (edges, others []node) {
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

// letterChoices returns the required letters of an alphabet. Both ends of every
// run, such as a-z, are edges.
func letterChoices(alphabet []rune) (edges, others []node) {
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

// oneOfChoices returns each alternative as an edge, and again among the others
// if it has several values to show.
func oneOfChoices(s *spec) (edges, others []node) {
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
