package lms

import (
	"path"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// brightspace names a folder or file "userid-assignmentid - Full Name - date".
var brightspace = platform{
	id:         roster.Brightspace,
	claims:     func(name string) bool { return brightspaceName().MatchString(name) },
	parse:      parseBrightspace,
	datesNames: true,
	ownFile:    "index.html",
}

var brightspaceName = lazyregexp.New(`^(\d+)-\d+ ?- (.+?) ?- ([^-]*\b\d{4}\b[^-]*?)(?: - (.+))?$`)

func parseBrightspace(name string, zone *time.Location) (label, bool) {
	m := brightspaceName().FindStringSubmatch(name)
	l := label{student: roster.Student{Platform: roster.Brightspace, ID: m[1], FullName: m[2]}, attempt: m[3], file: m[4]}
	if username, fullName, ok := strings.Cut(m[2], " - "); ok {
		l.student.Username, l.student.FullName = username, fullName
	}
	date, _, _ := strings.Cut(m[3], " (") // an unzipper's "(1)"
	if when, ok := roster.ParseWrittenDate(date, zone); ok {
		l.time = when
	} else if when, ok := roster.ParseWrittenDate(strings.TrimSuffix(date, path.Ext(date)), zone); ok {
		l.time, l.file = when, "submission"+path.Ext(date)
	}
	return l, true
}
