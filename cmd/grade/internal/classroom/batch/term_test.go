package batch

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/lms"
	"example.com/grade/cmd/grade/internal/course"
)

func TestWhichExportCounts(t *testing.T) {
	const skeleton = "TODO"
	ex := &course.Exercise{Skeleton: []course.File{{Data: []byte(skeleton)}}}
	// in makes an attempt of the given day, or of none if that is 0. Those after day 10 are late.
	in := func(export, code string, day int) attempt {
		a := attempt{export: export, Work: lms.Work{Late: day > 10}}
		a.Submission.Files = []course.File{{Data: []byte(code)}}
		if day > 0 {
			a.Submitted = time.Date(2026, time.March, day, 0, 0, 0, 0, time.UTC)
		}
		return a
	}
	for _, test := range []struct {
		name      string
		all       entry
		weighLate bool
		want      string // the exports, with a ! for an attention
	}{
		{"the last in time", entry{in("b", "y", 9), in("a", "x", 2), in("c", "z", 12)}, false, "b"},
		{"else the last", entry{in("a", "x", 14), in("b", "y", 12)}, false, "a"},
		{"and each late one", entry{in("a", "w", 2), in("b", "x", 9), in("c", "y", 12), in("d", "z", 13)}, true, "bcd"},
		{"no skeleton", entry{in("a", skeleton+"\r\n", 2), in("b", "x", 12)}, false, "b"},
		{"unless it is all", entry{in("a", skeleton, 0), in("b", skeleton, 0)}, false, "a"},
		{"the same twice", entry{in("a", "x", 12), in("b", "x", 2)}, true, "b"},
		{"back to earlier work", entry{in("a", "x", 1), in("b", "y", 2), in("c", "x", 3)}, true, "c"},
		{"late, and again without a time", entry{in("a", "x", 12), in("b", "x", 0)}, true, "a!"},
		{"without a time, and again later", entry{in("a", "x", 0), in("b", "x", 12)}, true, "a"},
		{"no times to go by", entry{in("a", "x", 0), in("b", "y", 0)}, false, "b!"},
	} {
		got := ""
		for _, a := range test.all.narrow(ex, test.weighLate) {
			got += a.export + strings.Repeat("!", len(a.Attention))
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

const negate = "package negate\n\nfunc Negate(n int) int { return -n }\n"

// rows returns each student's scores, with a ! for each attention.
func (r *Run) rows() map[string]string {
	rows := map[string]string{}
	for _, one := range r.Results {
		rows[one.Student] += fmt.Sprint(" ", one.Score, strings.Repeat("!", len(one.Attention)))
	}
	return rows
}

func TestMoodleNumbersPeopleAnew(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"week1/An Maes_1_assignsubmission_file/a.go":  double("2 * n"),
		"week1/Bo Claes_2_assignsubmission_file/a.go": double("n"),
		"week1/Jan Vos_3_assignsubmission_file/a.go":  double("2 * n"),
		"week1/Jan Vos_4_assignsubmission_file/a.go":  double("n"),
		"week2/Bo Claes_1_assignsubmission_file/a.go": negate,
		"week2/Jan Vos_2_assignsubmission_file/a.go":  negate,
		"sheet.csv": "Identifier,Full name,Status,Grade,Maximum grade\nParticipant 1,An Maes,,,3\n" +
			"Participant 2,Bo Claes,,,3\nParticipant 3,Jan Vos,,,3\nParticipant 4,Jan Vos,,,3\n",
	})
	b := trial{
		Input:    Input{Paths: []string{filepath.Join(dir, "week1"), filepath.Join(dir, "week2")}},
		Settings: Settings{Dir: t.TempDir(), Gradebook: filepath.Join(dir, "sheet.csv")},
	}
	run, _ := b.run(t)
	equal(t, run.rows(), map[string]string{
		"An Maes": " 2 0", "Bo Claes": " 1 1", "Jan Vos (2)": " 0! 1", "Jan Vos (3)": " 2 0!", "Jan Vos (4)": " 1 0!",
	})
	equal(t, filesIn(t, b.Dir)["gradebook.csv"],
		"Identifier,Full name,Status,Grade,Maximum grade\nParticipant 1,An Maes,,2,3\n"+
			"Participant 2,Bo Claes,,2,3\nParticipant 3,Jan Vos,,,3\nParticipant 4,Jan Vos,,,3\n")
}

func TestAnExportMoreKeepsTheEdits(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"week1/maesan_101_9001_a.go":                 double("2 * n"),
		"week2/An Maes_1_assignsubmission_file/a.go": negate,
		"marks/review/eva.jsonl": `{"version":1,"marker":"eva"}` + "\n" +
			`{"student":"maesan","exercise":"double","kind":"change","points":-0.5,"text":"style","id":"a"}`,
	})
	b := trial{
		Input:    Input{Paths: []string{filepath.Join(dir, "week1"), filepath.Join(dir, "week2")}},
		Settings: Settings{Dir: filepath.Join(dir, "marks")},
	}
	run, _ := b.run(t)
	equal(t, run.rows(), map[string]string{"An Maes": " 1.5! 1"}) // the edit names no code
}

func TestMembersOfATeam(t *testing.T) {
	dir := folderOf(t, map[string]string{
		"week1/Team A/double/a.go":  double("2 * n"),
		"week1/Team B/double/a.go":  double("n"),
		"week2/An Maes/negate/a.go": negate,
		"week2/Cas Vos/negate/a.go": negate,
		"roster.csv":                "Name,Team\nAn Maes,Team A\nBo Claes,Team A\nCas Vos,Team B\n",
		"adjust.csv":                "student,exercise,change\nTeam A,double,-0.5\nBo Claes,double,-50%\n",
	})
	for weeks, want := range map[int]map[string]string{
		1: {"Team A": " 1.5 0", "Bo Claes": " 0.75 0", "Team B": " 1 0"},
		2: {"An Maes": " 1.5 1", "Bo Claes": " 0.75 0", "Cas Vos": " 1 1"},
	} {
		paths := []string{filepath.Join(dir, "week1"), filepath.Join(dir, "week2")}[:weeks]
		b := trial{
			Input:    Input{Paths: paths, Adjust: filepath.Join(dir, "adjust.csv")},
			Settings: Settings{Dir: t.TempDir(), Gradebook: filepath.Join(dir, "roster.csv")},
		}
		for range 2 { // the second time, the adjustments come from the results
			run, _ := b.run(t)
			equal(t, run.rows(), want)
			if book := filesIn(t, b.Dir)["gradebook.csv"]; !strings.Contains(book, "Bo Claes,Team A,0.75\n") {
				t.Errorf("%d weeks: the gradebook is\n%s", weeks, book)
			}
			b.Adjust = ""
		}
	}
}
