package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	wasi "github.com/tetratelabs/wazero/experimental/sys"

	"example.com/grade/cmd/grade/internal/host/testenv"
)

// largestFile finds the machine code in a cache.
func largestFile(t *testing.T, dir string) (path string, info fs.FileInfo) {
	t.Helper()
	check(t, filepath.WalkDir(dir, func(candidate string, _ fs.DirEntry, _ error) error {
		other, err := os.Lstat(candidate)
		if err == nil && (info == nil || other.Size() > info.Size()) {
			path, info = candidate, other
		}
		return err
	}))
	if info.Size() < 1<<20 {
		t.Fatal("no machine code in the cache")
	}
	return path, info
}

// closeIdleHosts makes the next guest of spec load its module anew.
func closeIdleHosts(t *testing.T, spec Spec) {
	t.Helper()
	module, err := identify(spec)
	check(t, err)
	for h := takeIdleHost(module); h != nil; h = takeIdleHost(module) {
		h.close()
	}
}

func TestMachineCodeIsCached(t *testing.T) {
	closeIdleHosts(t, newSpec(t, Wasm))
	run := func() *guest {
		g := startGuest(t, newSpec(t, Wasm))
		g.says("2178309", "calls")
		return g
	}
	run()
	path, _ := largestFile(t, cacheDir)
	content, err := os.ReadFile(path)
	check(t, err)
	clear(content[200:2000]) // the offsets of functions, which wazero does not check
	check(t, os.WriteFile(path, content, 0o666))

	cold, warm := run().base.CPU, run().base.CPU
	if warm > cold/2 {
		t.Errorf("the cache was not repaired: preparing took %v of CPU time, and then %v", cold, warm)
	}
}

func TestUnusableCacheCostsOnlyTime(t *testing.T) {
	testenv.Slow(t)
	spec := newSpec(t, Wasm)
	spec.CacheDir = spec.Stderr.Name()
	closeIdleHosts(t, spec)
	startGuest(t, spec).says("hello", "echo", "hello")
}

func TestTrapReadsAsFatalError(t *testing.T) {
	const callsItself = "\x00asm\x01\x00\x00\x00" +
		"\x01\x04\x01\x60\x00\x00" + // a type: func()
		"\x03\x02\x01\x00" + // a function of that type
		"\x07\x0a\x01\x06_start\x00\x00" + // exported
		"\x0a\x06\x01\x04\x00\x10\x00\x0b" // whose body is "call 0"
	spec := newSpec(t, Wasm)
	spec.Program, spec.CacheDir = filepath.Join(t.TempDir(), "trap.wasm"), ""
	check(t, os.WriteFile(spec.Program, []byte(callsItself), 0o666))
	startGuest(t, spec).diesWith("fatal error: stack overflow")
}

func TestWasmNeedsServeIfChild(t *testing.T) {
	canHost.Store(false)
	defer canHost.Store(true)
	if _, err := Start(t.Context(), newSpec(t, Wasm)); err == nil {
		t.Error("started a host that would run main")
	}
}

// Go cleans a path before the host sees it, but the host does not rely on that.
func TestGuestFSChecksPathsItself(t *testing.T) {
	spec := newSpec(t, Wasm)
	files, err := newGuestFS(spec)
	check(t, err)
	for _, name := range []string{
		"..", "work/../..", "work/../new", "/work/new", "work/.. /new", "work/a\x00", "streams/stdin/../new",
	} {
		if _, errno := files.OpenFile(name, wasi.O_CREAT|wasi.O_RDWR, 0o666); errno != wasi.EACCES {
			t.Errorf("opening %q: %v", name, errno)
		}
	}
	if errno := files.Rmdir("work/"); errno != wasi.EACCES {
		t.Errorf("removing the working folder: %v", errno)
	}
}

func TestGuestFSCountsOpenFiles(t *testing.T) {
	files, err := newGuestFS(newSpec(t, Wasm))
	check(t, err)
	files.open = maxOpenFiles - 1
	for range 2 {
		last, errno := files.OpenFile("work", wasi.O_RDONLY, 0)
		if errno != 0 {
			t.Fatal(errno)
		}
		if _, errno := files.OpenFile("work", wasi.O_RDONLY, 0); errno == 0 {
			t.Error("opened one file too many")
		}
		if errno := last.Close(); errno != 0 {
			t.Fatal(errno)
		}
	}
}
