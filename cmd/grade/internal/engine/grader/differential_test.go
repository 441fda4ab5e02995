package grader

import (
	"os"
	"strings"
	"testing"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/grader/corpus"
	"example.com/grade/cmd/grade/internal/host/sandbox"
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

func TestEveryPathGivesTheSameStatuses(t *testing.T) {
	t.Parallel()
	names, err := store.Names(grade.Course)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			solutions := sampleOfCorpus(t, name)
			plain := paths[0].grade(t, name, solutions)
			for i, r := range plain {
				if right := strings.HasPrefix(solutions[i].Dir, "right/"); right != (r.Status == result.StatusPassed) || r.Status == result.StatusError {
					t.Errorf("%s: %s", solutions[i].Dir, statusesOf(r))
				}
			}

			for _, p := range paths[1:] {
				for i, r := range p.grade(t, name, solutions) {
					if got, want := statusesOf(r), statusesOf(plain[i]); got != want {
						t.Errorf("%s, %s:\n got %s\nwant %s", solutions[i].Dir, p.name, got, want)
					}
				}
			}
		})
	}
}

// sampleOfCorpus returns a few solutions to a built-in exercise, or with
// GRADE_TEST_ALL=1 all of them.
func sampleOfCorpus(t *testing.T, exercise string) (sample []course.Submission) {
	t.Helper()
	solutions, err := corpus.Read(os.DirFS("../../../testdata/solutions"), exercise)
	if err != nil {
		t.Fatal(err)
	}
	const every = 12
	for i, s := range solutions {
		if i%every == 0 || os.Getenv("GRADE_TEST_ALL") == "1" {
			sample = append(sample, s)
		}
	}
	return sample
}

func (p path) grade(t *testing.T, exercise string, solutions []course.Submission) []result.Result {
	t.Helper()
	options := Options{NoShrink: true}
	e := prepareFrom(t, grade.Course, exercise, p.config)
	results := make([]result.Result, len(solutions))
	if !p.oneByOne {
		e.GradeAll(t.Context(), solutions, options, func(i int, r result.Result) { results[i] = r })
		return results
	}
	for i, s := range solutions {
		results[i] = e.Grade(t.Context(), s, options)
	}
	return results
}
