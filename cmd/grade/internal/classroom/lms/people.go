package lms

import (
	"cmp"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/fold"
)

// person is a student as an export shows them.
type person struct {
	roster.Student
	attempts []attempt
	indexOf  map[string]int // by label.attempt
	receipt  *node          // Blackboard's
}

// register collects the people of an export, in the order of first appearance.
type register struct {
	people []*person
	byKey  map[string]*person
}

func (r *register) person(key string, s roster.Student) *person {
	if r.byKey == nil {
		r.byKey = map[string]*person{}
	}
	if r.byKey[key] == nil {
		r.byKey[key] = &person{Student: s, indexOf: map[string]int{}}
		r.people = append(r.people, r.byKey[key])
	}
	return r.byKey[key]
}

func (p *person) add(l label, n *node) {
	i, known := p.indexOf[l.attempt]
	if !known {
		i, p.indexOf[l.attempt] = len(p.attempts), len(p.attempts)
		p.attempts = append(p.attempts, attempt{time: l.time})
	}
	a := &p.attempts[i]
	a.late = a.late || l.late
	a.parts = append(a.parts, part{n, l.file})
}

// enrol joins the people to the roster, names them and puts them in order.
func (e *Export) enrol(people []*person) {
	people = e.joinRoster(people)
	sortKeys := make(map[*person]string, len(people))
	for _, p := range people {
		p.Name = decodeName(cmp.Or(strings.TrimSpace(p.Name), strings.TrimSpace(p.FullName), p.Handle(), "?"))
		sortKeys[p] = strings.Join(fold.Words(p.Name), " ")
	}
	slices.SortStableFunc(people, func(a, b *person) int {
		return cmp.Or(strings.Compare(sortKeys[a], sortKeys[b]), strings.Compare(a.Name, b.Name), strings.Compare(a.Handle(), b.Handle()))
	})
	e.Students = studentsOf(people)
	roster.Distinguish(e.Students)
	e.attempts = make(map[string][]attempt, len(people))
	for i, p := range people {
		slices.Reverse(p.attempts)
		slices.SortStableFunc(p.attempts, func(a, b attempt) int { return b.time.Compare(a.time) })
		e.attempts[e.Students[i].Name] = p.attempts
		e.timed = e.timed || len(p.attempts) > 0 && !p.attempts[0].time.IsZero()
	}
	if e.deadline.IsZero() {
		return
	}
	if e.timed = e.timed || e.Platform == roster.Plain && slices.ContainsFunc(people, (*person).hasRepository); !e.timed {
		why := cmp.Or(platformByID(e.Platform).whyNoTimes, "nothing tells when the work was handed in")
		e.warnf("the deadline cannot be applied: %s", why)
	}
}

// hasRepository looks in the student's folder and one level down.
func (p *person) hasRepository() bool {
	isRepository := func(n *node) bool {
		children, _ := n.list() // a file has none
		return child(children, ".git") != nil
	}
	return slices.ContainsFunc(p.attempts, func(a attempt) bool {
		return slices.ContainsFunc(a.parts, func(p part) bool {
			return isRepository(p.node) || slices.ContainsFunc(p.node.visible(), isRepository)
		})
	})
}

func studentsOf(people []*person) []roster.Student {
	students := make([]roster.Student, len(people))
	for i, p := range people {
		students[i] = p.Student
	}
	return students
}

// joinRoster adds the roster's absentees. One who may be a namesake's double is
// not added, as that would turn a doubt into a mark of zero.
func (e *Export) joinRoster(people []*person) []*person {
	if len(e.roster) == 0 {
		return people
	}
	rows := make([][]roster.Student, len(people))
	var absent []*person
	for i, owner := range roster.Match(studentsOf(people), e.roster) {
		switch row := e.roster[i]; owner {
		case roster.Nobody:
			row.Name = "" // namesakes are told apart anew, over the whole class
			absent = append(absent, &person{Student: row})
		case roster.Doubtful:
			e.warnf("%s is on the roster, but cannot be told from a namesake", strings.TrimSpace(row.FullName+" "+row.Handle()))
		default:
			rows[owner] = append(rows[owner], row)
		}
	}
	named := studentsOf(people)
	for i, s := range named {
		named[i].Name = cmp.Or(s.Name, s.FullName, s.Handle())
	}
	roster.Distinguish(named)
	for i, p := range people {
		if len(rows[i]) == 0 {
			e.warnf("%s handed in, but was not found on the roster", named[i].Name)
			continue
		}
		row := rows[i][0]
		if len(p.attempts) == 1 && p.attempts[0].time.IsZero() && p.Platform == row.Platform {
			p.attempts[0].time = row.Submitted
		}
		if isTeam := row.Team != "" && fold.Squash(row.Team) == fold.Squash(p.FullName); !isTeam {
			e.doubtMatch(p, row)
			p.learn(row)
		}
	}
	return append(people, absent...)
}

// doubtMatch warns where an id has joined two names that have nothing in common.
func (e *Export) doubtMatch(p *person, row roster.Student) {
	if row.FullName == "" || filename.HasWord(p.FullName, " anon participant deelnemer ") {
		return
	}
	doubt := platformByID(p.Platform).doubtMatch
	if doubt == nil || roster.Find([]roster.Student{row}, p.FullName) != nil {
		return
	}
	if advice := doubt(p.FullName, row.FullName); advice != "" {
		e.warnf("%s was matched to %s by id alone; %s", p.FullName, row.FullName, advice)
	}
}

func (p *person) learn(row roster.Student) {
	p.Number, p.Username, p.Email = cmp.Or(p.Number, row.Number), cmp.Or(p.Username, row.Username), cmp.Or(p.Email, row.Email)
	if platformByID(p.Platform).squashesNames || p.FullName == "" {
		p.FullName = cmp.Or(row.FullName, p.FullName)
	}
	if p.ID == "" && row.ID != "" {
		p.Platform, p.ID = row.Platform, row.ID
	}
}
