package roster

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// All people in these tests are invented.

func named(names ...string) []Student {
	students := make([]Student, len(names))
	for i, name := range names {
		students[i] = Student{Name: name, FullName: name}
	}
	return students
}

func TestMatch(t *testing.T) {
	moodle := func(name, id string) Student { return Student{Platform: Moodle, FullName: name, ID: id} }
	for name, test := range map[string]struct {
		students, roster []Student
		want             []int
	}{
		"spellings": {
			named("Jan Peeters", "zoe_van_dijk", "dhondtan", "Søren Maes", "vandenbergbo", "李 明"),
			named("Peeters, Jan", "Dijk, Zoë van", "An D’Hondt", "MAES SOREN", "Bo van den Berg", "李明", "Jan Peters"),
			[]int{0, 1, 2, 3, 4, 5, Nobody},
		},
		"accents tell apart": {named("Rene Maes", "René Maes"), named("René Maes", "Rene Maes"), []int{1, 0}},
		"order tells apart":  {named("Thomas Simon", "Simon Thomas"), named("Thomas, Simon", "Simon, Thomas"), []int{1, 0}},
		"two rows":           {named("Jan Peeters"), named("Jan Peeters", "Jan Peeters"), []int{Doubtful, Doubtful}},
		"two students":       {named("Jan Peeters", "Jan Peeters"), named("Jan Peeters"), []int{Doubtful}},
		"ids first":          {[]Student{moodle("A B", "1"), moodle("A B", "2")}, []Student{moodle("A B", "2"), moodle("C D", "1")}, []int{1, 0}},
		"another id":         {[]Student{moodle("A B", "1"), moodle("C D", "2")}, []Student{moodle("A B", "1"), moodle("C D", "3")}, []int{0, Nobody}},
		"another numbering":  {[]Student{moodle("A B", "1")}, []Student{moodle("A B", "9")}, []int{0}},
		"another platform":   {[]Student{moodle("A B", "1")}, []Student{{Platform: Canvas, FullName: "C D", ID: "1"}}, []int{Nobody}},
		"another account": {
			[]Student{{FullName: "A B", Username: "ab1"}, {FullName: "C D", Username: "cd1"}},
			[]Student{{FullName: "A B", Username: "ab1"}, {FullName: "C D", Username: "cd2"}}, []int{0, Nobody},
		},
		"team": {
			[]Student{moodle("Team A", "2")},
			[]Student{{Platform: Moodle, ID: "1", Team: "Team A"}, {Platform: Moodle, ID: "2", Team: "Team B"}, {Platform: Moodle, ID: "3", Team: "Team A"}},
			[]int{0, Nobody, 0},
		},
		"folders named by account": {
			named("JPeeters", "an.claes", "00123", "Maes_Bo_r0123456", "edijk Els Dijk"),
			[]Student{{Username: "jpeeters"}, {Email: "an.claes@example.org"}, {Number: "123"}, {Number: "r0123456"}, {Username: "edijk", FullName: "Els Dijk"}},
			[]int{0, 1, 2, 3, 4},
		},
		"shared prefix":              {named("week1-jan", "week1-an"), []Student{{Username: "an"}, {Username: "jan"}}, []int{1, 0}},
		"a first name is no account": {named("Jan Peeters"), []Student{{Username: "jan", FullName: "Jan Maes"}}, []int{Nobody}},
	} {
		if got := Match(test.students, test.roster); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestDistinguishAndFind(t *testing.T) {
	students := named("Jan Peeters", "jan peeters", "An", "An", "An (2)")
	students[0].ID, students[1].Username = "11", "jp"
	Distinguish(students)
	var names []string
	for _, s := range students {
		names = append(names, s.Name)
	}
	if got, want := strings.Join(names, "|"), "Jan Peeters (11)|jan peeters (jp)|An|An (3)|An (2)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for text, want := range map[string][]int{"JAN PEETERS (11)": {0}, "jp": {1}, "Peeters, Jan": {0, 1}, "An": {2}, "Bo": nil, "": nil} {
		if got := Find(students, text); !slices.Equal(got, want) {
			t.Errorf("Find(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestParseWrittenDate(t *testing.T) {
	for text, want := range map[string]string{
		"Oct 10, 2025 905 AM":              "2025-10-10 09:05:00",
		"Oct 10, 2025 12:05\u202fAM":       "2025-10-10 00:05:00",
		"Sept 1, 2025 12_05 p.m.":          "2025-09-01 12:05:00",
		"10 October, 2025 1305":            "2025-10-10 13:05:00",
		"Friday, 10 October 2025, 9:05 PM": "2025-10-10 21:05:00",
		"maandag, 3 maart 2025, 09:05":     "2025-03-03 09:05:00",
		"3 mrt. 2025":                      "2025-03-03 23:59:59",
		"31 February 2025":                 "",
		"10 Brumaire 2025":                 "",
		"Oct 10, 2025 1305 PM":             "",
	} {
		got, ok := ParseWrittenDate(text, time.UTC)
		if ok != (want != "") || ok && got.Format(time.DateTime) != want {
			t.Errorf("%q: got %v, %v; want %q", text, got, ok, want)
		}
	}
}
