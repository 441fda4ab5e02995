package batch

import (
	"sync"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A phrasebook keeps one copy of each text. A class's results are all held in
// memory, and mostly say the same. It is safe for concurrent use.
type phrasebook struct {
	mutex sync.Mutex
	known map[string]string
}

// compact makes r's texts the phrasebook's.
func (p *phrasebook) compact(r *result.Result) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.known == nil {
		p.known = map[string]string{}
	}
	for i := range r.Cases {
		c := &r.Cases[i]
		p.share(&c.Name, (*string)(&c.Status))
		if c.Failure != nil {
			p.compactFailure(c.Failure)
		}
	}
}

func (p *phrasebook) compactFailure(f *result.Failure) {
	p.share(&f.Function, &f.Call, &f.Stdin, &f.Printed, &f.Stderr)
	for _, text := range []*i18n.Text{&f.Message, &f.Help} {
		p.share(&text.EN, &text.NL)
	}
	for _, outcome := range []*result.Outcome{f.Want, f.Got} {
		if outcome != nil {
			p.share(&outcome.Text)
		}
	}
	for _, lines := range [][]string{f.Steps, f.Helpers, f.Hints} {
		for i := range lines {
			p.share(&lines[i])
		}
	}
	for i := range f.Differences {
		d := &f.Differences[i]
		p.share(&d.Want, &d.Got, &d.Note.EN, &d.Note.NL)
	}
}

func (p *phrasebook) share(texts ...*string) {
	for _, text := range texts {
		if first, ok := p.known[*text]; ok {
			*text = first
		} else {
			p.known[*text] = *text
		}
	}
}
