package batch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/classroom/gradebook"
	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/text/fold"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A person is one row of the marks: a student, or a team that hands in as one.
type person struct {
	student roster.Student
	handins []handin // one for each export
	// doubt says who else may have handed in this person's missing work. It may be zero.
	doubt i18n.Text
}

// A handin tells where in an export a person's work is.
type handin struct {
	name string // of one of the export's students; "" if the person is not among them
	team bool   // that student is the person's team
}

// enrol lists the class's people, and reads what the teacher decided about them.
func (c *Class) enrol(teachers gradebook.Options) (err error) {
	for _, e := range c.exports {
		for _, warning := range e.work.Warnings {
			c.warnings = append(c.warnings, c.about(e, warning))
		}
	}
	var members []person // of teams; each gets a row only by an adjustment
	if len(c.Paths) == 1 {
		c.people, members = peopleOf(c.exports[0])
	} else {
		c.people = c.joinExports()
	}

	c.adjustments = c.out.earlier.adjustments()
	if c.Adjust != "" {
		everyone := slices.Concat(c.people, members)
		if c.adjustments, err = gradebook.ReadAdjustments(c.Adjust, nameable(everyone), teachers); err != nil {
			return err
		}
	}

	rows := len(c.people)
	for _, member := range members {
		for _, ex := range c.Exercises {
			if _, ok := c.adjustments[roster.Slot{Student: member.student.Name, Exercise: ex.Name}]; ok {
				c.people = append(c.people, member)
				break
			}
		}
	}
	if len(c.people) > rows || len(c.Paths) > 1 {
		sortPeople(c.people)
	}
	return nil
}

// peopleOf returns the students of an only export, and the members of those that are teams.
func peopleOf(e *export) (people, members []person) {
	taken := map[string]bool{}
	for _, s := range e.work.Students {
		people = append(people, person{student: s, handins: []handin{{name: s.Name}}})
		taken[strings.ToLower(s.Name)] = true
	}

	entrants, handins := e.entrants()
	for i, entrant := range entrants {
		if s := entrant.Student; handins[i].team {
			if taken[strings.ToLower(s.Name)] {
				s.Name += " (" + s.Team + ")"
			}
			members = append(members, person{student: s, handins: handins[i : i+1]})
		}
	}
	return people, members
}

// entrants returns everyone who has work in e, and where. A team counts as its members, if
// the roster tells who those are. Each Row is one of e's own roster.
func (e *export) entrants() (entrants []roster.Entrant, handins []handin) {
	students := e.handedIn()
	listed := make([]bool, len(students))
	for row, owner := range roster.Match(students, e.roster) {
		if owner < 0 {
			continue
		}
		s, team := students[owner], roster.IsTeamOf(students[owner], e.roster[row])
		if listed[owner] = true; team {
			s = e.roster[row]
		}
		entrants = append(entrants, roster.Entrant{Student: s, Row: row})
		handins = append(handins, handin{students[owner].Name, team})
	}

	for i, s := range students {
		if !listed[i] {
			entrants = append(entrants, roster.Entrant{Student: s, Row: roster.Nobody})
			handins = append(handins, handin{name: s.Name})
		}
	}
	return entrants, handins
}

// joinExports returns one person for each student, whichever exports they are in.
func (c *Class) joinExports() []person {
	var rows []roster.Student
	if c.book != nil {
		rows = c.book.Roster
	}
	entrants, handins := make([][]roster.Entrant, len(c.exports)), make([][]handin, len(c.exports))
	for i, e := range c.exports {
		entrants[i], handins[i] = e.entrants()
		if e.worksheet != "" && e.worksheet != c.out.Gradebook {
			for n := range entrants[i] {
				entrants[i][n].Row = roster.Nobody // it is a row of another list
			}
		}
	}

	joined := roster.Join(rows, entrants)
	students, people := make([]roster.Student, len(joined)), make([]person, len(joined))
	forFeedback := c.feedbackExport()
	for i, p := range joined {
		students[i], people[i].handins = p.Student, make([]handin, len(c.exports))
		students[i].Name, students[i].MoodlePrefix = "", ""
		for _, e := range p.Exports() {
			s := entrants[e][p.Entrants[e]].Student
			if people[i].handins[e] = handins[e][p.Entrants[e]]; e == forFeedback {
				students[i].MoodlePrefix = s.MoodlePrefix
			}
			// A week more must not rename anyone, so the first export decides.
			if students[i].Name == "" && (s.Platform != roster.Canvas || s.FullName == p.Student.FullName) {
				students[i].Name = cmp.Or(s.FullName, s.Handle())
			}
		}
		students[i].Name = cmp.Or(students[i].Name, p.Student.FullName, p.Student.Handle(), "?")
	}

	roster.Distinguish(students)
	for i, p := range joined {
		if people[i].student = students[i]; !p.Listed && p.Student.Platform == roster.Moodle {
			people[i].student.ID = "" // on the gradebook, it may be somebody else's
		}
		var rivals []string
		for _, rival := range p.Rivals {
			rivals = append(rivals, students[rival].Name)
		}
		if rivals != nil {
			people[i].doubt = i18n.T("may be the same person as %s, whose work was not counted here",
				"is misschien dezelfde persoon als %s, van wie het werk hier niet is meegeteld", someOf(rivals))
		}
	}
	c.doubtStrangers(people, joined)
	return people
}

// doubtStrangers looks for an export that has nobody in common with the others. That is
// natural for two groups on one platform, and else a sign that it names people in another way.
func (c *Class) doubtStrangers(people []person, joined []roster.Person) {
	for i, e := range c.exports {
		known := func(p roster.Person) bool {
			return p.Entrants[i] != roster.Nobody && (p.Listed || len(p.Exports()) > 1)
		}
		if len(c.exports) == 1 || slices.ContainsFunc(joined, known) {
			continue
		}
		c.warnings = append(c.warnings, fmt.Sprintf("%s: nobody in it was found in another export; "+
			"if it names people in another way, give --gradebook a roster with both spellings", e.name))
		if !slices.ContainsFunc(c.exports, func(other *export) bool { return other.work.Platform != e.work.Platform }) {
			continue
		}
		for p := range people {
			if people[p].doubt.IsZero() && joined[p].Entrants[i] == roster.Nobody {
				people[p].doubt = i18n.T("may have work in %s under another name",
					"heeft misschien werk in %s onder een andere naam", e.name)
			}
		}
	}
}

// feedbackExport returns the index of the export whose assignment in Moodle gets the
// feedback: the one that the gradebook is the worksheet of, else the last of Moodle's.
func (c *Class) feedbackExport() int {
	last := -1
	for i, e := range c.exports {
		if e.work.Platform != roster.Moodle {
			continue
		}
		if last = i; e.worksheet != "" && e.worksheet == c.out.Gradebook {
			break
		}
	}
	return last
}

// nameable returns all whom an adjustment can name: the people, and the teams that they are in.
func nameable(people []person) []roster.Student {
	students, known := studentsOf(people), map[string]bool{}
	for _, s := range students {
		known[s.Name] = true
	}
	for _, p := range people {
		for _, h := range p.handins {
			if h.team && !known[h.name] {
				students, known[h.name] = append(students, roster.Student{Name: h.name, FullName: h.name}), true
			}
		}
	}
	return students
}

func studentsOf(people []person) []roster.Student {
	students := make([]roster.Student, len(people))
	for i, p := range people {
		students[i] = p.student
	}
	return students
}

func sortPeople(people []person) {
	keys := make(map[string]string, len(people))
	for _, p := range people {
		keys[p.student.Name] = strings.Join(fold.Words(p.student.Name), " ")
	}
	slices.SortStableFunc(people, func(a, b person) int {
		return cmp.Or(strings.Compare(keys[a.student.Name], keys[b.student.Name]),
			strings.Compare(a.student.Name, b.student.Name))
	})
}

// adjustmentOf returns what the teacher decided about a student's exercise. What was decided
// about the team whose work it is, if any, holds too, unless the student's own replaces it.
func (c *Class) adjustmentOf(student, team, exercise string) (_ roster.Adjustment, ok bool) {
	own, ok := c.adjustments[roster.Slot{Student: student, Exercise: exercise}]
	shared, isShared := c.adjustments[roster.Slot{Student: team, Exercise: exercise}]
	if team == "" || !isShared || ok && c.Adjust == "" { // one from earlier results has the team's in it
		return own, ok
	}

	if own.Reason != "" && shared.Reason != "" {
		own.Reason = shared.Reason + "; " + own.Reason
	}
	return roster.Adjustment{
		Points: cmp.Or(own.Points, shared.Points), Extension: cmp.Or(own.Extension, shared.Extension),
		Reason:   cmp.Or(own.Reason, shared.Reason),
		Criteria: slices.Concat(own.Criteria, shared.Criteria), Changes: slices.Concat(shared.Changes, own.Changes),
	}, true
}

// teamName returns the team that h is of, or "".
func (h handin) teamName() string {
	if h.team {
		return h.name
	}
	return ""
}
