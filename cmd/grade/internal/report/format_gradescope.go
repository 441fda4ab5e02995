package report

import (
	"io"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
)

// gradescopeResults is the results.json that Gradescope reads.
type gradescopeResults struct {
	Score  float64 `json:"score"`
	Output string  `json:"output"`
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

// writeGradescope writes a test for each case. A hidden case is a visible test without
// details. With ShowHidden, the details follow in a test without points that only staff see.
func writeGradescope(w io.Writer, r *result.Report, o Options) error {
	if err := requireMarks(r, o); err != nil {
		return err
	}

	doc := gradescopeResults{
		OutputFormat: "text", TestOutputFormat: "text", TestNameFormat: "text",
		Tests: []gradescopeTest{},
	}
	doc.Score, _ = sumScores(r.Results)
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
