package lms

import (
	"time"

	"example.com/grade/cmd/grade/internal/classroom/roster"
)

// canvas names a file "surnamefirstname_[LATE_]userid_fileid_name".
var canvas = platform{
	id:            roster.Canvas,
	claims:        func(string) bool { return true }, // it is the last to be asked
	parse:         parseCanvas,
	needsMajority: true,
	squashesNames: true,
	whyNoTimes:    "Canvas's download has no times; work is late where Canvas says so",
	doubtMatch:    func(_, _ string) string { return "if it is a group, the other members are listed as missing" },
}

var (
	canvasName      = pattern(`^([^ A-Z]*?)_(LATE_|late_)?(\d+)_(?:\d+_(.+)|((?:text|link)\.html))$`)
	canvasAnonymous = pattern(`^(?i:(LATE_)?)anon_([0-9A-Za-z]+)_(?:\d+_(.+)|((?:text|link)\.html))$`)
)

func parseCanvas(name string, _ *time.Location) (label, bool) {
	if m := canvasAnonymous().FindStringSubmatch(name); m != nil { // its id has letters too
		return label{student: roster.Student{Platform: roster.Canvas, FullName: "anon", ID: m[2]}, file: m[3] + m[4], late: m[1] != ""}, true
	}
	m := canvasName().FindStringSubmatch(name)
	if m == nil {
		return label{}, false
	}
	return label{
		student: roster.Student{Platform: roster.Canvas, FullName: m[1], ID: m[3]},
		file:    m[4] + m[5], late: m[2] != "",
	}, true
}
