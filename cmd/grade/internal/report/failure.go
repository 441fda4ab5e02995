package report

import (
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

// maxSteps is more than a written case has; only generated ones go beyond.
const maxSteps = 60

// explain tells why c did not pass. It is the one account of a failure, which
// every format embeds.
func (p *page) explain(r result.Result, c result.Case) {
	p.prose(term.Plain, headline(p.Lang, r, c))
	f := c.Failure
	switch {
	case f == nil && c.Hidden || c.Status == result.Passed || c.Status == result.Skipped:
	case f == nil:
		p.diagnostics(errorsOf(r))
	case c.Status == result.CompileError:
		p.diagnostics(compileErrors(r, f.Function))
	default:
		p.evidence(f)
		p.advice(f)
	}
	if p.Verbose && len(c.Transcript) > 0 {
		p.space()
		p.row(dim(p.Lang.T("all steps", "verloop")), func() { p.transcript(c) })
	}
}

// headline is the first sentence on why c did not pass.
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

func (p *page) evidence(f *result.Failure) {
	p.space()
	p.indented(func() { p.steps(f) })
	p.space()
	if f.Stdin != "" {
		p.row(dim(p.Lang.T("input", "invoer")), func() { p.block(f.Stdin, nil) })
	}
	p.comparison(f)
	if f.Printed != "" {
		p.row(dim(p.Lang.T("printed", "geprint")), func() { p.block(f.Printed, nil) })
	}
	if f.Stderr != "" {
		p.row(dim("stderr"), func() { p.block(f.Stderr, nil) })
	}
	p.trace(f.Trace)
	if len(f.Trace) == 0 && f.Call == "" && f.Declaration != nil {
		p.trace([]result.Location{*f.Declaration})
	}
}

// steps writes the way to the failure. All that is not code is a comment, so
// that the whole can be pasted.
func (p *page) steps(f *result.Failure) {
	if f.Shrunk {
		p.line(dim(p.Lang.T("// the simplest input found that goes wrong", "// de eenvoudigste gevonden invoer waarbij het misgaat")))
	}
	steps := f.Steps
	if left := len(steps) - maxSteps; left > 1 && !p.Verbose {
		p.code(term.Plain, steps[:maxSteps/2]...)
		p.line(dim(p.Lang.T("// … %d more steps; --verbose shows them", "// … nog %d stappen; --verbose toont ze", left)))
		steps = steps[len(steps)-maxSteps/2:]
	}
	p.code(term.Plain, steps...)
	call := lines(f.Call)
	for i, line := range call {
		var pointer span
		if i == len(call)-1 && len(steps) > 0 {
			pointer = dim(p.Lang.T("  // ← goes wrong here", "  // ← hier gaat het mis"))
		}
		p.line(span{term.Accent, expandTabs(line)}, pointer)
	}
}

func (p *page) code(style term.Style, pieces ...string) {
	for _, piece := range pieces {
		for _, line := range lines(piece) {
			p.line(span{style, expandTabs(line)})
		}
	}
}

func (p *page) advice(f *result.Failure) {
	p.space()
	p.help(f.Help)
	shown := len(f.Hints)
	if p.Hints != 0 {
		shown = min(shown, max(p.Hints, 0))
	}
	for i, hint := range f.Hints[:shown] {
		label := p.Lang.T("hint", "hint")
		if len(f.Hints) > 1 {
			label = p.Lang.T("hint %d/%d", "hint %d/%d", i+1, len(f.Hints))
		}
		p.row(span{term.Warning, label}, func() { p.prose(term.Plain, hint) })
	}
	if shown > 0 && shown < len(f.Hints) && p.NextHint != "" {
		p.line(dim(spaces(labelWidth) + p.Lang.T("(%s shows the next)", "(%s toont de volgende)", p.NextHint)))
	}
}

func (p *page) help(help i18n.Text) {
	p.row(span{term.Warning, p.Lang.T("help", "hulp")}, func() { p.prose(term.Plain, help.In(p.Lang)) })
}

// transcript writes every step that ran, and what came of it.
func (p *page) transcript(c result.Case) {
	if !p.Verbose {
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
