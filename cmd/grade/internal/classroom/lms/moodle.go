package lms

import (
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/text/fold"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// moodle names work "Full Name_id_assignsubmission_file_", as a folder or in
// front of a file's name.
var moodle = platform{
	id:     roster.Moodle,
	claims: func(name string) bool { return strings.Contains(name, "_assignsubmission_") },
	parse:  parseMoodle,
	whyNoTimes: "Moodle's download has no times; give the grading worksheet with --gradebook, " +
		"or name each export's worksheet after it",
	doubtMatch: doubtMoodleMatch,
}

var moodleName = lazyregexp.New(`^(.*?)(?:_(\d+))?_assignsubmission_([a-z0-9]+)(?:_(.*))?$`)

func parseMoodle(name string, _ *time.Location) (label, bool) {
	m := moodleName().FindStringSubmatch(name)
	if m == nil {
		return label{}, false
	}
	prefix, _, _ := strings.Cut(name, "_assignsubmission_")
	return label{
		student: roster.Student{Platform: roster.Moodle, FullName: m[1], ID: m[2], MoodlePrefix: prefix + "_assignsubmission_file_"},
		file:    m[4],
	}, true
}

func doubtMoodleMatch(handedIn, onRoster string) string {
	inRow := func(word string) bool { return slices.Contains(fold.Words(onRoster), word) }
	if slices.ContainsFunc(fold.Words(handedIn), inRow) {
		return ""
	}
	return "check that the worksheet is this assignment's and, for teams, has its column Group"
}
