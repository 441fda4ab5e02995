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

// visible returns what the reader may see of r.
func (o Options) visible(r result.Result) result.Result {
	if o.ShowHidden {
		return r
	}
	return r.Redacted()
}

// plain returns o for text that is embedded in another format.
func (o Options) plain() Options {
	o.Color, o.Width = false, 0
	return o
}

type format struct {
	name  string
	write func(io.Writer, *result.Report, Options) error
	// batch means that it can hold several students.
	batch bool
	// public means that students read all of it, so ShowHidden does not count.
	public bool
}

func formats() []format {
	return []format{
		{name: "text", write: writeText, batch: true},
		{name: "json", write: writeJSON, batch: true},
		{name: "junit", write: writeJUnit, batch: true},
		{name: "tap", write: writeTAP, batch: true},
		{name: "markdown", write: writeMarkdown, batch: true},
		{name: "github", write: writeGitHub, batch: true, public: true},
		{name: "gradescope", write: writeGradescope},
		{name: "exercism", write: writeExercism, public: true},
		{name: "dodona", write: writeDodona},
		{name: "classroom50", write: writeClassroom50, public: true},
	}
}

func findFormat(name string) (format, bool) {
	for _, f := range formats() {
		if f.name == name {
			return f, true
		}
	}
	return format{}, false
}

// Formats returns the names that [Write] accepts.
func Formats() []string {
	var names []string
	for _, f := range formats() {
		names = append(names, f.name)
	}
	return names
}

// SuitsBatch reports whether the format can hold the results of several students.
func SuitsBatch(format string) bool {
	f, _ := findFormat(format)
	return f.batch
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
	o.ShowHidden = o.ShowHidden && !f.public
	shown := *r
	shown.Results = make([]result.Result, len(r.Results))
	for i, res := range r.Results {
		shown.Results[i] = o.visible(res)
	}
	return f.write(w, &shown, o)
}

// Text writes the text report of one result.
func Text(w io.Writer, r result.Result, o Options) error {
	p := newPage(o)
	p.result(o.visible(r))
	return p.flush(w)
}

// Failure writes why the case r.Cases[caseIndex] did not pass, with all that
// bears on it: the compiler's messages, or the reason for the whole result.
func Failure(w io.Writer, r result.Result, caseIndex int, o Options) error {
	if caseIndex < 0 || caseIndex >= len(r.Cases) {
		return fmt.Errorf("%s has no case at index %d", r.Exercise, caseIndex)
	}
	r = o.visible(r)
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
