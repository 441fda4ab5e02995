// Package report writes results: as text for people, and in the formats that
// CI services and course platforms read.
//
// Every format keeps hidden cases hidden and a student's text mere text, and
// the same results always give the same report.
package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Options say how to report. The zero value is plain English for a student.
type Options struct {
	Lang i18n.Lang
	// Color and Width are for text on a terminal. Sentences wrap at Width,
	// unless it is 0.
	Color bool
	Width int
	// Verbose shows transcripts, and shortens nothing.
	Verbose bool
	// Hints is how many of a failure's hints to show: 0 for all, or [NoHints].
	Hints int
	// NextHint is the flag that shows one more, if there is such a flag.
	NextHint string
	// ShowHidden is the teacher's flag. A format that students read honours it
	// only where its platform has a channel for staff alone.
	ShowHidden bool
	// Hosted means that the grader runs on a platform, which shows the report to
	// the student.
	Hosted bool
	// Getenv reads a platform's settings; nil is an empty environment.
	Getenv func(string) string
}

// NoHints as [Options.Hints] shows none.
const NoHints = -1

func (o Options) getenv(name string) string {
	if o.Getenv == nil {
		return ""
	}
	return o.Getenv(name)
}

// plain returns o for text that is embedded in another format.
func (o Options) plain() Options {
	o.Color, o.Width = false, 0
	return o
}

// Write writes r in the given format, and leaves r as it is.
//
// The formats gradescope and classroom50 cannot do without a mark: for a result
// whose status is error they write nothing, and return its reason.
func Write(w io.Writer, format string, r *result.Report, o Options) error {
	f, ok := findFormat(format)
	if !ok {
		return i18n.Errorf("there is no format %q; choose from %s", "het formaat %q bestaat niet; kies uit %s",
			format, strings.Join(Formats(), ", "))
	}
	if !f.batch && severalStudents(r.Results) {
		return fmt.Errorf("the format %s holds only one student's results", format)
	}

	o = o.under(f.hidden)
	shown := *r
	shown.Results = make([]result.Result, len(r.Results))
	for i, res := range r.Results {
		shown.Results[i] = o.Visible(res)
	}
	return f.write(w, &shown, o)
}

// Text writes the text report of one result.
func Text(w io.Writer, r result.Result, o Options) error {
	p := newPage(o)
	p.result(o.Visible(r))
	return p.flush(w)
}

// Failure writes why the case r.Cases[caseIndex] did not pass, with all that
// bears on it: the compiler's messages, or the reason for the whole result.
func Failure(w io.Writer, r result.Result, caseIndex int, o Options) error {
	if caseIndex < 0 || caseIndex >= len(r.Cases) {
		return fmt.Errorf("%s has no case at index %d", r.Exercise, caseIndex)
	}
	r = o.Visible(r)
	c := r.Cases[caseIndex]
	p := newPage(o)
	if r.Status == result.StatusError {
		p.ungraded(r)
	} else {
		p.caseHeading(c)
		p.indented(func() { p.explain(r, c) })
	}
	return p.flush(w)
}

func severalStudents(results []result.Result) bool {
	return slices.ContainsFunc(results, func(r result.Result) bool { return r.Student != results[0].Student })
}
