package marking

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

const source = "package p\n\n// added later\nvar x = 1\n"

// work is An's: 5 points from the cases, with 2 more to give for style.
func work() result.Result {
	return result.Result{
		Student: "An", Exercise: "p", Status: result.StatusFailed, Score: 5, MaxScore: 12,
		Files: []result.File{{Path: "p.go", SHA256: "1"}},
		Breakdown: &result.Breakdown{Cases: 5, MaxCases: 10, Weight: 1,
			Rubric: []result.Criterion{{Name: "style", Max: 2}}},
	}
}

func sources(*result.Result) ([]course.File, error) {
	return []course.File{{Name: "p.go", Data: []byte(source)}}, nil
}

// file returns a marker's file with edits to An's work, each given by the fields that are its own.
func file(marker string, edits ...string) string {
	text := fmt.Sprintf(`{"version":1,"marker":%q}`+"\n", marker)
	for _, fields := range edits {
		text += fmt.Sprintf(`{"student":"An","exercise":"p","code":%q,%s}`+"\n", Digest(new(work())), fields)
	}
	return text
}

func folderOf(t *testing.T, files ...string) string {
	dir := t.TempDir()
	for i, text := range files {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, extension)), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func inUTF16(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestApply(t *testing.T) {
	const (
		one     = `"id":"a","kind":"rubric","criterion":"style","points":1`
		two     = `"id":"b","kind":"rubric","criterion":"style","points":2`
		half    = `"id":"c","kind":"change","points":-0.5,"text":"Globals"`
		comment = `"id":"d","kind":"comment","text":"why?","file":"p.go","line":3,"code":"old",`
	)
	for name, test := range map[string]struct {
		files []string
		want  string // the score, and what else is the matter
	}{
		"a rubric and a change": {[]string{file("eva", one, half)}, "5.5"},
		"a correction":          {[]string{file("tom", two+`,"replaces":["a"]`), file("eva", one)}, "7"},
		"markers disagree":      {[]string{file("eva", one), file("tom", two)}, "5 unmarked conflict attention"},
		"markers agree": {[]string{file("eva", one, half), file("tom", one+`,"id":"x"`, half+`,"id":"y"`)},
			"5.5"},
		"one reason, two prices": {[]string{file("eva", one, half), file("tom", half+`,"id":"y","points":-1`)},
			"6 conflict attention"},
		"a removal": {[]string{file("eva", one, `"id":"z","kind":"removal","replaces":["a"]`, half)},
			"4.5 unmarked"},
		"the rubric has shrunk": {[]string{file("eva", one+`,"points":3`)}, "5 unmarked conflict attention"},
		"older code":            {[]string{file("eva", one+`,"code":"old"`)}, "6 attention"},
		"checked again": {[]string{file("eva", one+`,"code":"old"`,
			`"id":"k","kind":"checked","about":["a"]`)}, "6"},
		"a line has moved": {[]string{file("eva", one, comment+`"source":"var x = 1"`)}, "6 attention line 4"},
		"a line is gone":   {[]string{file("eva", one, comment+`"source":"var y = 1"`)}, "6 attention line 0"},
		"a copy of a file": {[]string{file("eva", one, half), inUTF16(file("eva", one, half))}, "5.5"},
		"a conflict in git": {[]string{"<<<<<<< HEAD\n" + file("eva", one) + "=======\n" + file("eva", half) +
			">>>>>>> b\n"}, "5.5"},
	} {
		log, err := Read(folderOf(t, test.files...))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		results := []result.Result{work()}
		for range 2 { // applying again changes nothing
			log.Apply(results, sources)
			r := results[0]
			got := fmt.Sprint(r.Score)
			if r.AwaitsRubric() {
				got += " unmarked"
			}
			if r.InConflict() {
				got += " conflict"
			}
			got += strings.Repeat(" attention", len(r.Attention))
			for _, c := range r.Review.Comments {
				got += fmt.Sprint(" line ", c.Line)
			}
			if got != test.want {
				t.Errorf("%s: got %q, want %q", name, got, test.want)
			}
		}

		new(Log).Apply(results, sources)
		if r := results[0]; r.Score != 5 || r.Review != nil || r.Attention != nil {
			t.Errorf("%s: without the edits, the result is %+v", name, r)
		}
	}
}

func TestANewAttentionIsNotChecked(t *testing.T) {
	log, err := Read(folderOf(t, file("eva", `"id":"k","kind":"checked","about":["old"]`)))
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{"old": false, "new": true} {
		results := []result.Result{work()}
		results[0].Attention = []i18n.Text{i18n.Verbatim(text)}
		if log.Apply(results, sources); results[0].NeedsAttention() != want {
			t.Errorf("the attention %q: NeedsAttention is %v", text, !want)
		}
	}
}

func TestEditsOfNobodyAreNamed(t *testing.T) {
	log, err := Read(folderOf(t, file("eva", `"id":"a","kind":"comment","text":"x","student":"Ann"`)))
	if err != nil {
		t.Fatal(err)
	}
	if warnings := log.Apply([]result.Result{work()}, sources); len(warnings) != 1 || !strings.HasPrefix(warnings[0], "Ann: p: eva marked") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestEditsFollowANewName(t *testing.T) {
	students := []roster.Student{
		{Name: "An Maes", FullName: "An Maes", Username: "amaes"},
		{Name: "Jan Vos (1)", FullName: "Jan Vos"}, {Name: "Jan Vos (2)", FullName: "Jan Vos"},
		{Name: "Bo Bos (1)", FullName: "Bo Bos"}, {Name: "Bo Bos (2)", FullName: "Bo Bos"},
	}
	for former, want := range map[string]string{
		"amaes": "An Maes", "maesan": "An Maes", "Jan Vos": "Jan Vos (2)", "Jan Vos (7)": "Jan Vos (2)",
		"Bo Bos": "warning", "Ann Maes": "warning",
	} {
		log, err := Read(folderOf(t,
			file("eva", `"id":"a","kind":"change","points":-1,"text":"x","student":"`+former+`"`)))
		if err != nil {
			t.Fatal(err)
		}
		var results []result.Result
		for _, s := range students {
			r := work()
			r.Student = s.Name
			results = append(results, r)
		}
		results[1].Files = []result.File{{SHA256: "other code"}}

		log.Follow(students, results)
		got := strings.Repeat("warning", len(log.Apply(results, sources)))
		for _, r := range results {
			if r.Score == 4 {
				got += r.Student
			}
		}
		if got != want {
			t.Errorf("the edit for %s: got %q, want %q", former, got, want)
		}
	}
}

func TestUnreadableFiles(t *testing.T) {
	for text, want := range map[string]string{
		file("eva") + `{"student":`:                  "0.jsonl:2:1: this line cannot be read as an edit",
		file("eva", `"id":"a","kind":"rubric"`):      "needs a criterion",
		file("eva", `"id":"a","kind":"bribe"`):       `unknown kind "bribe"`,
		`{"version":2}`:                              "needs a newer grade",
		`{"id":"a","kind":"removal","student":"An"}`: "must start with",
	} {
		if _, err := Read(folderOf(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
