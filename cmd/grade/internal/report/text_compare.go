package report

import (
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

func (p *page) wantLabel() span { return dim(p.opts.Lang.T("expected", "verwacht")) }
func (p *page) gotLabel() span  { return dim(p.opts.Lang.T("got", "gekregen")) }

// comparison writes the expected and the actual outcome of f, and where they differ.
func (p *page) comparison(f *result.Failure) {
	// A difference that covers the outcomes as a whole adds only its note.
	asBlocks := hasLines(f.Want) || hasLines(f.Got)
	var inside []result.Difference
	var notes []i18n.Text
	for _, d := range f.Differences {
		if coversAll(d, f, asBlocks) {
			notes = append(notes, d.Note)
		} else {
			inside = append(inside, d)
		}
	}
	if isObvious(inside, f) {
		inside = nil
	}

	if !asBlocks && len(inside) == 0 && f.Want != nil && f.Got != nil && f.Want.Aspect == f.Got.Aspect {
		p.pair(p.inline(f.Want), p.inline(f.Got))
	} else {
		want, got := map[int]string{}, map[int]string{}
		for _, d := range inside {
			if d.Line > 0 {
				want[d.Line], got[d.Line] = d.Want, d.Got
			}
		}
		p.row(p.wantLabel(), func() { p.outcome(f.Want, term.Good, asBlocks, want) })
		p.row(p.gotLabel(), func() { p.outcome(f.Got, term.Bad, asBlocks, got) })
	}

	for _, note := range notes {
		p.note(note)
	}
	for _, d := range inside {
		p.difference(d)
		p.space()
	}
}

// isObvious reports whether the differences are only missing or extra elements, in values so
// short that listing those would not help.
func isObvious(differences []result.Difference, f *result.Failure) bool {
	const short = 48
	return f.Want != nil && f.Got != nil && max(columns(f.Want.Text), columns(f.Got.Text)) <= short &&
		!slices.ContainsFunc(differences, func(d result.Difference) bool {
			return d.Path == "" || d.Want != "" && d.Got != "" || !d.Note.IsZero()
		})
}

// coversAll reports whether d would only repeat the two outcomes.
func coversAll(d result.Difference, f *result.Failure, asBlocks bool) bool {
	switch {
	case d.Path != "":
		return false
	case d.Want == "" && d.Got == "":
		return d.Line == 0
	case f.Want == nil || f.Got == nil:
		return false
	case asBlocks:
		return d.Line == 0
	}
	same := func(part string, o *result.Outcome) bool {
		text := strings.TrimSuffix(o.Text, "\n")
		return part == text || part == strconv.Quote(text) || part == strconv.Quote(o.Text)
	}
	return same(d.Want, f.Want) && same(d.Got, f.Got)
}

func isText(o *result.Outcome) bool {
	return o.Aspect == result.AspectOutput || o.Aspect == result.AspectStderr || o.Aspect == result.AspectFile
}

// hasLines reports whether o is text of more than one line.
func hasLines(o *result.Outcome) bool { return o != nil && isText(o) && len(lines(o.Text)) > 1 }

// lead returns the words before an outcome's text that say what it is, such as "error ". A
// value has none.
func (p *page) lead(o *result.Outcome) string {
	switch o.Match {
	case course.Contains:
		return p.aspect(o) + p.opts.Lang.T("that contains ", "met daarin ")
	case course.Matches:
		return p.aspect(o) + p.opts.Lang.T("that matches the pattern ", "met het patroon ")
	case course.Any:
		return p.aspect(o) + p.opts.Lang.T("with any message", "met een willekeurige boodschap")
	}
	return p.aspect(o)
}

func (p *page) aspect(o *result.Outcome) string {
	switch o.Aspect {
	case result.AspectError:
		return p.opts.Lang.T("error ", "error ")
	case result.AspectPanic:
		return p.opts.Lang.T("panic ", "panic ")
	case result.AspectOutput:
		return p.opts.Lang.T("output ", "uitvoer ")
	case result.AspectStderr:
		return "stderr "
	case result.AspectFile:
		return p.opts.Lang.T("file %s ", "bestand %s ", o.File)
	case result.AspectExit:
		return p.opts.Lang.T("exit status ", "exitstatus ")
	default:
		return ""
	}
}

// side is the expected or the actual half of a comparison that fits on one line.
type side struct{ lead, text string }

// inline puts an outcome on one line. Quotes show where a text ends.
func (p *page) inline(o *result.Outcome) side {
	switch {
	case o.Aspect == result.AspectNothing:
		return side{text: p.opts.Lang.T("no error and no panic", "geen error en geen panic")}
	case o.Match == course.Any || o.Match == course.Matches:
		return side{p.lead(o), o.Text}
	case o.Aspect == result.AspectOutput && o.Text == "":
		return side{text: p.opts.Lang.T("no output", "geen uitvoer")}
	case o.Aspect == result.AspectOutput && o.Text != "\n":
		return side{p.lead(o), strconv.Quote(strings.TrimSuffix(o.Text, "\n"))}
	case o.Aspect == result.AspectValue || o.Aspect == result.AspectExit:
		return side{p.lead(o), o.Text}
	}
	return side{p.lead(o), strconv.Quote(o.Text)}
}

// outcome writes o, which may be nil. With asBlock, text is written as a block in which the
// differing lines are marked.
func (p *page) outcome(o *result.Outcome, style term.Style, asBlock bool, differing map[int]string) {
	switch {
	case o == nil:
	case asBlock && isText(o) && o.Text != "":
		p.line(plain(strings.TrimSuffix(p.lead(o), " ") + ":"))
		p.block(o.Text, marksIn(o.Text, differing, style))
	default:
		s := p.inline(o)
		p.line(plain(s.lead), span{style, escape.Accents(s.text)})
	}
}

// difference writes one difference, under a heading that says where it is.
func (p *page) difference(d result.Difference) {
	heading := p.opts.Lang.T("The difference:", "Het verschil:")
	if d.Path != "" {
		heading = p.opts.Lang.T("At %s:", "Bij %s:", escape.Accents(d.Path))
	} else if d.Line > 0 {
		heading = p.opts.Lang.T("On line %d:", "Op regel %d:", d.Line)
	}
	p.space()
	p.line(plain(heading))
	if d.Want != "" || d.Got != "" {
		p.pair(p.part(d.Want), p.part(d.Got))
	}
	p.note(d.Note)
}

func (p *page) part(text string) side {
	if text == "" {
		return side{lead: p.opts.Lang.T("(nothing)", "(niets)")}
	}
	return side{text: text}
}

func (p *page) note(note i18n.Text) {
	p.row(span{}, func() { p.prose(term.Warning, note.In(p.opts.Lang)) })
}

// pair writes two sides under each other, and points at the first character that differs. If
// the sides are too wide for that, it repeats the part around that character.
func (p *page) pair(want, got side) {
	want.text, got.text = escape.Line(escape.Accents(want.text)), escape.Line(escape.Accents(got.text))
	p.sides(want, got)

	at := commonPrefix(want.text, got.text)
	if want.lead != got.lead || !worthPointing(want.text, got.text, at) {
		return
	}
	room := p.room() - labelWidth
	if columns(want.lead)+max(columns(want.text), columns(got.text)) > room {
		p.space()
		p.line(plain(p.opts.Lang.T("The first difference:", "Het eerste verschil:")))
		want.text, _ = excerpt(want.text, at, room)
		got.text, at = excerpt(got.text, at, room)
		want.lead, got.lead = "", ""
		p.sides(want, got)
	}
	p.row(span{}, func() { p.caret(got.lead + got.text[:at]) })
}

func (p *page) sides(want, got side) {
	p.row(p.wantLabel(), func() { p.line(plain(want.lead), span{term.Good, want.text}) })
	p.row(p.gotLabel(), func() { p.line(plain(got.lead), span{term.Bad, got.text}) })
}
