package report

import (
	"io"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

// Diagnostics writes what is wrong with a solution's source, or with a step that was typed.
func Diagnostics(w io.Writer, diagnostics []result.Diagnostic, o Options) error {
	p := newPage(o)
	p.diagnostics(diagnostics)
	return p.flush(w)
}

// Stopped writes why a step that was typed did not run to its end. A panic is shown as a
// statement's examples show one. diagnostics are those of the solution.
func Stopped(w io.Writer, status result.CaseStatus, f result.Failure, diagnostics []result.Diagnostic, o Options) error {
	p := newPage(o)
	if f.Got != nil && f.Got.Aspect == result.AspectPanic {
		p.code(term.Bad, "panic: "+f.Got.Text)
	} else {
		p.prose(term.Bad, f.Message.In(o.Lang))
	}

	p.indented(func() {
		if status == result.CompileError {
			p.diagnostics(compileErrors(result.Result{Diagnostics: diagnostics}, f.Function))
			return
		}
		p.trace(f.Trace)
		p.help(f.Help)
	})
	return p.flush(w)
}

// Note writes a remark between the steps that are typed.
func Note(w io.Writer, text i18n.Text, o Options) error {
	p := newPage(o)
	p.prose(term.Dim, text.In(o.Lang))
	return p.flush(w)
}
