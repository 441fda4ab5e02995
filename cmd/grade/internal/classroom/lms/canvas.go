package lms

import (
	"time"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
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
	canvasName      = lazyregexp.New(`^([^ A-Z]*?)_(LATE_|late_)?(\d+)_(?:\d+_(.+)|((?:text|link)\.html))$`)
	canvasNumbered  = lazyregexp.New(`^([^ A-Z]*?)_(\d+)_([1-9]\d*)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$`)
	canvasAnonymous = lazyregexp.New(`^(?i:(LATE_)?)anon_([0-9A-Za-z]+)_(?:\d+_(.+)|((?:text|link)\.html))$`)
)

func parseCanvas(name string, _ *time.Location) (label, bool) {
	if m := canvasAnonymous().FindStringSubmatch(name); m != nil { // its id has letters too
		return label{student: roster.Student{Platform: roster.Canvas, FullName: "anon", ID: m[2]}, file: m[3] + m[4], late: m[1] != ""}, true
	}
	m := canvasName().FindStringSubmatch(name)
	if m == nil {
		return label{}, false
	}
	l := canvasLabel(m[1], m[3], m[4]+m[5])
	l.late = m[2] != ""

	// Three numbers in a row are either the end of a group's name and two ids, as in
	// team_1_111_901_x.go, or two ids and the start of the file's name.
	n := canvasNumbered().FindStringSubmatch(name)
	if n == nil || l.late {
		return l, true
	}
	group, number, user, attachment := n[1], n[2], n[3], n[4]
	other := canvasLabel(group+"_"+number, user, n[5]+n[6])
	isSmall := len(number) <= 2 && len(number) < len(user) || filename.HasWord(group, groupWords+"team ploeg duo ")
	if isSmall && (len(attachment) >= len(user) || attachment == "") {
		l, other = other, l
	}
	l.otherwise = &other
	return l, true
}

func canvasLabel(name, id, file string) label {
	return label{student: roster.Student{Platform: roster.Canvas, FullName: name, ID: id}, file: file}
}
