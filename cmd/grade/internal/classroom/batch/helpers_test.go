package batch

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	coursestore "example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/cache/cachetest"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

// sharedCache serves all tests, so that the harness is compiled once.
var sharedCache *cache.Cache

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	c, remove := cachetest.Open()
	defer remove()
	sharedCache = c
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// smallCourse has the exercises double and negate.
func smallCourse(edits ...string) fs.FS {
	return must(txtar.FS(txtar.Parse([]byte(strings.NewReplacer(edits...).Replace(`
-- cases/double.yaml --
limits: {case: 700ms, memory: 128MB, stack: 8MB}
cases:
  - {run: Double(0), want: 0}
  - {run: Double(3), want: 6, hidden: true}
-- exercises/double/double.go --
package double

func Double(n int) int { panic("TODO") }
-- cases/negate.yaml --
cases:
  - {run: Negate(1), want: -1}
-- exercises/negate/negate.go --
package negate

func Negate(n int) int { panic("TODO") }
`)))))
}

// double returns a solution that returns an expression.
func double(expression string) string {
	return "package double\n\nfunc Double(n int) int { return " + expression + " }\n"
}

// folderOf writes files, by their slash-separated names, in a new folder.
func folderOf(t *testing.T, files map[string]string) string {
	dir := filepath.Join(t.TempDir(), "submissions")
	addFiles(t, dir, files)
	return dir
}

func addFiles(t *testing.T, dir string, files map[string]string) {
	for name, text := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		check(t, os.WriteFile(path, []byte(text), 0o666))
	}
}

func filesIn(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	}))
	return files
}

// A trial is one batch. What is left out has a default.
type trial struct {
	Input
	Settings
	course  fs.FS
	config  grader.Config
	jobs    int
	noCache bool
	shelved bool // leave the results without their details
	// afterEach is called whenever a submission has been graded anew.
	afterEach func()
}

// A counter is the progress of a phase.
type counter struct {
	atomic.Int64
	after func()
}

func (c *counter) Add(n int) {
	if c.Int64.Add(int64(n)); c.after != nil {
		c.after()
	}
}

func (*counter) Finish() {}

var lastSeed atomic.Uint64

// unseen returns settings under which the cache holds no result.
func unseen() grader.Config { return grader.Config{Seed: 100 + lastSeed.Add(1)} }

// attempt runs the batch, and says how many submissions had to be graded.
func (b trial) attempt(ctx context.Context, t *testing.T) (run *Run, graded int, err error) {
	if b.course == nil {
		b.course = smallCourse()
	}
	if b.Dir == "" {
		b.Dir = t.TempDir()
	}
	b.config.OnFallback = func(cause error) { t.Errorf("a fast path failed: %v", cause) }
	b.config.Sandbox = must(grader.ChooseSandbox(sandbox.Auto, false))
	g := must(grader.New(t.Context(), sharedCache, b.config))
	anew := &counter{after: b.afterEach}
	engine := Engine{Version: "test", Jobs: max(b.jobs, 1), Scratch: t.TempDir(), Progress: func(label string, _ int) Progress {
		if label == "grading" {
			return anew
		}
		return &counter{}
	}}
	engine.Options.Remember = !b.noCache
	for _, name := range must(coursestore.Names(b.course)) {
		ex := must(coursestore.Exercise(b.course, name))
		prepared := must(g.Prepare(t.Context(), ex))
		defer prepared.Close()
		b.Exercises, engine.Exercises = append(b.Exercises, ex), append(engine.Exercises, prepared)
	}
	out := must(NewOutput(b.Settings))
	defer out.Close()
	class := must(Open(b.Input, out))
	defer func() { check(t, class.Close()) }()
	if run, err = class.Grade(ctx, engine); err == nil {
		_, err = run.Write(ctx, out)
		for i := 0; i < len(run.Results) && !b.shelved; i++ {
			run.Results[i] = must(run.Results[i].Whole())
		}
		check(t, run.Close())
	}
	return run, int(anew.Load()), err
}

func (b trial) run(t *testing.T) (run *Run, graded int) {
	t.Helper()
	run, graded, err := b.attempt(t.Context(), t)
	check(t, err)
	return run, graded
}

// marks returns each student's status and score on double.
func (r *Run) marks() map[string]string {
	marks := map[string]string{}
	for _, one := range r.Results {
		if one.Exercise == "double" {
			marks[one.Student] = fmt.Sprint(one.Status, " ", one.Score)
		}
	}
	return marks
}
