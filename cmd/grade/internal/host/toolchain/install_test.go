package toolchain

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func newCache(t *testing.T) *cache.Cache {
	t.Helper()
	c := must(cache.Open(t.TempDir()))
	t.Cleanup(func() { c.Close() })
	return c
}

// onPath makes a shell script the only go command.
func onPath(t *testing.T, script string) {
	t.Helper()
	needShell(t)
	dir := t.TempDir()
	write(t, filepath.Join(dir, "go"), "#!/bin/sh\n"+script+"\n")
	t.Setenv("PATH", dir)
}

func expectError(t *testing.T, english, dutch string) {
	t.Helper()
	_, err := Find(t.Context(), newCache(t), nil)
	if err == nil || !strings.Contains(err.Error(), english) || !strings.Contains(i18n.Describe(err).NL, dutch) {
		t.Errorf("got %v, want %q and %q", err, english, dutch)
	}
}

func TestUnusableGo(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	expectError(t, "not on your PATH", "niet in je PATH")
	onPath(t, `echo '{"GOVERSION": "go1.9.7"}'`)
	expectError(t, "is go1.9.7; install Go 1.26", "te oud")
	onPath(t, "echo no version is set >&2; exit 126")
	expectError(t, "no version is set", "werkt niet")
}

func TestOldGoThatFetchedANewOne(t *testing.T) {
	needShell(t)
	root, modules := find(t).install.Root, t.TempDir()
	fetched := filepath.Join(modules, "golang.org", "toolchain@v0.0.1-go1.26.0."+platforms[Host].os+"-"+
		platforms[Host].arch)
	write(t, filepath.Join(fetched, "bin", "go"), "#!/bin/sh\nexec '"+root+"/bin/go' \"$@\"\n")
	onPath(t, `echo '{"GOVERSION": "go1.22.0", "GOMODCACHE": "`+modules+`"}'`)
	if got := must(Find(t.Context(), newCache(t), nil)).install.Root; got != root {
		t.Errorf("got %s, want %s", got, root)
	}
}

func TestShimIsAskedAgainWhenItMayChooseOtherwise(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	onPath(t, "echo >>'"+log+"'; exec '"+find(t).install.goCommand()+"' \"$@\"")
	t.Chdir(t.TempDir())
	c := newCache(t)
	asked := func(want int) {
		t.Helper()
		must(Find(t.Context(), c, nil))
		if got := len(must(os.ReadFile(log))); got != want {
			t.Fatalf("the shim ran %d times, want %d", got, want)
		}
	}
	asked(1)
	asked(1)
	write(t, ".tool-versions", "golang 1.26.0\n")
	asked(2)
}

func TestUpgradeInPlaceIsNoticed(t *testing.T) {
	c, key := newCache(t), cache.NewKey("k")
	in := installation{ToolDir: t.TempDir()}
	write(t, in.tool("compile"), "old")
	err := c.Put(key, []byte(`{"ID": "`+in.identify()+`", "ToolDir": "`+filepath.ToSlash(in.ToolDir)+`"}`))
	if err != nil {
		t.Fatal(err)
	}
	_, before := cachedInstallation(c, key)
	write(t, in.tool("compile"), "newer")
	if _, after := cachedInstallation(c, key); !before || after {
		t.Errorf("recalled before: %v, after: %v", before, after)
	}
}

func TestUsersSettingsChangeNothing(t *testing.T) {
	want := find(t)
	t.Chdir(t.TempDir())
	write(t, "go.mod", "module m\ngo 1.99\n")
	write(t, "settings", "GOFLAGS=-race\nGOEXPERIMENT=nonsense\n")
	for name, value := range map[string]string{
		"GOOS": "plan9", "GOARCH": "386", "GOFLAGS": "-nonsense", "GOWORK": "/nowhere", "GOTOOLCHAIN": "go1.99.0",
		"GOROOT": "/nowhere", "CGO_ENABLED": "1", "GOENV": must(filepath.Abs("settings")),
	} {
		t.Setenv(name, value)
	}
	tools := must(Find(t.Context(), newCache(t), nil))
	_, err := build(t.Context(), tools, mainPackage(t, tools, "a.go", hello))
	if err != nil || tools.ID() != want.ID() {
		t.Errorf("got %v with %+v", err, tools.install.Settings)
	}
}

func TestStd(t *testing.T) {
	std := find(t).Std()
	for path, want := range map[string]bool{
		"fmt": true, "unsafe": true, "math/rand/v2": true, "internal/abi": false, "log/internal": false,
	} {
		if slices.Contains(std, path) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
}

func TestNewEnough(t *testing.T) {
	for v, want := range map[string]bool{
		"go1.26rc1": true, "go1.26.1 X:jsonv2": true, "go1.27-devel_abc Mon": true, "devel go1.27-abc": true,
		"go1.100.0": true, "go1.25.9": false, "go1.9": false, "": false,
	} {
		if newEnough(v) != want {
			t.Errorf("%q: want %v", v, want)
		}
	}
}

func TestNoHomeFolder(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, "")
	}
	if _, err := Find(t.Context(), newCache(t), nil); err != nil {
		t.Error(err)
	}
}
