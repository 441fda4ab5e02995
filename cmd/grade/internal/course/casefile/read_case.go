package casefile

import (
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
)

// cases reads the list of cases, and names those that the teacher gave no name.
func (p *parser) cases(f field) []course.Case {
	var cases []course.Case
	hidden := 0
	for _, item := range p.list(f) {
		c := p.oneCase(item)
		if c.Hidden {
			hidden++
		}

		switch {
		case c.Name != "":
		case c.Kind() == course.TestCase:
			c.Name = c.Test.Name
		case c.Hidden:
			c.Name = "hidden " + strconv.Itoa(hidden)
		case c.Kind() == course.RuleCase && !c.Rule.Kind.IsAboutFunction():
			c.Name = string(c.Rule.Kind)
		case c.Kind() == course.RuleCase:
			c.Name = c.Rule.Function + ": " + string(c.Rule.Kind)
		case len(c.Steps) > 0:
			c.Name = stepName(c.Steps[0])
		}
		cases = append(cases, c)
	}
	return cases
}

// oneCase reads one item of `cases`.
func (p *parser) oneCase(item field) course.Case {
	m := p.mapping(item.value, caseLevel)
	c := course.Case{Pos: item.written.pos, Points: 1}
	if f, ok := m.get("name"); ok {
		c.Name = p.label(f)
	}
	if f, ok := m.get("points"); ok {
		c.Points = p.number(f, maxPoints)
	}
	if f, ok := m.get("hidden"); ok {
		c.Hidden = p.boolean(f)
	}
	if f, ok := m.get("hint"); ok {
		for _, item := range p.oneOrMore(f) {
			if hint := p.prose(item); hint != "" {
				c.Hints = append(c.Hints, hint)
			}
		}
	}

	if c.Test = p.test(m); c.Test != nil {
		c.Partial, c.Race = p.partial(m, &c), p.race(m, &c)
		return c
	}

	var given inputs
	if f, ok := m.get("given"); ok {
		given = p.given(f, nil)
	}
	c.Steps = p.steps(item, m, given)
	c.Generate = p.generate(m, given, c.Steps)
	c.Rule = p.rule(m)
	c.Partial = p.partial(m, &c)
	c.Race = p.race(m, &c)

	needsSteps := c.Kind() != course.RuleCase || c.HasRule(course.Unchanged) || c.DrawsInputs()
	if needsSteps && m.keysKnown && !m.has("steps") && !m.has(stepKeys...) {
		p.errorf(c.Pos, "this case has nothing to run; give it `run` or `steps`")
	}
	return c
}

// steps reads the steps of owner, a case or a move whose mapping is m. They are listed under
// `steps`, or else the keys of a single step stand in m itself.
func (p *parser) steps(owner field, m mapping, given inputs) []course.Step {
	f, ok := m.get("steps")
	if !ok {
		if !m.has(stepKeys...) {
			return nil
		}
		return []course.Step{p.step(owner, m, given)}
	}

	p.refuse(m, "belongs to a step, but stands beside `steps`; move it into one of them", stepKeys...)
	var steps []course.Step
	for _, item := range p.filledList(f) {
		steps = append(steps, p.step(item, p.mapping(item.value, stepLevel), given))
	}
	return steps
}

// generate reads how a case draws its inputs. It returns nil for a case that draws none: one
// without `given` and without a step that repeats.
func (p *parser) generate(m mapping, given inputs, steps []course.Step) *course.Generate {
	repeats := slices.ContainsFunc(steps, func(s course.Step) bool { return s.Repeat != nil })
	if !m.has("given") && m.keysKnown {
		p.refuse(m, "needs `given`, whose values it filters", "where")
		if !repeats {
			p.refuse(m, "is for a generated case, which has `given` or a step with `repeat`", "count")
		}
	}
	if !m.has("given") && !repeats {
		return nil
	}

	g := &course.Generate{Given: given, Count: 100}
	if f, ok := m.get("where"); ok {
		g.Where = p.code(f)
	}
	if f, ok := m.get("count"); ok {
		if g.All = f.value.text == "all"; !g.All {
			g.Count = p.integer(f, 1, maxCount)
		}
	}
	return g
}

// stepName returns the default name of a case that starts with step: the first line of its Go,
// or the command line of a whole program.
func stepName(step course.Step) string {
	if step.Repeat != nil && len(step.Repeat.Pick) > 0 && len(step.Repeat.Pick[0].Steps) > 0 {
		return stepName(step.Repeat.Pick[0].Steps[0])
	}
	if !step.RunsProgram() {
		return strings.TrimSpace(firstLine(step.Run.Text))
	}

	name := "go run ."
	for _, arg := range step.Args {
		if arg == "" || strings.ContainsAny(arg, whitespace+`"'`) {
			arg = strconv.Quote(arg)
		}
		name += " " + arg
	}
	name = excerpt(name)
	if step.Stdin != nil && *step.Stdin != "" {
		name += " < " + strconv.Quote(excerpt(strings.TrimSuffix(*step.Stdin, "\n")))
	}
	return name
}
