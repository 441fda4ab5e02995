package grader

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/grade/cmd/grade/internal/result"
)

const (
	doubleCases = `cases:
  - {run: Dubbel(1), want: 2}
  - name: willekeurig
    count: 20
    given: {n: -50..50}
    run: Dubbel(n)
`
	doubleSkeleton = "package x\n\nfunc Dubbel(n int) (int, error) { panic(\"TODO\") }\n"
	doubleRight    = "package x\n\nimport \"errors\"\n\nfunc Dubbel(n int) (int, error) {\n\tif n < 0 {\n\t\treturn 0, errors.New(\"negatief\")\n\t}\n\treturn 2 * n, nil\n}\n"
)

func doubleCourse(cases, name, content string) fstest.MapFS {
	return fstest.MapFS{"cases/x.yaml": {Data: []byte(cases)}, "exercises/x/x.go": {Data: []byte(doubleSkeleton)}, name: {Data: []byte(content)}}
}

// testdata/version1.answers stands for what students have: never write it again.
func TestStoredAnswersGiveTheSameVerdicts(t *testing.T) {
	t.Parallel()
	teacher := prepareFrom(t, doubleCourse(doubleCases, "reference/x/x.go", doubleRight), "x", Config{})
	current, err := teacher.StoredAnswers(t.Context(), teacher.Spec)
	if err != nil {
		t.Fatal(err)
	}
	released, err := os.ReadFile("testdata/version1.answers")
	if err != nil {
		t.Fatal(err)
	}
	for _, answers := range [][]byte{current, released} {
		e := prepareFrom(t, doubleCourse(doubleCases, "cases/x.answers", string(answers)), "x", Config{})
		results := gradeSources(t, e, doubleRight, strings.Replace(doubleRight, "n < 0", "n <= 0", 1), strings.Replace(doubleRight, "negatief", "fout", 1))
		for i, want := range []string{"passed passed", "passed wrong", "passed wrong"} {
			if got := statusesOf(results[i]); got != want {
				t.Errorf("solution %d: got %s, want %s", i, got, want)
			}
		}
	}
}

func TestUnusableAnswersGiveNoMark(t *testing.T) {
	t.Parallel()
	released, err := os.ReadFile("testdata/version1.answers")
	if err != nil {
		t.Fatal(err)
	}
	for want, fsys := range map[string]fstest.MapFS{
		"up-to-date answers": doubleCourse(strings.Replace(doubleCases, "Dubbel(n)", "Dubbel(n+1)", 1), "cases/x.answers", string(released)),
		"cannot be read":     doubleCourse(doubleCases, "cases/x.answers", string(released[:len(released)-3])),
	} {
		r := gradeSource(t, prepareFrom(t, fsys, "x", Config{}), doubleRight)
		if r.Status != result.StatusError || !strings.Contains(r.Reason.EN, want) {
			t.Errorf("got %s, %q; want an error about %q", r.Status, r.Reason.EN, want)
		}
	}
}
