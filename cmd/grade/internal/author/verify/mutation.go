package verify

import (
	"context"
	"fmt"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/engine/mutate"
)

// Mutate adds to a sound outcome whether the cases catch every mutant of the
// reference.
func (o *Outcome) Mutate(ctx context.Context, g *grader.Grader, progress func(done, total int)) error {
	found, err := gradeMutants(ctx, g, o.Exercise, progress)
	if err != nil {
		return err
	}
	var problems, stale []Problem
	for _, m := range found.survivors {
		problems = append(problems, survivor(m))
	}
	measure := count(found.caught, "mutant") + " caught"
	if found.equivalent > 0 {
		measure += fmt.Sprintf(", %d equivalent", found.equivalent)
	}
	check := Check{Claim: "the cases catch every mutant", Measure: measure, Problems: problems}
	if n := len(found.survivors); n > 0 {
		check.Advice = fmt.Sprintf("%s, %d not. Add a case that tells each from the reference.\n"+
			"Where no input can, put its entry under `equivalent:` in %s, with the reason.", measure, n, o.Exercise.Path)
	}
	o.Checks = append(o.Checks, check)

	for _, entry := range found.stale {
		stale = append(stale, Problem{Pos: entry.Pos, Message: fmt.Sprintf(
			"no mutant of %s that changes %q to %q survives; remove this entry", entry.Function, entry.From, entry.To)})
	}
	if len(o.Exercise.Equivalent) > 0 {
		o.add("every entry of equivalent is needed", "", stale)
	}
	return nil
}

func survivor(m *mutate.Mutant) Problem {
	entry := m.Entry()
	quoted := func(code string) string { return casefile.Flow(course.Literal{Text: code, Quoted: true}) }
	return Problem{
		Pos: m.Pos, Message: "this change to " + m.Function + " still earns full marks",
		Detail: fmt.Sprintf("%s\nequivalent:\n  - {function: %s, from: %s, to: %s, reason: }\n", m.Diff(), entry.Function, quoted(entry.From), quoted(entry.To)),
	}
}
