package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/text/fold"
)

// Entrant is somebody who handed in, as one export knows them.
type Entrant struct {
	Student Student
	Row     int // their row of the roster if that is known already, else [Nobody]
}

// Person is one student of a class that handed in over several exports.
type Person struct {
	Student Student // with the ids of all lists; the Name is not yet unique
	Listed  bool    // on the roster
	// Entrants has, for each export, the index of this person's entrant, or [Nobody].
	Entrants []int
	// Rivals are the indexes of others who may be this same person.
	Rivals []int
}

// Join finds the people of a roster, which may be empty, and of several exports. The
// roster's come first, in its order.
//
// Two entries are one person if [Match] pairs them and no id tells them apart. Moodle's ids
// are not used, since it numbers people anew for each assignment. Those who are merely alike
// stay apart, as each other's rivals.
func Join(roster []Student, exports [][]Entrant) []Person {
	var people []Person
	add := func(s Student, listed bool) int {
		nowhere := slices.Repeat([]int{Nobody}, len(exports))
		people = append(people, Person{Student: s, Listed: listed, Entrants: nowhere})
		return len(people) - 1
	}
	for _, row := range roster {
		add(row, true)
	}

	for e, entrants := range exports {
		for i, p := range place(entrants, people) {
			if p == Nobody {
				p = add(entrants[i].Student, false)
			}
			if people[p].Entrants[e] = i; !people[p].Listed {
				people[p].Student.learn(entrants[i].Student)
			}
		}
	}
	findRivals(people)
	return people
}

// place returns, for each entrant, the index of their person or [Nobody].
func place(entrants []Entrant, people []Person) []int {
	places, taken := make([]int, len(entrants)), make([]bool, len(people))
	for i, entrant := range entrants {
		if places[i] = entrant.Row; entrant.Row != Nobody {
			taken[entrant.Row] = true
		}
	}

	// Match takes its students' names for accounts, but not its rows', so each side gets a turn.
	for _, reversed := range []bool{false, true} {
		var comers, known []Student
		var entrantOf, personOf []int
		for i, entrant := range entrants {
			if places[i] == Nobody {
				comers, entrantOf = append(comers, entrant.Student.lasting()), append(entrantOf, i)
			}
		}
		for p, person := range people {
			if !taken[p] {
				known, personOf = append(known, person.Student.lasting()), append(personOf, p)
			}
		}

		students, rows := comers, known
		if reversed {
			students, rows = known, comers
		}
		for k, c := range Match(students, rows) {
			if c < 0 {
				continue
			}
			if reversed {
				k, c = c, k
			}
			if !toldApart(comers[c], known[k]) && (!reversed || !hasNamesake(known[k], people)) {
				places[entrantOf[c]], taken[personOf[k]] = personOf[k], true
			}
		}
	}
	return places
}

// hasNamesake reports whether more than one of people has the name of s.
func hasNamesake(s Student, people []Person) bool {
	n := 0
	for _, p := range people {
		if strings.EqualFold(p.Student.FullName, s.FullName) {
			n++
		}
	}
	return n > 1
}

// lasting returns s without what holds for one assignment only.
func (s Student) lasting() Student {
	if s.Team = ""; s.Platform == Moodle {
		s.ID = ""
	}
	return s
}

// learn adds to s the ids that only other has, and a name that is better spelled.
func (s *Student) learn(other Student) {
	s.Number, s.Username = cmp.Or(s.Number, other.Number), cmp.Or(s.Username, other.Username)
	s.Email = cmp.Or(s.Email, other.Email)
	if s.lasting().ID == "" && other.lasting().ID != "" {
		s.Platform, s.ID = other.Platform, other.ID
	}
	if !strings.Contains(s.FullName, " ") && strings.Contains(other.FullName, " ") {
		s.Username, s.FullName = cmp.Or(s.Username, accountName(*s)), other.FullName
	}
}

// accountName returns the name of a folder that was named after an account, or "".
func accountName(s Student) string {
	if s.Platform == Plain {
		return s.FullName
	}
	return ""
}

// toldApart reports whether a and b differ in an id that both have, and share none.
func toldApart(a, b Student) bool {
	differ := false
	for _, ids := range [][2]string{
		{number(a), number(b)}, {username(a), username(b)}, {email(a), email(b)}, {platformID(a), platformID(b)},
	} {
		switch {
		case ids[0] == "" || ids[1] == "" || ids[0] == platformID(a) && a.Platform != b.Platform:
		case ids[0] == ids[1]:
			return false
		default:
			differ = true
		}
	}
	return differ
}

// findRivals compares those who never stand in one list together.
func findRivals(people []Person) {
	// Past this many pairs, only names that are spelled alike are compared.
	const maxPairs, maxRivals = 40_000, 5

	var groups [][]int // of people who are in the same lists
	index, squashed := map[string]int{}, make([]string, len(people))
	for i, p := range people {
		key := fmt.Sprint(p.lists())
		if _, ok := index[key]; !ok {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]], squashed[i] = append(groups[index[key]], i), fold.Squash(p.Student.FullName)
	}

	for g, some := range groups {
		for _, others := range groups[:g] {
			theirs := people[others[0]].lists()
			shared := func(list int) bool { return slices.Contains(theirs, list) }
			if slices.ContainsFunc(people[some[0]].lists(), shared) {
				continue
			}
			for _, i := range some {
				for _, j := range others {
					a, b := &people[i], &people[j]
					alike := squashed[i] == squashed[j] ||
						len(some)*len(others) <= maxPairs && mayBe(a.Student, b.Student)
					if alike && min(len(a.Rivals), len(b.Rivals)) < maxRivals &&
						!toldApart(a.Student.lasting(), b.Student.lasting()) {
						a.Rivals, b.Rivals = append(a.Rivals, j), append(b.Rivals, i)
					}
				}
			}
		}
	}
}

// Exports returns the indexes of the exports that p is in.
func (p Person) Exports() (exports []int) {
	for e, entrant := range p.Entrants {
		if entrant != Nobody {
			exports = append(exports, e)
		}
	}
	return exports
}

// lists is like Exports, but also has -1 for the roster.
func (p Person) lists() []int {
	if p.Listed {
		return append(p.Exports(), -1)
	}
	return p.Exports()
}

// mayBe is [Resembles], but for what commonly sets classmates apart: another number, as in
// s101 and s102, or another initial before the same surname.
func mayBe(a, b Student) bool {
	digits := func(s Student) string {
		return strings.Join(strings.FieldsFunc(s.FullName, func(r rune) bool { return !unicode.IsDigit(r) }), " ")
	}
	if x, y := digits(a), digits(b); x != "" && y != "" && x != y {
		return false
	}
	x, y := roughWords(a), roughWords(b)
	if len(x) > 1 && len(y) > 1 && x[len(x)-1] == y[len(y)-1] && x[0][0] != y[0][0] && !alike(x[0], y[0]) {
		return false
	}
	return Resembles(a.lasting(), b.lasting()) || Resembles(b.lasting(), a.lasting())
}
