package report

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
)

const (
	exercismMessageSize = 65535
	exercismOutputSize  = 500
	// exercismTextSize is the share of all tests' texts in the 500 kB that a
	// file may have. Escapes can double it.
	exercismTextSize = 200_000
)

// exercismResults is the results.json of an Exercism test runner, version 2.
type exercismResults struct {
	Version int            `json:"version"`
	Status  string         `json:"status"`
	Message string         `json:"message,omitempty"`
	Tests   []exercismTest `json:"tests"`
}

type exercismTest struct {
	Name     string `json:"name"`
	Status   string `json:"status"`
	Message  string `json:"message,omitempty"`
	Output   string `json:"output,omitempty"`
	TestCode string `json:"test_code"`
}

// writeExercism writes a test for each case that was not skipped. If no case ran or the grader
// failed, it writes the status error, with the text report as its message.
func writeExercism(w io.Writer, r *result.Report, o Options) error {
	doc := exercismResults{Version: 2, Status: "pass", Tests: []exercismTest{}}
	if !slices.ContainsFunc(r.Results, anyCaseRan) || requireMarks(r, o) != nil {
		doc.Status = "error"
		var text strings.Builder
		if err := writeText(&text, r, o.plain()); err != nil {
			return err
		}
		doc.Message = clip(strings.TrimSuffix(text.String(), "\n"), exercismMessageSize)
		return encodeJSON(w, doc, "  ")
	}

	// Students are shown the first failure, so the later ones are cut if room runs out.
	room := exercismTextSize
	fit := func(text string, limit int) string {
		text = clip(text, min(limit, room))
		room -= len(text)
		return text
	}

	for _, res := range r.Results {
		for _, v := range verdicts(res, o) {
			if v.state == stateSkipped {
				continue
			}
			test := exercismTest{Name: qualified(r, res, v), Status: exercismStatus(v)}
			test.Message = fit(v.detail, exercismMessageSize)
			// Every test must have code, also a rule or a hidden case.
			test.TestCode = cmp.Or(fit(escape.Text(testCode(v.Case)), exercismMessageSize), "// "+v.name)
			if v.Failure != nil {
				test.Output = fit(escape.Text(v.Failure.Printed), exercismOutputSize)
			}
			if v.state != statePassed {
				doc.Status = "fail"
			}
			doc.Tests = append(doc.Tests, test)
		}
	}
	return encodeJSON(w, doc, "  ")
}

func anyCaseRan(r result.Result) bool {
	return r.Reason.IsZero() && r.Status != result.StatusMissing &&
		slices.ContainsFunc(r.Cases, func(c result.Case) bool {
			return c.Status != result.CompileError && c.Status != result.Skipped
		})
}

func exercismStatus(v verdict) string {
	switch {
	case v.state == statePassed:
		return "pass"
	case v.Status == result.Wrong || v.Status == result.RuleBroken || v.Status == result.NotImplemented,
		v.Status == result.DataRace:
		return "fail"
	}
	return "error"
}

// testCode returns the steps of c, as far as the result has them.
func testCode(c result.Case) string {
	var steps []string
	if f := c.Failure; f != nil && f.Call != "" {
		steps = append(slices.Clone(f.Steps), f.Call)
	} else {
		for _, step := range c.Transcript {
			steps = append(steps, step.Code)
		}
	}
	return strings.Join(steps, "\n")
}
