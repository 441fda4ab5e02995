package review

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/gradebook"
	"example.com/grade/cmd/grade/internal/classroom/marking"
	"example.com/grade/cmd/grade/internal/result"
)

// A request asks for one edit, to the work of one student or several.
type request struct {
	// Revision and Tab tell which edits the marker can have seen: those of that revision, and
	// those made in that tab. An edit replaces no others, so that two tabs lose nothing.
	Revision int    `json:"revision"`
	Tab      string `json:"tab"`

	Students []int        `json:"students"`
	Exercise int          `json:"exercise"`
	Kind     marking.Kind `json:"kind"`

	Criterion string `json:"criterion"`
	Amount    string `json:"amount"` // as typed; none empties a line of the rubric
	Text      string `json:"text"`
	File      int    `json:"file"`
	Line      int    `json:"line"`

	Replaces   string `json:"replaces"`   // the id of an edit to the first student's work
	WholeGroup bool   `json:"wholeGroup"` // a removal is of that edit's whole group
}

func (s *Session) edit(v *view, r *http.Request) ([]byte, error) {
	var asked request
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil {
		return nil, refuse("this is no edit: %w", err)
	}
	outside := func(student int) bool { return student < 0 || student >= len(v.rows) }
	if len(asked.Students) == 0 || slices.ContainsFunc(asked.Students, outside) ||
		asked.Exercise < 0 || asked.Exercise >= len(s.run.Exercises) {
		return nil, refuse("there is no such work")
	}
	return []byte("{}"), s.save(v, asked)
}

// save stores the edits that are asked for: all of them, or none.
func (s *Session) save(v *view, asked request) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	now, err := s.refresh()
	if err != nil {
		return err
	}

	var edits []*marking.Edit
	done := map[string]bool{}
	for _, student := range asked.Students {
		r := &now.run.Results[v.rows[student][asked.Exercise]]
		if done[marking.Owner(r)] {
			continue
		}
		done[marking.Owner(r)] = true
		e, err := s.draft(now, r, asked)
		if err == nil {
			err = e.Check()
		}
		if err != nil {
			return refusal{err}
		}
		edits = append(edits, e)
	}

	for _, e := range edits {
		if len(edits) > 1 {
			e.Group = edits[0].ID
		}
		s.origins[e.ID] = origin{revision: now.revision + 1, tab: asked.Tab}
	}
	return marking.Append(s.dir, s.marker, edits)
}

// draft returns the edit to r that is asked for.
func (s *Session) draft(now *snapshot, r *result.Result, asked request) (e *marking.Edit, err error) {
	e = &marking.Edit{
		Student: marking.Owner(r), Exercise: r.Exercise, Kind: asked.Kind, Text: strings.TrimSpace(asked.Text),
		Code: marking.Digest(r), Time: time.Now().UTC().Truncate(time.Millisecond),
		ID: strings.ToLower(rand.Text()[:14]),
	}
	standings := now.edits.On(r, now.run.Files)
	switch asked.Kind {
	case marking.Rubric:
		err = giveRubric(e, r, asked)
	case marking.Change:
		err = giveChange(e, r, asked)
	case marking.Comment:
		err = giveLine(e, now, r, asked)
	case marking.Checked:
		for _, text := range marking.GraderAttention(r) {
			e.About = append(e.About, text.EN)
		}
	case marking.Removal:
	}

	for _, standing := range standings {
		old := standing.Edit
		from := s.origins[old.ID]
		seen := from.revision <= asked.Revision || from.tab != "" && from.tab == asked.Tab
		same := old.Kind == marking.Comment && e.Kind == old.Kind && old.Text == e.Text && standing.Line == e.Line &&
			(e.Line == 0 || standing.File == asked.File)
		switch {
		case old.ID == asked.Replaces && asked.WholeGroup && e.Kind == marking.Removal && old.Group != "":
			for _, member := range groupOf(old, now.edits) {
				e.Replaces = append(e.Replaces, member.ID)
			}
		case old.ID == asked.Replaces, same, seen && e.Topic() != "" && e.Topic() == old.Topic():
			e.Replaces = append(e.Replaces, old.ID)
		case seen && standing.Stale && e.Kind == marking.Checked:
			e.About = append(e.About, old.ID)
		}
	}
	if e.Kind == marking.Rubric && e.Points == nil {
		e.Kind = marking.Removal
	}
	return e, err
}

func giveRubric(e *marking.Edit, r *result.Result, asked request) error {
	rubric := marking.RubricOf(r)
	i := slices.IndexFunc(rubric, func(c result.Criterion) bool { return c.Name == asked.Criterion })
	if i < 0 {
		return refuse("the rubric has no line %q", asked.Criterion)
	}
	if e.Criterion = rubric[i].Name; strings.TrimSpace(asked.Amount) == "" {
		return nil
	}

	points, err := gradebook.ParsePoints(strings.TrimSpace(asked.Amount), rubric[i].Name, rubric[i].Max)
	if e.Points = &points; err != nil {
		return refuse("%s takes a number from 0 to %v", rubric[i].Name, rubric[i].Max)
	}
	return nil
}

func giveChange(e *marking.Edit, r *result.Result, asked request) error {
	change, err := gradebook.ParseChange(asked.Amount, r.MaxScore)
	// Who types 1 for a point off must not give a point.
	if amount := strings.TrimSpace(asked.Amount); err == nil && change.Points+change.Percent > 0 && amount[0] != '+' {
		return refuse("write -%s to take that off, or +%[1]s to add it", amount)
	}
	if e.Percent = change.Percent; change.Percent == 0 {
		e.Points = &change.Points
	}
	return err
}

func giveLine(e *marking.Edit, now *snapshot, r *result.Result, asked request) error {
	if asked.Line == 0 {
		return nil
	}
	files, err := now.run.Files(r)
	if err != nil {
		return err
	}
	if asked.File >= 0 && asked.File < len(files) {
		if lines := strings.Split(string(files[asked.File].Data), "\n"); asked.Line > 0 && asked.Line <= len(lines) {
			e.File, e.Line, e.Source = r.Files[asked.File].Path, asked.Line, strings.TrimSpace(lines[asked.Line-1])
			return nil
		}
	}
	return refuse("there is no such line")
}
