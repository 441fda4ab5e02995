// Package result is the one model of a grading, which every report is made from.
//
// Its JSON form is a promise: fields may be added, never renamed or removed.
package result

import (
	"time"

	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Version is the version of the JSON form.
const Version = 1

// Report is the outcome of one run.
type Report struct {
	Version   int      `json:"version"`
	Grader    string   `json:"grader,omitempty"`
	Toolchain string   `json:"toolchain,omitempty"`
	Sandbox   string   `json:"sandbox,omitempty"`
	Seed      uint64   `json:"seed"`
	Results   []Result `json:"results"`
}

// Status is the outcome of a [Result].
type Status string

// The statuses of a result.
const (
	StatusPassed  Status = "passed"
	StatusFailed  Status = "failed"
	StatusMissing Status = "missing" // nothing was handed in
	StatusError   Status = "error"   // the grader's own fault: never shown as a mark
)

// Result is one student's outcome on one exercise.
type Result struct {
	Student  string  `json:"student"` // unique in a report; empty for check
	Exercise string  `json:"exercise"`
	Title    string  `json:"title,omitempty"`
	Status   Status  `json:"status"`
	Score    float64 `json:"score"` // with any Adjustment applied
	MaxScore float64 `json:"max_score"`
	Cases    []Case  `json:"cases"` // every declared case, in the file's order

	Sandbox string `json:"sandbox,omitempty"`
	// Withheld is the worth of cases that only the teacher has.
	Withheld float64 `json:"withheld,omitempty"`
	// Reason explains a missing or error status, or a submission refused as a whole.
	Reason i18n.Text `json:"reason,omitzero"`
	// Diagnostics is everything wrong with the source itself, each thing once.
	Diagnostics []Diagnostic `json:"diagnostics,omitempty"`
	// Notes tell what was left out or guessed in collecting the files.
	Notes []i18n.Text `json:"notes,omitempty"`
	Files []File      `json:"files,omitempty"`

	Submitted  time.Time   `json:"submitted,omitzero"`
	Late       bool        `json:"late,omitempty"`
	Adjustment *Adjustment `json:"adjustment,omitempty"`
	// HardCoded is for the teacher alone, and costs nothing: the source seems
	// to hold the visible answers as literals.
	HardCoded bool `json:"hard_coded,omitempty"`
}

// File records a file that was graded.
type File struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// Adjustment is a teacher's manual change to a result.
type Adjustment struct {
	Graded    float64   `json:"graded"`           // the score that the cases gave
	Points    *float64  `json:"points,omitempty"` // the score that the teacher gave
	Extension time.Time `json:"extension,omitzero"`
	Reason    string    `json:"reason"`
}

// CaseStatus is the outcome of a [Case].
type CaseStatus string

// The statuses of a case.
const (
	Passed         CaseStatus = "passed"
	Wrong          CaseStatus = "wrong"
	Panic          CaseStatus = "panic"
	Timeout        CaseStatus = "timeout"
	MemoryLimit    CaseStatus = "memory-limit"
	OutputLimit    CaseStatus = "output-limit"
	Crash          CaseStatus = "crash"
	NotImplemented CaseStatus = "not-implemented"
	CompileError   CaseStatus = "compile-error"
	RuleBroken     CaseStatus = "rule-broken"
	// Skipped is a case that --case or --fail-fast left out, or that the
	// grader could not run in a result whose status is error.
	Skipped CaseStatus = "skipped"
)

// Case is the outcome of one case.
type Case struct {
	Name     string     `json:"name"`
	Status   CaseStatus `json:"status"`
	Score    float64    `json:"score"`
	MaxScore float64    `json:"max_score"`
	Hidden   bool       `json:"hidden,omitempty"`
	// Trials is the number of inputs that a generated case tried.
	Trials int `json:"trials,omitempty"`
	// Failure is nil where the case passed, was skipped or is redacted, and
	// where the result's Reason or Diagnostics say all there is to say.
	Failure *Failure `json:"failure,omitempty"`
	// Transcript is every step that ran; it is kept only on request.
	Transcript []TranscriptEntry `json:"transcript,omitempty"`
}

// TranscriptEntry is a step that ran, and what came of it.
type TranscriptEntry struct {
	Code    string `json:"code"`
	Got     string `json:"got,omitempty"`
	Printed string `json:"printed,omitempty"`
}

// Location is a place in the student's source.
type Location struct {
	diag.Pos
	Function string `json:"function,omitempty"`
	Source   string `json:"source,omitempty"` // the line's text
}

// Diagnostic is something wrong with the source: a compiler's message, a
// missing function, a wrong signature, a forbidden import.
type Diagnostic struct {
	Location           // File may be empty; Function is the function that it spoils
	Message  i18n.Text `json:"message"`
	Warning  bool      `json:"warning,omitempty"` // it costs nothing
	Want     string    `json:"want,omitempty"`    // the signature that was asked for
	Found    string    `json:"found,omitempty"`
	Help     i18n.Text `json:"help,omitzero"`
}
