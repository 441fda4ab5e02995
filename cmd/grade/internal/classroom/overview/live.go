package overview

import (
	"encoding/json"

	"example.com/grade/cmd/grade/internal/result"
)

// The files that a live page has too. The scripts go before the last of the others, which
// draws the page.
var (
	liveStyles  = []string{"review.css"}
	liveScripts = []string{"phrases.js", "keys.js", "desk.js", "review.js"}
)

// MarshalSummary returns what a live page needs to show another report of the same class.
func (p Page) MarshalSummary(report *result.Report) ([]byte, error) {
	return json.Marshal(newSummary(report, newTable(report), p.Warnings))
}

// MarshalWork returns the code and feedback that a live page asks for when a student is opened.
// The results are that student's, in the order of their exercises' names.
func (p Page) MarshalWork(results []result.Result) ([]byte, error) {
	works := make([]*work, len(results))
	for i := range results {
		works[i] = p.workOf(&results[i])
	}
	return json.Marshal(works)
}
