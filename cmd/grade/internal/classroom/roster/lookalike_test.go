package roster

import (
	"fmt"
	"slices"
	"testing"
)

func TestTeamsThatLookAlike(t *testing.T) {
	for _, test := range []struct {
		folders, teams []string
		want           []int
	}{
		{[]string{"Groep 11", "Groep 1.1"}, []string{"Groep 1.1", "Groep 11", "Groep 1.1"}, []int{1, 0, 1}},
		{[]string{"Groep 11"}, []string{"Groep 1.1", "Groep 11"}, []int{Nobody, 0}},
		{[]string{"Groep 11"}, []string{"Groep 1.1"}, []int{Nobody}},
		{[]string{"C#", "C++", "Zoë"}, []string{"C++", "Zoe", "C#"}, []int{1, 2, 0}},
		{[]string{"team 1", "Groep 12"}, []string{"Groep 1/2", "team_1"}, []int{1, 0}},
		{[]string{"A B"}, []string{"A_B", "A-B"}, []int{Doubtful, Doubtful}},
		{[]string{"Red", "Red"}, []string{"Red", "Red"}, []int{Doubtful, Doubtful}},
		{[]string{"Renamed", "Red"}, []string{"Blue", "Red"}, []int{Nobody, 1}},
	} {
		// Each team's id is also some person's.
		var students, rows []Student
		for i, name := range test.folders {
			students = append(students, Student{Platform: Moodle, ID: fmt.Sprint(i), FullName: name})
		}
		for i, team := range test.teams {
			rows = append(rows,
				Student{Platform: Moodle, ID: fmt.Sprint(i), FullName: fmt.Sprint("Member", i), Team: team})
		}
		if got := Match(students, rows); !slices.Equal(got, test.want) {
			t.Errorf("folders %q, teams %q: got %v, want %v", test.folders, test.teams, got, test.want)
		}
	}
}

func TestResembles(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"Maria Garcia", "María García López"}:    true,
		{"Maria Garcia", "García López, María"}:   true,
		{"garciamaria", "María García López"}:     true,
		{"Baer Joerg", "Jörg Bär"}:                true,
		{"Soeren Oestergaard", "Søren Østergård"}: true,
		{"Jan Pieter de Vries", "Vries, Jan"}:     true,
		{"Peeters J.", "Jan Peeters"}:             true,
		{"Bob Claes", "Robert Claes"}:             true,
		{"Li", "Li Wei"}:                          true,
		{"Jan Wouters", "Jan Peeters Maes"}:       false,
		{"Maria Garcia", "Dan Smet"}:              false,
		{"Joerg Baer", "Ada Peeters"}:             false,
		{"", "Dan Smet"}:                          false,
	} {
		if got := Resembles(Student{FullName: pair[0]}, Student{FullName: pair[1]}); got != want {
			t.Errorf("%q: got %v", pair, got)
		}
	}
}
