package lms

import (
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// blackboard names a file "assignment_username_attempt_time_name", and adds a
// receipt that has the student's full name.
var blackboard = platform{
	id:          roster.Blackboard,
	claims:      func(name string) bool { return blackboardName().MatchString(name) },
	parse:       parseBlackboard,
	hasReceipts: true,
	finish:      nameBlackboardStudents,
}

var (
	blackboardName = lazyregexp.New(`^(.+)_(?:attempt|poging)_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)?$`)
	receiptName    = lazyregexp.New(`(?m)^(?:Name|Naam): *(.+?) *\(([^()\n]+)\) *$`)
)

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
		if m := receiptName().FindSubmatch(textfile.Text(data)); m != nil && strings.HasSuffix(p.Username, "_"+string(m[2])) {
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
