package grader

import (
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/rules"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// record writes a finding into its case's result, with all that helps to mend it.
func (g *grading) record(i int, f *finding, out *result.Case) {
	c := &g.Cases[i]
	out.Status = result.Passed
	if c.Generate != nil {
		out.Trials = f.trials
	}
	script := g.script(i, f.trial)
	if g.options.Transcript {
		out.Transcript = transcript(script, f)
	}
	if f.Verdict == nil {
		return
	}
	failure := f.Failure
	out.Status, out.Failure = f.Status, &failure
	if len(script) > 0 {
		g.explainStep(i, f, script, &failure)
	}
	failure.Hints = append(failure.Hints, c.Hints...)
	if decl := g.pkg.Source.Declaration(failure.Function); decl != nil {
		if at := g.pkg.LocatePos(decl.Name.Pos()); at.File != "" {
			at.Function, failure.Declaration = failure.Function, &at
		}
	}
}

func (g *grading) explainStep(i int, f *finding, script []line, failure *result.Failure) {
	item := f.trial.Items[f.item]
	written, step := plan.Steps(&g.Cases[i])[item.Step], &g.plan.Cases[i].Steps[item.Step]
	if failure.Function == "" && len(step.Calls) > 0 {
		failure.Function = step.Calls[len(step.Calls)-1]
	}
	var called []string
	for k, l := range script[:f.item+1] {
		for _, input := range l.inputs {
			failure.Steps = append(failure.Steps, judge.Clip(input))
		}
		if k < f.item {
			failure.Steps = append(failure.Steps, l.pastable)
		}
		called = append(called, g.plan.Cases[i].Steps[f.trial.Items[k].Step].Calls...)
	}
	failure.Call, failure.Shrunk, failure.Stderr = script[f.item].written, f.shrunk, judge.Clip(f.seen.Stderr)
	if g.options.Reproduce {
		failure.Test = g.reproduction(i, f, script)
	}
	if written.Stdin != nil {
		failure.Stdin = judge.Clip(*written.Stdin)
	}
	if f.item >= len(f.seen.Steps) {
		return
	}
	seen := &f.seen.Steps[f.item]
	if seen.AtStart {
		failure.Steps, failure.Call, failure.Stdin = nil, "", ""
	}
	if earlier := g.earlierPrinting(i, f); earlier != "" {
		failure.Printed = judge.Clip(earlier + failure.Printed)
	}
	failure.Trace = g.trace(seen, failure.Function)
	if f.Status == result.Wrong && failure.Help.IsZero() {
		failure.Help = g.pkg.LostChange(called)
	}
	for k, mistake := range written.Mistakes {
		e := judge.Expectation{Expect: mistake.Expect, Value: step.Mistakes[k], Tolerance: written.Tolerance, Unordered: written.Unordered, Ignore: written.Ignore}
		if judge.Matches(&e, seen) {
			failure.Hints = append(failure.Hints, mistake.Hint)
		}
	}
}

// earlierPrinting returns what the steps before the failing one printed unasked.
func (g *grading) earlierPrinting(i int, f *finding) string {
	c := &g.Cases[i]
	var printed strings.Builder
	for k, item := range f.trial.Items[:f.item] {
		if expectation(c, plan.Steps(c)[item.Step], &g.plan.Cases[i].Steps[item.Step], &item.Reference).Output == nil {
			printed.WriteString(f.seen.Steps[k].Printed)
		}
	}
	return printed.String()
}

// trace returns the student's lines that have to do with how a step ended.
func (g *grading) trace(seen *observed.Observation, function string) (trace []result.Location) {
	switch seen.End {
	case observed.Exited:
		return g.traceAt(g.pkg.Source.Exit(function), function)
	case observed.Changed:
		return g.traceAt(rules.FirstWrite(g.pkg.Source, function), function)
	}
	for _, frame := range seen.Frames {
		if frame.Line == 1 {
			trace = append(trace, g.traceAt(g.pkg.Source.EndlessLoop(frame.Function), frame.Function)...)
			continue
		}
		// Where the stack happened to run out says nothing.
		if at := g.pkg.Locate(diag.Pos{File: frame.File, Line: frame.Line}); at.File != "" && (seen.End != observed.StackOverflow || frame.Count > 1) {
			at.Function = frame.Function
			trace = append(trace, at)
		}
	}
	// Not every system gives a traceback, and none always catches the right thread.
	if trace == nil && (seen.End == observed.OutOfTime || seen.End == observed.TooMuchOutput) && !seen.AtStart {
		return g.traceAt(g.pkg.Source.SoleLoop(function), "")
	}
	return trace
}

func (g *grading) traceAt(pos token.Pos, function string) []result.Location {
	at := g.pkg.LocatePos(pos)
	if at.File == "" {
		return nil
	}
	at.Function = function
	return []result.Location{at}
}

// conclude adds what can only be said once all cases have run.
func (g *grading) conclude(r *result.Result, ungraded error) {
	if ungraded != nil {
		r.Status, r.Reason = result.StatusError, i18n.Describe(ungraded)
	}
	all := !slices.ContainsFunc(r.Cases, func(c result.Case) bool { return c.Status == result.Skipped })
	if all && !slices.ContainsFunc(r.Cases, func(c result.Case) bool { return c.Status == result.CompileError }) {
		for i := range r.Diagnostics {
			r.Diagnostics[i].Warning = true
		}
	}
	r.HardCoded = all && g.seemsHardCoded(r)
}
