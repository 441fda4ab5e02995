package watch

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, dir, name, text string) {
	t.Helper()
	file := filepath.Join(dir, filepath.FromSlash(name))
	must(t, os.MkdirAll(filepath.Dir(file), 0o777))
	must(t, os.WriteFile(file, []byte(text), 0o666))
}

// await returns what comes next; its limit only keeps a broken test from hanging.
func await[T any](t *testing.T, from <-chan T) (next T) {
	t.Helper()
	select {
	case next = <-from:
	case <-time.After(time.Minute):
		t.Fatal("nothing came")
	}
	return next
}

func TestObserveSeesEveryWayOfSaving(t *testing.T) {
	for name, c := range map[string]struct {
		events bool
		poll   time.Duration
	}{"events alone": {true, time.Hour}, "polling alone": {false, time.Millisecond}} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			folder := filepath.Join(dir, "exercises", "a")
			save(t, dir, "exercises/a/a.go", "")
			changes := observe(t.Context(), dir, []string{"exercises", "absent"}, c.events, c.poll)
			expect := func(file string) {
				t.Helper()
				for seen := false; !seen; {
					files := await(t, changes)
					if slices.ContainsFunc(files, func(f string) bool { return filepath.Ext(f) != ".go" }) {
						t.Fatalf("an editor's own file counts: %q", files)
					}
					seen = slices.Contains(files, file)
				}
			}
			save(t, dir, "exercises/a/.a.go.swp", "x")
			save(t, dir, "exercises/a/a.go", "in place")
			expect("exercises/a/a.go")
			for _, text := range []string{"by rename", "by rename again"} {
				save(t, dir, "exercises/a/a.go~", text)
				must(t, os.Rename(filepath.Join(folder, "a.go~"), filepath.Join(folder, "a.go")))
				expect("exercises/a/a.go")
			}
			must(t, os.RemoveAll(folder))
			expect("exercises/a/a.go")
			save(t, dir, "exercises/a/b.go", "in a new folder")
			expect("exercises/a/b.go")
			save(t, dir, "exercises/a/c.go", "which is watched too")
			expect("exercises/a/c.go")
		})
	}
}
