package result

import (
	"fmt"
	"slices"
)

// Details are the parts of a result whose size depends on what a student wrote or printed.
// Marks can be worked out without them, so a batch keeps them on disk.
type Details struct {
	Diagnostics []Diagnostic
	Cases       map[int]CaseDetails // by the index of the case
}

// CaseDetails are the fields of a [Case] that belong to the [Details].
type CaseDetails struct {
	Failure    *Failure          `json:",omitempty"`
	Transcript []TranscriptEntry `json:",omitempty"`
}

// Split returns r without its details, and those details, which are nil if it has none. Whoever
// stores them sets Shelved in the rest. r itself is not changed.
func (r Result) Split() (rest Result, details *Details) {
	details = &Details{Diagnostics: r.Diagnostics, Cases: map[int]CaseDetails{}}
	r.Diagnostics, r.Cases = nil, slices.Clone(r.Cases)
	for i := range r.Cases {
		if c := &r.Cases[i]; c.Failure != nil || c.Transcript != nil {
			details.Cases[i] = CaseDetails{c.Failure, c.Transcript}
			c.Failure, c.Transcript = nil, nil
		}
	}

	if len(details.Diagnostics)+len(details.Cases) == 0 {
		return r, nil
	}
	return r, details
}

// Whole returns r with its details, which it reads back if they are shelved. r itself is not changed.
func (r Result) Whole() (Result, error) {
	if r.Shelved == nil {
		return r, nil
	}
	details, err := r.Shelved()
	if err != nil {
		return r, fmt.Errorf("reading back the failures of %s in %s: %w", r.Student, r.Exercise, err)
	}

	r.Shelved, r.Diagnostics, r.Cases = nil, details.Diagnostics, slices.Clone(r.Cases)
	for i, c := range details.Cases {
		r.Cases[i].Failure, r.Cases[i].Transcript = c.Failure, c.Transcript
	}
	return r, nil
}
