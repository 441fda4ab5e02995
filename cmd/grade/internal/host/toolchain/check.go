package toolchain

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/token"
	"go/types"
	"go/version"
	"io"
	"os"
	"runtime"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// Check type-checks files as the package path, and returns every type error,
// soft ones too. An import is looked up in extra, then in the standard library,
// whose packages are the same objects in every call; their positions are not
// in fset. info may be nil. The last result is the grader's own failure.
//
// If extra has path itself, files are checked as an addition to that package, and see
// its unexported names too. That package does not change.
//
// It runs in this process, without limits. Give it untrusted source only after
// [Toolchain.Compile], which does the same work first, hit no limit on that.
func (t *Toolchain) Check(ctx context.Context, path string, fset *token.FileSet, files []*ast.File,
	info *types.Info, extra map[string]*types.Package,
) (*types.Package, []types.Error, error) {
	t.checking.Lock()
	defer t.checking.Unlock()
	imports, err := t.importAll(ctx, files, extra)
	if err != nil {
		return nil, nil, err
	}

	var mistakes []types.Error
	config := types.Config{
		Importer: imports,
		Sizes:    types.SizesFor("gc", "amd64"),
		Error: func(err error) {
			if mistake, ok := errors.AsType[types.Error](err); ok {
				mistakes = append(mistakes, mistake)
			}
		},
	}
	if !t.newerThanGrader() {
		config.GoVersion = language(t.Version())
	}

	pkg := types.NewPackage(path, "")
	if base := extra[path]; base != nil {
		for _, name := range base.Scope().Names() {
			pkg.Scope().Insert(base.Scope().Lookup(name))
		}
	}
	_ = types.NewChecker(&config, fset, pkg, info).Files(files) // its error is the first of mistakes
	return pkg, mistakes, nil
}

func (t *Toolchain) newerThanGrader() bool {
	return version.Compare(language(t.Version()), language(runtime.Version())) > 0
}

// packageSet imports from a map.
type packageSet map[string]*types.Package

func (s packageSet) Import(path string) (*types.Package, error) {
	if pkg := s[path]; pkg != nil {
		return pkg, nil
	}
	return nil, errors.New("not in the standard library")
}

// stdImporter adds the standard packages paths to a set.
type stdImporter interface {
	load(ctx context.Context, paths []string, into packageSet) error
}

// importAll loads what files import beforehand, so that a failure to do so is
// never taken for a type error.
func (t *Toolchain) importAll(ctx context.Context, files []*ast.File, extra packageSet) (packageSet, error) {
	imports := packageSet{"unsafe": types.Unsafe}
	var std []string
	for _, path := range importPaths(files) {
		switch {
		case extra[path] != nil:
			imports[path] = extra[path]
		case path != "unsafe" && t.isStd(path):
			std = append(std, path)
		}
	}
	if err := ctx.Err(); err != nil || len(std) == 0 {
		return imports, err
	}

	if t.std == nil && t.newerThanGrader() {
		t.std = newSourceImporter(t) // a newer compiler's export data may be unreadable
	} else if t.std == nil {
		t.std = newExportImporter(t)
	}
	return imports, t.std.load(ctx, std, imports)
}

// importPaths goes by the declarations, as go/types does: a syntax tree that
// was rewritten may have a stale list of imports.
func importPaths(files []*ast.File) (paths []string) {
	for _, file := range files {
		for _, decl := range file.Decls {
			group, ok := decl.(*ast.GenDecl)
			if !ok {
				continue
			}
			for _, spec := range group.Specs {
				if spec, ok := spec.(*ast.ImportSpec); ok {
					path := gosrc.ImportPath(spec)
					paths = append(paths, path)
				}
			}
		}
	}
	return paths
}

// exportImporter reads the export data in the host's archives.
type exportImporter struct {
	tools    *Toolchain
	importer types.Importer
	archives map[string]string
}

func newExportImporter(t *Toolchain) *exportImporter {
	e := &exportImporter{tools: t}
	e.importer = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(e.archives[path])
	})
	return e
}

func (e *exportImporter) load(ctx context.Context, paths []string, into packageSet) (err error) {
	if e.archives, err = e.tools.Archives(ctx, Host, paths); err != nil {
		return err
	}
	if err = e.read(paths, into); err == nil {
		return nil
	}

	repaired, repairErr := e.tools.libraries[Host].repair(ctx, e.archives, true)
	if repaired == nil || repairErr != nil {
		return errors.Join(err, repairErr)
	}
	e.archives = repaired
	return e.read(paths, into)
}

func (e *exportImporter) read(paths []string, into packageSet) (err error) {
	defer func() {
		if p := recover(); p != nil { // the reader's way to refuse bad data
			err = fmt.Errorf("reading the standard library's types: %v", p)
		}
	}()
	for _, path := range paths {
		if into[path], err = e.importer.Import(path); err != nil {
			return fmt.Errorf("reading the standard library's types: %w", err)
		}
	}
	return nil
}
