package grader

import (
	"io/fs"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/submission"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/cache/cachetest"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/result"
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

// newGrader returns a grader on the shared cache. Settings that are left out
// are those of a student's check. A fast path that fails also fails the test.
func newGrader(t testing.TB, config Config) *Grader {
	t.Helper()
	if config.Sandbox == "" {
		config.Sandbox, _ = ChooseSandbox(sandbox.Auto, false)
	}
	if config.Seed == 0 {
		config.Seed = DefaultSeed
	}
	if config.OnFallback == nil {
		config.OnFallback = func(cause error) { t.Errorf("a fast path failed: %v", cause) }
	}
	g, err := New(t.Context(), sharedCache, config)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// courseOf returns the course whose files are in a txtar archive.
func courseOf(t testing.TB, archive string) fs.FS {
	t.Helper()
	fsys, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err != nil {
		t.Fatal(err)
	}
	return fsys
}

// prepareFrom returns one exercise of a course, ready to grade.
func prepareFrom(t testing.TB, fsys fs.FS, name string, config Config) *Exercise {
	t.Helper()
	ex, err := store.Exercise(fsys, name)
	if err != nil {
		t.Fatal(err)
	}
	e, err := newGrader(t, config).Prepare(t.Context(), ex)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	return e
}

// prepare returns the one exercise of the course in a txtar archive.
func prepare(t testing.TB, archive string, config Config) *Exercise {
	t.Helper()
	fsys := courseOf(t, archive)
	names, err := store.Names(fsys)
	if err != nil {
		t.Fatal(err)
	}
	return prepareFrom(t, fsys, names[0], config)
}

// submissionOf makes a submission of the file solution.go, which may be
// followed by more files as in a txtar archive.
func submissionOf(e *Exercise, source string) course.Submission {
	archive := txtar.Parse([]byte(source))
	var files []course.File
	if len(archive.Comment) > 0 {
		files = append(files, course.File{Name: "solution.go", Data: archive.Comment})
	}
	for _, file := range archive.Files {
		files = append(files, course.File{Name: file.Name, Data: file.Data})
	}
	return submission.Files("", files, e.Spec.Limits)
}

// gradeSource grades one source, as [submissionOf] reads it.
func gradeSource(t testing.TB, e *Exercise, source string) result.Result {
	return e.Grade(t.Context(), submissionOf(e, source), Options{})
}

// gradeSources grades many sources, which then share their link.
func gradeSources(t testing.TB, e *Exercise, sources ...string) []result.Result {
	return gradeSourcesWith(t, e, Options{}, sources...)
}

func gradeSourcesWith(t testing.TB, e *Exercise, o Options, sources ...string) []result.Result {
	return path{}.gradeAll(t, e, submissionsOf(e, sources), o)
}

func submissionsOf(e *Exercise, sources []string) (submissions []course.Submission) {
	for _, source := range sources {
		submissions = append(submissions, submissionOf(e, source))
	}
	return submissions
}

// statusesOf lists the cases' statuses, as in "passed wrong". For a result
// that is the grader's fault, it gives the reason.
func statusesOf(r result.Result) string {
	if r.Status == result.StatusError {
		return "error: " + r.Reason.EN
	}
	words := make([]string, len(r.Cases))
	for i, c := range r.Cases {
		words[i] = string(c.Status)
	}
	return strings.Join(words, " ")
}
