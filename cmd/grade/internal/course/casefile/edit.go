package casefile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	gocmp "github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// textRange is the part of a text from the offset start up to, but not including, end.
type textRange struct{ start, end int }

func (s textRange) holds(offset int) bool { return s.start <= offset && offset < s.end }

// splice replaces a range of the source by text. An empty range inserts, and empty text
// deletes.
type splice struct {
	textRange
	text string
}

// applySplices returns text with the splices applied, and sorts them. A splice that starts
// inside an earlier one only extends what that one replaces.
func applySplices(text string, splices []splice) string {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Compare(a.start, b.start) })
	var result strings.Builder
	at := 0
	for _, s := range splices {
		if s.start >= at {
			result.WriteString(text[at:s.start])
			result.WriteString(s.text)
		}
		at = max(at, s.end)
	}
	return result.String() + text[at:]
}

// editor changes a case file by splices, so that everything else stays as it was written. Its
// user makes each change twice, as a splice and in the model, and [editor.finish] checks that
// the two agree.
type editor struct {
	parser  *parser
	root    *node
	src     *source
	model   *course.Exercise // without the contents of the files that it names
	splices []splice
}

// newEditor parses text as the case file of ex, of which it uses only the name and the path.
func newEditor(ex *course.Exercise, text string) (*editor, error) {
	e := &editor{parser: newParser(nil), model: &course.Exercise{Name: ex.Name, Path: ex.Path}}
	e.parser.namesOnly, e.parser.stepAt = true, map[diag.Pos]*node{}
	if e.root = e.parser.read(text, e.model); e.root != nil {
		e.src = e.root.src
	}
	return e, e.parser.err()
}

func (e *editor) replace(start, end int, text string) {
	e.splices = append(e.splices, splice{textRange{start, end}, text})
}

// finish applies the splices, and returns an editor for the new text. It returns an error if
// that text has mistakes, or does not parse to e.model, apart from positions and layout.
func (e *editor) finish() (*editor, error) {
	after, err := newEditor(e.model, applySplices(e.src.text, e.splices))
	if err != nil {
		return nil, fmt.Errorf("%s cannot be edited; the result would be refused: %w", e.model.Path, err)
	}

	same := gocmp.Equal(e.model, after.model,
		gocmp.Comparer(func(_, _ diag.Pos) bool { return true }),
		gocmp.Comparer(func(a, b course.Code) bool { return strings.TrimSpace(a.Text) == strings.TrimSpace(b.Text) }),
		gocmp.Comparer(func(a, b course.Literal) bool { return formatLiteral(a, true) == formatLiteral(b, true) }))
	if !same {
		return nil, fmt.Errorf("%s cannot be edited; the result would mean something else", e.model.Path)
	}
	return after, nil
}

// eachStep visits steps, and the steps of their moves.
func eachStep(steps []course.Step, visit func(*course.Step)) {
	for i := range steps {
		visit(&steps[i])
		if steps[i].Repeat != nil {
			for _, move := range steps[i].Repeat.Pick {
				eachStep(move.Steps, visit)
			}
		}
	}
}
