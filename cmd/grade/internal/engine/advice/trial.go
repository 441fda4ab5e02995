package advice

import (
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// A trial is the package with one piece of one file rewritten.
type trial struct {
	files []course.File
	name  string // of the rewritten file
	text  string // its text

	first, last int  // the rewritten lines
	line        int  // where the line of the error is now
	unused      bool // the error was about something that is not used
}

// rewritten returns the trial that has code in the place that s has picked out, and
// these imports. The imports go on the package line, so that they move no other.
func (s *site) rewritten(code string, imports []string) trial {
	code = strings.ReplaceAll(code, "\n", "\n"+indentation(s.lineAt(s.start)))
	t := trial{name: s.name, text: s.text[:s.start] + code + s.text[s.end:], line: s.line, unused: s.unused}
	t.first = s.lineNumber(s.start)
	t.last = t.first + strings.Count(code, "\n")
	if oldLast := s.lineNumber(s.end); s.line > oldLast {
		t.line += t.last - oldLast
	} else if s.line >= t.first {
		t.line = t.last
	}

	if clause := packageClause().FindStringIndex(t.text); clause != nil {
		for _, path := range imports {
			t.text = t.text[:clause[1]] + addedImport(path) + t.text[clause[1]:]
		}
	}

	t.files = slices.Clone(s.files)
	t.files[s.index].Data = []byte(t.text)
	return t
}

var packageClause = lazyregexp.New(`(?m)^package\s+[\pL\d_]+`)

func addedImport(path string) string { return "; import " + strconv.Quote(path) }

func (t trial) isRewritten(line int) bool { return t.first <= line && line <= t.last }

// firstLeft returns the first of errs that shows that the rewrite has not worked, or nil.
// typed reports whether the compiler got as far as checking the types.
func (t trial) firstLeft(errs []Error) (left *Error, typed bool) {
	typed = !slices.ContainsFunc(errs, func(e Error) bool { return isSyntaxError(e, t.name, t.text) })
	for _, e := range errs {
		switch line := e.Pos.Line; {
		case e.Pos.File != t.name, isUnused(e) && !t.unused:
		case t.isRewritten(line), line == t.line, !typed && line < max(t.line, t.last):
			return &e, typed
		}
	}
	return nil, typed
}

// isSyntaxError reports whether the compiler found e while it parsed. Not every such
// message says so, but the text of the file with the given name can tell.
func isSyntaxError(e Error, name, text string) bool {
	if strings.HasPrefix(e.Text, syntaxPrefix) || e.Pos.File != name {
		return strings.HasPrefix(e.Text, syntaxPrefix)
	}
	_, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	return err != nil
}

// changedLines returns the lines in which after differs from before, apart from the added
// imports. It is nil if lines were only taken out.
func changedLines(before, after string, imports []string) *result.Rewrite {
	for _, path := range imports {
		after = strings.Replace(after, addedImport(path), "", 1)
	}
	was, is := strings.Split(before, "\n"), strings.Split(after, "\n")

	same := 0
	for same < min(len(was), len(is)) && was[same] == is[same] {
		same++
	}
	for len(was) > same && len(is) > same && was[len(was)-1] == is[len(is)-1] {
		was, is = was[:len(was)-1], is[:len(is)-1]
	}

	source := strings.Join(is[same:], "\n")
	if strings.TrimSpace(source) == "" || len(was) == same {
		return nil
	}
	return &result.Rewrite{Line: same + 1, Through: len(was), Source: source, Imports: imports}
}

// standardPackages gives the import path of each package that beginners reach for, by its name.
func standardPackages() map[string]string {
	paths := map[string]string{
		"utf8": "unicode/utf8", "rand": "math/rand/v2", "big": "math/big", "bits": "math/bits",
		"json": "encoding/json", "csv": "encoding/csv", "filepath": "path/filepath", "heap": "container/heap",
		"atomic": "sync/atomic",
	}
	for name := range strings.FieldsSeq(
		"bufio bytes cmp context errors fmt io iter log maps math os reflect regexp slices sort strconv strings sync " +
			"time unicode") {
		paths[name] = name
	}
	return paths
}

// importsOf returns the packages that a rule's rewrite names, and that file does not import.
func importsOf(rewrite, file string) (paths []string) {
	lexemes := parsePattern(rewrite)
	for i, l := range lexemes[:max(len(lexemes)-1, 0)] {
		path, known := standardPackages()[l.text]
		if known && lexemes[i+1].text == "." && !slices.Contains(paths, path) &&
			!regexp.MustCompile(`(?m)(^\s*|import\s*\(?\s*)"`+path+`"`).MatchString(file) {
			paths = append(paths, path)
		}
	}
	return paths
}
