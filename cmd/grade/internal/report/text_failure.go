package report

import (
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

// maxSteps is how many steps before a failure are shown without Verbose. In practice only
// generated cases have more.
const maxSteps = 60

// squeezedSteps is how many of them are shown on a screen that is too small.
const squeezedSteps = 2

// explain writes why c did not pass. Every format embeds this text, so that a failure reads
// the same everywhere.
func (p *page) explain(r result.Result, c result.Case) {
	p.prose(term.Plain, headline(p.opts.Lang, r, c))
	f := c.Failure
	switch {
	case f == nil && c.Hidden || c.Status == result.Passed || c.Status == result.Skipped:
	case f == nil:
		p.diagnostics(errorsOf(r))
	case doesNotCompile(c):
		p.diagnostics(compileErrors(r, f.Function))
	default:
		p.evidence(f)
		p.helpers(f.Helpers)
		p.advice(f)
	}

	if p.opts.Verbose && len(c.Transcript) > 0 {
		p.space()
		p.row(dim(p.opts.Lang.T("all steps", "verloop")), func() { p.transcript(c) })
	}
}

// headline returns the first sentence of the explanation of why c did not pass.
func headline(l i18n.Lang, r result.Result, c result.Case) string {
	switch {
	case r.Status != result.StatusError && c.Failure != nil && !c.Failure.Message.IsZero():
		return c.Failure.Message.In(l)
	case !r.Reason.IsZero():
		return r.Reason.In(l)
	case r.Status == result.StatusMissing || r.Status == result.StatusError:
		return ungradedText(l, r.Status)
	case c.Hidden && c.Failure == nil:
		return l.T("%s This case is hidden, so its details are not shown.",
			"%s Deze test is verborgen, dus je ziet geen details.", sentence(statusText(l, c.Status)))
	}
	return sentence(statusText(l, c.Status))
}

// evidence writes what was run, what came of it, and the student's lines that are involved.
func (p *page) evidence(f *result.Failure) {
	p.space()
	p.indented(func() { p.steps(f) })
	p.space()

	if !showsAllInput(f) {
		p.row(dim(p.opts.Lang.T("input", "invoer")), func() { p.block(f.Stdin, nil) })
	}
	if f.Dialogue != nil {
		p.row(dim(p.opts.Lang.T("screen", "scherm")), func() { p.dialogue(f.Dialogue) })
	}
	if f.Log != "" {
		p.row(dim(p.opts.Lang.T("message", "melding")), func() { p.block(f.Log, nil) })
	}
	p.comparison(f)
	if f.Printed != "" && f.Dialogue == nil {
		p.beside(dim(p.opts.Lang.T("printed", "afgedrukt")), labelWidth, func() { p.block(f.Printed, nil) })
	}
	if f.Stderr != "" {
		p.row(dim("stderr"), func() { p.block(f.Stderr, nil) })
	}

	p.trace(f.Trace)
	if len(f.Trace) == 0 && f.Call == "" && f.Declaration != nil {
		p.trace([]result.Location{*f.Declaration})
	}
}

// steps writes the steps up to and including the one that failed. Everything that is not code
// is written as a comment, so that a student can paste the whole.
func (p *page) steps(f *result.Failure) {
	if f.Shrunk {
		p.line(dim(p.opts.Lang.T(
			"// the simplest input found that goes wrong",
			"// de eenvoudigste gevonden invoer waarbij het misgaat")))
	}

	steps := f.Steps
	if left := len(steps) - maxSteps; left > 1 && !p.opts.Verbose && p.squeeze < noEarlierSteps {
		p.code(term.Plain, steps[:maxSteps/2]...)
		p.line(dim(p.opts.Lang.T(
			"// … %d more steps; --verbose shows them",
			"// … nog %d stappen; --verbose toont ze", left)))
		steps = steps[len(steps)-maxSteps/2:]
	}
	if left := len(steps) - squeezedSteps; left > 1 && p.squeeze >= noEarlierSteps {
		p.line(dim(p.opts.Lang.T("// … %d earlier steps", "// … %d eerdere stappen", len(f.Steps)-squeezedSteps)))
		steps = steps[left:]
	}
	p.code(term.Plain, steps...)

	call := lines(f.Call)
	for i, line := range call {
		var pointer span
		if i == len(call)-1 && len(steps) > 0 {
			pointer = dim(p.opts.Lang.T("  // ← goes wrong here", "  // ← hier gaat het mis"))
		}
		if line = expandTabs(line); p.opts.Width > 0 && pointer.text != "" && columns(line+pointer.text) > p.room() {
			p.line(dim(p.opts.Lang.T("// ↓ goes wrong here", "// ↓ hier gaat het mis")))
			pointer = span{}
		}
		p.line(span{term.Accent, line}, pointer)
	}
}

// helpers writes the teacher's functions that the steps of a failure use.
func (p *page) helpers(sources []string) {
	for i, source := range sources {
		if p.squeeze >= noHelperBodies {
			// That is the start of its doc comment, or else its signature.
			p.code(term.Dim, lines(source)[0])
			continue
		}
		if p.space(); i == 0 {
			p.line(dim(p.opts.Lang.T("The case uses this helper code:", "De test gebruikt deze hulpcode:")))
		}
		p.indented(func() { p.code(term.Dim, source) })
	}
}

// code writes pieces of Go line by line, without wrapping.
func (p *page) code(style term.Style, pieces ...string) {
	for _, piece := range pieces {
		for _, line := range lines(piece) {
			p.line(span{style, expandTabs(line)})
		}
	}
}

// advice writes the grader's help, and as many of the teacher's hints as the options allow.
func (p *page) advice(f *result.Failure) {
	p.space()
	p.help(f.Help)

	shown := len(f.Hints)
	if p.opts.Hints != 0 {
		shown = min(shown, max(p.opts.Hints, 0))
	}
	for i, hint := range f.Hints[:shown] {
		if i < shown-1 && p.squeeze >= noEarlierHints {
			continue
		}
		label := p.opts.Lang.T("hint", "hint")
		if len(f.Hints) > 1 {
			label = p.opts.Lang.T("hint %d/%d", "hint %d/%d", i+1, len(f.Hints))
		}
		p.row(span{term.Warning, label}, func() { p.prose(term.Plain, hint) })
	}
	if shown > 0 && shown < len(f.Hints) && p.opts.NextHint != "" {
		p.line(dim(spaces(labelWidth) + p.opts.Lang.T(
			"(%s shows the next)",
			"(%s toont de volgende)", p.opts.NextHint)))
	}
}

func (p *page) help(help i18n.Text) {
	p.row(span{term.Warning, p.opts.Lang.T("help", "hulp")}, func() { p.prose(term.Plain, help.In(p.opts.Lang)) })
}

// transcript writes every step that ran and its outcome, if the report is verbose.
func (p *page) transcript(c result.Case) {
	if !p.opts.Verbose {
		return
	}
	for _, step := range c.Transcript {
		p.code(term.Accent, step.Code)
		p.indented(func() {
			p.block(step.Printed, nil)
			p.beside(dim("→"), indentStep, func() { p.code(term.Plain, step.Got) })
		})
	}
}
