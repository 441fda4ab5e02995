package planner

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// caseFragments holds a case's fragments, in the order of [plan.Case].
type caseFragments struct {
	steps, inputs             []*fragment
	where, assertion, settled *fragment
	parameters, requirements  []*fragment
}

// writeCase adds c's rule, inputs and steps to the script. Each fragment sees
// the names of those before it, except that a rule and each move of a repeat
// keep theirs to themselves.
func (p *planner) writeCase(c *course.Case) (out caseFragments) {
	s := &p.script
	mustNotChange := ""
	if c.Kind() == course.RuleCase && c.Rule.Kind.IsAboutFunction() {
		s.scope(func() { p.writeRule(c.Rule, &out) })
	}
	if c.HasRule(course.Unchanged) {
		mustNotChange = c.Rule.Function
	}

	write := func(given []course.Input, steps []course.Step, inMove bool) {
		for i := range given {
			f := inputFragment(&given[i])
			f.inMove = inMove
			out.inputs = append(out.inputs, s.open(f))
		}
		for _, step := range steps {
			f := &fragment{code: step.Run, mustNotChange: mustNotChange, inMove: inMove}
			out.steps = append(out.steps, s.open(f))
		}
	}

	if c.DrawsInputs() {
		write(c.Generate.Given, nil, false)
		if c.Generate.Where.Text != "" {
			out.where = s.open(condition(c.Generate.Where))
		}
	}
	for i, step := range c.Steps {
		if step.Repeat == nil {
			write(nil, c.Steps[i:i+1], false)
			continue
		}
		for _, move := range step.Repeat.Pick {
			s.scope(func() { write(move.Given, move.Steps, true) })
		}
	}
	return out
}

// condition returns a fragment whose value is that of code, which must be a
// bool.
func condition(code course.Code) *fragment {
	const name = plan.Prefix + "holds"
	return &fragment{code: code, prefix: "var " + name + " bool = ", suffix: name, referenceOnly: true}
}

// inputFragment returns a fragment that declares in as a variable of the right
// type.
func inputFragment(in *course.Input) *fragment {
	f := &fragment{input: in.Name, referenceOnly: true, prefix: "var " + in.Name + " "}
	switch {
	case in.Gen.Kind == course.GenExpr:
		f.code, f.suffix = in.Gen.Expr, in.Name
		f.prefix += in.Type.Text + " = "
	case in.Type.Text == "":
		f.code = course.Code{Text: "= " + typeExample(&in.Gen), Pos: in.Pos}
	default:
		f.code = in.Type
		if f.code.Pos.Line == 0 {
			f.code.Pos = in.Pos
		}
	}
	return f
}

// typeExample returns an expression of the type of what g draws from an earlier
// input.
func typeExample(g *course.Gen) string {
	switch g.Kind {
	case course.GenFrom:
		return g.From + "[0]"
	case course.GenList:
		return plan.Prefix + "list(" + typeExample(&g.Parts[0]) + ")"
	case course.GenOneOf:
		i := slices.IndexFunc(g.Parts, func(part course.Gen) bool {
			return part.Kind == course.GenFrom || len(part.Parts) > 0
		})
		return typeExample(&g.Parts[max(i, 0)])
	}
	return `""`
}

// writeRule checks that the rule's function exists. For the rule on assertions
// it also writes a variable for each parameter and for want, a call of the
// function, and the rule's conditions.
func (p *planner) writeRule(rule *course.Rule, out *caseFragments) {
	f := p.function(rule.Function)
	if f == nil && !p.exercise.NeedsAPI() && !p.exercise.HasReference() {
		return // students may have to declare it
	}
	if f == nil {
		p.mistake(rule.Pos, "the skeleton has no function "+rule.Function+p.suggest(rule.Function))
		return
	}
	if rule.Kind != course.Assertions {
		return
	}

	signature := f.Signature()
	results := valueTypes(signature.Results())
	if endsInError(results) {
		results = results[:len(results)-1]
	}
	if signature.Recv() != nil || signature.TypeParams() != nil || len(results) != 1 {
		p.mistake(rule.Pos, "the rule assertions needs a plain function with one result")
		return
	}

	declare := func(name string, t types.Type) {
		code := course.Code{Text: p.typeName(t), Pos: rule.Pos}
		variable := &fragment{code: code, prefix: "var " + name + " ", input: name}
		out.parameters = append(out.parameters, p.script.open(variable))
	}
	var names []string
	for param := range signature.Params().Variables() {
		name := param.Name()
		if name == "" || name == "_" || name == "want" {
			name = fmt.Sprint("argument", len(names)+1)
		}
		declare(name, param.Type())
		names = append(names, name)
	}
	declare("want", results[0])

	call := rule.Function + "(" + strings.Join(names, ", ")
	if signature.Variadic() {
		call += "..."
	}
	out.assertion = p.script.open(&fragment{code: course.Code{Text: call + ")", Pos: rule.Pos}})
	if rule.Settled.Text != "" {
		out.settled = p.script.open(condition(rule.Settled))
	}
	for _, requirement := range rule.Including {
		out.requirements = append(out.requirements, p.script.open(condition(requirement.Holds)))
	}
}
