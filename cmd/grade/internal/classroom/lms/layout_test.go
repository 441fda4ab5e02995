package lms

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/engine/submission"
)

const dodonaHeader = `"filename","id","username","last_name","first_name","full_name","email","status","submission_id","name_en","name_nl","exercise_id","created_at"` + "\n"

func dodonaRow(file, id, name, created string) string {
	return fmt.Sprintf(`%q,%q,"u%[2]s","","",%q,"","correct","1","","","1",%q`+"\n", file, id, name, created)
}

func TestLayouts(t *testing.T) {
	for name, test := range map[string]struct {
		files    files
		opts     Options
		platform roster.Platform
		want     []string
	}{
		"student/exercise": {
			files{"jan/kaarten/k.go": kaarten, "jan/scrabble/s.go": scrabble, "maarten/scrabble/s.go": scrabble, "Émile/": "", ".DS_Store": "", "notes.csv": ""},
			both, roster.Plain, []string{"Émile: - | -", "jan: kaarten/k.go | scrabble/s.go", "maarten: - | scrabble/s.go"},
		},
		"student/files": {
			files{"s1/a.go": scrabble, "s2/b.go": scrabble, "reference/c.go": scrabble},
			onlyScrabble, roster.Plain, []string{"reference: c.go", "s1: a.go", "s2: b.go"},
		},
		"exercise/student": {
			files{"kaarten/jan/x.go": kaarten, "kaarten/an/x.go": kaarten, "scrabble/jan/x.go": scrabble},
			both, roster.Plain, []string{"an: kaarten/x.go | -", "jan: kaarten/x.go | scrabble/x.go"},
		},
		"a file each": {
			files{"jan.go": scrabble, "an.go": scrabble, "bo.zip": files{"s.go": scrabble}.zip(), "els.pdf": "%PDF"},
			onlyScrabble, roster.Plain, []string{"an: an.go", "bo: bo.zip/s.go", "els: -", "jan: jan.go"},
		},
		"only Go files": {
			files{"s1.go": scrabble, "s2.go": scrabbleOther}, onlyScrabble, roster.Plain, []string{"s1: s1.go", "s2: s2.go"},
		},
		"repositories named after the exercise": {
			files{"scrabble-jan/s.go": scrabble, "scrabble-an/s.go": scrabble},
			onlyScrabble, roster.Plain, []string{"scrabble-an: s.go", "scrabble-jan: s.go"},
		},
		"class of one":            {files{"jan/scrabble/s.go": scrabble}, both, roster.Plain, []string{"jan: - | scrabble/s.go"}},
		"class of one, two works": {files{"jan/scrabble/s.go": scrabble, "jan/kaarten/k.go": kaarten}, both, roster.Plain, []string{"jan: kaarten/k.go | scrabble/s.go"}},
		"class of one, a file":    {files{"jan/s.go": scrabble}, onlyScrabble, roster.Plain, []string{"jan: s.go"}},
		"class of one, copies": {
			files{"jan/oplossing.go": scrabble, "jan/oplossing (1).go": scrabbleOther}, onlyScrabble, roster.Plain, []string{"jan: oplossing (1).go"},
		},
		"class of one, versions": {
			files{"jan/poging1.go": scrabble, "jan/poging2.go": scrabbleOther}, onlyScrabble, roster.Plain, []string{"jan: poging2.go"},
		},
		"a file and a PDF": {files{"jan.go": scrabble, "an.pdf": ""}, onlyScrabble, roster.Plain, []string{"an: -", "jan: jan.go"}},
		"folders that resemble Canvas's names": {
			files{"groep_1_2026_a/s.go": scrabble, "groep_1_2026_b/s.go": scrabble}, onlyScrabble, roster.Plain, []string{"groep_1_2026_a: s.go", "groep_1_2026_b: s.go"},
		},
		"class of one, a project": {
			files{"Jan Peeters/mijn map/src/s.go": scrabble, "Jan Peeters/mijn map/docs/a.pdf": ""},
			onlyScrabble, roster.Plain, []string{"Jan Peeters: mijn map/src/s.go"},
		},
		"class of one, a bad zip": {files{"jan.zip": "no zip"}, onlyScrabble, roster.Plain, []string{"jan: -"}},
		"Moodle folders": {
			files{
				"Jan Peeters_11_assignsubmission_file_/s.go": scrabble, "Jan Peeters_12_assignsubmission_file/sub/test.go": scrabble,
				"An Claes_13_assignsubmission_onlinetext/onlinetext.html": "", "Jan Peeters_11_assignsubmission_onlinetext_/onlinetext.html": "",
				"Bo Maes/mailed.go": scrabble,
			},
			onlyScrabble, roster.Moodle, []string{"An Claes: -", "Bo Maes: mailed.go", "Jan Peeters (11): s.go", "Jan Peeters (12): sub/test.go"},
		},
		"Moodle flat": {
			files{"Jan Peeters_11_assignsubmission_file_test.go": scrabble, "Default team_assignsubmission_file_a_b.zip": files{"s.go": scrabble}.zip()},
			onlyScrabble, roster.Moodle, []string{"Default team: a_b.zip/s.go", "Jan Peeters: test.go"},
		},
		"Moodle, a dot for a first name": {
			files{". Devi_11_assignsubmission_file/s.go": scrabble, "._. Devi_11_assignsubmission_file": "", "Bo Maes_12_assignsubmission_file/s.go": scrabble},
			onlyScrabble, roster.Moodle, []string{"Bo Maes: s.go", ". Devi: s.go"},
		},
		"Moodle, class of one": {
			files{"Jan Peeters_11_assignsubmission_file/scrabble/s.go": scrabble}, onlyScrabble, roster.Moodle, []string{"Jan Peeters: scrabble/s.go"},
		},
		"Canvas": {
			files{
				"peetersjan_LATE_111_222_x-1.go": scrabble, "peetersjan_LATE_111_223_x_test-1.go": ownTests,
				"claesan_112_224_2025_10_test.go": scrabble, "maesbo_113_text.html": "", "LATE_anon_114_225_s.go": scrabble,
			},
			onlyScrabble, roster.Canvas, []string{"anon: s.go+late", "claesan: 2025_10_test.go", "maesbo: -", "peetersjan: x-1.go+late"},
		},
		"Canvas, anonymous": {
			files{"anon_ab12C_222_s.go": scrabble, "anon_ab12C_223_s_test.go": ownTests, "LATE_anon_Zx9kk_224_s.go": scrabble, "anon_q7RRt_text.html": ""},
			onlyScrabble, roster.Canvas, []string{"anon (Zx9kk): s.go+late", "anon (ab12C): s.go", "anon (q7RRt): -"},
		},
		"Brightspace": {
			files{
				"1-9 - Jan Peeters - Oct 10, 2025 905 AM/old.go": scrabble, "1-9 - Jan Peeters - Oct 10, 2025 105 PM/new.go": scrabble,
				"2-9 - aclaes - An Claes-Maes - 10 October, 2025 1305 - a - b.go": scrabble, "index.html": "",
			},
			onlyScrabble, roster.Brightspace, []string{"An Claes-Maes: a - b.go", "Jan Peeters: new.go"},
		},
		"Blackboard": {
			files{
				"Week_1_j_p_attempt_2026-01-30-10-00-00.txt": "Name: Jan Peeters (j_p)\r\nAssignment: Week_1\r\n", "Week_1_j_p_attempt_2026-01-30-10-00-00_old.go": scrabble,
				"Week_1_j_p_attempt_2026-01-31-10-00-00_test.go": scrabble, "Week_1_a_c_attempt_2026-01-31-10-00-00_s.go": scrabble,
				"Week_1_bo_attempt_2026-01-31-10-00-00.txt": "Name: Bo Maes (bo)\n",
			},
			onlyScrabble, roster.Blackboard, []string{"a_c: s.go", "Bo Maes: -", "Jan Peeters: test.go"},
		},
		"Dodona by exercise": {
			files{"kaarten-omkeren/Jan Peeters.go": kaarten, "woordspel/Jan Peeters.txt": scrabble, "woordspel/Jan Peeters-1.go": scrabble, "woordspel/An Claes.go": ""},
			both, roster.Dodona, []string{"An Claes: - | -", "Jan Peeters: kaarten-omkeren/Jan Peeters.go | woordspel/Jan Peeters.txt", "Jan Peeters-1: - | woordspel/Jan Peeters-1.go"},
		},
		"Dodona by series, every submission": {
			files{"reeks-1/scrabble/Jan Peeters/999.go": scrabble, "reeks-1/scrabble/Jan Peeters/1000.go": scrabbleHalf, "reeks-1/scrabble/An Claes/998.go": scrabble},
			onlyScrabble, roster.Dodona, []string{"An Claes: scrabble/998.go", "Jan Peeters: scrabble/1000.go"},
		},
		"Dodona by student": {
			files{"Jan Peeters/kaarten-omkeren.go": kaarten, "Jan Peeters/scrabble.go": scrabble, "An Claes/scrabble.go": scrabble},
			both, roster.Plain, []string{"An Claes: - | scrabble.go", "Jan Peeters: kaarten-omkeren.go | scrabble.go"},
		},
		"Dodona with info.csv": {
			files{
				"s/jan/1.go": scrabble, "s/jan/2.go": scrabble, "s/jan/3.go": scrabbleOther, "k/jan/4.go": kaarten, "s/jan-1.go": "",
				"info.csv": dodonaHeader + dodonaRow("s/jan/1.go", "7", "jan", "2026-01-30 10:00:00 +0100") + dodonaRow("s/jan/2.go", "7", "jan", "2026-01-31 22:59:00 UTC") +
					dodonaRow("s/jan/3.go", "7", "jan", "2026-01-31 23:00:00 UTC") + dodonaRow("k/jan/4.go", "7", "jan", "2026-02-01 10:00:00 +0100") +
					dodonaRow("s/jan-1.go", "8", "jan", "") + dodonaRow("s/lost.go", "9", "lost", ""),
			},
			withDeadline(both), roster.Dodona, []string{"jan (7): k/jan/4.go+late | s/jan/2.go", "jan (8): - | -", "lost: error | error"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			wrapped := test.files.under("Week 1/inzendingen")
			wrapped["__MACOSX/Week 1/._inzendingen"] = "junk"
			for form, path := range map[string]string{
				"folder": test.files.asFolder(t), "zip": test.files.asZip(t), "wrapped": wrapped.asZip(t),
				"zip in a folder": files{"export.zip": test.files.zip(), "grades.csv": ""}.asFolder(t),
			} {
				t.Run(form, func(t *testing.T) {
					e := open(t, path, test.opts)
					equal(t, e.Platform, test.platform)
					equal(t, overview(t, e), test.want)
				})
			}
		})
	}
}

func TestOneStudentsFolderAsTheClass(t *testing.T) {
	e := open(t, files{"kaarten/kaarten.go": kaarten, "scrabble/scrabble.go": scrabble}.asFolder(t), both)
	equal(t, overview(t, e), []string{"input: kaarten/kaarten.go | scrabble/scrabble.go"})
	mentions(t, e.Warnings, "the work of one student")
}

func TestRefusals(t *testing.T) {
	moodle := files{"A B_1_assignsubmission_file/s.go": scrabble, "C D_2_assignsubmission_file/s.go": scrabble}
	for want, path := range map[string]string{
		"nobody's work":              files{"notes.csv": ""}.asFolder(t),
		"several exports":            files{"kaarten.zip": moodle.zip(), "scrabble.zip": moodle.zip()}.asFolder(t),
		"neither a folder nor a zip": filepath.Join(files{"x.zip": moodle.zip()[:100]}.asFolder(t), "x.zip"),
		"absent":                     filepath.Join(t.TempDir(), "absent"),
	} {
		if _, err := Open(path, both); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

func TestStudentsCarryTheirIDs(t *testing.T) {
	opts := withDeadline(onlyScrabble)
	opts.Roster = []roster.Student{
		{Platform: roster.Moodle, FullName: "Jan Peeters", ID: "11", Email: "jan@example.org", Submitted: deadline.AddDate(0, 0, 1)},
		{Platform: roster.Moodle, Name: "Jan Peeters (12)", FullName: "Jan Peeters", ID: "12"},
	}
	e := open(t, files{"Jan Peeters_11_assignsubmission_file/s.go": scrabble, "Bo Maes_13_assignsubmission_file/s.go": scrabble}.asZip(t), opts)
	equal(t, overview(t, e), []string{"Bo Maes: s.go", "Jan Peeters (11): s.go+late", "Jan Peeters (12): -"})
	equal(t, e.Students[1], roster.Student{
		Name: "Jan Peeters (11)", FullName: "Jan Peeters", Platform: roster.Moodle, ID: "11",
		Email: "jan@example.org", MoodlePrefix: "Jan Peeters_11_assignsubmission_file_",
	})
	mentions(t, e.Warnings, "Bo Maes handed in, but was not found on the roster")
}

func TestRosterNamesCanvasStudents(t *testing.T) {
	opts := onlyScrabble
	opts.Roster = []roster.Student{{FullName: "Zoë van Dijk"}, {FullName: "An Claes"}}
	e := open(t, files{"vandijkzoë_1_2_s.go": scrabble}.asZip(t), opts)
	equal(t, overview(t, e), []string{"An Claes: -", "Zoë van Dijk: s.go"})
}

func TestCanvasGroup(t *testing.T) {
	opts := onlyScrabble
	opts.Roster = []roster.Student{{Platform: roster.Canvas, ID: "1", FullName: "Claes, An"}}
	mentions(t, open(t, files{"teama_1_2_s.go": scrabble}.asZip(t), opts).Warnings, "if it is a group")
	mentions(t, open(t, files{"claesan_1_2_s.go": scrabble}.asZip(t), opts).Warnings, "")
}

func TestMoodleIDOfSomebodyElse(t *testing.T) {
	opts := onlyScrabble
	opts.Roster = []roster.Student{{Platform: roster.Moodle, ID: "12", FullName: "An Claes"}}
	for name, warning := range map[string]string{"Team A": "Team A was matched to An Claes by id alone", "Anneke Claes": "", "Participant": ""} {
		mentions(t, open(t, files{name + "_12_assignsubmission_file/s.go": scrabble}.asZip(t), opts).Warnings, warning)
	}
}

func TestNamesakesOffTheRosterAreToldApart(t *testing.T) {
	opts := onlyScrabble
	opts.Roster = []roster.Student{{FullName: "An Claes"}}
	e := open(t, files{"anon_ab12C_1_s.go": scrabble, "anon_q7RRt_2_s.go": scrabble}.asZip(t), opts)
	mentions(t, e.Warnings, "anon (q7RRt) handed in, but was not found")
}

func TestDoubtfulNamesakesGetNoZero(t *testing.T) {
	opts := onlyScrabble
	opts.Roster = []roster.Student{{FullName: "Jan Peeters", Number: "1"}, {FullName: "Jan Peeters", Number: "2"}}
	e := open(t, files{"Jan Peeters/s.go": scrabble}.asZip(t), opts)
	equal(t, overview(t, e), []string{"Jan Peeters: s.go"})
	mentions(t, e.Warnings, "cannot be told from a namesake")
}

func TestEntryNames(t *testing.T) {
	e := open(t, files{
		"Ren\x82e/s.go": scrabble, "Andr\xe9/s.go": scrabble, "S\x9bren/s.go": scrabble, "Zoe\u0308/s.go": scrabble,
		`bo\map\s.go`: scrabble, "/els/s.go": scrabble, "../out.go": scrabble, "jan/../an/s.go": scrabble, "an/": "",
	}.asZip(t), onlyScrabble)
	equal(t, overview(t, e), []string{"an: -", "André: s.go", "bo: map/s.go", "els: s.go", "jan: __/an/s.go", "Renée: s.go", "Søren: s.go", "Zoë: s.go"})
	mentions(t, e.Warnings, ".. belongs to no student")
}

func TestLoadConcurrently(t *testing.T) {
	all := files{}
	for i := range 200 {
		all[fmt.Sprintf("Participant_%d_assignsubmission_file/w.zip", i)] = files{"s.go": fmt.Sprintf("%s// %d", scrabble, i)}.zip()
	}
	e := open(t, all.asZip(t), onlyScrabble)
	equal(t, len(e.Students), len(all))
	var wg sync.WaitGroup
	for _, s := range e.Students {
		wg.Go(func() {
			equal(t, string(e.Load(t.Context(), s.Name, nil).Work[0].Submission.Files[0].Data), scrabble+"// "+s.ID)
		})
	}
	wg.Wait()
}

func FuzzNames(f *testing.F) {
	for _, seed := range []string{
		"Jan Peeters_11_assignsubmission_file_x.go", "doe_LATE_1_2_x.go.txt", "1-2 - A B - Oct 10, 2025 905 AM - x.go",
		"W_u_attempt_2019-01-31-02-51-33_x.GO", "scrabble/Ren\x82e Claes-1.go", `..\a\x_test (1).go`,
	} {
		f.Add(seed, scrabble)
	}
	f.Fuzz(func(t *testing.T, name, content string) {
		tree := newTree("input")
		tree.add(name, fileNode, contentOf([]byte(content)))
		tree.add(name+".go", fileNode, contentOf([]byte(scrabble)))
		e := &Export{Platform: roster.Plain, catalog: submission.NewCatalog(both.Exercises, both.Others), zone: brussels}
		people, _ := e.list(tree.finish())
		e.enrol(people)
		for _, s := range e.Students {
			for _, w := range e.Load(t.Context(), s.Name, nil).Work {
				if w.Err != nil || w.Found() != (w.Submission.Files != nil || !w.Submission.Refusal.IsZero()) {
					t.Fatalf("neither files nor a reason: %+v", w)
				}
				for _, file := range w.Submission.Files {
					if strings.ContainsAny(file.Name, `/\`) {
						t.Fatalf("unusable name %q", file.Name)
					}
				}
			}
		}
	})
}
