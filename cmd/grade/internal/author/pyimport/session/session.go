// Package session finds the Python tests in a file: doctest sessions in text,
// Markdown, HTML, docstrings and Dodona's evaluation files, and the assertions
// of scripts and notebooks.
package session

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/textfile"
)

// Place is where an example starts.
type Place struct {
	Cell int // of a notebook, from 1; else 0
	Line int
}

func (p Place) String() string {
	if p.Cell > 0 {
		return fmt.Sprintf("cell %d, line %d", p.Cell, p.Line)
	}
	return fmt.Sprintf("line %d", p.Line)
}

// Example is one statement, with what the source expects of it.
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

	Judging
	Files    []File
	Language string // set if the example is only for another language's version of the exercise
}

// Judging is how Dodona's output processors have a result compared.
type Judging struct {
	Checker   string  // the name of Python code that judges it, if any
	Tolerance float64 // for floats; 0 if none is given
}

// File is what one of Dodona's FILE tags says.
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
	examples []Example
	cell     int
	opens    bool // for the next example
	dodona   sticky
}

// Read returns the examples in a file, whose name and content say what it is.
func Read(name string, data []byte) ([]Example, error) {
	data, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	r, text := &reader{}, string(data)
	switch ext := strings.ToLower(filepath.Ext(name)); {
	case ext == ".ipynb" || strings.HasPrefix(text, "{") && strings.Contains(text, `"cell_type"`):
		err = r.notebook(data)
	case ext == ".py":
		r.script(split(text, 1), true)
	case ext == ".in":
		r.prose(split(text, 1), false)
	case ext == ".html" || ext == ".htm":
		r.html(split(text, 1))
	default:
		r.markdown(split(text, 1))
	}
	return r.examples, err
}

func (r *reader) add(e Example, number int) {
	e.Place, e.Opens = Place{r.cell, number}, r.opens || e.Has("NEWCONTEXT")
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
