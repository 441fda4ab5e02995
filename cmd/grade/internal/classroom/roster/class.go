// Package roster is the model of a class: who is in it, how one list's students
// are found in another, and what a teacher changed by hand.
package roster

import (
	"time"

	"example.com/grade/cmd/grade/internal/result"
)

// Platform is the system that wrote an export or a gradebook.
type Platform string

// The platforms.
const (
	Plain       Platform = "plain" // folders, repositories or a roster made by hand
	Moodle      Platform = "moodle"
	Canvas      Platform = "canvas"
	Brightspace Platform = "brightspace"
	Blackboard  Platform = "blackboard"
	Dodona      Platform = "dodona"
)

// Student is a person, or a team that hands in as one. Every field is text
// from outside: none is safe as a file name. Unknown fields are empty.
type Student struct {
	// Name is how reports call the student. Within a class it is unique, even
	// with letter case ignored.
	Name string `json:"name"`
	// FullName is the name as the source spells it, which namesakes share.
	FullName string `json:"full_name,omitempty"`

	Platform Platform `json:"platform,omitempty"`
	ID       string   `json:"id,omitempty"`     // the Platform's own
	Number   string   `json:"number,omitempty"` // the school's
	Username string   `json:"username,omitempty"`
	Email    string   `json:"email,omitempty"`
	Team     string   `json:"team,omitempty"` // on a roster, and on a student who was copied from one

	// MoodlePrefix, such as "Jan Peeters_552940_assignsubmission_file_", is what
	// a name in Moodle's feedback zip must start with, as a folder or not.
	MoodlePrefix string `json:"moodle_prefix,omitempty"`
	// Submitted is when a roster says that the student handed in.
	Submitted time.Time `json:"-"`
}

// Adjustment is a teacher's decision about one student's exercise.
type Adjustment struct {
	Points    *float64  // replaces the score; nil leaves it
	Extension time.Time // replaces the deadline; zero leaves it
	Reason    string    // for Points and Extension

	Criteria []result.Criterion // marks for lines of the rubric
	Changes  []result.Change    // applied last, in this order
}

// Slot names one exercise of one student.
type Slot struct {
	Student  string // a [Student]'s Name
	Exercise string
}

// Adjustments holds all of a teacher's decisions. It may be nil.
type Adjustments map[Slot]Adjustment
