package report

import (
	"io"

	"example.com/grade/cmd/grade/internal/text/term"
)

// Finding is the outcome of checking one part of an installation.
type Finding struct {
	Part    string // what was checked, such as "Sandbox"
	Text    string // what was found, in the report's language
	Fault   bool   // the part does not work
	Warning bool   // the part works, but needs attention; ignored with Fault
}

// Findings writes the findings in order, each after a mark that shows a fault, a warning
// or neither.
func Findings(w io.Writer, findings []Finding, o Options) error {
	p := newPage(o)
	for _, f := range findings {
		label := span{term.Good, markPassed + " " + f.Part}
		if f.Fault {
			label = span{term.Bad, markFailed + " " + f.Part}
		} else if f.Warning {
			label = span{term.Warning, markWarning + " " + f.Part}
		}
		p.beside(label, len("x Sandbox  "), func() { p.prose(term.Plain, f.Text) })
	}
	return p.flush(w)
}
