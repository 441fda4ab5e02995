package generate

import (
	"cmp"
	"errors"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
)

// buildsPerTry bounds the candidates that are built but not worth a try.
const buildsPerTry = 50

// Shrink looks for a smaller trial of c that still fails, and returns the
// smallest that it finds, which may be failing itself. It calls fails at most
// tries times to test a trial, and is deterministic if fails and eval are.
//
// If fails or eval returns an error, Shrink returns it with the smallest trial
// so far.
func Shrink(c *course.Case, failing Trial, tries int, eval Evaluator, fails func(Trial) (bool, error)) (Trial, error) {
	b, start, err := replay(c, failing.Choices, eval)
	if err != nil {
		return failing, err
	}
	s := &shrinker{
		builder: b, fails: fails, best: start,
		tried: map[string]bool{start.key: true}, tries: tries, builds: tries * buildsPerTry,
	}
	s.run()
	return s.best.Trial, s.err
}

// A shrinker holds the state of one call of [Shrink].
type shrinker struct {
	builder       *builder
	fails         func(Trial) (bool, error)
	best          *candidate      // the smallest trial that is known to fail
	tried         map[string]bool // the keys of the trials that fails has seen
	tries, builds int             // how many of each are left
	err           error           // the first error, which ends the search
}

func (s *shrinker) exhausted() bool { return s.tries <= 0 || s.builds <= 0 || s.err != nil }

// run applies the passes until none finds a smaller trial. After any success it
// starts again with the first pass, since the early passes gain most.
func (s *shrinker) run() {
	passes := []func(path []int){
		func(path []int) { s.cut(path, true) },
		func(path []int) { s.cut(path, false) },
		s.lower,
	}
	for i := 0; i < len(passes) && !s.exhausted(); {
		before := s.best
		// Moves go first: the fewer there are, the less of the inputs they need.
		for part := range slices.Backward(s.best.root.children) {
			s.walk([]int{part}, passes[i])
		}
		if i++; s.best != before {
			i = 0
		}
	}
}

// walk applies a pass to a node of the best trial, and then to what is left
// below it.
func (s *shrinker) walk(path []int, pass func(path []int)) {
	if s.exhausted() || s.best.root.at(path) == nil {
		return
	}
	pass(path)
	for i := range s.length(path) {
		s.walk(append(slices.Clip(path), i), pass)
	}
}

// length returns the number of children of the best trial's node at path.
func (s *shrinker) length(path []int) int {
	if n := s.best.root.at(path); n != nil {
		return len(n.children)
	}
	return 0
}

// try edits a copy of the best trial at path. If the result is smaller and
// still fails, try makes it the best trial and reports true.
func (s *shrinker) try(path []int, edit func(root, n *node)) bool {
	if s.exhausted() || s.best.root.at(path) == nil {
		return false
	}

	s.builds--
	root := s.best.root.clone()
	edit(&root, root.at(path))
	d, err := s.builder.build(root, nil)
	if err != nil {
		if !errors.Is(err, ErrRejected) {
			s.err = err
		}
		return false
	}
	if s.tried[d.key] || cmp.Or(cmp.Compare(d.elements, s.best.elements), compare(d.root, s.best.root)) >= 0 {
		return false
	}

	s.tried[d.key] = true
	s.tries--
	failed, err := s.fails(d.Trial)
	if s.err = err; err != nil || !failed {
		return false
	}
	s.best = d
	return true
}

// removable returns how many elements the sequence at path can lose.
func (s *shrinker) removable(path []int) int {
	if n := s.best.root.at(path); n != nil && n.isSequence() {
		return len(n.children) - int(n.spec.Length.Min)
	}
	return 0
}

// cut deletes ever shorter stretches of a sequence, from its end. With follow,
// numbers that may be positions in it keep pointing at the same element.
func (s *shrinker) cut(path []int, follow bool) {
	for size := s.length(path); size > 1 || s.removable(path) > 0; {
		size = min((size+1)/2, s.removable(path))
		if size <= 0 {
			return
		}
		for end := s.length(path); end > 0 && !s.exhausted(); end = min(end-size, s.length(path)) {
			start := max(end-min(size, s.removable(path)), 0)
			if start < end {
				s.try(path, func(root, n *node) { remove(root, n, start, end, follow) })
			}
		}
		if size == 1 {
			return
		}
		size = min(size, s.length(path))
	}
}

// remove deletes list's elements from start up to end, and lowers the choices
// under root that point at later elements. See cut for follow.
func remove(root, list *node, start, end int, follow bool) {
	var shift func(n *node)
	shift = func(n *node) {
		if n == list {
			return
		}
		if at, ok := n.position(list, follow); ok && at >= int64(start) {
			n.n -= min(n.n, uint64(min(at, int64(end))-int64(start)))
		}
		for i := range n.children {
			shift(&n.children[i])
		}
	}
	shift(root)
	list.children = slices.Delete(list.children, start, end)
}

// position returns the place in list that n points at. With guess, any whole
// number may be one.
func (n *node) position(list *node, guess bool) (int64, bool) {
	switch s := n.spec; {
	case s == nil:
	case s.Kind == course.GenFrom:
		return int64(n.n), s.source.spec == list.spec
	case !guess || len(list.spec.parts) == 0: // nothing points at a move
	case s.Kind == course.GenInt:
		return readInt(s.Ints, n), true
	case s.Kind == course.GenOneOf && s.shape == intShape:
		return int64(n.n), s.parts[n.n].Kind == course.GenConstant
	}
	return 0, false
}

// lower simplifies the choice at path. It first tries to lower all equal
// choices with it, since a failure often needs a tie.
func (s *shrinker) lower(path []int) {
	n := s.best.root.at(path)
	if n.spec != nil && len(n.children) > 1 && s.try(path, func(_, n *node) { n.visit(func(n *node) { n.n = 0 }) }) {
		return
	}

	s.search(path, func(root, n *node, to uint64) {
		old := *n
		root.visit(func(other *node) {
			if other == n || (old.spec != nil && other.spec != nil && other.spec.Kind == old.spec.Kind &&
				other.spec.count == old.spec.count && other.n == old.n) {
				other.n = to
			}
		})
	})
	s.search(path, func(_, n *node, to uint64) { n.n = to })
}

// search looks for the lowest choice at path that still fails: among the very
// lowest, and then by halving.
func (s *shrinker) search(path []int, set func(root, n *node, to uint64)) {
	n := s.best.root.at(path)
	if n == nil {
		return
	}
	works := func(to uint64) bool { return s.try(path, func(root, n *node) { set(root, n, to) }) }
	low, high := uint64(0), n.n
	for ; low < min(high, 2); low++ {
		if works(low) {
			return
		}
	}

	// A float's last bits do not show.
	for low < high && high-low > high>>20 && !s.exhausted() {
		if middle := low + (high-low)/2; works(middle) {
			high = middle
		} else {
			low = middle + 1
		}
	}
}
