// Package toolchain drives the Go installation on this machine. [Find] locates
// it, [Toolchain.Archives] provides the compiled standard library, and
// [Toolchain.Compile], [Toolchain.Link] and [Toolchain.Check] work on source.
//
// It starts the compiler and linker directly, which is several times as fast as
// the go command, and caches what only the go command can tell. Programs are
// built for this machine or for WebAssembly, whatever the user's Go settings
// are. Only the race detector brings in cgo. Only [Toolchain.Modules] downloads.
//
// A [*Rejection] is the only error that blames the source. Any other error is a
// failure of the grader or the machine.
package toolchain

import (
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Target is what a program is built to run on.
type Target int

// The targets.
const (
	Host Target = iota // this machine
	Wasm               // WebAssembly with WASI preview 1
	Race               // this machine, with the race detector; see [Toolchain.CanRace]
)

// platform is a target as Go names it.
type platform struct {
	os, arch string
	race     bool
}

var platforms = [...]platform{
	Host: {os: runtime.GOOS, arch: runtime.GOARCH},
	Wasm: {os: "wasip1", arch: "wasm"},
	Race: {os: runtime.GOOS, arch: runtime.GOARCH, race: true},
}

func (p platform) env() []string {
	env := []string{"GOOS=" + p.os, "GOARCH=" + p.arch}
	if p.race {
		env = append(env, raceEnv()...)
	}
	return env
}

// Toolchain is one Go installation. It is safe for concurrent use.
type Toolchain struct {
	install     installation
	cache       *cache.Cache
	preparing   func() // tells the user, once, that slow work has begun
	libraries   [len(platforms)]*library
	interactive bool         // see Interactive
	running     atomic.Int32 // how many compilers and linkers are running
	race        raceSupport

	checking sync.Mutex // held during Check; guards std
	std      stdImporter
}

// TimeZones returns the path of the time zone database that comes with Go.
func (t *Toolchain) TimeZones() string {
	return filepath.Join(t.install.Root, "lib", "time", "zoneinfo.zip")
}

// Find returns the toolchain of the go command on PATH. Its error tells the user
// what to do if Go is missing, too old or broken. It starts no process if it has
// seen that installation before.
//
// The toolchain uses c, which must stay open for as long. If not nil, notify is
// called at most once, from any goroutine, when the standard library has to be
// compiled.
func Find(ctx context.Context, c *cache.Cache, notify func(i18n.Text)) (*Toolchain, error) {
	install, err := findInstallation(ctx, c)
	if err != nil {
		return nil, err
	}

	preparing := sync.OnceFunc(func() {
		if notify != nil {
			notify(i18n.T(
				"preparing the toolchain; this is only needed once",
				"de toolchain wordt klaargezet; dat hoeft maar één keer"))
		}
	})
	return newToolchain(install, c, preparing), nil
}

func newToolchain(install installation, c *cache.Cache, preparing func()) *Toolchain {
	t := &Toolchain{install: install, cache: c, preparing: preparing}
	for target, p := range platforms {
		t.libraries[target] = newLibrary(t, p)
	}
	return t
}

// Version returns Go's version, such as "go1.26.1".
func (t *Toolchain) Version() string { return t.install.Version }

// ID returns a string that changes whenever the toolchain does. It belongs in
// the cache key of all that the toolchain builds.
func (t *Toolchain) ID() string { return t.install.ID }

// Std returns, sorted, every standard package that a program can import.
// The compiler doesn't stop an import of an internal one; the caller must.
func (t *Toolchain) Std() []string { return slices.Clone(t.install.Std) }

func (t *Toolchain) isStd(path string) bool {
	_, found := slices.BinarySearch(t.install.Std, path)
	return found
}
