package toolchain

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"

	"example.com/grade/cmd/grade/internal/host/cache"
)

// sourceImporter type-checks the standard library's declarations from source.
// That is slower than export data, but works for a Go of any later release.
type sourceImporter struct {
	tools *Toolchain
	fset  *token.FileSet
	done  packageSet
}

// sourcePackage is a package as go list describes it.
type sourcePackage struct {
	ImportPath, Dir  string
	GoFiles, Imports []string
	ImportMap        map[string]string // how vendored imports are written
}

func newSourceImporter(t *Toolchain) *sourceImporter {
	return &sourceImporter{tools: t, fset: token.NewFileSet(), done: packageSet{"unsafe": types.Unsafe}}
}

func (s *sourceImporter) load(ctx context.Context, paths []string, into packageSet) error {
	if slices.ContainsFunc(paths, func(path string) bool { return s.done[path] == nil }) {
		listed, err := s.tools.listSource(ctx)
		if err != nil {
			return err
		}
		for _, path := range paths {
			if err := s.check(listed, path); err != nil {
				return fmt.Errorf("reading the standard library's source: %w", err)
			}
		}
	}
	for _, path := range paths {
		into[path] = s.done[path]
	}
	return nil
}

// listSource returns the standard packages, by import path.
func (t *Toolchain) listSource(ctx context.Context) (map[string]sourcePackage, error) {
	key := cache.NewKey("standard source 1", t.ID())
	out, ok := t.cache.Get(key)
	if !ok {
		var err error
		run := t.install.goRun(platforms[Host])
		run.env = append(run.env, "GOCACHE="+ownBuildCache(t.cache))
		out, err = run.output(ctx, "list", "-e", "-json=ImportPath,Dir,GoFiles,Imports,ImportMap", "std")
		if err != nil {
			return nil, err
		}
		_ = t.cache.Put(key, out) // else the next run asks again
	}

	listed := map[string]sourcePackage{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p sourcePackage
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		listed[p.ImportPath] = p
	}
	return listed, nil
}

// check adds path to s.done. It lets syntax and type errors pass: those are
// features newer than this program, and cost only the declarations that use them.
func (s *sourceImporter) check(listed map[string]sourcePackage, path string) error {
	if s.done[path] != nil {
		return nil
	}

	p := listed[path]
	imports := packageSet{}
	for _, dependency := range p.Imports {
		if err := s.check(listed, dependency); err != nil {
			return err
		}
		imports[dependency] = s.done[dependency]
	}
	for written, dependency := range p.ImportMap {
		imports[written] = s.done[dependency]
	}

	var files []*ast.File
	for _, name := range p.GoFiles {
		name = filepath.Join(p.Dir, name)
		source, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		file, _ := parser.ParseFile(s.fset, name, source, parser.SkipObjectResolution|parser.AllErrors)
		files = append(files, file)
	}

	config := types.Config{
		Importer: imports, IgnoreFuncBodies: true, Sizes: types.SizesFor("gc", "amd64"), Error: func(error) {},
	}
	s.done[path], _ = config.Check(path, s.fset, files, nil)
	return nil
}
