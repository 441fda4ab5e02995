package generate

import (
	"errors"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// enumerable reports whether every trial can be listed.
func (b *builder) enumerable() bool {
	count := 1
	for _, in := range b.given {
		count = multiply(count, in.spec.count)
	}
	return count <= maxCombinations && b.checkEnumerable() == nil
}

// checkEnumerable returns the mistake that keeps a case from having count: all,
// or nil. It leaves out of the count the inputs that depend on earlier ones.
func (b *builder) checkEnumerable() error {
	for i, r := range b.repeats {
		if r != nil {
			return diag.Errorf(b.c.Steps[i].Pos, "count: all cannot list the moves of a repeat; give count a number")
		}
	}

	count := 1
	for _, in := range b.given {
		if float := in.spec.findFloat(); float != nil {
			return diag.Errorf(float.Pos,
				"count: all cannot list a range of floats; list the values, or give count a number")
		}
		if !in.spec.scoped {
			count = multiply(count, in.spec.count)
		}
		if count > maxCombinations {
			return tooManyCombinations(in)
		}
	}
	return nil
}

func tooManyCombinations(in *input) error {
	return diag.Errorf(in.Pos, "with %s there are more than %d combinations; narrow the inputs, or lower count",
		in.Name, maxCombinations)
}

// findFloat returns a range of floats in s, or nil.
func (s *spec) findFloat() *spec {
	if s.Kind == course.GenFloat {
		return s
	}
	for _, part := range s.parts {
		if float := part.findFloat(); float != nil {
			return float
		}
	}
	return nil
}

// combinations returns a tree for every combination of the case's inputs.
func (b *builder) combinations() ([]node, error) {
	var roots []node
	var extend func(chosen []node, scope []Binding) error
	extend = func(chosen []node, scope []Binding) error {
		if len(chosen) == len(b.given) {
			roots = append(roots, node{children: []node{{children: slices.Clone(chosen)}}})
			return nil
		}

		in := b.given[len(chosen)]
		options, ok := in.spec.enumerate(scope)
		for _, n := range options {
			v, err := b.valueOf(in, &n, scope)
			if err == nil {
				err = extend(append(chosen, n), append(slices.Clip(scope), Binding{in.Input, v}))
			}
			if err != nil && !errors.Is(err, ErrRejected) {
				return err
			}
		}
		if !ok || len(roots) > maxCombinations {
			return tooManyCombinations(in)
		}
		return nil
	}
	err := extend(nil, nil)
	return roots, err
}

// enumerate lists all trees of s, or reports false if there are too many. The
// trees share their children and may be cached, so a caller must clone one
// before changing it.
func (s *spec) enumerate(scope []Binding) (all []node, ok bool) {
	if s.all != nil {
		return s.all, true
	}
	if !s.scoped && s.count > maxCombinations {
		return nil, false
	}

	parts := make([][]node, len(s.parts))
	for i, part := range s.parts {
		if parts[i], ok = part.enumerate(scope); !ok {
			return nil, false
		}
	}
	if all = s.combine(parts, scope); len(all) > maxCombinations {
		return nil, false
	}
	if !s.scoped {
		s.all = all
	}
	return all, true
}

// combine lists the trees of s, given those of each part. It may stop early
// once it has more than maxCombinations.
func (s *spec) combine(parts [][]node, scope []Binding) (all []node) {
	switch s.Kind {
	case course.GenInt:
		for i := range int64(s.count) {
			all = append(all, intNode(s.Ints, s.Ints.Min+i))
		}
	case course.GenChar:
		return indexes(len(s.Alphabet))
	case course.GenFrom:
		return indexes(max(len(scope[s.source.index].Value.Elems), 1))
	case course.GenOneOf:
		for i, part := range parts {
			for _, n := range part {
				all = append(all, node{n: uint64(i), children: []node{n}})
			}
		}
	case course.GenJoin:
		all = []node{{}}
		for _, part := range parts {
			all = lengthen(all, part, false)
		}
	case course.GenText, course.GenList:
		return s.sequences(parts[0])
	case course.GenConstant, course.GenExpr, course.GenFloat:
		return []node{{}}
	}
	return all
}

// sequences lists the sequences of the given elements that s allows, shortest
// first.
func (s *spec) sequences(elements []node) (all []node) {
	distinct := s.Distinct != course.Repeats
	if distinct && int64(len(elements)) < s.Length.Min {
		return []node{{}} // reading it says what is wrong
	}
	lists := []node{{}}
	for length := int64(0); len(lists) > 0; length++ {
		if length >= s.Length.Min {
			all = append(all, lists...)
		}
		if length == s.Length.Max || len(all) > maxCombinations {
			break
		}
		lists = lengthen(lists, elements, distinct)
	}
	return all
}

// indexes returns the choices from 0 up to count.
func indexes(count int) []node {
	all := make([]node, count)
	for i := range all {
		all[i].n = uint64(i)
	}
	return all
}

// lengthen returns each list followed by each element.
func lengthen(lists, elements []node, distinct bool) (longer []node) {
	for _, list := range lists {
		for _, e := range elements {
			if !distinct || !slices.ContainsFunc(list.children, func(n node) bool { return compare(n, e) == 0 }) {
				longer = append(longer, node{children: append(slices.Clip(list.children), e)})
			}
		}
		if len(longer) > maxCombinations {
			break
		}
	}
	return longer
}
