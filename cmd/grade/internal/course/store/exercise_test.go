package store

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
)

// sampleCourse returns a small course with changes; "" removes a file.
func sampleCourse(changes map[string]string) fstest.MapFS {
	files := map[string]string{
		"cases/som.yaml":             "cases:\n  - run: Som()\n    stdin: {file: in.txt}\n",
		"cases/in.txt":               "1 2",
		"cases/som.answers":          "3",
		"cases/._som.yaml":           "\x00",
		"exercises/som/som.go":       "\uFEFFpackage som\r\n",
		"exercises/som/som_test.go":  "package som",
		"exercises/som/._som.go":     "\x00",
		"exercises/som/go.mod":       "module som",
		"exercises/som/README.md":    "# Som\r\n",
		"exercises/som/figuur.PNG":   "x",
		"exercises/som/.git/config":  "x",
		"exercises/som/data/rij.txt": "1\r\n",
		"reference/som/som.go":       "package som // goed",
	}
	maps.Copy(files, changes)
	fsys := fstest.MapFS{}
	for name, text := range files {
		if text != "" {
			fsys[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	return fsys
}

func mustLoad(t *testing.T, changes map[string]string) *course.Exercise {
	t.Helper()
	ex, err := Exercise(sampleCourse(changes), "som")
	if err != nil {
		t.Fatal(err)
	}
	return ex
}

func TestNames(t *testing.T) {
	names, err := Names(sampleCourse(map[string]string{"cases/a.yml": "x", "cases/groot/w.yaml": "x"}))
	if err != nil || !slices.Equal(names, []string{"a", "som"}) {
		t.Errorf("got %v, %v", names, err)
	}
	if _, err := Names(fstest.MapFS{}); !strings.Contains(fmt.Sprint(err), "no exercises") {
		t.Errorf("an empty course: %v", err)
	}
}

func TestExercise(t *testing.T) {
	ex := mustLoad(t, nil)
	got := [][]course.File{ex.Skeleton, ex.Data, ex.Reference}
	want := [][]course.File{
		{{Name: "som.go", Data: []byte("package som\n")}},
		{{Name: "data/rij.txt", Data: []byte("1\r\n")}},
		{{Name: "som.go", Data: []byte("package som // goed")}},
	}
	if diff := cmp.Diff(want, got); diff != "" || ex.Statement != "# Som\n" || string(ex.Answers) != "3" || ex.Title != "som" {
		t.Errorf("%s\n%+v", diff, ex)
	}
	bare := mustLoad(t, map[string]string{"reference/som/som.go": "", "exercises/som/README.md": "", "cases/som.answers": ""})
	if bare.Reference != nil || bare.Statement != "" || bare.Answers != nil {
		t.Errorf("got %+v", bare)
	}
}

func TestExerciseRefuses(t *testing.T) {
	const program = "cases:\n  - stdin: x\n"
	for says, changes := range map[string]map[string]string{
		"cases/som.yaml:1:1: these cases have no skeleton": {"exercises/som/som.go": ""},
		"keep one of the two":                              {"cases/som.yml": "x"},
		"did you mean soms?":                               {"cases/som.yaml": "", "cases/soms.yaml": "x"},
		"reference/som/som.go: this is not a text file":    {"reference/som/som.go": "\x00\x01\x02\xff\x03"},
		"2:5: this step has no `run`; only a skeleton":     {"cases/som.yaml": program, "exercises/som/som.go": "package main // func main"},
		"cases/w.yaml:2:3: YAML reads":                     {"cases/som.yaml": "cases: [{run: F(), want_file: w.yaml}]", "cases/w.yaml": "- a\n- *b c"},
	} {
		if _, err := Exercise(sampleCourse(changes), "som"); !strings.Contains(fmt.Sprint(err), says) {
			t.Errorf("got %v, want %q", err, says)
		}
	}
	mustLoad(t, map[string]string{"cases/som.yaml": program, "exercises/som/som.go": "package main\nfunc main() {"})
}

func TestDigestFollowsWhatCanChangeAMark(t *testing.T) {
	digest := mustLoad(t, nil).Digest
	for _, name := range []string{"cases/som.yaml", "cases/in.txt", "cases/som.answers", "exercises/som/som.go", "exercises/som/data/rij.txt", "reference/som/som.go"} {
		if mustLoad(t, map[string]string{name: "cases: [run: F()]"}).Digest == digest {
			t.Errorf("the digest ignores %s", name)
		}
	}
	if mustLoad(t, map[string]string{"exercises/som/som.go": "package som\n", "cases/ander.yaml": "x"}).Digest != digest {
		t.Error("the digest depends on line ends or on another exercise")
	}
}

func TestExerciseHasTheStatementsExamples(t *testing.T) {
	ex := mustLoad(t, map[string]string{"exercises/som/README.md": "```go doctest\n>>> Som()\n3\n```\n"})
	if len(ex.Examples) != 1 || ex.Examples[0].Pos.File != "exercises/som/README.md" {
		t.Errorf("got %+v", ex.Examples)
	}
}

func TestBuiltInCourseLoads(t *testing.T) {
	fsys := os.DirFS("../../../../..")
	names, err := Names(fsys)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		ex, err := Exercise(fsys, name)
		if err == nil {
			_, _, err = casefile.WithoutHidden(ex)
		}
		if err != nil {
			t.Error(err)
		}
	}
}
