package report

import (
	"io"

	"example.com/grade/cmd/grade/internal/text/term"
)

// A Finding is how one part of an installation stands.
type Finding struct {
	Part, Text     string
	Fault, Warning bool
}

// Findings writes each finding behind its mark.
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
