package grader

import (
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/engine/rules"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// An explainer turns findings about one submission into feedback. It runs nothing,
// and changes no status.
type explainer struct {
	exercise *prepared.Exercise
	program  *compile.Program
	options  Options

	footprints map[int]footprint // of the cases recorded so far, by their index
}

// record writes the finding for c into out, with all that helps to fix the fault.
func (x explainer) record(c *prepared.Case, f *finding, out *result.Case) {
	out.Status = result.Passed
	if c.Spec.DrawsInputs() {
		out.Trials = f.trials
	}
	out.Parts = f.parts
	x.footprints[c.Index] = footprintOf(c, f, x.program)
	script := c.Script(f.trial)
	if x.options.Transcript {
		out.Transcript = transcript(script, f)
	}
	if !f.failed() {
		return
	}

	failure := f.verdict.Failure
	out.Status, out.Failure = f.verdict.Status, &failure
	if len(script) > 0 {
		x.showSteps(c, f, script, &failure)
		if f.item < len(f.seen.Steps) {
			x.explainObservation(c, f, &failure)
		}
	}
	if failure.Incompatible {
		failure.Trace = x.typesNamedIn(failure.Message.EN)
	} else {
		failure.Hints = append(failure.Hints, c.Spec.Hints...)
	}
	if out.Status == result.Wrong && x.options.Reach {
		failure.Calls = calledBy(c, f)
		failure.Reaches = reachedFrom(x.program.Source, failure.Calls)
	}
	if decl := x.program.Source.Declaration(failure.Function); decl != nil {
		if at := x.traceAt(decl.Name.Pos(), failure.Function); at != nil {
			failure.Declaration = &at[0]
		}
	}
}

// showSteps adds the failing step to a failure, with those that led to it.
func (x explainer) showSteps(c *prepared.Case, f *finding, script []prepared.Line, failure *result.Failure) {
	step := c.StepOf(&f.trial.Items[f.item])
	if calls := step.Plan.Calls; failure.Function == "" && len(calls) > 0 {
		failure.Function = calls[len(calls)-1]
	}
	for k, line := range script[:f.item+1] {
		for _, input := range line.Inputs {
			failure.Steps = append(failure.Steps, judge.Clip(input))
		}
		if k < f.item {
			failure.Steps = append(failure.Steps, line.Pastable)
		}
	}

	failure.Call, failure.Shrunk, failure.Stderr = script[f.item].Written, f.shrunk, judge.Clip(f.seen.Stderr)
	failure.Helpers = x.exercise.HelpersIn(append(slices.Clone(failure.Steps), failure.Call))
	if failure.Got != nil && failure.Got.Aspect == result.AspectStderr {
		failure.Stderr = ""
	}
	if stdin := c.Invocation(f.trial, f.item).Stdin; stdin != nil {
		failure.Stdin = judge.Clip(*stdin)
		if f.item < len(f.seen.Steps) && step.Spec.RunsProgram() {
			failure.Dialogue = judge.Dialogue(&f.seen.Steps[f.item], *stdin)
		}
	}
	if x.options.Reproduce {
		failure.Test = x.reproduction(c, f, script)
	}
}

// explainObservation adds what can be told from how the failing step ran: the
// student's own lines, and the hints for mistakes that the teacher foresaw.
func (x explainer) explainObservation(c *prepared.Case, f *finding, failure *result.Failure) {
	seen := &f.seen.Steps[f.item]
	if seen.AtStart {
		// The package failed before any step could run.
		failure.Steps, failure.Call, failure.Stdin, failure.Dialogue = nil, "", "", nil
		failure.Helpers = nil
	}
	if earlier := earlierPrinting(c, f); earlier != "" {
		if failure.Printed != "" {
			earlier += seen.Printed // which is not abridged yet
		}
		failure.Printed = judge.Clip(earlier)
	}
	failure.Trace = x.trace(seen, failure.Function)

	if help := x.formattingHelp(seen.Frames); !help.IsZero() {
		failure.Help = help
	}
	if f.verdict.Status == result.Wrong && failure.Help.IsZero() && f.seen.Stderr != "" {
		want := c.Expectation(&f.trial.Items[f.item])
		failure.Help = judge.AnswerOnStderr(&want, failure, f.seen.Stderr, x.program.Source.UsesBuiltinPrint())
	}
	if f.verdict.Status == result.Wrong && failure.Help.IsZero() {
		failure.Help = x.program.LostChange(calledBy(c, f))
	}

	step := c.StepOf(&f.trial.Items[f.item])
	for k, mistake := range step.Spec.Mistakes {
		foreseen := judge.Expectation{
			Expect: mistake.Expect, Value: step.Plan.Mistakes[k],
			Tolerance: step.Spec.Tolerance, Unordered: step.Spec.Unordered, Ignore: step.Spec.Ignore,
		}
		if judge.Matches(&foreseen, seen) {
			failure.Hints = append(failure.Hints, mistake.Hint)
		}
	}
}

// earlierPrinting returns what the steps before the failing one printed unasked.
func earlierPrinting(c *prepared.Case, f *finding) string {
	var printed strings.Builder
	for k := range f.item {
		if c.Expectation(&f.trial.Items[k]).Output == nil {
			printed.WriteString(f.seen.Steps[k].Printed)
		}
	}
	return printed.String()
}

// transcript lists the steps that ran, up to the failing one.
func transcript(script []prepared.Line, f *finding) (entries []result.TranscriptEntry) {
	for k, seen := range f.seen.Steps[:min(len(f.seen.Steps), len(script))] {
		if f.failed() && k > f.item {
			break
		}
		entry := result.TranscriptEntry{
			Code: script[k].Written, Got: seen.Value.Short(), Printed: judge.Clip(seen.Printed),
		}
		switch seen.End {
		case observed.Errored:
			entry.Got = "error: " + judge.Clip(seen.Message)
		case observed.Panicked, observed.Faulted:
			entry.Got = "panic: " + judge.Clip(seen.Message)
		}
		entries = append(entries, entry)
	}
	return entries
}

// trace returns the student's lines that have to do with how a call of function ended.
func (x explainer) trace(seen *observed.Observation, function string) (trace []result.Location) {
	source := x.program.Source
	switch seen.End {
	case observed.Exited:
		return x.traceAt(source.Exit(function), function)
	case observed.Changed:
		return x.traceAt(rules.FirstWrite(source, function), function)
	case observed.DataRace:
		for _, access := range judge.Ordered(seen.Accesses) {
			innermost := observed.Observation{Frames: access.Frames[:min(len(access.Frames), 1)]}
			trace = append(trace, x.trace(&innermost, function)...)
		}
		return slices.Compact(trace)
	}

	for _, frame := range seen.Frames {
		// The compiler gives an empty loop no line of its own.
		if frame.Line == 1 {
			trace = append(trace, x.traceAt(source.EndlessLoop(frame.Function), frame.Function)...)
			continue
		}
		// Where the stack happened to run out says nothing.
		incidental := seen.End == observed.StackOverflow && frame.Count <= 1
		if at := x.program.Locate(diag.Pos{File: frame.File, Line: frame.Line}); at.File != "" && !incidental {
			at.Function = frame.Function
			trace = append(trace, at)
		}
	}

	// Not every system gives a traceback, and none always catches the right thread.
	if trace == nil && (seen.End == observed.OutOfTime || seen.End == observed.TooMuchOutput) && !seen.AtStart {
		return x.traceAt(source.SoleLoop(function), "")
	}
	return trace
}

// traceAt returns a trace of the one line at pos, or nil if that is not the student's.
func (x explainer) traceAt(pos token.Pos, function string) []result.Location {
	at := x.program.LocatePos(pos)
	if at.File == "" {
		return nil
	}
	at.Function = function
	return []result.Location{at}
}

// conclude adds to r what can only be said once all cases have run.
func (x explainer) conclude(r *result.Result) {
	anyCase := func(status result.CaseStatus) bool {
		return slices.ContainsFunc(r.Cases, func(c result.Case) bool { return c.Status == status })
	}
	if anyCase(result.Skipped) {
		return
	}
	if !anyCase(result.CompileError) {
		// What the compiler refused has cost nothing.
		for i := range r.Diagnostics {
			r.Diagnostics[i].Warning = true
		}
	}
	x.nameSuspects(r)
	r.HardCoded = x.seemsHardCoded(r)
}
