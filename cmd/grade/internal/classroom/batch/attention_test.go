package batch

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// withReference returns the small course, with a reference for double that returns an expression.
func withReference(t *testing.T, expression string) fs.FS {
	files := fstest.MapFS{"reference/double/double.go": {Data: []byte(double(expression))}}
	small := smallCourse()
	check(t, fs.WalkDir(small, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = &fstest.MapFile{Data: must(fs.ReadFile(small, name))}
		}
		return err
	}))
	return files
}

func controlledClass(t *testing.T) string {
	return folderOf(t, map[string]string{
		"ann/double/a.go": double("2 * n"),
		"bob/double/a.go": double("n"),         // fails the second case
		"cas/double/a.go": double("max(6, n)"), // fails the first
		"dot/negate/a.go": "package negate\n\nfunc Negate(n int) int { return n }\n",
	})
}

func TestWhoeverFailsWithTheReferenceGetsAttention(t *testing.T) {
	b := trial{course: withReference(t, "3 * n"), Input: Input{Paths: []string{controlledClass(t)}}, Settings: Settings{Dir: t.TempDir()}}
	run, _ := b.run(t)
	equal(t, run.attention(), []string{`bob: double: fails "hidden 1", which the reference fails too`})
	if warnings := run.AllWarnings(); len(warnings) == 0 || !strings.Contains(warnings[0], `the reference itself fails "hidden 1" (wrong)`) {
		t.Errorf("the warnings are %q", warnings)
	}

	want := filesIn(t, b.Dir)
	for name, shown := range map[string]bool{csvFile: true, pageFile: true, resultsFile: true, "feedback/bob.txt": false} {
		if strings.Contains(want[name], "which the reference fails too") != shown {
			t.Errorf("%s should show the attention: %v", name, shown)
		}
	}

	// Some of the shards have no work for the exercise, and so no control.
	var dirs []string
	for index := 1; index <= 6; index++ {
		b.Shard, b.Dir = Shard{index, 6}, t.TempDir()
		b.run(t)
		dirs = append(dirs, b.Dir)
	}
	out := must(NewOutput(Settings{Dir: t.TempDir()}))
	merged := must(Merge(t.Context(), dirs, out, t.TempDir()))
	summary := must(merged.Write(t.Context(), out))
	check(t, merged.Close())
	out.Close()
	equal(t, filesIn(t, out.Dir), want)
	equal(t, summary.Attention, run.attention())
}

func TestOrdinaryWorkGetsNoAttention(t *testing.T) {
	run, _ := trial{course: withReference(t, "2 * n"), Input: Input{Paths: []string{controlledClass(t)}}}.run(t)
	equal(t, run.attention(), nil)
	equal(t, run.AllWarnings(), nil)
}

func TestTwoRunsDoNotShareAFolder(t *testing.T) {
	refused := func(err error) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), "in use by another run") {
			t.Errorf("the second run got %v", err)
		}
	}
	dir := filepath.Join(t.TempDir(), "marks")
	first, second := must(NewOutput(Settings{Dir: dir})), must(NewOutput(Settings{Dir: dir}))
	check(t, first.claim())
	refused(second.claim())
	for _, s := range []Settings{{Dir: dir}, {Dir: t.TempDir(), Export: dir}} {
		_, err := NewOutput(s)
		refused(err)
	}

	// The second run has not read what the first one wrote.
	addFiles(t, dir, map[string]string{resultsFile: "{}"})
	first.Close()
	refused(second.claim())
	second.Close()

	// A killed run leaves its file behind.
	addFiles(t, dir, map[string]string{lockFile: ""})
	must(NewOutput(Settings{Dir: dir, Export: dir})).Close()
	equal(t, filesIn(t, dir), map[string]string{resultsFile: "{}"})
}
