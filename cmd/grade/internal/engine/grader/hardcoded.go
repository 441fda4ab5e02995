package grader

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/rules"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/result"
)

// seemsHardCoded reports whether the submission passes the examples, fails most
// generated cases, and holds most of the examples' answers as literals.
func (g *grading) seemsHardCoded(r *result.Result) bool {
	var generated, failed int
	var answers []value.Value
	for i, c := range g.Cases {
		passed := r.Cases[i].Status == result.Passed
		switch {
		case c.Rule != nil || c.Hidden && c.Generate == nil:
		case c.Generate != nil:
			if generated++; !passed {
				failed++
			}
		case !passed:
			return false
		default:
			answers = appendAnswers(answers, &g.Cases[i], &g.plan.Cases[i])
		}
	}
	return 2*failed > generated && len(answers) > 0 && 2*rules.HoldsLiterals(g.pkg.Source, answers) > len(answers)
}

// appendAnswers adds the expected scalars of a case. One character or a boolean
// proves nothing: honest code is full of them.
func appendAnswers(answers []value.Value, c *course.Case, planned *plan.Case) []value.Value {
	var add func(v value.Value)
	add = func(v value.Value) {
		for _, elem := range v.Elems {
			add(elem)
		}
		if v.Kind == value.Opaque {
			v.Kind = value.String
		}
		if v.Kind > value.Bool && v.Kind <= value.String && len(v.Text) > 1 &&
			!slices.ContainsFunc(answers, func(a value.Value) bool { return a.Text == v.Text }) {
			answers = append(answers, v)
		}
	}
	for k, step := range plan.Steps(c) {
		add(planned.Steps[k].Want)
		if step.Output != nil {
			add(value.Value{Kind: value.String, Text: strings.TrimSuffix(*step.Output, "\n")})
		}
	}
	return answers
}
