package generate

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// A spec is a generator from the case file, with what can be worked out about it
// before anything is drawn.
type spec struct {
	*course.Gen
	parts    []*spec // those of Gen.Parts; a text has one, for its letters
	shape    shape
	sequence bool     // it has a length: a text, a list or the moves of a repeat
	source   *input   // for GenFrom, the list to pick from
	scoped   bool     // its values depend on earlier inputs
	count    int      // the number of its values, at most tooMany
	elements int      // in its largest value, at most tooMany
	weights  []uint64 // for GenOneOf, the relative chance of each part

	coverage *coverage // made by the first draw
	all      []node    // kept by the first enumeration, unless scoped
}

// shape is the kind of value that a generator gives.
type shape uint8

const (
	unknownShape shape = iota
	intShape
	floatShape
	boolShape
	runeShape
	stringShape
	listShape
)

// with returns the shape of a choice between values of two shapes.
func (s shape) with(other shape) shape {
	low, high := min(s, other), max(s, other)
	if low == unknownShape || low == high || high == floatShape {
		return high
	}
	return stringShape
}

// An input is a generated variable, with its generator and its index in a scope.
type input struct {
	*course.Input
	spec  *spec
	index int
}

// A repeat is a step that picks a number of moves. Its specs generate the length
// of that sequence and each pick.
type repeat struct {
	times, pick *spec
	moves       []move
}

// A move is one thing that a repeat can pick: inputs to draw, and steps to run.
type move struct {
	given []*input
	steps []course.Step
}

const (
	tooMany = maxTrialSize + 1
	// A range of at most smallRange numbers is treated as a list of them.
	smallRange = 64
)

// These do arithmetic on counts, which stop at tooMany and so cannot overflow.

func add(a, b int) int      { return min(a+b, tooMany) }
func multiply(a, b int) int { return min(a*b, tooMany) }
func capped(n int64) int    { return int(min(n, tooMany)) }

// newInputs analyses the given inputs. Each may refer to those in outer, and to
// those before it.
func newInputs(given []course.Input, outer []*input) ([]*input, error) {
	scope := slices.Clip(outer)
	for i := range given {
		s, err := newSpec(&given[i].Gen, scope)
		if err != nil {
			return nil, err
		}
		s.keepTypes(given[i].Type.Text)
		scope = append(scope, &input{Input: &given[i], spec: s, index: len(scope)})
	}
	return scope[len(outer):], nil
}

// keepTypes stops the alternatives of a choice from being converted to one
// shape if goType, the type of the variable, can hold each as it is.
func (s *spec) keepTypes(goType string) {
	switch {
	case s.Kind == course.GenList:
		_, goType, _ = strings.Cut(goType, "]")
	case s.Kind != course.GenOneOf:
		return
	case goType == "any" || goType == "interface{}":
		s.shape = unknownShape
	}
	for _, part := range s.parts {
		part.keepTypes(goType)
	}
}

// newRepeat analyses a step that is a repeat, whose moves may refer to the
// inputs in outer.
func newRepeat(step *course.Step, outer []*input) (*repeat, error) {
	r := &repeat{
		times: &spec{Gen: &course.Gen{Kind: course.GenList, Length: step.Repeat.Times}, sequence: true},
		pick:  &spec{Gen: &course.Gen{Kind: course.GenOneOf}},
	}

	largest := 0
	for _, m := range step.Repeat.Pick {
		given, err := newInputs(m.Given, outer)
		if err != nil {
			return nil, err
		}
		size := 1
		for _, in := range given {
			size = add(size, in.spec.elements)
		}
		largest = max(largest, size)
		r.moves = append(r.moves, move{given, m.Steps})
		r.pick.weights = append(r.pick.weights, uint64(max(m.Weight, 1)))
	}

	if multiply(capped(step.Repeat.Times.Max), largest) > maxTrialSize {
		return nil, diag.Errorf(step.Pos, "this repeat can hold more than %d moves and elements", maxTrialSize)
	}
	return r, nil
}

// newSpec analyses g, which may refer to the inputs in scope. It refuses a
// generator that has no values, or whose values can be too large.
func newSpec(g *course.Gen, scope []*input) (*spec, error) {
	s := &spec{Gen: g, count: 1}
	parts := g.Parts
	if g.Kind == course.GenText {
		parts = []course.Gen{{Pos: g.Pos, Kind: course.GenChar, Alphabet: g.Alphabet}}
	}
	for i := range parts {
		part, err := newSpec(&parts[i], scope)
		if err != nil {
			return nil, err
		}
		s.parts = append(s.parts, part)
		s.scoped = s.scoped || part.scoped
	}

	if g.Kind == course.GenFrom {
		return s, s.findSource(scope)
	}
	s.measure()
	switch {
	case s.count == 0:
		return nil, diag.Errorf(g.Pos, "there is nothing to choose from")
	case s.elements > maxTrialSize:
		return nil, diag.Errorf(g.Pos, "this value can hold more than %d elements; lower its length", maxTrialSize)
	}
	return s, nil
}

// findSource finds the list that a GenFrom picks from.
func (s *spec) findSource(scope []*input) error {
	for _, in := range slices.Backward(scope) {
		if in.Name != s.From {
			continue
		}
		s.source, s.scoped = in, true
		if list := in.spec; list.Kind == course.GenList {
			s.shape, s.count = list.parts[0].shape, max(capped(list.Length.Max), 1)
		} else {
			s.count = smallRange // a guess: only the reference knows
		}
		return nil
	}
	return diag.Errorf(s.Pos, "from: there is no earlier input %s", s.From)
}

// measure sets s's shape, count and elements from those of its parts.
func (s *spec) measure() {
	switch s.Kind {
	case course.GenInt:
		s.shape, s.count = intShape, int(min(width(s.Ints), tooMany-1))+1
	case course.GenFloat:
		s.shape, s.count = floatShape, tooMany
	case course.GenConstant:
		s.shape = constantShape(s.Constant.Type)
	case course.GenChar:
		s.shape, s.count = runeShape, len(s.Alphabet)
	case course.GenOneOf:
		s.measureChoice()
	case course.GenJoin:
		s.shape = stringShape
		for _, p := range s.parts {
			s.count, s.elements = multiply(s.count, p.count), add(s.elements, p.elements)
		}
	case course.GenText, course.GenList:
		s.measureSequence()
	case course.GenFrom, course.GenExpr:
	}
}

func constantShape(goType string) shape {
	switch goType {
	case "int":
		return intShape
	case "float64":
		return floatShape
	case "bool":
		return boolShape
	}
	return stringShape
}

// measureChoice is measure for a GenOneOf. A small range of numbers weighs as
// much as that many single alternatives.
func (s *spec) measureChoice() {
	s.count = 0
	for _, p := range s.parts {
		s.shape = s.shape.with(p.shape)
		s.count, s.elements = add(s.count, p.count), max(s.elements, p.elements)
		weight := 1
		if p.Kind == course.GenInt && p.count <= smallRange {
			weight = p.count
		}
		s.weights = append(s.weights, uint64(weight))
	}
}

// measureSequence is measure for a text or a list.
func (s *spec) measureSequence() {
	s.sequence, s.shape, s.count = true, listShape, 0
	if s.Kind == course.GenText {
		s.shape = stringShape
	}
	element, longest := s.parts[0], capped(s.Length.Max)
	s.elements = multiply(longest, element.elements+1)

	// In each round, lists is the number of lists of that length.
	lists := 1
	for length := 0; length <= longest && lists > 0 && s.count < tooMany; length++ {
		if int64(length) >= s.Length.Min {
			s.count = add(s.count, lists)
		}
		options := element.count
		if s.Distinct != course.Repeats && options < tooMany {
			options -= length
		}
		lists = multiply(lists, options)
	}
	s.count = max(s.count, 1) // too few distinct elements gets a message of its own
}
