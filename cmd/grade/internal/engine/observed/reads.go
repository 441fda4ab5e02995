package observed

import "strings"

// A Read is a moment at which a step read its standard input. Both numbers are
// within the step's output and input, and neither is less than in the Read before.
type Read struct {
	Printed int // how many bytes the step had printed
	Offset  int // how many bytes of the input it had read
}

// WithoutPrompts returns what the step printed, less its prompts. A prompt is text on
// a line that was still open when the step read its input.
func (o *Observation) WithoutPrompts() string {
	var kept strings.Builder
	from := 0
	for _, read := range o.Reads {
		before := o.Printed[from:read.Printed]
		kept.WriteString(before[:strings.LastIndexByte(before, '\n')+1])
		from = read.Printed
	}
	return kept.String() + o.Printed[from:]
}
