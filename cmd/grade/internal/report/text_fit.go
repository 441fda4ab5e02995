package report

import "example.com/grade/cmd/grade/internal/text/term"

// A squeeze says what a page leaves out to fit on a screen. Each includes those before it.
type squeeze int

const (
	roomy          squeeze = iota
	noEmptyLines           // nothing is lost yet
	noHelperBodies         // all but the first line of the teacher's functions
	noEarlierHints         // all but the newest
	noEarlierSteps         // all but the last few before the failing one
)

// fitted returns the page that draw fills with the least squeeze that fits in o.Rows. If none
// does, it is the one that has everything.
func fitted(o Options, draw func(*page)) *page {
	var whole *page
	for s := roomy; s <= noEarlierSteps; s++ {
		p := newPage(o)
		p.squeeze = s
		draw(p)
		if o.Rows <= 0 || term.Rows(p.text.String(), o.Width) <= o.Rows {
			return p
		}
		if s == roomy {
			whole = p
		}
	}
	return whole
}
