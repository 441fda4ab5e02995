package toolchain

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"sync"
	"time"

	"example.com/grade/cmd/grade/internal/host/cache"
)

// recheckAfter is how long an archive is taken to be there without looking.
// If it goes in between, the tool that misses it is run again.
const recheckAfter = 5 * time.Second

// TestDeps is the internal package that a program of tests imports. It is the only one that
// [Toolchain.Archives] can be asked for.
const TestDeps = "testing/internal/testdeps"

// Archives returns the compiled standard packages pkgs, all that they depend on
// and the runtime, as a new map from import path to file. It leaves out "unsafe"
// and what is not in [Toolchain.Std], for the compiler to complain about.
// Only a package that was never asked for, or whose archive is gone or damaged,
// takes a go command.
func (t *Toolchain) Archives(ctx context.Context, target Target, pkgs []string) (map[string]string, error) {
	roots := []string{"runtime"}
	if target == Race {
		roots = append(roots, racePackages()...)
	}
	for _, path := range pkgs {
		if path != "unsafe" && t.isStd(path) || path == TestDeps {
			roots = append(roots, path)
		}
	}
	return t.libraries[target].files(ctx, roots)
}

// library is the part of the standard library that is compiled for a platform.
type library struct {
	tools    *Toolchain
	platform platform
	modules  *Modules      // if not nil, the library has their packages too
	building chan struct{} // full while the go command runs

	mu       sync.Mutex
	archives map[string]*archive // nil until first used
	unsaved  bool
}

func newLibrary(t *Toolchain, p platform) *library {
	return &library{tools: t, platform: p, building: make(chan struct{}, 1)}
}

// files returns the archives of roots and their dependencies, and builds those
// that are missing.
func (l *library) files(ctx context.Context, roots []string) (map[string]string, error) {
	if files, ok := l.lookUp(roots); ok {
		return files, nil
	}

	select {
	case l.building <- struct{}{}:
		defer func() { <-l.building }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if files, ok := l.lookUp(roots); ok { // built while this call waited
		return files, nil
	}
	built, err := l.build(ctx, roots)
	if err != nil {
		return nil, err
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	maps.Copy(l.archives, built)
	l.save()
	files := make(map[string]string, len(built))
	for path, a := range built {
		files[path] = a.file
	}
	return files, nil
}

// lookUp returns the files of roots and their dependencies, if all are whole.
func (l *library) lookUp(roots []string) (files map[string]string, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.archives == nil {
		l.archives = l.load()
	}

	files, ok = make(map[string]string, len(l.archives)), true
	now := time.Now()
	var visit func(paths []string)
	visit = func(paths []string) {
		for _, path := range paths {
			if _, done := files[path]; done || path == "unsafe" || path == "C" {
				continue
			}
			a := l.archives[path]
			if a == nil {
				ok = false
				continue
			}
			// Go on after a bad one, so that one build repairs all.
			if now.Sub(a.seen) > recheckAfter && !l.verify(a) {
				ok = false
			}
			files[path] = a.file
			visit(a.imports)
		}
	}
	visit(roots)

	if ok && l.unsaved {
		l.save()
	}
	return files, ok
}

func (l *library) verify(a *archive) bool {
	before := a.verified
	ok := a.verify()
	l.unsaved = l.unsaved || a.verified != before
	return ok
}

// repair looks at the standard archives among imports after a tool has failed,
// and reads them all if thorough. If one is not whole, it returns imports anew
// with that rebuilt; else nil.
func (l *library) repair(ctx context.Context, imports map[string]string, thorough bool) (map[string]string, error) {
	var roots []string
	whole := true
	l.mu.Lock()
	for path, file := range imports {
		a := l.archives[path]
		if a == nil || filepath.Base(a.file) != filepath.Base(file) {
			continue // the caller's own
		}
		if thorough {
			a.verified = ""
		}
		roots = append(roots, path)
		whole = l.verify(a) && a.file == file && whole
	}
	l.mu.Unlock()
	if whole {
		return nil, nil
	}

	files, err := l.files(ctx, roots)
	repaired := maps.Clone(imports)
	maps.Copy(repaired, files)
	return repaired, err
}

func (l *library) key() cache.Key {
	if l.modules != nil {
		return cache.NewKey("archives 2", l.modules.key.String(), fmt.Sprint(l.platform))
	}
	return cache.NewKey("archives 1", l.tools.ID(), fmt.Sprint(l.platform))
}

func (l *library) load() map[string]*archive {
	text, _ := l.tools.cache.Get(l.key())
	return parseArchives(text)
}

// save writes the list of archives to the cache, and keeps what other graders
// have added meanwhile.
func (l *library) save() {
	all := l.load()
	maps.Copy(all, l.archives)
	_ = l.tools.cache.Put(l.key(), formatArchives(all)) // else the next run asks again
	l.unsaved = false
}
