package roster

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/fold"
)

// What [Match] gives for a row that has no student.
const (
	Nobody   = -1 // no student resembles the row
	Doubtful = -2 // a student does, but so does a namesake
)

// Match returns, for each row of a roster, the index of its student, [Nobody]
// or [Doubtful]. Ids decide first, then ever looser spellings of the name; a
// pair is made only where neither side has a rival. Only a team has several rows.
func Match(students, roster []Student) []int {
	m := matcher{students: students, roster: roster, owner: make([]int, len(roster)), paired: make([]bool, len(students))}
	for row := range m.owner {
		m.owner[row] = Nobody
	}
	m.pairMembers()
	m.pairTeams()
	for _, id := range []func(Student) string{platformID, number, username, email} {
		only := func(s Student) []string { return []string{id(s)} }
		if m.pair(only, only) > 0 {
			m.sharedIDs = append(m.sharedIDs, id)
		}
	}
	m.pair(handles, handles)
	m.pair(nameAsHandle(students), handlesAndAliases)
	m.pair(exactName, exactName)
	m.pair(looseNames, looseNames)
	m.pair(embeddedHandles, embeddableHandles)
	return m.owner
}

type matcher struct {
	students, roster []Student
	owner            []int
	paired           []bool
	// sharedIDs are the kinds of id that both lists have proved to use alike, so
	// that a difference means another person. Moodle's ids, for one, change from
	// assignment to assignment.
	sharedIDs []func(Student) string
}

// keys gives the spellings under which someone may be found.
type keys func(Student) []string

// pairMembers finds the students who were copied from the row of a team's member, so
// that they get a mark of their own rather than their team's.
func (m *matcher) pairMembers() {
	member := func(s Student) []string {
		if s.Team == "" {
			return nil
		}
		return []string{strings.Join([]string{s.Team, s.FullName, s.Handle()}, "\x00")}
	}
	m.pair(member, member)
}

func (m *matcher) pair(ofStudent, ofRow keys) (pairs int) {
	index := map[string][]int{}
	for row, r := range m.roster {
		if m.owner[row] >= 0 {
			continue
		}
		for _, key := range ofRow(r) {
			if key != "" {
				index[key] = append(index[key], row)
			}
		}
	}
	if len(index) == 0 {
		return 0
	}
	suitors := make([]int, len(m.roster))
	only := map[int]int{}
	for i, s := range m.students {
		if m.paired[i] {
			continue
		}
		rows := m.candidates(s, ofStudent(s), index)
		for _, row := range rows {
			suitors[row]++
			m.owner[row] = Doubtful
		}
		if len(rows) == 1 {
			only[i] = rows[0]
		}
	}
	for i, row := range only {
		if suitors[row] == 1 {
			m.owner[row], m.paired[i] = i, true
			pairs++
		}
	}
	return pairs
}

func (m *matcher) candidates(s Student, spellings []string, index map[string][]int) []int {
	var rows []int
	for _, key := range spellings {
		for _, row := range index[key] {
			if r := m.roster[row]; !m.contradicts(s, r) && (key != platformID(s) || !hasTeamID(s, r)) {
				rows = append(rows, row)
			}
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

func (m *matcher) contradicts(s, row Student) bool {
	return slices.ContainsFunc(m.sharedIDs, func(id func(Student) string) bool {
		return id(s) != "" && id(row) != "" && id(s) != id(row)
	})
}

func platformID(s Student) string {
	if s.ID == "" {
		return ""
	}
	return string(s.Platform) + " " + s.ID
}

func number(s Student) string   { return handle(s.Number) }
func username(s Student) string { return handle(s.Username) }
func email(s Student) string    { return handle(s.Email) }

// handle ignores what a spreadsheet does to a number: 0042 becomes 42 or 42.0.
func handle(s string) string { return strings.TrimSuffix(strings.TrimLeft(tidy(s), "#0"), ".0") }

func handles(s Student) []string { return []string{number(s), username(s), email(s)} }

func handlesAndAliases(s Student) []string {
	mailbox, _, _ := strings.Cut(s.Email, "@")
	return append(handles(s), handle(mailbox), handle(s.ID))
}

// nameAsHandle serves folders that are named after an account, also behind a
// prefix that they all share, as in "week1-jpeeters".
func nameAsHandle(students []Student) keys {
	prefix := ""
	for i, s := range students {
		if i == 0 {
			prefix = s.FullName
		}
		for !strings.HasPrefix(s.FullName, prefix) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	prefix = prefix[:strings.LastIndexAny(prefix, "-_")+1]
	if len(students) < 2 {
		prefix = ""
	}
	return func(s Student) []string {
		return []string{handle(s.FullName), handle(s.FullName[len(prefix):])}
	}
}

// exactName turns "Peeters, Jan" round, and changes nothing else.
func exactName(s Student) []string {
	last, first, _ := strings.Cut(s.FullName, ",")
	return []string{tidy(first + " " + last)}
}

// looseNames makes "Jan van Dijk", "van Dijk, Jan", "Dijk, Jan van" and
// "vandijkjan" meet.
func looseNames(s Student) []string {
	const maxWords = 12
	words := fold.Words(s.FullName)
	if len(words) > maxWords {
		return []string{strings.Join(words, "")}
	}
	spellings := []string{strings.Join(slices.Sorted(slices.Values(words)), " ")}
	for i := range words {
		spellings = append(spellings, strings.Join(words[i:], "")+strings.Join(words[:i], ""))
	}
	return spellings
}

// embeddedHandles serves "Peeters_Jan_r0123456" and "jpeeters Jan Peeters".
func embeddedHandles(s Student) []string {
	spellings := []string{fold.Squash(s.FullName)}
	for _, word := range fold.Words(s.FullName) {
		spellings = append(spellings, handle(word))
	}
	return spellings
}

// embeddableHandles leaves out those that could be a first name or a year.
func embeddableHandles(s Student) []string {
	spellings := slices.DeleteFunc(handles(s), func(h string) bool {
		return len(h) < len("12345") || !strings.ContainsAny(h, "0123456789")
	})
	if s.Username != "" && s.FullName != "" {
		for _, name := range looseNames(s) {
			spellings = append(spellings, fold.Squash(s.Username)+name)
		}
	}
	return spellings
}

// Find returns the indexes of the students whom a teacher may mean by text: a
// Name, an id or any spelling of the full name.
func Find(students []Student, text string) []int {
	typed := Student{FullName: text}
	for _, way := range []struct {
		wanted []string
		of     keys
	}{
		{[]string{text}, func(s Student) []string { return []string{s.Name} }},
		{[]string{tidy(text)}, func(s Student) []string { return []string{tidy(s.Name)} }},
		{[]string{handle(text)}, handlesAndAliases},
		{exactName(typed), exactName},
		{looseNames(typed), looseNames},
	} {
		var found []int
		for i, s := range students {
			if slices.ContainsFunc(way.of(s), func(key string) bool { return key != "" && slices.Contains(way.wanted, key) }) {
				found = append(found, i)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}
