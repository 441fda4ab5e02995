package pyimport

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/session"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// A suite is the tests of one exercise, with what is known of the code that they test.
type suite struct {
	origin      string // the names of its files
	items       []*item
	solution    python.Lines   // of the solution, if there is one
	definitions *python.Module // those of the solution, and then those beside the tests
	literals    []string       // the fixed pieces of text in the solution, once they are needed
	own         *python.Module // only those beside the tests
}

// read reads the sources of a request. declares, unless nil, says which names the skeleton has.
func read(r Request, declares func(string) bool) (*suite, error) {
	s := &suite{definitions: python.Outline(r.Solution), own: &python.Module{}}
	s.solution = s.definitions.Lines
	var names, paths []string
	for _, source := range r.Sources {
		if strings.HasSuffix(source.Path, "_test.go") {
			return nil, fmt.Errorf("%s: Go tests need no import: put the file beside the skeleton, "+
				"and add a case with `test: \"*\"`", source.Path)
		}
		source.Declares = declares
		examples, err := session.Read(&source)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source.Path, err)
		}
		names, paths = append(names, source.Name()), append(paths, source.Path)
		s.own.Add(python.Outline(string(textfile.Text(source.Data))))
		for i := range examples {
			if len(r.Sources) > 1 {
				examples[i].File = source.Name()
			}
			s.add(&examples[i], &source)
		}
	}

	s.origin = strings.Join(names, ", ")
	s.definitions.Add(s.own)
	if !slices.ContainsFunc(s.items, func(it *item) bool { return !it.Support }) {
		return nil, fmt.Errorf("%s: there is no test in it: no line that starts with >>> or assert, "+
			"no TESTed test case, and no .in file with its .out", strings.Join(paths, ", "))
	}
	s.settleCheckers()
	s.refuseChance()
	s.refuseIdleRuns()
	return s, nil
}

func (s *suite) add(e *session.Example, source *session.Source) {
	it := &item{Example: e, source: source}
	it.statements, it.unreadable = python.Statements(e.Source)
	if it.unreadable != nil || len(it.statements) > 0 || e.Program || e.Unread != "" {
		s.items = append(s.items, it)
	}
}

// input returns all that an example gives to the exercise, and result all that it expects.
func (it *item) input() string {
	return fmt.Sprintf("%q %q %q", it.Source, it.Args, *cmp.Or(it.Stdin, new("")))
}

func (it *item) result() string { return it.Shown + *cmp.Or(it.Printed, new("")) }

// remembers reports whether the exercise may keep something from one call for the next.
// It does if its solution has a global statement, or if the same call shows different results.
func (s *suite) remembers() bool {
	results := map[string]string{}
	for _, it := range s.items {
		if it.Opens {
			clear(results)
		}
		if len(it.statements) != 1 || it.callee() == "" || len(freeNames(it.statements[0])) > 1 || it.Language != "" {
			continue
		}
		if before, ok := results[it.input()]; ok && before != it.result() && it.Files == nil {
			return true
		}
		results[it.input()] = it.result()
	}
	return s.solution.Uses("global")
}
