package marking

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/policy"
	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/fold"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Sources returns the contents of a result's Files, in their order.
type Sources func(r *result.Result) ([]course.File, error)

// Standing is an edit, held against the work as it is now.
type Standing struct {
	Edit *Edit
	// Stale reports that the code has changed since, and that nobody has checked the edit again.
	Stale bool
	// Conflict says why the edit cannot count as it is. It is zero if it does.
	Conflict i18n.Text
	// File is an index in the result's Files, and Line the line that a comment is on now.
	// Line is 0 if the comment is on the whole work, or its line is gone.
	File, Line int
}

// On returns the edits to r, in the order in which they were made.
func (l *Log) On(r *result.Result, sources Sources) []Standing {
	edits := l.byWork[roster.Slot{Student: r.Student, Exercise: r.Exercise}]
	if r.Team != "" {
		edits = slices.Concat(l.byWork[roster.Slot{Student: r.Team, Exercise: r.Exercise}], edits)
	}
	if len(edits) == 0 {
		return nil
	}

	code := Digest(r)
	checked := checkedOn(edits, code)
	standings := make([]Standing, len(edits))
	for i, e := range edits {
		stale := e.Code != code && e.Kind != Checked && !checked[e.ID]
		s := Standing{Edit: e, Stale: stale, Conflict: conflict(e, edits, r)}
		if e.Kind == Comment && e.Line > 0 {
			s.File, s.Line = locate(e, r, sources)
		}
		standings[i] = s
	}
	return standings
}

// checkedOn returns what markers have let stand, looking at the given code.
func checkedOn(edits []*Edit, code string) map[string]bool {
	checked := map[string]bool{}
	for _, e := range edits {
		if e.Kind == Checked && e.Code == code {
			for _, what := range e.About {
				checked[what] = true
			}
		}
	}
	return checked
}

// criterionOf returns the line of a rubric that e is for, or nil.
func criterionOf(e *Edit, rubric []result.Criterion) *result.Criterion {
	i := slices.IndexFunc(rubric, func(c result.Criterion) bool {
		return fold.Squash(c.Name) == fold.Squash(e.Criterion)
	})
	if i < 0 {
		return nil
	}
	return &rubric[i]
}

// RubricOf returns the lines of r's rubric, if it has one.
func RubricOf(r *result.Result) []result.Criterion {
	if r.Breakdown == nil {
		return nil
	}
	return r.Breakdown.Rubric
}

func conflict(e *Edit, all []*Edit, r *result.Result) i18n.Text {
	if e.Kind == Rubric {
		line := criterionOf(e, RubricOf(r))
		switch {
		case line == nil:
			return i18n.T("points were given for %q, which is not in the rubric",
				"er zijn punten gegeven voor %q, dat niet in de rubric staat", e.Criterion)
		case *e.Points > line.Max:
			return i18n.T("more points were given for %q than it is now worth",
				"er zijn meer punten gegeven voor %q dan het nu waard is", line.Name)
		case r.Adjustment != nil:
			if given := criterionOf(e, r.Adjustment.Criteria); given != nil && *given.Points != *e.Points {
				return i18n.T("--adjust and a marker give different points for %q",
					"--adjust en een beoordelaar geven verschillende punten voor %q", line.Name)
			}
		}
	}

	topic := e.Topic()
	disagrees := func(other *Edit) bool { return other.amount() != e.amount() && other.Topic() == topic }
	if topic != "" && slices.ContainsFunc(all, disagrees) {
		return i18n.T("markers give different points for %q", "beoordelaars geven verschillende punten voor %q",
			strings.ToLower(cmp.Or(e.Criterion, e.Text)))
	}
	return i18n.Text{}
}

// locate finds the line that a comment is on: where it was, or else the nearest with the same
// text, in the same file if that has one.
func locate(e *Edit, r *result.Result, sources Sources) (file, line int) {
	named := slices.IndexFunc(r.Files, func(f result.File) bool { return f.Path == e.File })
	if e.Code == Digest(r) && named >= 0 {
		return named, e.Line
	}

	const otherFile = 1 << 30
	files, _ := sources(r) // without them, the comment is one on the whole work
	wanted, nearest := strings.TrimSpace(e.Source), 2*otherFile-1
	for f := range files {
		for i, text := range strings.Split(string(files[f].Data), "\n") {
			distance := max(i+1-e.Line, e.Line-i-1)
			if f != named {
				distance += otherFile
			}
			if wanted != "" && strings.TrimSpace(text) == wanted && distance < nearest {
				file, line, nearest = f, i+1, distance
			}
		}
	}
	return file, line
}

// Apply works the edits into the results, in the place of any that were applied before. It
// returns a warning for the edits that are about none of them.
//
// An edit to older code still counts, and gives an attention. An edit in conflict does not
// count, and gives one too. Of equal edits, one counts.
func (l *Log) Apply(results []result.Result, sources Sources) (warnings []string) {
	for i := range results {
		l.apply(&results[i], sources)
	}
	for _, work := range l.strays(results) {
		warnings = append(warnings, fmt.Sprintf(
			"%s: %s: %s marked this work, but the class has nobody of that name; "+
				"if the name has changed, change it in the folder %s too",
			work.Student, work.Exercise, l.byWork[work][0].Marker, Folder))
	}
	return warnings
}

// GraderAttention returns r's attention, less what [Log.Apply] has added.
func GraderAttention(r *result.Result) []i18n.Text {
	if r.Review == nil {
		return r.Attention
	}
	return slices.DeleteFunc(slices.Clone(r.Attention), func(text i18n.Text) bool {
		return slices.Contains(r.Review.Attention, text)
	})
}

func (l *Log) apply(r *result.Result, sources Sources) {
	standings := l.On(r, sources)
	if standings == nil && r.Review == nil {
		return
	}

	review := &result.Review{}
	flag := func(text i18n.Text) {
		if !slices.Contains(review.Attention, text) {
			review.Attention = append(review.Attention, text)
		}
	}
	var criteria []result.Criterion
	var changes []result.Change
	var edits []*Edit
	for _, s := range standings {
		e := s.Edit
		repeated := e.Kind == Change && slices.ContainsFunc(edits, func(other *Edit) bool {
			return other.Topic() == e.Topic()
		})
		if edits = append(edits, e); s.Stale {
			flag(i18n.T("the code has changed since it was marked by hand",
				"de code is veranderd sinds die met de hand is beoordeeld"))
		}
		switch {
		case !s.Conflict.IsZero():
			review.Conflict = true
			flag(s.Conflict)
		case e.Kind == Rubric:
			criteria = append(criteria,
				result.Criterion{Name: criterionOf(e, RubricOf(r)).Name, Points: e.Points, Reason: e.Text})
		case e.Kind == Change && !repeated:
			changes = append(changes, result.Change{Points: e.amount()[0], Percent: e.Percent, Reason: e.Text})
		case e.Kind == Comment:
			if c := s.comment(r); !slices.Contains(review.Comments, c) {
				review.Comments = append(review.Comments, c)
			}
		}
	}
	slices.SortStableFunc(review.Comments, func(a, b result.Comment) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line)
	})

	own, checked := GraderAttention(r), checkedOn(edits, Digest(r))
	review.Checked = len(own) > 0 && review.Attention == nil &&
		!slices.ContainsFunc(own, func(text i18n.Text) bool { return !checked[text.EN] })
	if r.Attention, r.Review = slices.Concat(own, review.Attention), review; standings == nil {
		r.Review = nil
	}
	policy.Settle(r, criteria, changes)
}

func (s Standing) comment(r *result.Result) result.Comment {
	c := result.Comment{Line: s.Line, Source: s.Edit.Source, Text: s.Edit.Text}
	if s.Line > 0 {
		c.File = r.Files[s.File].Path
	}
	return c
}
