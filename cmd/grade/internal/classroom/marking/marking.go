// Package marking holds what markers add by hand to graded work: points for the lines of a
// rubric, changes to a mark, and comments.
//
// Each of these is an [Edit]. An edit is never altered: a later one replaces it by its id. So
// the files of several markers join by being put in one folder, in any order, and two edits
// that contradict each other without either replacing the other are a conflict.
//
// [Read] reads a folder of such files, [Append] adds to one, and [Log.Apply] works the edits
// into results.
package marking

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/fold"
)

// Kind is what an [Edit] does.
type Kind string

// The kinds of edit.
const (
	Rubric  Kind = "rubric"  // gives Points for a Criterion
	Change  Kind = "change"  // adds Points or a Percent to the mark, with Text as the reason
	Comment Kind = "comment" // says Text about a Line, or about the whole work
	Checked Kind = "checked" // lets the mark stand in spite of what is in About
	Removal Kind = "removal" // only replaces others
)

// MaxText is the most bytes that the text of an edit may have.
const MaxText = 10_000

// Edit is one decision of a marker about one student's work for one exercise. Its JSON form is
// a line of a marker's file.
type Edit struct {
	Student  string `json:"student"` // a result's Team, or else its Student
	Exercise string `json:"exercise"`
	Kind     Kind   `json:"kind"`

	Criterion string   `json:"criterion,omitempty"`
	Points    *float64 `json:"points,omitempty"`
	Percent   float64  `json:"percent,omitempty"`
	Text      string   `json:"text,omitempty"`

	File   string `json:"file,omitempty"`   // the Path of one of the result's Files
	Line   int    `json:"line,omitempty"`   // from 1
	Source string `json:"source,omitempty"` // the line's text, by which it is found after a regrade

	// About lists what was checked: attentions in English, and the ids of edits to older code.
	About []string `json:"about,omitempty"`

	Code     string    `json:"code"` // the [Digest] of the work that the marker saw
	Time     time.Time `json:"time"`
	ID       string    `json:"id"`
	Group    string    `json:"group,omitempty"` // shared by edits that were made for several students at once
	Replaces []string  `json:"replaces,omitempty"`

	Marker string `json:"-"` // from the head of the file
}

// Topic is the same for the edits to one work of which only one can hold. It is empty for an
// edit that goes with any other.
func (e *Edit) Topic() string {
	switch e.Kind {
	case Rubric:
		return "rubric " + fold.Squash(e.Criterion)
	case Change:
		return "change " + strings.ToLower(strings.Join(strings.Fields(e.Text), " "))
	default:
		return ""
	}
}

// amount tells apart the edits of one topic that disagree.
func (e *Edit) amount() [2]float64 {
	if e.Points == nil {
		return [2]float64{0, e.Percent}
	}
	return [2]float64{*e.Points, e.Percent}
}

// Check returns an error if e lacks something that its kind needs.
func (e *Edit) Check() error {
	const most = 1e9
	switch {
	case e.ID == "" || e.Student == "" || e.Exercise == "":
		return errors.New("an edit needs an id, a student and an exercise")
	case !slices.Contains([]Kind{Rubric, Change, Comment, Checked, Removal}, e.Kind):
		return fmt.Errorf("unknown kind %.40q", e.Kind)
	case len(e.Text) > MaxText:
		return fmt.Errorf("a text has at most %d bytes", MaxText)
	case math.Abs(e.amount()[0]) > most || math.Abs(e.Percent) > 100:
		return errors.New("the amount is too large")
	case e.Kind == Rubric && (e.Criterion == "" || e.Points == nil || *e.Points < 0):
		return errors.New("a line of a rubric needs a criterion, and 0 or more points")
	case e.Kind == Change && strings.TrimSpace(e.Text) == "":
		return errors.New("a change needs a reason")
	case e.Kind == Comment && strings.TrimSpace(e.Text) == "":
		return errors.New("a comment needs a text")
	}
	return nil
}

// Digest identifies the code of a result, whatever its files are called.
func Digest(r *result.Result) string {
	hashes := make([]string, len(r.Files))
	for i, file := range r.Files {
		hashes[i] = file.SHA256
	}
	slices.Sort(hashes)
	sum := sha256.Sum256([]byte(strings.Join(hashes, " ")))
	return hex.EncodeToString(sum[:8])
}

// Owner returns the name under which the edits to r are kept, so that a team is marked once.
func Owner(r *result.Result) string {
	if r.Team != "" {
		return r.Team
	}
	return r.Student
}
