package roster

import (
	"fmt"
	"slices"
	"testing"
)

func TestJoin(t *testing.T) {
	moodle := func(name, id string) Student { return Student{Platform: Moodle, FullName: name, ID: id} }
	canvas := func(name, id string) Student { return Student{Platform: Canvas, FullName: name, ID: id} }
	plain := func(name string) Student { return Student{Platform: Plain, FullName: name} }
	for _, test := range []struct {
		name    string
		exports [][]Student
		want    []string // for each person: the name, the entrants and the rivals
	}{
		{
			"Moodle gives one person's number to another",
			[][]Student{{moodle("An Maes", "1"), moodle("Bo Claes", "2")},
				{moodle("Bo Claes", "1"), moodle("An Maes", "2")}},
			[]string{"An Maes [0 1] []", "Bo Claes [1 0] []"},
		},
		{
			"namesakes in Moodle",
			[][]Student{{moodle("An Maes", "1"), moodle("An Maes", "2")}, {moodle("An Maes", "1")}},
			[]string{"An Maes [0 -1] [2]", "An Maes [1 -1] [2]", "An Maes [-1 0] [0 1]"},
		},
		{
			"namesakes with lasting ids",
			[][]Student{{canvas("maesan", "1"), canvas("maesan", "2")}, {canvas("maesan", "2")}},
			[]string{"maesan [0 -1] []", "maesan [1 0] []"},
		},
		{
			"one name, two ids",
			[][]Student{{canvas("maesan", "1")}, {canvas("maesan", "2")}},
			[]string{"maesan [0 -1] []", "maesan [-1 0] []"},
		},
		{
			"two spellings",
			[][]Student{{canvas("maeszoe", "1")}, {moodle("Zoë Maes", "7")}},
			[]string{"Zoë Maes [0 0] []"},
		},
		{
			"an account, before it is known as one",
			[][]Student{{plain("r0123")}, {{Platform: Blackboard, FullName: "An Maes", Username: "r0123"}}},
			[]string{"An Maes [0 0] []"},
		},
		{
			"a slip of the pen",
			[][]Student{{plain("Jan Peeters")}, {plain("Jan Peters")}},
			[]string{"Jan Peeters [0 -1] [1]", "Jan Peters [-1 0] [0]"},
		},
		{
			"classmates who each miss a week",
			[][]Student{{plain("Jan Peeters"), plain("s101")}, {plain("Lotte Peeters"), plain("s102")}},
			[]string{"Jan Peeters [0 -1] []", "s101 [1 -1] []", "Lotte Peeters [-1 0] []", "s102 [-1 1] []"},
		},
		{
			"alike, but seen together",
			[][]Student{{plain("Jan Peeters"), plain("Jan Peters")}, {plain("Jan Peters")}},
			[]string{"Jan Peeters [0 -1] []", "Jan Peters [1 0] []"},
		},
	} {
		exports := make([][]Entrant, len(test.exports))
		for e, students := range test.exports {
			for _, s := range students {
				exports[e] = append(exports[e], Entrant{s, Nobody})
			}
		}
		var got []string
		for _, p := range Join(nil, exports) {
			got = append(got, fmt.Sprint(p.Student.FullName, " ", p.Entrants, " ", p.Rivals))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s:\n got %q\nwant %q", test.name, got, test.want)
		}
	}
}
