// Package report turns the results of package result into text for people, and into the
// formats that CI services and course platforms read. [Write] writes a whole report in a named
// format. The other functions write parts of the text report, for commands that compose their
// own output.
//
// Every format leaves out the details of hidden cases unless the teacher asks for them, and
// escapes a student's text so that it cannot act as markup or as a command. The same results
// and options always give the same output.
//
// The files are:
//
//	formats.go     the table of formats; a new format is a line there and a file
//	format_*.go    one format each
//	hidden.go      who sees the details of hidden cases
//	verdict.go     cases prepared for the formats that list them one by one
//	annotation.go  messages for the formats that attach them to lines of code
//	text.go        the text report, whose parts the other formats embed
//	text_*.go      its parts; text_page.go does all layout and escaping
//	watch.go       the views of grade watch, and of a check that is under way
//	progress.go    the table of grade list
//	findings.go    the output of grade doctor
package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

// Options say how to report. The zero value is plain English for a student.
type Options struct {
	// Lang is the language of the report's own text.
	Lang i18n.Lang
	// Color and Width are for text on a terminal. Sentences are wrapped at Width columns, or
	// not at all if it is 0.
	Color bool
	Width int
	// Rows, unless it is 0, is the height within which [First] tries to stay, by leaving out what
	// matters least.
	Rows int
	// Fold explains only a few failures, and names the others. Verbose overrules it.
	Fold bool
	// Verbose shows transcripts, and shortens nothing.
	Verbose bool
	// Hints is how many of a failure's hints to show: 0 for all of them, or [NoHints] for
	// none.
	Hints int
	// NextHint is what the user must type to see one more hint. If it is empty, the report
	// does not mention that there are more.
	NextHint string
	// ShowHidden asks for the details of hidden cases. A format that students read honours it
	// only if its platform has a part that only staff can see.
	ShowHidden bool
	// Hosted means that the grader runs on a platform, which shows the report to
	// the student.
	Hosted bool
	// Getenv reads a platform's settings; nil is an empty environment.
	Getenv func(string) string
}

// NoHints is the value of [Options.Hints] that shows no hints.
const NoHints = -1

func (o Options) getenv(name string) string {
	if o.Getenv == nil {
		return ""
	}
	return o.Getenv(name)
}

// plain returns o for text that is embedded in another format.
func (o Options) plain() Options {
	o.Color, o.Width, o.Rows, o.Fold = false, 0, 0, false
	return o
}

// Write writes r in the given format, and leaves r as it is.
//
// The formats gradescope and classroom50 cannot do without a mark: for a result
// whose status is error they write nothing, and return its reason.
func Write(w io.Writer, format string, r *result.Report, o Options) (err error) {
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
		if shown.Results[i] = o.Visible(res); f.batch {
			continue
		}
		if shown.Results[i], err = shown.Results[i].Whole(); err != nil {
			return err
		}
	}

	out := bufio.NewWriter(w) // keeps the first error for Flush
	return cmp.Or(f.write(out, &shown, o), out.Flush())
}

// eachWhole calls use for each result of r, with its details, until that fails.
func eachWhole(r *result.Report, use func(result.Result) error) error {
	for _, res := range r.Results {
		whole, err := res.Whole()
		if err == nil {
			err = use(whole)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Text writes the text report of one result: its cases, what is wrong, and the score.
func Text(w io.Writer, r result.Result, o Options) error {
	p := newPage(o)
	p.result(o.Visible(r))
	return p.flush(w)
}

// Unfinished is like [Text] for a result whose grading was interrupted, so that it has no score.
// The cases that were not reached have the status skipped.
func Unfinished(w io.Writer, r result.Result, o Options) error {
	p := newPage(o)
	p.findings(o.Visible(r))
	p.prose(term.Bold, o.Lang.T("No score: only %d of %s ran.", "Geen score: slechts %d van %s uitgevoerd.",
		len(r.Cases)-len(withStatus(r.Cases, result.Skipped)), countCases(o.Lang, len(r.Cases))))
	return p.flush(w)
}

// Failure writes why the case r.Cases[caseIndex] did not pass, including any compiler messages
// or reason for the whole result that explain it. It returns an error if r has no such case.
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
