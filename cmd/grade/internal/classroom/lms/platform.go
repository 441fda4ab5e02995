package lms

import (
	"path"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/roster"
)

// label is what a platform wrote in a file's or folder's name.
type label struct {
	student roster.Student
	file    string // the student's own name for the file
	attempt string // tells one student's attempts apart
	time    time.Time
	late    bool
}

// key is the same for all of one student's files, and only for those.
func (l label) key() string {
	return l.student.ID + "/" + l.student.Username + "/" + l.student.FullName
}

var (
	moodleName      = pattern(`^(.*?)(?:_(\d+))?_assignsubmission_([a-z0-9]+)(?:_(.*))?$`)
	blackboardName  = pattern(`^(.+)_(?:attempt|poging)_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)?$`)
	brightspaceName = pattern(`^(\d+)-\d+ ?- (.+?) ?- ([^-]*\b\d{4}\b[^-]*?)(?: - (.+))?$`)
	canvasName      = pattern(`^([^ A-Z]*?)_(LATE_|late_)?(\d+)_(?:\d+_(.+)|((?:text|link)\.html))$`)
	canvasAnonymous = pattern(`^(?i:(LATE_)?)anon_([0-9A-Za-z]+)_(?:\d+_(.+)|((?:text|link)\.html))$`)
	receiptName     = pattern(`(?m)^(?:Name|Naam): *(.+?) *\(([^()\n]+)\) *$`)
)

// parseLabel reads a name in the way of any platform.
func parseLabel(name string, zone *time.Location) (label, bool) {
	switch {
	case strings.Contains(name, "_assignsubmission_"):
		return parseMoodle(name)
	case blackboardName().MatchString(name):
		return parseBlackboard(name, zone)
	case brightspaceName().MatchString(name):
		return parseBrightspace(name, zone), true
	}
	return parseCanvas(name)
}

func parseMoodle(name string) (label, bool) {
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

// parseBlackboard leaves the assignment's name in front of the username, since
// either may hold an underscore.
func parseBlackboard(name string, zone *time.Location) (label, bool) {
	m := blackboardName().FindStringSubmatch(name)
	when, err := time.ParseInLocation("2006-01-02-15-04-05", m[2], zone)
	return label{
		student: roster.Student{Platform: roster.Blackboard, Username: m[1]},
		file:    m[3], attempt: m[2], time: when,
	}, err == nil
}

func parseBrightspace(name string, zone *time.Location) label {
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
	return l
}

func parseCanvas(name string) (label, bool) {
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

// nameBlackboardStudents splits "assignment_username", and takes each full name
// from a receipt.
func nameBlackboardStudents(people []*person) {
	const maxReceipt = 64 << 10
	assignment := ""
	for _, p := range people {
		if p.Platform != roster.Blackboard || p.receipt == nil {
			continue
		}
		data, _, _ := p.receipt.read(maxReceipt) // without it the username will do
		if m := receiptName().FindSubmatch(asText(data)); m != nil && strings.HasSuffix(p.Username, "_"+string(m[2])) {
			assignment = strings.TrimSuffix(p.Username, string(m[2]))
			p.FullName, p.Username = decodeName(string(m[1])), string(m[2])
		}
	}
	for _, p := range people {
		if p.Platform != roster.Blackboard || p.FullName != "" {
			continue
		}
		username, ok := strings.CutPrefix(p.Username, assignment)
		if !ok || assignment == "" {
			username = p.Username[strings.LastIndexByte(p.Username, '_')+1:]
		}
		p.Username = username
	}
}
