package report

import (
	"cmp"
	"io"
	"math"
	"time"

	"example.com/grade/cmd/grade/internal/result"
)

// maxClassroom50Scale is the most by which points are multiplied to make them whole. Without
// it, a third of a point would turn into millions.
const maxClassroom50Scale = 1000

// classroom50Result is the document of the schema classroom50/result/v1.
type classroom50Result struct {
	Schema         string            `json:"schema"`
	Classroom      string            `json:"classroom"`
	Assignment     string            `json:"assignment"`
	AssignmentType string            `json:"assignment_type"`
	Owner          string            `json:"owner"`
	Submission     string            `json:"submission"`
	Commit         string            `json:"commit"`
	Release        string            `json:"release"`
	Review         string            `json:"review"`
	Datetime       string            `json:"datetime"`
	Score          int               `json:"score"`
	MaxScore       int               `json:"max-score"`
	Tests          []classroom50Test `json:"tests"`
}

type classroom50Test struct {
	Name     string `json:"test-name"`
	Passed   bool   `json:"passed"`
	Score    int    `json:"score"`
	MaxScore int    `json:"max-score"`
	Message  string `json:"message,omitempty"`
}

// writeClassroom50 writes a test for each case. The format has only whole points, so all
// points are multiplied by [wholeScale].
func writeClassroom50(w io.Writer, r *result.Report, o Options) error {
	if err := requireMarks(r, o); err != nil {
		return err
	}

	doc := newClassroom50Result(o)
	scale := wholeScale(r.Results)
	for _, res := range r.Results {
		score, maxScore := 0, 0
		for _, v := range verdicts(res, o) {
			test := classroom50Test{Name: qualified(r, res, v), Passed: v.state == statePassed, Message: v.detail}
			if v.MaxScore > 0 {
				// However little a case is worth, failing it must cost something.
				test.MaxScore = max(int(math.Round(v.MaxScore*scale)), 1)
			}
			if test.Passed {
				test.Score = test.MaxScore
			} else {
				test.Score = max(min(int(math.Round(v.Score*scale)), test.MaxScore-1), 0)
			}
			score, maxScore = score+test.Score, maxScore+test.MaxScore
			doc.Tests = append(doc.Tests, test)
		}

		if res.HasManualMark() || Sum(o.Lang, res) != nil {
			score = adjustedScore(res, maxScore)
		}
		doc.Score, doc.MaxScore = doc.Score+score, doc.MaxScore+maxScore
		if !res.Submitted.IsZero() {
			doc.Datetime = res.Submitted.UTC().Format(time.RFC3339)
		}
	}
	return encodeJSON(w, doc, "  ")
}

// newClassroom50Result fills in what the runner's environment says. Elsewhere
// the fields read "local", which no classroom accepts as its own.
func newClassroom50Result(o Options) classroom50Result {
	const local = "local"
	commit := cmp.Or(o.getenv("COMMIT_URL"), local)
	return classroom50Result{
		Schema:         "classroom50/result/v1",
		Classroom:      cmp.Or(o.getenv("CLASSROOM"), local),
		Assignment:     cmp.Or(o.getenv("ASSIGNMENT"), local),
		AssignmentType: cmp.Or(o.getenv("ASSIGNMENT_TYPE"), "individual"),
		Owner:          cmp.Or(o.getenv("OWNER"), o.getenv("USERNAME"), local),
		Submission:     cmp.Or(o.getenv("SUBMISSION_TAG"), "submit/"+local),
		Commit:         commit,
		Release:        cmp.Or(o.getenv("RELEASE_URL"), local),
		Review:         cmp.Or(o.getenv("REVIEW_URL"), commit),
		// The runner puts the commit's date here; the schema only needs a date.
		Datetime: time.Unix(0, 0).UTC().Format(time.RFC3339),
		Tests:    []classroom50Test{},
	}
}

// wholeScale returns the least power of ten that makes every case's points whole. It is at
// least 100 if a case can earn a part of them, and the same for every student.
func wholeScale(results []result.Result) float64 {
	scale := 1.0
	for _, r := range results {
		for _, c := range r.Cases {
			for scale < maxClassroom50Scale && (!isWhole(c.MaxScore*scale) || c.Partial && scale < 100) {
				scale *= 10
			}
		}
	}
	return scale
}

func isWhole(n float64) bool { return math.Abs(n-math.Round(n)) <= 1e-9 }

// adjustedScore converts the score that a teacher gave r to a whole number out of maxScore.
// Rounding never makes it the full score.
func adjustedScore(r result.Result, maxScore int) int {
	if r.Score >= r.MaxScore {
		return maxScore
	}
	return max(min(int(math.Round(r.Score/r.MaxScore*float64(maxScore))), maxScore-1), 0)
}
