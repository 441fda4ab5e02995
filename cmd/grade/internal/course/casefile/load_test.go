package casefile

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
	"example.com/grade/cmd/grade/internal/text/diag"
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

func TestExamples(t *testing.T) {
	statement := strings.ReplaceAll(`''''markdown
'''go doctest
geen voorbeeld
'''
''''
1. Zo:
   '''go doctest
   >>> k := Rij(
   ...   1)
   >>> k.Som()
   [1, a]

   >>> fmt.Println(k)
   ** 3S

   ><
   >>> k.Toon()
   output:
   a
   >>> fmt.Println(k.Weg(9))
   error: ongeldige kaart
   >>> k.Stuk()
   panic: oei
   '''
`, "'", "`")
	got := mustLoad(t, map[string]string{"exercises/som/README.md": statement}).Examples
	want := []course.Case{{Name: "k := Rij(", Points: 1, Steps: []course.Step{
		{Run: code("k := Rij(\n  1)")},
		{Run: code("k.Som()"), Expect: course.Expect{Want: &course.Literal{Kind: course.List, Items: []course.Literal{{Text: "1"}, {Text: "a"}}}}},
		{Run: code("fmt.Println(k)"), Expect: course.Expect{Output: new("** 3S\n\n><")}},
		{Run: code("k.Toon()"), Expect: course.Expect{Output: new("a")}},
		{Run: code("fmt.Println(k.Weg(9))"), Expect: course.Expect{Error: new("ongeldige kaart")}},
		{Run: code("k.Stuk()"), Expect: course.Expect{Panic: new("oei")}},
	}}}
	if diff := cmp.Diff(want, got, ignorePlaces); diff != "" {
		t.Fatal(diff)
	}
	steps := got[0].Steps
	places := []diag.Pos{steps[0].Run.At(len("k := Rij(\n  ")), steps[1].Want.Items[1].Pos}
	if got := fmt.Sprint(places); got != "[exercises/som/README.md:9:10 exercises/som/README.md:11:8]" {
		t.Errorf("got the positions %s", got)
	}
}

func TestExamplesRefused(t *testing.T) {
	for block, says := range map[string]string{
		"```": "1:1: this example has no step", "F()\n```": "2:1: an example starts", ">>> F()": "1:1: this example has no end",
		">>>\n```": "2:1: there is no Go", ">>> F()\n** 3S\n```": "3:1: YAML reads",
	} {
		if _, err := examples("README.md", "```go doctest\n"+block); !strings.HasPrefix(fmt.Sprint(err), "README.md:"+says) {
			t.Errorf("%s\ngot %v, want %q", block, err, says)
		}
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
			_, _, err = WithoutHidden(ex)
		}
		if err != nil {
			t.Error(err)
		}
	}
}
