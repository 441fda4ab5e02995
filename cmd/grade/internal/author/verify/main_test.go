package verify

import (
	"io/fs"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/cache/cachetest"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

// sharedCache serves all tests, so that the harness is compiled once.
var sharedCache *cache.Cache

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	c, remove := cachetest.Open()
	defer remove()
	sharedCache = c
	m.Run()
}

func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func newGrader(t *testing.T) *grader.Grader {
	t.Helper()
	config := grader.Config{
		Sandbox: must(grader.ChooseSandbox(sandbox.Auto, false))(t), Seed: grader.DefaultSeed,
		OnFallback: func(cause error) { t.Errorf("a fast path failed: %v", cause) },
	}
	return must(grader.New(t.Context(), sharedCache, config))(t)
}

// eachExercise runs test on every exercise of a course, in parallel.
func eachExercise(t *testing.T, fsys fs.FS, test func(*testing.T, *course.Exercise)) {
	t.Helper()
	t.Parallel()
	for _, name := range must(store.Names(fsys))(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, must(store.Exercise(fsys, name))(t))
		})
	}
}
