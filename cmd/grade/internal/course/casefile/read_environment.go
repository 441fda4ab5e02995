package casefile

import (
	"slices"

	"example.com/grade/cmd/grade/internal/course"
)

// environment reads the file's `race` and `network`. It must be called after the imports are
// read, since a network allows package net, and before the cases, which inherit `race`.
func (p *parser) environment(m mapping, ex *course.Exercise) {
	if f, ok := m.get("race"); ok {
		p.raceByDefault = p.boolean(f)
	}

	f, ok := m.get("network")
	if !ok {
		return
	}
	ex.Network = course.Network(p.choice(f, string(course.NoNetwork), string(course.Loopback)))
	if ex.Network == course.Loopback && !slices.Contains(ex.Imports.Deny, "net") {
		ex.Imports.Allow = append(ex.Imports.Allow, "net")
	}
}

// race reports whether the case c, whose mapping is m, runs under the race detector. A rule
// that runs neither steps nor the student's tests never does.
func (p *parser) race(m mapping, c *course.Case) bool {
	runs := c.Kind() != course.RuleCase || len(c.Steps) > 0 || c.HasRule(course.OwnTests)
	f, ok := m.get("race")
	if !ok {
		return p.raceByDefault && runs
	}

	race := p.boolean(f)
	if race && !runs && m.keysKnown {
		p.errorf(f.key.pos, "`race` is for a case that runs code, and this rule has no steps")
	}
	return race && runs
}
