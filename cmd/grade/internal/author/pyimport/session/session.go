// Package session finds the Python tests in a file: doctest sessions in text,
// Markdown, HTML, docstrings and Dodona's evaluation files, the assertions of
// scripts and notebooks, TESTed's suites, and pairs of input and output.
package session

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// Place is where an example starts.
type Place struct {
	File string // set only if the tests come from several files
	Cell int    // of a notebook, from 1; else 0
	Line int
}

func (p Place) String() string {
	place := fmt.Sprintf("line %d", p.Line)
	if p.Cell > 0 {
		place = fmt.Sprintf("cell %d, %s", p.Cell, place)
	}
	if p.File != "" {
		place += " of " + p.File
	}
	return place
}

// TracebackHeader starts what an example shows of an exception.
const TracebackHeader = "Traceback (most recent call last):"

// Example is one statement or one run of a program, with what the source expects of it.
type Example struct {
	Place
	Source string   // Python, without prompts
	Shown  string   // the lines under it, without tags and without a final line end
	Flags  []string // the directives that are on, such as "STDOUT"

	// Script marks a statement that had no prompt, so nothing shows its value.
	Script bool
	// Support marks a statement of a script that is no test. It matters only
	// if a test builds on it.
	Support bool
	// Opens marks the first example of a docstring, a block or a context.
	Opens bool
	// Returned says that Shown is a value, and nothing that is printed.
	Returned bool
	// Unsure marks a statement that shows nothing, in a text that may give its result elsewhere.
	Unsure bool

	// Program marks a run of the whole program, which has no Source.
	Program bool
	Args    []string
	Stdin   *string
	Exit    int
	// Printed and Stderr are set by a source that keeps them apart from Shown. They lack the final line end.
	Printed, Stderr *string

	Unread string   // why it cannot be imported, whatever the skeleton is
	Doubts []string // what the reader could not carry over exactly

	Judging
	Files    []File
	Language string // set if the example is only for another language's version of the exercise
}

// Judging is how a source has a result compared.
type Judging struct {
	Checker   string  // the name of Python code that judges it, if any
	Tolerance float64 // for floats; 0 if none is given
	Ignore    course.Leniency
	Unordered bool // the lines of the output may come in any order
}

// File is a file that a source gives to an example, or expects of it.
type File struct {
	Name    string
	Paths   []string // where the tag says that it is
	Content *string  // nil if the tag holds none
	Written bool     // the statement is to write it, with that content
}

// Has reports whether a directive is on.
func (e *Example) Has(flag string) bool { return slices.Contains(e.Flags, flag) }

// A line is a line of text with its number in the file.
type line struct {
	number int
	text   string
}

type reader struct {
	source   *Source
	version  version
	exact    bool // a program has checked the source, so a statement that shows nothing gives nothing
	examples []Example
	cell     int
	opens    bool // for the next example
	dodona   sticky
}

// Read returns the examples in a file, whose name and content say what it is.
func Read(source *Source) ([]Example, error) {
	data, err := textfile.Decode(source.Data)
	if err != nil {
		return nil, err
	}
	r, text := &reader{source: source}, string(data)
	switch ext := strings.ToLower(filepath.Ext(source.Path)); {
	case ext == ".ipynb" || strings.HasPrefix(text, "{") && strings.Contains(text, `"cell_type"`):
		err = r.notebook(data)
	case ext == ".py":
		r.script(split(text, 1), true)
	case ext == ".in":
		err = r.pair(text)
	case ext == ".yaml" || ext == ".yml" || ext == ".json" || ext == "" && looksLikeSuite(text):
		err = r.suite(text)
	case ext == ".html" || ext == ".htm":
		r.html(split(text, 1))
	default:
		r.markdown(split(text, 1))
	}
	return r.examples, err
}

func looksLikeSuite(text string) bool {
	return !strings.Contains(text, ">>>") && (strings.Contains(text, "- tab:") || strings.Contains(text, "- unit:"))
}

func (r *reader) add(e Example, number int) {
	e.Place, e.Opens = Place{Cell: r.cell, Line: number}, r.opens || e.Has("NEWCONTEXT")
	r.examples, r.opens = append(r.examples, e), false
}

func split(text string, first int) []line {
	var lines []line
	for part := range strings.SplitSeq(text, "\n") {
		lines = append(lines, line{first + len(lines), part})
	}
	return lines
}

func join(lines []line) string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return strings.Join(texts, "\n")
}

const indenting = " \t\u00a0"

func (l line) trimmed() string { return strings.TrimSpace(l.text) }

func (l line) blank() bool { return l.trimmed() == "" }

func (l line) indent() string {
	return l.text[:len(l.text)-len(strings.TrimLeft(l.text, indenting))]
}

// after returns what follows a prompt, if the line starts with it.
func (l line) after(prompt string) (string, bool) {
	rest, ok := strings.CutPrefix(strings.TrimLeft(l.text, indenting), prompt)
	return strings.TrimPrefix(rest, " "), ok
}

func (l line) prompts() bool {
	rest, ok := l.after(">>>")
	return ok && !strings.HasPrefix(rest, ">")
}
