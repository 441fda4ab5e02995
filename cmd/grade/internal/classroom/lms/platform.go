package lms

import (
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/roster"
)

// platforms are the learning platforms whose exports are understood. A name is
// read by the first that claims it.
var platforms = []*platform{
	&dodona,
	&moodle,
	&blackboard,
	&brightspace,
	&canvas,
}

// platform describes the export of one learning platform. It has an id, and
// either claims and parse or listByIndex. The other fields are optional.
type platform struct {
	id roster.Platform

	// claims reports whether the name of a file or folder is for parse to read.
	claims func(name string) bool
	// parse reads such a name, or returns false. A time without a zone is in zone.
	parse func(name string, zone *time.Location) (label, bool)
	// listByIndex lists an export that describes itself in a file, and sets
	// e.Platform. It returns nil if children are not such an export.
	listByIndex func(e *Export, children []*node) []*person
	// finish completes the people once all names are read.
	finish func(people []*person)
	// doubtMatch is given two names that only an id has joined. It returns what
	// the teacher should check, or "" if there is no cause for doubt.
	doubtMatch func(handedIn, onRoster string) string

	whyNoTimes string // why a deadline cannot be applied, and what to do about it
	ownFile    string // a file that the platform adds, which is skipped without a warning

	needsMajority      bool // its names can occur by chance, so most names must fit
	datesNames         bool // every name has a date, so one that is not understood gets a warning
	hasReceipts        bool // a file whose label names no file is a receipt, not work
	squashesNames      bool // it writes "peetersjan", so the roster's spelling is preferred
	attemptPerExercise bool // an attempt holds one exercise, not all of the student's work
}

// platformByID returns the platform with the given id. For [roster.Plain], that
// is one in which nothing is set.
func platformByID(id roster.Platform) *platform {
	if i := slices.IndexFunc(platforms, func(p *platform) bool { return p.id == id }); i >= 0 {
		return platforms[i]
	}
	return &platform{id: id}
}

// parseLabel reads a name in the way of any platform.
func parseLabel(name string, zone *time.Location) (label, bool) {
	for _, p := range platforms {
		if p.claims != nil && p.claims(name) {
			return p.parse(name, zone)
		}
	}
	return label{}, false
}

// label is what a platform wrote in a file's or folder's name.
type label struct {
	student roster.Student
	file    string // the student's own name for the file
	attempt string // tells one student's attempts apart
	time    time.Time
	late    bool
	// otherwise is a less likely way to read the same name, or nil.
	otherwise *label
}

// key is the same for all of one student's files, and only for those.
func (l label) key() string {
	return l.student.ID + "/" + l.student.Username + "/" + l.student.FullName
}

// sureKeys returns the keys of those names among children that have one reading.
func (e *Export) sureKeys(children []*node) map[string]bool {
	keys := map[string]bool{}
	for _, n := range children {
		if l, ok := parseLabel(n.name, e.zone); ok && l.otherwise == nil {
			keys[l.key()] = true
		}
	}
	return keys
}

// evidenceFor weighs one reading of a name. Another file of that student counts for more
// than their id on the roster.
func (e *Export) evidenceFor(l label, sure map[string]bool) int {
	switch {
	case sure[l.key()]:
		return 2
	case slices.ContainsFunc(e.roster, func(row roster.Student) bool { return row.ID == l.student.ID }):
		return 1
	}
	return 0
}
