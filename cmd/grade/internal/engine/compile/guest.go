package compile

import (
	"context"
	"fmt"
	gobuild "go/build"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/guest"
	"example.com/grade/cmd/grade/internal/guest/gate"
	"example.com/grade/cmd/grade/internal/guest/harness"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

const (
	guestPath   = "example.com/grade/cmd/grade/internal/guest/"
	harnessPath = guestPath + "harness"
	gotestPath  = guestPath + "gotest"
	bootPath    = guestPath + "boot"
)

// Every submission is made to import boot, so its init runs before theirs.
// A program that links several gives InitTasks a value.
const bootSource = `package boot

import (
	_ "unsafe"

	"` + harnessPath + `"
)

//go:linkname InitTasks
var InitTasks [][]*uint32

func init() { harness.Start(InitTasks) }

//go:noinline
func Initialising(path string) bool { return harness.Initialising(path) }

//go:noinline
func Broken(function string) { harness.Broken(function) }

//go:noinline
func Cover(statement int) { harness.Cover(statement) }
`

// A bootKind says which guest packages a program gets.
type bootKind uint8

const (
	stepBoot bootKind = iota
	// With testBoot, boot imports gotest too, which is then ready before any of the student's code runs.
	testBoot
)

// guestArchives holds the compiled guest packages of one bootKind.
type guestArchives struct {
	archives map[string]string
	imports  []string // the standard packages that they need
}

// A Guest holds the packages that are linked into every program, for one target.
// The compilers of all exercises share it. It is safe for concurrent use.
type Guest struct {
	tools  *toolchain.Toolchain
	cache  *cache.Cache
	target toolchain.Target

	onFallback  func(error)
	cannotShare atomic.Bool

	mutex sync.Mutex
	built [testBoot + 1]guestArchives
}

// NewGuest returns the guest packages for a target. They are built on first use.
//
// onFallback, if not nil, is told each time that a fast path has failed and a
// slower route is taken. It is not told when a fast path declines a submission,
// nor about work that was cancelled. It may be called from any goroutine.
func NewGuest(tools *toolchain.Toolchain, c *cache.Cache, target toolchain.Target, onFallback func(error)) *Guest {
	return &Guest{tools: tools, cache: c, target: target, onFallback: onFallback}
}

// StopSharing records that a shared program failed to prove, at its start, that
// it keeps its submissions apart. Later builds use [Apart].
func (g *Guest) StopSharing(cause error) {
	g.cannotShare.Store(true)
	g.fellBack(fmt.Errorf("programs are no longer shared: %w", cause))
}

// WarmLibrary compiles the whole standard library for this guest.
func (g *Guest) WarmLibrary(ctx context.Context) error {
	_, err := g.tools.Archives(ctx, g.target, g.tools.Std())
	return err
}

func (g *Guest) fellBack(cause error) {
	if g.onFallback != nil {
		g.onFallback(cause)
	}
}

// resolve returns the archives of the guest packages and of the standard
// packages std, with all that they depend on.
func (g *Guest) resolve(ctx context.Context, std []string) (map[string]string, error) {
	return g.resolveFor(ctx, stepBoot, std)
}

// resolveFor is resolve with a choice of guest packages.
func (g *Guest) resolveFor(ctx context.Context, boot bootKind, std []string) (map[string]string, error) {
	g.mutex.Lock()
	var err error
	if g.built[boot].archives == nil || !allExist(g.built[boot].archives) {
		err = g.build(ctx, boot)
	}
	own, imports := g.built[boot].archives, g.built[boot].imports
	g.mutex.Unlock()
	if err != nil {
		return nil, err
	}

	archives, err := g.tools.Archives(ctx, g.target, slices.Concat(imports, std))
	if err == nil {
		maps.Copy(archives, own)
	}
	return archives, err
}

// allExist notices a cache that was emptied under a long run.
func allExist(archives map[string]string) bool {
	for _, path := range archives {
		if _, err := os.Stat(path); err != nil {
			return false
		}
	}
	return true
}

// build compiles the guest packages, or finds them in the cache. The caller holds g.mutex.
func (g *Guest) build(ctx context.Context, boot bootKind) error {
	paths := []string{guestPath + "value", guestPath + "wire", guestPath + "gate", harnessPath}
	packages, bootText := []fs.FS{value.Source, wire.Source, gate.Source, harness.Source}, bootSource
	if boot == testBoot {
		paths, packages = append(paths, gotestPath), append(packages, guest.GoTestSource())
		bootText = strings.Replace(bootText, "import (", fmt.Sprintf("import (_ %q", gotestPath), 1)
	}
	paths = append(paths, bootPath)

	var sources [][]course.File
	for _, fsys := range packages {
		files, err := g.filesFor(fsys)
		if err != nil {
			return err
		}
		sources = append(sources, files)
	}
	sources = append(sources, []course.File{{Name: "boot.go", Data: []byte(bootText)}})

	var imports []string
	key := []string{"guest", g.tools.ID(), fmt.Sprint(g.target)}
	for _, file := range slices.Concat(sources...) {
		tree, err := parser.ParseFile(token.NewFileSet(), file.Name, file.Data, parser.ImportsOnly)
		if err != nil {
			return err
		}
		imports = append(imports, gosrc.ImportPaths(tree)...)
		key = append(key, string(file.Data))
	}
	slices.Sort(imports)
	imports = slices.Compact(imports)
	archives, err := g.tools.Archives(ctx, g.target, imports)
	if err != nil {
		return err
	}

	own, digest := map[string]string{}, cache.NewKey(key...).String()
	for i, path := range paths {
		own[path], err = g.cache.File(cache.NewKey(digest, path), func(out string) error {
			return g.compileFiles(ctx, sources[i], toolchain.Package{Path: path, Imports: archives, Out: out, Unwatched: true})
		})
		if err != nil {
			// Not wrapped: a rejection here is no verdict on a submission.
			return fmt.Errorf("building the harness: %s", err.Error())
		}
		archives[path] = own[path]
	}
	g.built[boot] = guestArchives{own, imports}
	return nil
}

// filesFor returns the files in fsys that belong to the target system.
func (g *Guest) filesFor(fsys fs.FS) ([]course.File, error) {
	system := gobuild.Context{
		GOOS: runtime.GOOS, GOARCH: runtime.GOARCH, Compiler: "gc",
		OpenFile: func(name string) (io.ReadCloser, error) { return fsys.Open(name) },
	}
	if g.target == toolchain.Wasm {
		system.GOOS, system.GOARCH = "wasip1", "wasm"
	}

	names, err := fs.Glob(fsys, "*.go")
	var files []course.File
	for _, name := range names {
		if match, _ := system.MatchFile("", name); !match || name == "source.go" || gosrc.IsTestName(name) {
			continue
		}
		data, err := fs.ReadFile(fsys, name)
		if err != nil {
			return nil, err
		}
		files = append(files, course.File{Name: name, Data: data})
	}
	return files, err
}

// compileFiles writes files to pkg.Dir, or else to scratch, and compiles them.
func (g *Guest) compileFiles(ctx context.Context, files []course.File, pkg toolchain.Package) (err error) {
	if pkg.Dir == "" {
		if pkg.Dir, err = g.cache.TempDir(); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(pkg.Dir) }()
	}

	pkg.Target = g.target
	for _, file := range files {
		if err := os.WriteFile(filepath.Join(pkg.Dir, file.Name), file.Data, 0o600); err != nil {
			return err
		}
		pkg.Files = append(pkg.Files, file.Name)
	}
	return g.tools.Compile(ctx, pkg)
}
