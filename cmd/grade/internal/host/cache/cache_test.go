package cache

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *Cache {
	t.Helper()
	c := must(Open(dir))
	t.Cleanup(func() { check(t, c.Close()) })
	return c
}

func TestDamagedEntryIsAMiss(t *testing.T) {
	c := open(t, t.TempDir())
	k, other := NewKey("ab", "c"), NewKey("a", "bc")
	check(t, c.Put(k, []byte("content")), c.Put(other, nil))
	if got, ok := c.Get(k); string(got) != "content" || !ok {
		t.Fatalf("got %q, %v", got, ok)
	}
	whole := string(must(os.ReadFile(c.path(k))))
	for _, damaged := range []string{
		"", whole[:6], whole + "x", strings.Replace(whole, "nt", "NT", 1), string(must(os.ReadFile(c.path(other)))),
	} {
		check(t, os.WriteFile(c.path(k), []byte(damaged), 0o666))
		if got, ok := c.Get(k); ok {
			t.Errorf("%q reads as %q", damaged, got)
		}
	}
}

func TestGradersShareAnEntry(t *testing.T) {
	dir, k := t.TempDir(), NewKey("k")
	var wg sync.WaitGroup
	for _, letter := range []string{"a", "b", "c"} {
		c := open(t, dir)
		wg.Go(func() {
			for range 50 {
				if c.Put(k, []byte(strings.Repeat(letter, 50000))) != nil {
					continue // Windows replaces no file that is being read
				}
				if got, ok := c.Get(k); !ok || strings.Count(string(got), string(got[:1])) != 50000 {
					t.Errorf("got %d mixed bytes, %v", len(got), ok)
				}
			}
		})
	}
	wg.Wait()
}

func TestFileIsBuiltOnceUntilDamaged(t *testing.T) {
	c := open(t, t.TempDir())
	var builds atomic.Int32
	file := func() string {
		return must(c.File(NewKey("k"), func(path string) error {
			builds.Add(1)
			return os.WriteFile(path, []byte("program"), 0o600)
		}))
	}
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() { file() })
	}
	wg.Wait()
	check(t, os.WriteFile(file(), []byte("pogram!"), 0o755))
	check(t, os.Remove(file()))
	if got := string(must(os.ReadFile(file()))); got != "program" || builds.Load() != 3 {
		t.Errorf("got %q after %d builds, want 3", got, builds.Load())
	}
}

func TestFileThatCannotRunIsBuiltAgain(t *testing.T) {
	c := open(t, t.TempDir())
	file := func() string {
		return must(c.File(NewKey("k"), func(path string) error { return os.WriteFile(path, nil, 0o600) }))
	}
	check(t, os.Chmod(file(), 0o600))
	if info := must(os.Stat(file())); !isExecutable(info) {
		t.Errorf("got a file with mode %v", info.Mode())
	}
}

func TestFailedBuildKeepsNothing(t *testing.T) {
	c := open(t, t.TempDir())
	_, err := c.File(NewKey("k"), func(path string) error {
		return errors.Join(os.WriteFile(path, []byte("half"), 0o600), io.EOF)
	})
	if size := must(c.Size()); !errors.Is(err, io.EOF) || size != 0 {
		t.Errorf("got %v and %d bytes", err, size)
	}
}

func TestTrimDropsLeastRecentlyUsed(t *testing.T) {
	t.Setenv("GRADE_CACHE_LIMIT", "2.5KB")
	c := open(t, t.TempDir())
	put := func(name string, hours int) {
		k := NewKey(name)
		check(t, c.Put(k, make([]byte, 1000)),
			os.Chtimes(c.path(k), time.Time{}, time.Now().Add(-time.Duration(hours)*time.Hour)))
	}
	kept := func() (names string) {
		for _, name := range []string{"a", "b", "c", "d", "e"} {
			if exists(c.path(NewKey(name))) {
				names += name
			}
		}
		return names
	}
	put("a", 4)
	put("b", 3)
	put("c", 2)
	put("d", 1)
	c.Get(NewKey("a"))
	if check(t, c.Trim()); kept() != "ad" {
		t.Errorf("kept %s, want ad", kept())
	}
	put("e", 9)
	if check(t, c.Trim()); kept() != "ade" {
		t.Errorf("kept %s in a second trim so soon, want ade", kept())
	}
}

func TestTrimSparesWhatIsInUse(t *testing.T) {
	t.Setenv("GRADE_CACHE_LIMIT", "0")
	c := open(t, t.TempDir())
	old, recent := NewKey("old"), NewKey("recent")
	check(t, c.Put(old, nil), os.Chtimes(c.path(old), time.Time{}, time.Now().Add(-time.Hour)))
	check(t, c.Put(recent, nil), c.Trim())
	if exists(c.path(old)) || !exists(c.path(recent)) {
		t.Errorf("kept the old entry: %v; the recent one: %v", exists(c.path(old)), exists(c.path(recent)))
	}
}

func TestClearSparesWhatIsNotItsOwn(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("GRADE_CACHE", dir)
	theirs := filepath.Join(dir, "tmp")
	c := open(t, "")
	inUse := must(c.TempDir())
	check(t, os.WriteFile(theirs, []byte("thesis"), 0o666), c.Put(NewKey("k"), []byte("x")), c.Clear())
	if size := must(c.Size()); size != 0 || !exists(theirs) || !exists(inUse) {
		t.Errorf("size %d, user's file %v, scratch %v", size, exists(theirs), exists(inUse))
	}
	check(t, c.Put(NewKey("k"), []byte("x")))
}

func TestScratchOfDeadGraderIsSwept(t *testing.T) {
	if dir := os.Getenv("LEAVE_SCRATCH_IN"); dir != "" {
		scratch := must(must(Open(dir)).TempDir())
		check(t, os.MkdirAll(filepath.Join(scratch, "a", "b"), 0o777), os.Chmod(filepath.Join(scratch, "a"), 0))
		_, _ = os.Stdout.WriteString(scratch)
		os.Exit(3)
	}
	dir := t.TempDir()
	alive := must(open(t, dir).TempDir())
	cmd := exec.Command(must(os.Executable()), "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "LEAVE_SCRATCH_IN="+dir)
	dead, _ := cmd.Output()
	if !exists(string(dead)) {
		t.Fatalf("the child printed %q", dead)
	}
	if open(t, dir); exists(string(dead)) || !exists(alive) {
		t.Errorf("dead grader's scratch %v, living one's %v", exists(string(dead)), exists(alive))
	}
}

func TestOpenExplains(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(file, nil, 0o666))
	if _, err := Open(file); err == nil || !strings.Contains(err.Error(), "cannot write in the cache folder "+file) {
		t.Errorf("got %v", err)
	}
}

func TestParseLimit(t *testing.T) {
	for s, want := range map[string]int64{
		"": 1 << 30, "0": 0, "500MB": 500 << 20, "1.5 gib": 3 << 29, "2G": 2 << 30, "10B": 10,
	} {
		if got, err := parseLimit(s); got != want || err != nil {
			t.Errorf("%q: got %d, %v; want %d", s, got, err, want)
		}
	}
	for _, s := range []string{"lots", "-1GB", "NaN", "1e30", "1,5GB"} {
		if got, err := parseLimit(s); err == nil {
			t.Errorf("%q: got %d", s, got)
		}
	}
}

func TestWriteFileIsWholeOrNothing(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "grades.csv"), filepath.Join(dir, "link")
	write := func(s string, failure error) func(io.Writer) error {
		return func(w io.Writer) error {
			_, err := io.WriteString(w, s)
			return errors.Join(err, failure)
		}
	}
	check(t, WriteFile(path, write("old", nil)), os.Chmod(path, 0o600))
	mode := must(os.Stat(path)).Mode()
	err := WriteFile(path, write(strings.Repeat("half", 9000), io.ErrShortWrite))
	content := string(must(os.ReadFile(path)))
	if !errors.Is(err, io.ErrShortWrite) || content != "old" || len(must(os.ReadDir(dir))) != 1 {
		t.Errorf("a failed write gave %v, and left %v", err, must(os.ReadDir(dir)))
	}
	if err := os.Symlink(path, link); err != nil {
		t.Skip(err)
	}
	check(t, WriteFile(link, write("new", nil)))
	if got := string(must(os.ReadFile(path))); got != "new" || must(os.Stat(path)).Mode() != mode {
		t.Errorf("through a link: got %q with mode %v", got, must(os.Stat(path)).Mode())
	}
}

func TestBuildIDIsTheGoCommands(t *testing.T) {
	want := strings.TrimSpace(string(must(exec.Command("go", "tool", "buildid", must(os.Executable())).Output())))
	if got := BuildID(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExecutableWithFixedIDIsHashed(t *testing.T) {
	id := func(rest string) string {
		path := filepath.Join(t.TempDir(), "program")
		check(t, os.WriteFile(path, []byte("\xff Go build ID: \"redacted\""+strings.Repeat(" ", 40000)+rest), 0o666))
		return must(identify(path))
	}
	if id("a") == id("b") {
		t.Error("different executables have the same ID")
	}
}
