package generate

import (
	"cmp"
	"errors"
	"slices"

	"example.com/grade/cmd/grade/internal/text/diag"
)

const (
	maxCombinations = 100_000    // the most trials that are enumerated
	maxTrialSize    = 1_000_000  // elements in one trial
	maxCaseSize     = 10_000_000 // elements in all of a case's trials
	// After maxDuplicates draws in a row that bring nothing new, the space
	// counts as used up.
	maxDuplicates = 1000
	// A filter must let about one in rejectionsPerTrial through.
	rejectionsPerTrial = 100
)

// A pool collects the distinct trials of one case.
type pool struct {
	builder    *builder
	candidates []*candidate
	seen       map[string]bool // the candidates' keys
	elements   int             // in all candidates together
}

// add keeps d unless an equal trial is there already, and reports whether it
// did.
func (p *pool) add(d *candidate) (bool, error) {
	if p.seen[d.key] {
		return false, nil
	}
	p.seen[d.key] = true
	d.root = node{} // the choices say the same in less memory
	p.candidates = append(p.candidates, d)
	if p.elements += d.elements; p.elements > maxCaseSize {
		return false, diag.Errorf(p.builder.c.Pos,
			"the trials hold more than %d elements together; lower count or length", maxCaseSize)
	}
	return true, nil
}

// addRandom draws trials until there are count of them, the space is used up,
// or too many draws have been rejected. A small space is finished by
// enumeration.
func (p *pool) addRandom(from *sampler, count int) error {
	allowed := rejectionsPerTrial * (min(count, maxCombinations) + 10)
	duplicates := 0
	for len(p.candidates) < count && duplicates < maxDuplicates && p.builder.rejections < allowed {
		if duplicates == maxDuplicates/20 && p.builder.enumerable() {
			break
		}
		before := p.builder.rejections
		fresh, err := p.addDraw(from)
		if err != nil {
			return err
		}
		if duplicates++; fresh || p.builder.rejections > before {
			duplicates = 0
		}
	}

	switch {
	case len(p.candidates) == count:
		return nil
	case p.builder.enumerable():
		return p.addMissing(from, count)
	case p.builder.rejections >= allowed:
		return p.tooFew()
	}
	return nil
}

// addDraw draws one trial, and reports whether it is new. A rejected draw is no
// error.
func (p *pool) addDraw(from *sampler) (fresh bool, err error) {
	from.begin()
	t, err := p.builder.build(node{}, from)
	if err == nil {
		t.edge = from.edge
		fresh, err = p.add(t)
	}
	if errors.Is(err, ErrRejected) {
		from.putBack()
		return false, nil
	}
	return fresh, err
}

// addMissing adds trials that drawing has missed, up to count in all, in a
// space that is small enough to enumerate.
func (p *pool) addMissing(from *sampler, count int) error {
	roots, err := p.builder.combinations()
	if err != nil {
		return err
	}
	shuffle(from.random, roots)
	return p.addEach(roots, count)
}

// addAll adds every combination of the inputs.
func (p *pool) addAll() error {
	if err := p.builder.checkEnumerable(); err != nil {
		return err
	}
	roots, err := p.builder.combinations()
	if err != nil {
		return err
	}
	return p.addEach(roots, len(roots))
}

// addEach adds the trial of each tree that is not rejected, up to count in all.
func (p *pool) addEach(roots []node, count int) error {
	for _, root := range roots {
		if len(p.candidates) == count {
			break
		}
		d, err := p.builder.build(root, nil)
		if err == nil {
			_, err = p.add(d)
		}
		if err != nil && !errors.Is(err, ErrRejected) {
			return err
		}
	}
	return nil
}

// tooFew returns the error for a case of which too many draws were rejected.
func (p *pool) tooFew() error {
	reason := p.builder.lastRejection
	if len(p.candidates) == 0 {
		return diag.Errorf(reason.Pos, "no trial could be drawn: %s", reason.Cause)
	}
	return diag.Errorf(reason.Pos,
		"only %d of %d trials could be drawn: %s; narrow the inputs, or build them with expr",
		len(p.candidates), p.builder.c.Generate.Count, reason.Cause)
}

// ordered returns the trials in the order that [Trials] promises.
func (p *pool) ordered() []Trial {
	slices.SortFunc(p.candidates, func(a, b *candidate) int {
		switch {
		case a.edge && !b.edge:
			return -1
		case b.edge && !a.edge:
			return 1
		}
		if c := cmp.Or(cmp.Compare(a.elements, b.elements), cmp.Compare(a.sum, b.sum)); c != 0 {
			return c
		}
		return slices.Compare(a.Choices, b.Choices)
	})

	trials := make([]Trial, len(p.candidates))
	for i, d := range p.candidates {
		trials[i] = d.Trial
	}
	return trials
}
