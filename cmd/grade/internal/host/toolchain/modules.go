package toolchain

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/grade/cmd/grade/internal/host/cache"
)

// Requirements says which modules a course needs. None of it may come from a student.
type Requirements struct {
	GoMod, GoSum []byte
	Vendor       fs.FS    // the vendor folder, or nil to use Go's module cache
	Patterns     []string // the packages to provide, as the go command takes them
}

// Modules provides the packages of a course's modules. It is safe for concurrent use.
type Modules struct {
	tools     *Toolchain
	needs     Requirements
	key       cache.Key
	packages  []string
	libraries [len(platforms)]*library

	settingsOnce sync.Once
	settings     []string
}

// Modules returns the packages that r asks for. Unless it has done so before, it has
// the go command download the modules that are missing, with the user's settings.
func (t *Toolchain) Modules(ctx context.Context, r Requirements) (*Modules, error) {
	var vendored []byte
	if r.Vendor != nil {
		vendored, _ = fs.ReadFile(r.Vendor, "modules.txt") // the go command reports its lack
	}
	parts := append([]string{"modules 1", t.ID(), string(r.GoMod), string(r.GoSum), string(vendored)}, r.Patterns...)
	m := &Modules{tools: t, needs: r, key: cache.NewKey(parts...)}
	for target, p := range platforms {
		m.libraries[target] = newLibrary(t, p)
		m.libraries[target].modules = m
	}

	list, ok := t.cache.Get(m.key)
	if !ok {
		// A package that no pattern names exactly may need what go.mod does not list.
		exact := slices.DeleteFunc(slices.Clone(r.Patterns), func(p string) bool { return strings.HasSuffix(p, "...") })
		var err error
		if len(exact) > 0 {
			_, err = m.list(ctx, nil, append([]string{"-deps"}, exact...)...)
		}
		if err == nil {
			const format = "{{if not (or .Standard .Error .DepsErrors)}}{{.ImportPath}}{{end}}"
			list, err = m.list(ctx, nil, append([]string{"-e", "-deps", "-f", format}, r.Patterns...)...)
		}
		if err != nil {
			return nil, err
		}
	}

	m.packages = slices.Sorted(strings.FieldsSeq(string(list)))
	for _, pattern := range r.Patterns {
		root := strings.TrimSuffix(pattern, "/...")
		if !slices.ContainsFunc(m.packages, func(p string) bool { return strings.HasPrefix(p+"/", root+"/") }) {
			_, err := m.list(ctx, nil, "-deps", root)
			return nil, errors.Join(fmt.Errorf("there is no package in %s", root), err)
		}
	}
	if !ok {
		_ = t.cache.Put(m.key, list) // else the next run asks again
	}
	return m, nil
}

// Has reports whether m provides the package with that import path. A nil m has none.
func (m *Modules) Has(path string) bool {
	if m == nil {
		return false
	}
	_, found := slices.BinarySearch(m.packages, path)
	return found
}

// Archives is [Toolchain.Archives] for those of pkgs that m provides.
func (m *Modules) Archives(ctx context.Context, target Target, pkgs []string) (map[string]string, error) {
	roots := slices.DeleteFunc(slices.Clone(pkgs), func(path string) bool { return !m.Has(path) })
	if len(roots) == 0 {
		return nil, nil
	}
	return m.libraries[target].files(ctx, roots)
}

// Source returns the Go files of a package that m provides, by their names.
func (m *Modules) Source(ctx context.Context, path string) (files map[string][]byte, err error) {
	key := cache.NewKey(m.key.String(), "source", path)
	if kept, ok := m.tools.cache.Get(key); ok && json.Unmarshal(kept, &files) == nil {
		return files, nil
	}

	files = map[string][]byte{}
	_, err = m.list(ctx, func(out []byte) error {
		var p sourcePackage
		err := json.Unmarshal(out, &p)
		for _, name := range p.GoFiles {
			if err == nil {
				files[name], err = os.ReadFile(filepath.Join(p.Dir, name))
			}
		}
		return err
	}, "-json=Dir,GoFiles", path)
	if err != nil {
		return nil, err
	}
	if data, err := json.Marshal(files); err == nil {
		_ = m.tools.cache.Put(key, data) // else the next run asks again
	}
	return files, nil
}

// Vendor returns what a module needs to provide m's packages without a network: go.mod,
// go.sum and the vendor folder. The files are named by their path from the module's folder.
func (m *Modules) Vendor(ctx context.Context) (files map[string][]byte, err error) {
	run := m.tools.install.goRun(platforms[Host])
	run.env = append(run.env, "GOCACHE="+ownBuildCache(m.tools.cache))
	err = m.inScratch(ctx, run, func(run goRun) error {
		if m.needs.Vendor == nil {
			imports := []byte("package imports\n")
			for _, path := range m.packages {
				imports = fmt.Appendf(imports, "import _ %q\n", path)
			}
			if err := os.WriteFile(filepath.Join(run.dir, "imports.go"), imports, 0o600); err != nil {
				return err
			}
			if _, err := run.output(ctx, "mod", "vendor"); err != nil {
				return err
			}
		}

		files = map[string][]byte{}
		fsys := os.DirFS(run.dir)
		return fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && name != "imports.go" {
				files[name], err = fs.ReadFile(fsys, name)
			}
			return err
		})
	})
	return files, err
}

// list runs go list for this machine. If not nil, read gets the output while the files
// that it names still exist.
func (m *Modules) list(ctx context.Context, read func([]byte) error, args ...string) (out []byte, err error) {
	run := m.tools.install.goRun(platforms[Host])
	run.env = append(run.env, "GOCACHE="+ownBuildCache(m.tools.cache))
	err = m.inScratch(ctx, run, func(run goRun) error {
		if out, err = run.output(ctx, append([]string{"list"}, args...)...); err != nil || read == nil {
			return err
		}
		return read(out)
	})
	return out, err
}

// inScratch calls work with run moved into a copy of the module, so that the go command
// changes none of the course's files.
func (m *Modules) inScratch(ctx context.Context, run goRun, work func(goRun) error) error {
	dir, err := m.tools.cache.TempDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	mode := "-mod=mod"
	err = errors.Join(
		os.WriteFile(filepath.Join(dir, "go.mod"), m.needs.GoMod, 0o600),
		os.WriteFile(filepath.Join(dir, "go.sum"), m.needs.GoSum, 0o600))
	if m.needs.Vendor != nil {
		mode, err = "-mod=vendor", errors.Join(err, os.CopyFS(filepath.Join(dir, "vendor"), m.needs.Vendor))
	}
	if err != nil {
		return err
	}

	m.settingsOnce.Do(func() { m.settings = m.tools.downloadSettings(ctx) })
	run.dir = dir
	flags := "GOFLAGS="
	for _, setting := range run.env {
		if strings.HasPrefix(setting, "GOFLAGS=") {
			flags = setting // the target's, such as -race
		}
	}
	run.env = slices.Concat(run.env, m.settings, []string{"GO111MODULE=on", flags + " " + mode, "PWD=" + dir})
	return work(run)
}

// downloadSettings returns the user's settings for downloading modules, which may be in
// the environment or in the file of go env -w. If those are broken, nothing is downloaded.
func (t *Toolchain) downloadSettings(ctx context.Context) (settings []string) {
	names := strings.Fields("GOPROXY GOPRIVATE GONOPROXY GONOSUMDB GOSUMDB GOINSECURE GOVCS GOAUTH GOMODCACHE")
	run := t.install.goRun(platforms[Host])
	run.env = append(run.env, "GOENV="+os.Getenv("GOENV"))
	for _, name := range names {
		run.env = append(run.env, name+"="+os.Getenv(name))
	}

	var values map[string]string
	if out, err := run.output(ctx, append([]string{"env", "-json"}, names...)...); err == nil {
		_ = json.Unmarshal(out, &values)
	}
	for name, value := range values {
		settings = append(settings, name+"="+value)
	}
	return settings
}

// Language returns the version of the language for a module whose go.mod has this go
// line, such as "1.22". It is the toolchain's own if the line is absent or newer.
func (t *Toolchain) Language(goLine string) string {
	own, asked := language(t.Version()), version.Lang("go"+goLine)
	if asked == "" || version.Compare(asked, own) > 0 {
		return own
	}
	return asked
}

// defaultGODEBUG returns the settings with which the go command makes a program of a
// module in an older version of the language behave as it did then.
func (t *Toolchain) defaultGODEBUG(ctx context.Context, lang string) (string, error) {
	if lang == "" || lang == language(t.Version()) {
		return "", nil
	}
	key := cache.NewKey("GODEBUG 1", t.ID(), lang)
	if kept, ok := t.cache.Get(key); ok {
		return string(kept), nil
	}

	m := &Modules{tools: t, needs: Requirements{GoMod: []byte("module m\ngo " + strings.TrimPrefix(lang, "go") + "\n")}}
	run := t.install.goRun(platforms[Host])
	run.env = append(run.env, "GOCACHE="+ownBuildCache(t.cache))
	var out []byte
	err := m.inScratch(ctx, run, func(run goRun) error {
		err := os.WriteFile(filepath.Join(run.dir, "main.go"), []byte("package main\n"), 0o600)
		if err == nil {
			out, err = run.output(ctx, "list", "-f", "{{.DefaultGODEBUG}}")
		}
		return err
	})
	if out = bytes.TrimSpace(out); err == nil {
		_ = t.cache.Put(key, out) // else the next run asks again
	}
	return string(out), err
}
