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

// stretch is the text from one offset up to another.
type stretch struct{ start, end int }

func (s stretch) holds(offset int) bool { return s.start <= offset && offset < s.end }

// splice puts text in the place of a stretch.
type splice struct {
	stretch
	text string
}

// spliced applies splices to text. One that lies inside another is void.
func spliced(text string, splices []splice) string {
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

// editor changes a case file by splices, so that all else stays as it was written.
type editor struct {
	*parser
	root    *node
	src     *source
	model   *course.Exercise // without the contents of the files that it names
	splices []splice
}

func newEditor(ex *course.Exercise, text string) (*editor, error) {
	e := &editor{parser: newParser(nil), model: &course.Exercise{Name: ex.Name, Path: ex.Path}}
	e.namesOnly, e.stepAt = true, map[diag.Pos]*node{}
	if e.root = e.read(text, e.model); e.root != nil {
		e.src = e.root.src
	}
	return e, e.err()
}

func (e *editor) replace(start, end int, text string) {
	e.splices = append(e.splices, splice{stretch{start, end}, text})
}

// finish applies the splices, and proves that the result means what e.model,
// changed by now, says.
func (e *editor) finish() (*editor, error) {
	after, err := newEditor(e.model, spliced(e.src.text, e.splices))
	if err != nil {
		return nil, fmt.Errorf("%s cannot be edited; the result would be refused: %w", e.model.Path, err)
	}
	same := gocmp.Equal(e.model, after.model,
		gocmp.Comparer(func(_, _ diag.Pos) bool { return true }),
		gocmp.Comparer(func(a, b course.Code) bool { return strings.TrimSpace(a.Text) == strings.TrimSpace(b.Text) }),
		gocmp.Comparer(func(a, b course.Literal) bool { return spellLiteral(a, true) == spellLiteral(b, true) }))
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
