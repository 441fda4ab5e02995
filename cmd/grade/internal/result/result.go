// Package result is the model of a grading's outcome. The engine fills it in, and every
// report, gradebook and overview is made from it.
//
// A [Report] has a [Result] for each student and exercise, a result has a [Case] for each case
// of the exercise, and a case that failed has a [Failure]. Text that came from a student is
// stored as it is, so whoever shows it must escape it.
//
// The JSON form of these types is what results.json holds, and other programs read it. Fields
// may therefore be added, but never renamed or removed.
//
// result.go has the report, its results and their cases, and failure.go the details of a
// failure. score.go creates a result, adds up its score, and removes what a student may not
// see. breakdown.go has what a term and its markers add to a result, and shelve.go lets the
// bulk of a result wait on disk.
package result

import (
	"time"

	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Version is the version of the JSON form.
const Version = 1

// Report is the outcome of one run of the grader, with what is needed to repeat it.
type Report struct {
	Version   int    `json:"version"`             // of the JSON form; see [Version]
	Grader    string `json:"grader,omitempty"`    // the version of grade
	Toolchain string `json:"toolchain,omitempty"` // the version of Go that built the submissions
	Sandbox   string `json:"sandbox,omitempty"`   // the name of the sandbox in which they ran
	Seed      uint64 `json:"seed"`                // from which the inputs of generated cases were drawn
	// Pass is the percentage of the maximum that a student's total must reach, or nil.
	Pass    *float64 `json:"pass,omitempty"`
	Results []Result `json:"results"`
}

// Status is the outcome of a [Result].
type Status string

// The statuses of a result.
const (
	StatusPassed  Status = "passed"  // no case failed
	StatusFailed  Status = "failed"  // at least one case failed
	StatusMissing Status = "missing" // nothing was handed in
	StatusError   Status = "error"   // the grader could not do its work; never shown as a mark
)

// Result is one student's outcome on one exercise.
type Result struct {
	Student  string  `json:"student"` // unique in a report; empty for check
	Exercise string  `json:"exercise"`
	Title    string  `json:"title,omitempty"`
	Status   Status  `json:"status"`
	Score    float64 `json:"score"` // the final mark; see Adjustment and Breakdown
	MaxScore float64 `json:"max_score"`
	Cases    []Case  `json:"cases"` // every declared case, in the file's order

	// Sandbox is the name of the sandbox in which this submission ran.
	Sandbox string `json:"sandbox,omitempty"`
	// Withheld is the number of points of the cases that a handout left out. It is not part of
	// MaxScore.
	Withheld float64 `json:"withheld,omitempty"`
	// Reason explains a missing or error status, or a submission refused as a whole.
	Reason i18n.Text `json:"reason,omitzero"`
	// Diagnostics lists everything that is wrong with the source itself, without repeats.
	Diagnostics []Diagnostic `json:"diagnostics,omitempty"`
	// Notes tell the student what was left out, replaced or guessed.
	Notes []i18n.Text `json:"notes,omitempty"`
	// Attention tells the teacher that the mark rests on a guess, or on work that
	// could not be read. Ordinary work, right or wrong, has none.
	Attention []i18n.Text `json:"attention,omitempty"`
	// Files lists the files that were graded.
	Files []File `json:"files,omitempty"`

	// Submitted is when the work was handed in, or zero if that is not known.
	Submitted time.Time `json:"submitted,omitzero"`
	// Late reports that the work was handed in after the deadline.
	Late bool `json:"late,omitempty"`
	// Adjustment is the teacher's change to this result, or nil.
	Adjustment *Adjustment `json:"adjustment,omitempty"`
	// Breakdown says how the score follows from the cases. It is nil unless the result is part
	// of a term, or a change was made to it.
	Breakdown *Breakdown `json:"breakdown,omitempty"`
	// Review is what markers have added by hand, beside points, or nil.
	Review *Review `json:"review,omitempty"`
	// Team is the team whose work this is, if Student is one of its members.
	Team string `json:"team,omitempty"`
	// HardCoded reports that the source seems to hold the visible answers as literals. It is
	// shown only to the teacher, and does not affect the score.
	HardCoded bool `json:"hard_coded,omitempty"`

	// Shelved, unless it is nil, reads a new copy of the [Details] that were taken out of this result
	// to save memory. Call [Result.Whole] before showing diagnostics, failures or transcripts.
	Shelved func() (Details, error) `json:"-"`
}

// File records a file that was graded.
type File struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"` // of the contents, in hexadecimal
}

// Adjustment is a teacher's manual change to a result.
type Adjustment struct {
	Graded    float64   `json:"graded"`             // the score that the cases gave
	Points    *float64  `json:"points,omitempty"`   // the score that the teacher gave instead, or nil
	Extension time.Time `json:"extension,omitzero"` // this student's own deadline, or zero
	Reason    string    `json:"reason"`             // for Points and Extension

	Criteria []Criterion `json:"criteria,omitempty"` // the lines of the rubric that it fills in
	Changes  []Change    `json:"changes,omitempty"`
}

// CaseStatus is the outcome of a [Case].
type CaseStatus string

// The statuses of a case.
const (
	Passed         CaseStatus = "passed"          // the only status that earns all points
	Wrong          CaseStatus = "wrong"           // an outcome differs from what was expected
	Panic          CaseStatus = "panic"           // a panic that no step expected
	Timeout        CaseStatus = "timeout"         // the time limit was passed
	MemoryLimit    CaseStatus = "memory-limit"    // the memory limit was passed
	OutputLimit    CaseStatus = "output-limit"    // too much was printed
	Crash          CaseStatus = "crash"           // the process ended in the middle of a step
	DataRace       CaseStatus = "data-race"       // the race detector reported a race
	NotImplemented CaseStatus = "not-implemented" // a function that the case needs is not written yet
	CompileError   CaseStatus = "compile-error"   // code that the case needs does not compile
	RuleBroken     CaseStatus = "rule-broken"     // a function is not written as a rule demands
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
	Hidden   bool       `json:"hidden,omitempty"` // see [Result.Redacted]
	// Partial means that the case can earn a part of its points. If it has failed, Parts says which.
	Partial bool   `json:"partial,omitempty"`
	Parts   *Parts `json:"parts,omitempty"`
	// Trials is the number of inputs that a generated case tried.
	Trials int `json:"trials,omitempty"`
	// Failure says why the case failed. It is nil if the case passed, was skipped or is
	// redacted, and if the result's Reason or Diagnostics already explain it.
	Failure *Failure `json:"failure,omitempty"`
	// Transcript lists every step that ran. It is kept only on request.
	Transcript []TranscriptEntry `json:"transcript,omitempty"`
}

// Parts counts the subtests or the steps of a case, and those of them that pass.
type Parts struct {
	Passed int `json:"passed"`
	Total  int `json:"total"`
}

// TranscriptEntry is a step that ran, and what came of it.
type TranscriptEntry struct {
	Code    string `json:"code"`              // the step, as Go
	Got     string `json:"got,omitempty"`     // its outcome
	Printed string `json:"printed,omitempty"` // what it wrote to standard output
}

// Location is a place in the student's source.
type Location struct {
	diag.Pos
	Function string `json:"function,omitempty"` // the enclosing function, "Name" or "Type.Method"
	Source   string `json:"source,omitempty"`   // the line's text
}

// Diagnostic is something wrong with the source: a compiler's message, a
// missing function, a wrong signature, a forbidden import.
type Diagnostic struct {
	Location           // File may be empty; Function is the function that is affected
	Message  i18n.Text `json:"message"`
	Warning  bool      `json:"warning,omitempty"` // it does not affect the score
	Want     string    `json:"want,omitempty"`    // the signature that was asked for
	Found    string    `json:"found,omitempty"`   // the signature that the student wrote
	Help     i18n.Text `json:"help,omitzero"`     // the grader's advice; may be zero
	Rewrite  *Rewrite  `json:"rewrite,omitempty"` // the student's code with that advice followed
}

// Rewrite is what can stand in the place of some lines of a [Diagnostic]'s file. The compiler
// has confirmed that it removes that error.
type Rewrite struct {
	Line    int      `json:"line"`              // the first line that it replaces
	Through int      `json:"through"`           // the last one
	Source  string   `json:"source"`            // one line or several, without a final line end
	Imports []string `json:"imports,omitempty"` // packages that the file must then import too
}
