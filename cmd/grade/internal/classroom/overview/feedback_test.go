package overview

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func moodleZip(t *testing.T, report *result.Report, prefixes map[string]string) folder {
	t.Helper()
	var buf bytes.Buffer
	must(t, WriteMoodleFeedback(&buf, report, sampleLetters, func(student string) string { return prefixes[student] }))
	archive, err := zip.NewReader(bytes.NewReader(buf.Bytes()), int64(buf.Len()))
	must(t, err)
	files := folder{}
	for _, file := range archive.File {
		r, err := file.Open()
		must(t, err)
		data, err := io.ReadAll(r)
		must(t, err)
		must(t, files.put(file.Name, data))
	}
	return files
}

func TestFeedbackKeepsHiddenDetailBack(t *testing.T) {
	r := marked("Amira", "a", 0)
	r.HardCoded = true
	r.Cases = []result.Case{
		{Name: "open", Status: result.Wrong, Failure: &result.Failure{Call: "Public()"}},
		{Name: "hidden 1", Status: result.Wrong, Hidden: true, Failure: &result.Failure{Call: "Secret()"}},
	}
	report := reportOf(r)
	files := moodleZip(t, report, map[string]string{"Amira": "Amira_1_assignsubmission_file"})
	must(t, WriteFeedback(files.put, report, sampleLetters))
	equal(t, len(files), 2)
	for name, text := range files {
		for part, want := range map[string]bool{"Public()": true, "hidden 1": true, "Secret()": false, "hard-coded": false} {
			if strings.Contains(text, part) != want {
				t.Errorf("%s should have %q: %t\n%s", name, part, want, text)
			}
		}
	}
	if report.Results[0].Cases[1].Failure == nil {
		t.Error("the teacher's report lost its hidden detail")
	}
}

func TestFeedbackTellsOfCircumstances(t *testing.T) {
	files := folder{}
	must(t, WriteFeedback(files.put, eventfulClass(),
		Letters{Lang: i18n.Dutch, Feedback: func(r result.Result) string { return "over " + r.Exercise }}))
	rule := "\n" + strings.Repeat("-", 72) + "\n\n"
	for student, want := range map[string]string{
		"Bram":  "a: 0 van 10\n  ontbreekt (alleen een pdf)\n",
		"Daan":  "a: nog geen score\n  het nakijken is mislukt (disk full)\n",
		"Elif":  "a: 4 van 10\n  te laat ingeleverd, op 2026-03-02 09:14 +01:00\n",
		"Femke": "a: 7,5 van 10\n  score aangepast van 3 naar 7,5 (appeal)\n",
	} {
		equal(t, files[student+".txt"], "Feedback voor "+student+"\n\n"+want+"b: 0,2 van 10\n"+rule+"over a\n"+rule+"over b\n")
	}
}

func TestMoodleFolders(t *testing.T) {
	files := moodleZip(t, eventfulClass(), map[string]string{
		"Amira": "Amira Öztürk_11_assignsubmission_file_",
		"Daan":  "Daan_12_assignsubmission_file",
		"Elif":  "../E/lif_13_assignsubmission_file",
		"Femke": strings.Repeat("f", 200) + "_14_assignsubmission_file_",
	})
	owners := map[string]string{}
	for name, text := range files {
		owners[name] = strings.Fields(text)[2]
	}
	equal(t, owners, map[string]string{
		"Amira Öztürk_11_assignsubmission_file_/feedback.txt":                "Amira",
		"Daan_12_assignsubmission_file_/feedback.txt":                        "Daan",
		"..Elif_13_assignsubmission_file_/feedback.txt":                      "Elif",
		strings.Repeat("f", 120) + "_14_assignsubmission_file_/feedback.txt": "Femke",
	})
}

func TestMoodleRefusesASharedFolder(t *testing.T) {
	err := WriteMoodleFeedback(io.Discard, eventfulClass(), sampleLetters, func(string) string {
		return "X_1_assignsubmission_file"
	})
	if err == nil || !strings.Contains(err.Error(), `"Amira" and "Bram"`) {
		t.Errorf("got %v, want an error that names both students", err)
	}
}

func TestFileNames(t *testing.T) {
	for _, test := range []struct{ names, want []string }{
		{[]string{"Jan", "jan", "JAN", "jan (2)"}, []string{"Jan", "jan (3)", "JAN (4)", "jan (2)"}},
		{[]string{"Zo\u00eb", "Zoe\u0308"}, []string{"Zo\u00eb", "Zoe\u0308 (2)"}},
		{[]string{"a/b", "a_b", "a:b"}, []string{"a_b (2)", "a_b", "a_b (3)"}},
		{[]string{"", "../x", "NUL"}, []string{"_", "_.._x", "_NUL"}},
	} {
		equal(t, fileNames(test.names), test.want)
	}
}
