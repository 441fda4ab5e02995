package toolchain

import (
	"maps"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func TestWarmPathStartsNoGoCommand(t *testing.T) {
	want := must(find(t).Archives(t.Context(), Host, []string{"fmt"}))
	tools := find(t)
	tools.install.Root = t.TempDir() // has no go command
	got, err := tools.Archives(t.Context(), Host, []string{"fmt", "os"})
	if !maps.Equal(got, want) || want["runtime"] == "" {
		t.Errorf("got %d archives, %v; want %d", len(got), err, len(want))
	}
}

// withCopy gives tools a private copy of path's archive, for a test to damage.
func withCopy(t *testing.T, tools *Toolchain, path string) string {
	t.Helper()
	file := must(tools.Archives(t.Context(), Host, []string{"fmt"}))[path]
	a := tools.libraries[Host].archives[path]
	a.file = filepath.Join(t.TempDir(), filepath.Base(file))
	write(t, a.file, string(must(os.ReadFile(file))))
	if !a.verify() {
		t.Fatal("the copy is not whole")
	}
	return a.file
}

func TestDamageWhileInUseIsRepaired(t *testing.T) {
	testenv.Slow(t)
	c := newCache(t)
	for name, damage := range map[string]func(file string) error{
		"removed":   os.Remove,
		"cut short": func(file string) error { return os.Truncate(file, 2000) },
		"zeroed unseen": func(file string) error {
			info := must(os.Stat(file))
			write(t, file, string(make([]byte, info.Size())))
			return os.Chtimes(file, time.Time{}, info.ModTime())
		},
	} {
		for _, path := range []string{"fmt", "runtime"} { // one that the compiler misses, and the linker
			tools := must(Find(t.Context(), c, nil))
			file := withCopy(t, tools, path)
			p := mainPackage(t, tools, "a.go", hello)
			if err := damage(file); err != nil {
				t.Fatal(err)
			}
			if _, err := build(t.Context(), tools, p); err != nil {
				t.Errorf("%s %s: %v", path, name, err)
			}
		}
	}
}

func TestArchiveInUseIsKeptFromTrimming(t *testing.T) {
	a := archive{file: withCopy(t, must(Find(t.Context(), newCache(t), nil)), "fmt")}
	old := time.Now().Add(-4 * 24 * time.Hour)
	if err := os.Chtimes(a.file, old, old); err != nil {
		t.Fatal(err)
	}
	if !a.verify() || !must(os.Stat(a.file)).ModTime().After(old.Add(touchAfter)) {
		t.Error("the archive was not touched")
	}
}

func TestColdStartWithoutGoCache(t *testing.T) {
	t.Setenv("GOCACHE", "off")
	c, notices := newCache(t), 0
	start := func() *Toolchain { return must(Find(t.Context(), c, func(i18n.Text) { notices++ })) }
	// These need no runtime, which takes long to compile.
	small := []string{"cmp", "container/list", "encoding", "math/bits", "unicode/utf8", "unicode/utf16"}
	archives := func(tools *Toolchain) map[string]string {
		return must(tools.libraries[Host].files(t.Context(), small))
	}
	tools := start()
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() { archives(tools) })
	}
	wg.Wait()

	// A damaged archive in the build cache itself, found by a later run.
	file := archives(tools)["unicode/utf8"]
	whole := string(must(os.ReadFile(file)))
	write(t, file, string(make([]byte, len(whole))))
	file = archives(start())["unicode/utf8"]
	if string(must(os.ReadFile(file))) != whole {
		t.Error("the archive was not rebuilt")
	}
	if notices != 1 || filepath.Dir(filepath.Dir(file)) != ownBuildCache(c) {
		t.Errorf("got %d notices and %s", notices, file)
	}
}
