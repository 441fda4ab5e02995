package course

import "slices"

// Kind says how a case is graded.
type Kind uint8

// The kinds of case. The grader has one file for each.
const (
	// FixedCase runs its steps once, and compares them with what the teacher wrote.
	FixedCase Kind = iota
	// GeneratedCase runs its steps on many drawn inputs, and compares them with the reference.
	GeneratedCase
	// RuleCase judges how a function is written. Any steps that it has must pass
	// too, and those may be generated.
	RuleCase
	// TestCase runs one of the teacher's Go tests.
	TestCase

	// KindCount is the number of kinds.
	KindCount
)

// Kind returns the kind of c.
func (c *Case) Kind() Kind {
	switch {
	case c.Test != nil:
		return TestCase
	case c.Rule != nil:
		return RuleCase
	case c.DrawsInputs():
		return GeneratedCase
	}
	return FixedCase
}

// DrawsInputs reports whether c's steps run on drawn inputs. That holds for
// every [GeneratedCase], and for a [RuleCase] whose steps are generated.
func (c *Case) DrawsInputs() bool { return c.Generate != nil }

// HasRule reports whether c is a [RuleCase] about the given rule.
func (c *Case) HasRule(rule RuleKind) bool { return c.Kind() == RuleCase && c.Rule.Kind == rule }

// RunsProgram reports whether s runs the whole program, rather than code of its own.
func (s *Step) RunsProgram() bool { return s.Run.Text == "" && s.Repeat == nil }

// GivesInput reports whether a step of one of e's cases can get standard input.
func (e *Exercise) GivesInput() bool {
	return slices.ContainsFunc(e.Cases, func(c Case) bool { return givesInput(c.Steps, c.DrawsInputs()) })
}

func givesInput(steps []Step, drawn bool) bool {
	return slices.ContainsFunc(steps, func(s Step) bool {
		if s.Repeat != nil {
			return slices.ContainsFunc(s.Repeat.Pick, func(m Move) bool { return givesInput(m.Steps, drawn) })
		}
		return s.Stdin != nil || drawn && s.RunsProgram()
	})
}
