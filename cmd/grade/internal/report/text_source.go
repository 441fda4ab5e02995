package report

import (
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/term"
)

const (
	// maxDiagnostics is how many diagnostics are shown without Verbose. The compiler stops at
	// the same number, since later errors mostly follow from earlier ones.
	maxDiagnostics = 10
	// maxFrames is how many lines of a trace are shown without Verbose.
	maxFrames = 5
)

// errorsOf returns the diagnostics of r that cost points.
func errorsOf(r result.Result) []result.Diagnostic {
	return slices.DeleteFunc(slices.Clone(r.Diagnostics), func(d result.Diagnostic) bool { return d.Warning })
}

// compileErrors returns why function does not compile: its own errors, else all.
func compileErrors(r result.Result, function string) []result.Diagnostic {
	if own := errorsIn(r, function); function != "" && len(own) > 0 {
		return own
	}
	return errorsOf(r)
}

func (p *page) diagnostics(diagnostics []result.Diagnostic) {
	for i, d := range diagnostics {
		p.space()
		if left := len(diagnostics) - i; i == maxDiagnostics && left > 1 && !p.opts.Verbose {
			p.line(dim(p.opts.Lang.T(
				"… %d more messages; --verbose shows them",
				"… nog %d meldingen; --verbose toont ze", left)))
			return
		}
		p.diagnostic(d)
	}
}

// diagnostic writes one diagnostic with its source line. It starts with "file:line:col: ",
// which editors turn into a link.
func (p *page) diagnostic(d result.Diagnostic) {
	var place, severity span
	if d.File != "" {
		place = bold(d.String() + ": ")
	}
	if d.Warning {
		severity = span{term.Warning, p.opts.Lang.T("warning: ", "waarschuwing: ")}
	}

	first, rest, _ := strings.Cut(d.Message.In(p.opts.Lang), "\n")
	if d.File == "" && !d.Warning {
		p.prose(term.Plain, first)
	} else {
		p.flow(place, severity, plain(expandTabs(first)))
	}
	for _, line := range lines(rest) {
		p.flow(plain(expandTabs(line)))
	}

	p.sourceLine(d.Location)
	p.row(dim(p.opts.Lang.T("wanted", "gevraagd")), func() { p.code(term.Good, d.Want) })
	p.row(dim(p.opts.Lang.T("found", "gevonden")), func() { p.code(term.Bad, d.Found) })
	p.help(d.Help)
	if d.Rewrite != nil {
		p.row(span{term.Good, p.opts.Lang.T("try", "probeer")}, func() { p.code(term.Good, dedent(d.Rewrite.Source)) })
	}
}

// dedent takes the indentation of the first line off all lines of code.
func dedent(code string) string {
	rest := strings.TrimLeft(code, " \t")
	return strings.ReplaceAll(rest, "\n"+code[:len(code)-len(rest)], "\n")
}

// sourceLine writes the line without its indentation, and points at the column.
func (p *page) sourceLine(at result.Location) {
	source := strings.Trim(at.Source, " \t\r") // other white space may be the error
	if source == "" {
		return
	}

	offset := at.Col - 1 - strings.Index(at.Source, source)
	pointing := at.Col > 0 && offset >= 0 && offset <= len(source)
	if !pointing {
		offset = 0
	}
	before := expandTabs(source[:offset])
	source, offset = before+expandTabs(source[offset:]), len(before)

	number := padLeft(strconv.Itoa(at.Line), 4) + " "
	if room := p.room() - columns(number+gutter); columns(source) > room {
		source, offset = excerpt(source, offset, room)
	}
	p.line(dim(number+gutter), plain(source))
	if pointing {
		p.beside(dim(spaces(len(number))+gutter), columns(number+gutter), func() { p.caret(source[:offset]) })
	}
}

// trace writes the frames of a trace with their source lines. It writes each frame once,
// however often a recursion repeats it.
func (p *page) trace(frames []result.Location) {
	var distinct []result.Location
	for _, frame := range frames {
		if !slices.Contains(distinct, frame) && (len(distinct) < maxFrames || p.opts.Verbose) {
			distinct = append(distinct, frame)
		}
	}

	for _, frame := range distinct {
		if frame == distinct[0] {
			p.space()
		}
		var function span
		if frame.Function != "" {
			function = plain(p.opts.Lang.T(", in %s", ", in %s", frame.Function))
		}
		p.line(bold(frame.String()), function)
		p.sourceLine(frame)
	}
}

// locate returns the line to blame for f: where it went wrong, else where the
// function is declared.
func locate(f *result.Failure) (result.Location, bool) {
	switch {
	case f == nil:
		return result.Location{}, false
	case len(f.Trace) > 0:
		return f.Trace[0], true
	case f.Declaration != nil:
		return *f.Declaration, true
	}
	return result.Location{}, false
}

// lineOf returns "file:line".
func lineOf(at result.Location) string { return diag.Pos{File: at.File, Line: at.Line}.String() }
