package casefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/text/diag"
)

// parser holds the state of reading one case file or statement. Its methods turn nodes into
// the model. When one finds a mistake, it records that and returns a zero value, and reading
// goes on, so that a teacher sees several mistakes at once.
type parser struct {
	fsys      fs.FS             // the course; may be nil
	noProgram bool              // the skeleton is known not to be a whole program
	files     map[string][]byte // the contents of the files that the cases name, by path in the course
	namesOnly bool              // record the names of those files without reading them
	filesSize int               // their size, counted for every use

	values, letters int  // the values read so far in all documents, and the characters in all alphabets
	overLimit       bool // a limit on nesting or expansion was passed, so nothing more is read

	raceByDefault bool // the file's `race`

	vocabulary vocabulary // for suggestions

	stepAt map[diag.Pos]*node // where each step is written; only kept for an editor

	errs   []*diag.Error
	faulty map[diag.Pos]bool // the positions that already have a mistake
}

func newParser(fsys fs.FS) *parser {
	return &parser{fsys: fsys, files: map[string][]byte{}, faulty: map[diag.Pos]bool{}, vocabulary: caseFileVocabulary}
}

// errorf records a mistake at pos. Only the first at each position is kept, since a second one
// usually follows from it.
func (p *parser) errorf(pos diag.Pos, format string, args ...any) {
	if !p.faulty[pos] {
		p.faulty[pos] = true
		p.errs = append(p.errs, &diag.Error{Pos: pos, Cause: strings.Map(blankControl, fmt.Sprintf(format, args...))})
	}
}

// blankControl maps a control character to a space, so that a teacher's text cannot break a
// message's line or control a terminal.
func blankControl(c rune) rune {
	if unicode.IsControl(c) {
		return ' '
	}
	return c
}

// err returns the mistakes as one error, in the order of the file, or nil if there are none.
// Past maxMistakesShown, it only counts them.
func (p *parser) err() error {
	slices.SortStableFunc(p.errs, func(a, b *diag.Error) int {
		return cmp.Or(
			cmp.Compare(a.Pos.File, b.Pos.File),
			cmp.Compare(a.Pos.Line, b.Pos.Line),
			cmp.Compare(a.Pos.Col, b.Pos.Col))
	})

	var errs []error
	for i, err := range p.errs {
		if i == maxMistakesShown && len(p.errs) > i+1 {
			errs = append(errs, diag.Errorf(err.Pos, "and %d more mistakes from here on", len(p.errs)-i))
			break
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
