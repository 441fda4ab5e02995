package grader

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/engine/rules"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/result"
)

// seemsHardCoded reports whether the submission passes the examples, fails most
// generated cases, and holds most of the examples' answers as literals.
func (x explainer) seemsHardCoded(r *result.Result) bool {
	var generated, failed int
	var answers []value.Value
	for _, c := range x.exercise.Cases {
		passed := r.Cases[c.Index].Status == result.Passed
		switch {
		case c.Kind == course.GeneratedCase:
			if generated++; !passed {
				failed++
			}
		case c.Kind != course.FixedCase || c.Spec.Hidden:
		case !passed:
			return false
		default:
			answers = appendAnswers(answers, c)
		}
	}
	return 2*failed > generated && len(answers) > 0 && 2*rules.HoldsLiterals(x.program.Source, answers) > len(answers)
}

// appendAnswers adds the expected scalars of a case. One character or a boolean
// proves nothing: honest code is full of them.
func appendAnswers(answers []value.Value, c *prepared.Case) []value.Value {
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

	for _, step := range c.Steps {
		add(step.Plan.Want)
		if output := step.Spec.Output; output != nil && output.Match == course.Equals {
			add(value.Value{Kind: value.String, Text: strings.TrimSuffix(output.Value, "\n")})
		}
	}
	return answers
}
