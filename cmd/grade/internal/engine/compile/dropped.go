package compile

import (
	"slices"

	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/result"
)

// stepsOf returns every step of p that runs a submission's code.
func stepsOf(p *plan.Plan) (steps []plan.TypedStep) {
	for _, c := range p.Cases {
		steps = append(steps, c.Steps...)
		if len(c.Assertion.Calls) > 0 {
			steps = append(steps, c.Assertion)
		}
	}
	return steps
}

// settleSteps completes program with what follows from the steps that it cannot run.
// A step that names a withheld function is dropped too. A function whose signature
// deviates is reported if that may have cost a step, and broken if no step is left for it.
func settleSteps(program *Program, source *repair.Source, p *plan.Plan) {
	dropped, runs, blamed := program.DroppedSteps, map[string]bool{}, map[string]bool{}
	unexplained := false
	for _, step := range stepsOf(p) {
		if i := slices.IndexFunc(step.Calls, func(name string) bool { return source.Withheld[name] }); i >= 0 {
			dropped[step.Shape] = step.Calls[i] + " does not compile"
		}

		lost, explained := dropped[step.Shape] != "", false
		for _, name := range step.Calls {
			runs[name], blamed[name] = runs[name] || !lost, blamed[name] || lost
			deviates := func(d result.Diagnostic) bool { return d.Function == name }
			explained = explained || source.Broken[name] || slices.ContainsFunc(source.Deviations, deviates)
		}
		unexplained = unexplained || lost && !explained
	}

	for _, d := range source.Deviations {
		if blamed[d.Function] || unexplained {
			program.Diagnostics = append(slices.Clip(program.Diagnostics), d)
		}
		if blamed[d.Function] && !runs[d.Function] {
			program.Broken[d.Function] = true
		}
	}
}
