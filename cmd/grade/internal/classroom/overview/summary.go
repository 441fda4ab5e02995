package overview

import (
	"encoding/json"
	"slices"
	"strconv"

	"example.com/grade/cmd/grade/internal/result"
)

// summary is what the page reads when it opens: all but code and feedback.
type summary struct {
	About     about               `json:"about"`
	Warnings  []string            `json:"warnings"`
	MaxScore  float64             `json:"maxScore"`
	Spread    spread              `json:"spread"`
	Exercises []exerciseSummary   `json:"exercises"`
	Students  []studentSummary    `json:"students"`
	Statuses  []result.CaseStatus `json:"statuses"` // those that occur
	ChunkSize int                 `json:"chunkSize"`
}

type about struct {
	Grader    string `json:"grader"`
	Toolchain string `json:"toolchain"`
	Sandbox   string `json:"sandbox"`
	Seed      string `json:"seed"` // JavaScript's numbers are too short for it
}

type exerciseSummary struct {
	Name     string        `json:"name"`
	Title    string        `json:"title"`
	Edition  string        `json:"edition"` // changes with the names of the cases, and with the seed
	MaxScore float64       `json:"maxScore"`
	Graded   int           `json:"graded"`
	Spread   spread        `json:"spread"`
	Cases    []caseSummary `json:"cases"`
	Mistakes []*mistake    `json:"mistakes"`
}

type caseSummary struct {
	Name   string `json:"name"`
	Hidden bool   `json:"hidden,omitempty"`
	Ran    int    `json:"ran"`
	Failed int    `json:"failed"`
}

type studentSummary struct {
	Name    string           `json:"name"`
	Total   *float64         `json:"total"` // nil where the grader failed
	Results []*resultSummary `json:"results"`
}

type resultSummary struct {
	Score *float64 `json:"score"` // nil where the grader failed
	// Cases has a letter for each case: "a" is the first of the summary's Statuses.
	Cases string `json:"cases"`
	Notes []note `json:"notes,omitempty"`
}

type note struct {
	Flag remarkKind `json:"flag"`
	Text string     `json:"text"`
}

const hardCodedNote = "passes the visible cases, fails most generated ones, and holds expected values as literals. " +
	"This is a hint to read the code; it cost no points."

// marshalSummary returns the summary of report, whose table is t, as JSON.
func marshalSummary(report *result.Report, t table, warnings []string) (_ []byte, err error) {
	s := &summary{
		About:     about{report.Grader, report.Toolchain, report.Sandbox, strconv.FormatUint(report.Seed, 10)},
		Warnings:  warnings,
		MaxScore:  t.maxScore(),
		Spread:    t.spreadOfTotals(),
		Exercises: make([]exerciseSummary, len(t.exercises)),
		Students:  make([]studentSummary, len(t.rows)),
		Statuses:  []result.CaseStatus{result.Passed},
		ChunkSize: chunkSize,
	}
	for e := range t.exercises {
		if s.Exercises[e], err = summarizeExercise(t, e, report.Seed); err != nil {
			return nil, err
		}
	}

	for i, row := range t.rows {
		student := &s.Students[i]
		student.Name = row.student
		if total, ok := row.total(); ok {
			student.Total = &total
		}
		for _, r := range row.results {
			one, err := s.summarizeResult(r)
			if err != nil {
				return nil, err
			}
			student.Results = append(student.Results, one)
		}
	}
	return json.Marshal(s)
}

func summarizeExercise(t table, e int, seed uint64) (exerciseSummary, error) {
	mistakes, err := sharedMistakes(t, e)
	if err != nil {
		return exerciseSummary{}, err
	}

	ex := t.exercises[e]
	s := exerciseSummary{
		Name:     ex.name,
		Title:    ex.title,
		MaxScore: ex.maxScore,
		Spread:   t.spreadOf(e),
		Cases:    make([]caseSummary, len(ex.cases)),
		Mistakes: mistakes,
	}
	edition := []string{strconv.FormatUint(seed, 10)}
	for i, c := range ex.cases {
		s.Cases[i] = caseSummary{Name: c.Name, Hidden: c.Hidden}
		edition = append(edition, c.Name)
	}
	s.Edition = digest(edition...)

	for _, row := range t.rows {
		if !wasGraded(row.results[e]) {
			continue
		}
		s.Graded++
		for i, c := range row.results[e].Cases {
			if c.Status != result.Skipped {
				s.Cases[i].Ran++
			}
			if isFailure(c) {
				s.Cases[i].Failed++
			}
		}
	}
	return s, nil
}

func (s *summary) summarizeResult(r *result.Result) (*resultSummary, error) {
	if r == nil {
		return nil, nil
	}
	var out resultSummary
	if !isUngraded(r) {
		out.Score = &r.Score
	}
	if wasGraded(r) {
		out.Cases = s.letters(r.Cases)
		if i := slices.IndexFunc(r.Cases, func(c result.Case) bool { return c.Status == result.CompileError }); i >= 0 {
			whole, err := r.Whole()
			if err != nil {
				return nil, err
			}
			out.Notes = append(out.Notes, note{flagUncompiled, obstacle(&whole, whole.Cases[i])})
		}
	}
	for _, remark := range remarksForTeacher(r) {
		out.Notes = append(out.Notes, note{remark.flag, remark.text.EN})
	}
	if r.HardCoded {
		out.Notes = append(out.Notes, note{flagHardCoded, hardCodedNote})
	}
	return &out, nil
}

func (s *summary) letters(cases []result.Case) string {
	letters := make([]rune, len(cases))
	for i, c := range cases {
		if !slices.Contains(s.Statuses, c.Status) {
			s.Statuses = append(s.Statuses, c.Status)
		}
		letters[i] = 'a' + rune(slices.Index(s.Statuses, c.Status))
	}
	return string(letters)
}
