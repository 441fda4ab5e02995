// Package generate draws the trials of a generated case, and shrinks a trial
// that fails. It takes a [course.Case] and a seed, and returns the steps to run
// with the values of their inputs. It runs no code itself: the caller's
// [Evaluator] evaluates the teacher's expressions and filters.
//
// A trial is built from a tree of choices (node.go). Drawing and enumerating
// only propose trees, and shrinking only edits them. Reading a tree brings each
// choice within its generator's bounds, so every trial lies within what the
// teacher described. The files are:
//   - spec.go, which analyses the generators of a case;
//   - values.go and number.go, which read a tree as a value, and build.go,
//     which makes a whole trial of it;
//   - sample.go and sample_sequence.go, which draw trees with the numbers of
//     random.go, and coverage.go, which lists the choices that must be drawn;
//   - enumerate.go, which lists all trees of a small space;
//   - pool.go, which collects the distinct trials of a case and orders them;
//   - shrink.go, which looks for a smaller trial that fails too.
package generate

import (
	"errors"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/guest/value"
)

// Choices records how a trial was drawn, as a flattened tree of choices.
// [Replay] turns it back into the trial. Stored answers hold these numbers, so
// their meaning must not change.
type Choices []uint64

// Binding gives an input its value.
type Binding struct {
	Input *course.Input
	Value value.Value
}

// Item is one step of a [Trial]. Its pointers point into the [course.Case].
type Item struct {
	// Set has the inputs to assign before the step runs: the case's own in the
	// first item, and a move's in the first step of that move.
	Set  []Binding
	Step *course.Step
}

// Trial is one run of a generated case. It has at least one item.
type Trial struct {
	Items   []Item
	Choices Choices
}

// Evaluator evaluates an input's expression, or a case's filter, in the
// reference's process. The scope holds the inputs that come before the code, in
// order. An Evaluator returns [ErrRejected] if the code has no value for those
// inputs; any other error ends the work and is passed on.
type Evaluator func(code *course.Code, scope []Binding) (value.Value, error)

// ErrRejected means that a draw makes no trial. An [Evaluator] returns it to
// reject the inputs, and [Replay] returns an error that wraps it.
var ErrRejected = errors.New("the inputs were rejected")

// Trials returns the distinct trials of c, which must be a case that draws
// inputs. Trials with edge values come first, and within each group the
// smallest come first. The result depends only on the case, the seed and what
// eval answers.
//
// There are fewer trials than the case asks for if its inputs allow no more,
// but always at least one. A mistake of the teacher's, such as a filter that
// rejects nearly every draw, is a *diag.Error.
func Trials(c *course.Case, seed uint64, eval Evaluator) ([]Trial, error) {
	b, err := newBuilder(c, eval)
	if err != nil {
		return nil, err
	}

	p := &pool{builder: b, seen: map[string]bool{}}
	if c.Generate.All {
		err = p.addAll()
	} else {
		err = p.addRandom(newSampler(seed, c.Name), max(c.Generate.Count, 1))
	}
	if err != nil {
		return nil, err
	}

	if len(p.candidates) == 0 {
		return nil, p.tooFew()
	}
	return p.ordered(), nil
}

// Replay rebuilds the trial of c that recorded choices. It accepts any other
// choices that form a tree too, and brings them within the case's bounds.
func Replay(c *course.Case, choices Choices, eval Evaluator) (Trial, error) {
	_, d, err := replay(c, choices, eval)
	if err != nil {
		return Trial{}, err
	}
	return d.Trial, nil
}

// replay is [Replay], but it returns what is needed to go on shrinking.
func replay(c *course.Case, choices Choices, eval Evaluator) (*builder, *candidate, error) {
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
