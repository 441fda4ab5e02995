package lms

import (
	"testing"

	"example.com/grade/cmd/grade/internal/classroom/roster"
)

func TestCanvasNamesThatEndInANumber(t *testing.T) {
	for _, test := range []struct {
		name, beside, onRoster string
		want                   string
	}{
		{name: "team_1_111_901_s.go", want: "team_1 111"},
		{name: "team_1_LATE_111_901_s.go", want: "team_1 111"},
		{name: "team_1_111_text.html", want: "team_1 111"},
		{name: "groep_101_111_901_s.go", want: "groep_101 111"},
		{name: "de_bevers_2_4711_90001_3_s.go", want: "de_bevers_2 4711"},
		{name: "peetersjan_111_901_01_s.go", want: "peetersjan 111"},
		{name: "peetersjan_111_901_20261234_s.go", want: "peetersjan 111"},
		{name: "peetersjan_11_901_2026_s.go", beside: "peetersjan_11_902_h.go", want: "peetersjan 11"},
		{name: "peetersjan_11_901_2026_s.go", onRoster: "11", want: "peetersjan 11"},
		{name: "lokaal_204_111_901_s.go", onRoster: "111", want: "lokaal_204 111"},
	} {
		f, opts := files{test.name: scrabble}, onlyScrabble
		if test.beside != "" {
			f[test.beside] = ""
		}
		if test.onRoster != "" {
			opts.Roster = []roster.Student{{Platform: roster.Canvas, ID: test.onRoster}}
		}
		var got []string
		for _, s := range open(t, f.asZip(t), opts).Students {
			got = append(got, s.FullName+" "+s.ID)
		}
		equal(t, got, []string{test.want})
	}
}
