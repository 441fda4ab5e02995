package report

import (
	"io"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// gradescopeResults is the results.json that Gradescope reads.
type gradescopeResults struct {
	Score  *float64 `json:"score,omitempty"` // nil if there is no mark
	Output string   `json:"output"`
	// The formats are all "text": by default, Output would be read as HTML.
	OutputFormat     string           `json:"output_format"`
	TestOutputFormat string           `json:"test_output_format"`
	TestNameFormat   string           `json:"test_name_format"`
	Tests            []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name       string  `json:"name"`
	Score      float64 `json:"score"`
	MaxScore   float64 `json:"max_score"`
	Status     string  `json:"status"`
	Output     string  `json:"output,omitempty"`
	Visibility string  `json:"visibility"`
}

func newGradescopeResults(score *float64) gradescopeResults {
	return gradescopeResults{
		Score: score, Tests: []gradescopeTest{},
		OutputFormat: "text", TestOutputFormat: "text", TestNameFormat: "text",
	}
}

// WriteGradescopeFailure writes a results.json that tells a student that the grader has failed.
// It has no mark. Gradescope demands either a score or tests, so it has one test without points.
func WriteGradescopeFailure(w io.Writer, l i18n.Lang) error {
	doc := newGradescopeResults(nil)
	doc.Output = ungradedText(l, result.StatusError)
	doc.Tests = append(doc.Tests, gradescopeTest{
		Name: l.T("Not graded", "Niet nagekeken"), Status: "failed", Visibility: "visible",
		Output: l.T(
			"Any score on this page is not your mark. Submit again, and tell your teacher if this happens again.",
			"Een score op deze pagina is niet je resultaat. "+
				"Lever opnieuw in, en meld het je docent als dit weer gebeurt."),
	})
	return encodeJSON(w, doc, "  ")
}

// writeGradescope writes a test for each case. A hidden case is a visible test without
// details. With ShowHidden, the details follow in a test without points that only staff see.
func writeGradescope(w io.Writer, r *result.Report, o Options) error {
	if err := requireMarks(r, o); err != nil {
		return err
	}

	score, _ := sumScores(r.Results)
	doc := newGradescopeResults(&score)
	var overviews []string
	for _, res := range r.Results {
		public := ForStudent(res)
		overviews = append(overviews, overview(public, o))
		for _, v := range verdicts(public, o) {
			test := gradescopeTest{qualified(r, res, v), v.Score, v.MaxScore, "failed", v.detail, "visible"}
			switch v.state {
			case statePassed:
				test.Status = "passed"
			case stateSkipped:
				test.Output = sentence(statusText(o.Lang, result.Skipped))
			case stateFailed, stateUngraded:
			}
			doc.Tests = append(doc.Tests, test)
		}

		for _, v := range verdicts(res, o) {
			if v.Hidden && v.Failure != nil {
				doc.Tests = append(doc.Tests, gradescopeTest{
					Name:   qualified(r, res, v) + " (details for staff)",
					Status: "failed", Output: v.detail, Visibility: "hidden",
				})
			}
		}
	}

	doc.Output = strings.Join(overviews, "\n\n")
	return encodeJSON(w, doc, "  ")
}
