package review

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"

	"example.com/grade/cmd/grade/internal/classroom/marking"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A sheet is all that was decided by hand about one student's work for one exercise.
type sheet struct {
	Revision int              `json:"revision"`
	Rubric   []rubricLine     `json:"rubric"`
	Edits    []shownEdit      `json:"edits"`
	Sum      []report.Summand `json:"sum"`
	Team     bool             `json:"team"` // the edits are the whole team's
}

type rubricLine struct {
	Name   string   `json:"name"`
	Points *float64 `json:"points"`
	Max    float64  `json:"max"`
	Fixed  bool     `json:"fixed"` // --adjust gives it
}

type shownEdit struct {
	ID        string       `json:"id"`
	Kind      marking.Kind `json:"kind"`
	Marker    string       `json:"marker"`
	Criterion string       `json:"criterion"`
	Amount    string       `json:"amount"`
	Text      string       `json:"text"`
	File      int          `json:"file"`
	Line      int          `json:"line"`
	Stale     bool         `json:"stale"`
	Conflict  string       `json:"conflict"`
	Group     int          `json:"group"` // how many students got it at once, or 0
}

func (s *Session) sheet(v *view, request *http.Request) ([]byte, error) {
	student, errStudent := index(request, "student", len(v.rows))
	exercise, errExercise := index(request, "exercise", len(s.run.Exercises))
	now, err := s.current()
	if err = cmp.Or(errStudent, errExercise, err); err != nil {
		return nil, err
	}

	r := &now.run.Results[v.rows[student][exercise]]
	answer := sheet{Revision: now.revision, Team: r.Team != "", Sum: report.Sum(i18n.English, *r), Edits: []shownEdit{}}
	for i := range answer.Sum {
		answer.Sum[i].Text = v.mask(student, answer.Sum[i].Text)
	}
	for _, c := range marking.RubricOf(r) {
		given := func(other result.Criterion) bool { return other.Name == c.Name }
		fixed := r.Adjustment != nil && slices.ContainsFunc(r.Adjustment.Criteria, given)
		answer.Rubric = append(answer.Rubric, rubricLine{c.Name, c.Points, c.Max, fixed})
	}
	for _, standing := range now.edits.On(r, now.run.Files) {
		e := standing.Edit
		answer.Edits = append(answer.Edits, shownEdit{
			ID: e.ID, Kind: e.Kind, Marker: e.Marker, Criterion: e.Criterion, Amount: amountOf(e), Text: e.Text,
			File: standing.File, Line: standing.Line, Stale: standing.Stale, Conflict: standing.Conflict.EN,
			Group: len(groupOf(e, now.edits)),
		})
	}
	return json.Marshal(answer)
}

// groupOf returns the edits that were made together with e, and e. It returns none if e was made alone.
func groupOf(e *marking.Edit, log *marking.Log) (group []*marking.Edit) {
	for _, other := range log.Edits {
		if e.Group != "" && other.Group == e.Group {
			group = append(group, other)
		}
	}
	return group
}

// amountOf writes an edit's points as a marker would type them. It returns "" if it has none.
func amountOf(e *marking.Edit) string {
	amount, unit := e.Percent, "%"
	if e.Points != nil {
		amount, unit = *e.Points, ""
	} else if e.Percent == 0 {
		return ""
	}
	if e.Kind == marking.Change && amount > 0 {
		return "+" + strconv.FormatFloat(amount, 'f', -1, 64) + unit
	}
	return strconv.FormatFloat(amount, 'f', -1, 64) + unit
}

// A phrase is a comment, or the reason for a change, that can be used again.
type phrase struct {
	Text   string `json:"text"`
	Amount string `json:"amount"` // "" for a comment
	Uses   int    `json:"uses"`
}

// phrasesIn returns every marker's phrases: the most used first, and of those the latest.
func phrasesIn(log *marking.Log) (phrases []phrase) {
	places := map[phrase]int{}
	for _, e := range slices.Backward(log.Edits) {
		if e.Kind != marking.Comment && e.Kind != marking.Change {
			continue
		}
		key := phrase{Text: e.Text, Amount: amountOf(e)}
		if _, ok := places[key]; !ok {
			places[key], phrases = len(phrases), append(phrases, key)
		}
		phrases[places[key]].Uses++
	}
	slices.SortStableFunc(phrases, func(a, b phrase) int { return b.Uses - a.Uses })
	return phrases
}
