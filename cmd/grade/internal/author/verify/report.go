package verify

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

// Result returns o in the model that every format is made from: a case of one
// point for each claim that holds, and one without points for each problem.
func (o *Outcome) Result() result.Result {
	r := result.Result{Exercise: o.Exercise.Name, Title: o.Exercise.Title}
	for _, check := range o.Checks {
		if len(check.Problems) == 0 {
			r.Cases = append(r.Cases, result.Case{Name: check.Claim, Status: result.Passed, MaxScore: 1})
		}
		for _, p := range check.Problems {
			r.Cases = append(r.Cases, result.Case{Name: check.Claim, Status: result.Wrong, MaxScore: 1, Failure: p.failure()})
		}
	}
	r.MaxScore = float64(len(r.Cases))
	r.Tally()
	return r
}

func (p Problem) failure() *result.Failure {
	var f result.Failure
	message := p.Message
	if p.Case != nil {
		f = *p.Case.Failure
		message = fmt.Sprintf("%s (%s): %s", p.headline(), p.Case.Name, f.Message.EN)
	}
	f.Message, f.Declaration = i18n.Verbatim(message), &result.Location{Pos: p.Pos}
	if p.Detail != "" {
		f.Help = i18n.Verbatim(strings.TrimSuffix(p.Detail, "\n"))
	}
	return &f
}

func (p Problem) headline() string {
	if p.Pos.File == "" {
		return p.Message
	}
	return p.Pos.String() + ": " + p.Message
}

// WriteWarnings lists what is worth a look in the outcomes, sound or not.
func WriteWarnings(w io.Writer, outcomes []*Outcome) {
	for _, o := range outcomes {
		for _, p := range o.Warnings {
			p.Message = "warning: " + p.Message
			lines := strings.TrimSpace(p.headline() + "\n" + p.Detail)
			_, _ = fmt.Fprintln(w, strings.ReplaceAll(escape.Text(lines), "\n", "\n    "))
		}
	}
}

// WriteText gives a sound exercise one line, and an unsound one its problems.
func WriteText(w io.Writer, outcomes []*Outcome, options report.Options) error {
	var b strings.Builder
	palette, width, unsound := term.Palette{Color: options.Color}, 0, 0
	for _, o := range outcomes {
		width = max(width, term.Columns(o.Exercise.Name))
	}
	for _, o := range outcomes {
		name := escape.Line(o.Exercise.Name)
		if o.Sound() {
			padding := strings.Repeat(" ", width-term.Columns(o.Exercise.Name))
			fmt.Fprintf(&b, "%s %s%s  %s\n", palette.Paint(term.Good, "✓"), name, padding, palette.Paint(term.Dim, o.measures()))
		}
	}
	for _, o := range outcomes {
		if o.Sound() {
			continue
		}
		if unsound++; b.Len() > 0 {
			b.WriteString("\n")
		}
		fmt.Fprintf(&b, "%s %s\n", palette.Paint(term.Bad, "✗"), palette.Paint(term.Bold, escape.Line(o.Exercise.Name)))
		for _, check := range o.Checks {
			for _, p := range check.Problems {
				if err := p.write(&b, options); err != nil {
					return err
				}
			}
			if check.Advice != "" {
				fmt.Fprintf(&b, "\n  %s\n", strings.ReplaceAll(escape.Text(check.Advice), "\n", "\n  "))
			}
		}
	}
	fmt.Fprintf(&b, "\n%s\n", palette.Paint(term.Bold, conclusion(unsound, len(outcomes))))
	_, err := io.WriteString(w, b.String())
	return err
}

func (o *Outcome) measures() string {
	var measures []string
	for _, check := range o.Checks {
		if check.Measure != "" {
			measures = append(measures, check.Measure)
		}
	}
	return strings.Join(measures, ", ")
}

func (p Problem) write(b *strings.Builder, options report.Options) error {
	const indent = "    "
	palette := term.Palette{Color: options.Color}
	fmt.Fprintf(b, "\n  %s\n", palette.Paint(term.Bold, escape.Text(p.headline())))
	for line := range strings.Lines(escape.Text(p.Detail)) {
		style := cmp.Or(map[byte]term.Style{'-': term.Bad, '+': term.Good}[line[0]], term.Plain)
		b.WriteString(strings.TrimRight(indent+palette.Paint(style, strings.TrimSuffix(line, "\n")), " ") + "\n")
	}
	if p.Case == nil {
		return nil
	}
	var account strings.Builder
	options.ShowHidden, options.Width = true, max(options.Width-len(indent), 0)
	err := report.Failure(&account, result.Result{Status: result.StatusFailed, Cases: []result.Case{*p.Case}}, 0, options)
	for line := range strings.Lines(account.String()) {
		if line != "\n" {
			b.WriteString(indent)
		}
		b.WriteString(line)
	}
	return err
}

func conclusion(unsound, all int) string {
	switch {
	case all == 1 && unsound == 0:
		return "The exercise is sound."
	case all == 1:
		return "The exercise is not sound."
	case unsound == 0:
		return fmt.Sprintf("All %d exercises are sound.", all)
	}
	return fmt.Sprintf("Not sound: %d of %d exercises.", unsound, all)
}
