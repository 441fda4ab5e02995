package grader

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/grader/corpus"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/result"
)

// A path is one way from a submission to its result.
type path struct {
	name     string
	config   Config
	oneByOne bool // as check does; otherwise all at once, as batch does
}

// paths starts with the way that shares nothing, which the others are held against.
var paths = []path{
	{name: "fresh processes", config: Config{Strategy: compile.Apart, FreshProcesses: true}},
	{name: "linked apart", config: Config{Strategy: compile.Apart}},
	{name: "shared link", config: Config{Strategy: compile.SharedLink}},
	{name: "bundled"},
	{name: "solo", oneByOne: true},
	{name: "wasm", config: Config{Sandbox: sandbox.Wasm}},
}

// sampleOfPaths returns the path that batch takes by default, or with GRADE_TEST_ALL=1 all paths.
func sampleOfPaths() []path {
	if testenv.All() {
		return paths
	}
	return []path{{name: "bundled"}}
}

func TestEveryPathGivesTheSameStatuses(t *testing.T) {
	t.Parallel()
	names, err := store.Names(grade.Course)
	if err != nil {
		t.Fatal(err)
	}
	type exercise struct {
		course fs.FS
		name   string
	}
	exercises := map[string]exercise{"scrabble with Go tests": {scrabbleWithGoTests(t), "scrabble"}}
	for _, name := range names {
		exercises[name] = exercise{grade.Course, name}
	}

	for title, ex := range exercises {
		t.Run(title, func(t *testing.T) {
			t.Parallel()
			if title != "scrabble" && title != "kaarten" {
				testenv.Slow(t)
			}
			comparePaths(t, ex.course, ex.name)
		})
	}
}

func comparePaths(t *testing.T, from fs.FS, exercise string) {
	solutions := sampleOfCorpus(t, exercise)
	plain := paths[0].grade(t, from, exercise, solutions)
	for i, r := range plain {
		if right := strings.HasPrefix(solutions[i].Dir, "right/"); right != (r.Status == result.StatusPassed) || r.Status == result.StatusError {
			t.Errorf("%s: %s", solutions[i].Dir, statusesOf(r))
		}
	}

	for _, p := range paths[1:] {
		if p.config.Sandbox == sandbox.Wasm && !testenv.All() {
			continue // it has its own standard library to compile
		}
		for i, r := range p.grade(t, from, exercise, solutions) {
			if got, want := statusesOf(r), statusesOf(plain[i]); got != want {
				t.Errorf("%s, %s:\n got %s\nwant %s", solutions[i].Dir, p.name, got, want)
			}
		}
	}
}

// scrabbleWithGoTests returns the built-in Scrabble, with cases for some Go tests beside its own.
func scrabbleWithGoTests(t *testing.T) fs.FS {
	t.Helper()
	files := fstest.MapFS{}
	add := func(name string, from fs.FS, source string) {
		data, err := fs.ReadFile(from, source)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	for _, name := range []string{"cases/scrabble.yaml", "exercises/scrabble/scrabble.go", "reference/scrabble/scrabble.go"} {
		add(name, grade.Course, name)
	}
	add("exercises/scrabble/scrabble_test.go", os.DirFS("../../../testdata/bench"), "scrabble_test.go.txt")

	cases := files["cases/scrabble.yaml"]
	cases.Data = append(cases.Data, "  - {test: \"*\", partial: true}\n"...)
	files["reference/scrabble/hidden_test.go"] = &fstest.MapFile{Data: []byte(`package scrabble

import (
	"sync"
	"testing"
)

func TestWords(t *testing.T) {
	var oneAtATime sync.Mutex // a right solution may keep a memo without a lock
	for word, want := range map[string]int{"": 0, "pyjama": 20, "?!": 0, "quotums": 24} {
		t.Run(word, func(t *testing.T) {
			t.Parallel()
			oneAtATime.Lock()
			defer oneAtATime.Unlock()
			if ScrabbleScore(word) != want || BestWord([]string{word}) != word {
				t.Fail()
			}
		})
	}
}
`)}
	return files
}

// sampleOfCorpus returns a few solutions to a built-in exercise, or with
// GRADE_TEST_ALL=1 all of them.
func sampleOfCorpus(t *testing.T, exercise string) []course.Submission {
	t.Helper()
	solutions, err := corpus.Read(os.DirFS("../../../testdata/solutions"), exercise)
	if err != nil {
		t.Fatal(err)
	}
	return testenv.Sample(solutions, 12)
}

func (p path) grade(t *testing.T, from fs.FS, exercise string, solutions []course.Submission) []result.Result {
	t.Helper()
	return p.gradeAll(t, prepareFrom(t, from, exercise, p.config), solutions, Options{NoShrink: true})
}

// gradeAll grades submissions in the way of p. e must have been prepared with p's config.
func (p path) gradeAll(t testing.TB, e *Exercise, submissions []course.Submission, o Options) []result.Result {
	results := make([]result.Result, len(submissions))
	if !p.oneByOne {
		e.GradeAll(t.Context(), submissions, o, func(i int, r result.Result) { results[i] = r })
		return results
	}
	for i, s := range submissions {
		results[i] = e.Grade(t.Context(), s, o)
	}
	return results
}
