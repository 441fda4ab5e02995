package overview

import "example.com/grade/cmd/grade/internal/result"

// The files that a live page has too. The scripts go before the last of the others, which
// draws the page.
var (
	liveStyles  = []string{"review.css"}
	liveScripts = []string{"phrases.js", "keys.js", "desk.js", "review.js"}
)

// MarshalSummary returns what a live page needs to show another report of the same class.
func (p Page) MarshalSummary(report *result.Report) ([]byte, error) {
	return marshalSummary(report, newTable(report), p.Warnings)
}

// MarshalWork returns the code and feedback that a live page asks for when a student is opened.
// The results are that student's, in the order of their exercises' names.
func (p Page) MarshalWork(results []result.Result) ([]byte, error) {
	var student row
	for i := range results {
		student.results = append(student.results, &results[i])
	}
	return p.marshalWork(student)
}
