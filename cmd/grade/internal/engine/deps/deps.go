// Package deps provides the packages that an exercise's code imports from outside the
// standard library: those in the skeleton's subfolders, those that it shares with the rest
// of its course, and those of the modules that its go.mod requires.
//
// Only the teacher's files decide what is provided, and so what is downloaded.
package deps

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"sync"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A Set holds those packages for one exercise. It is safe for concurrent use.
type Set struct {
	tools    *toolchain.Toolchain
	exercise *course.Exercise
	std      []string

	fetchOnce sync.Once
	modules   *toolchain.Modules
	fetchErr  error

	mutex   sync.Mutex
	checked map[string]*types.Package // nil for a path that is unknown, or is being checked
}

// New returns the set for ex. It does no work yet.
func New(tools *toolchain.Toolchain, ex *course.Exercise) *Set {
	return &Set{tools: tools, exercise: ex, std: tools.Std(), checked: map[string]*types.Package{}}
}

// Std returns, sorted, the standard packages. The caller must not change the list.
func (s *Set) Std() []string { return s.std }

// IsStd reports whether an import path is that of a standard package.
func (s *Set) IsStd(importPath string) bool {
	_, found := slices.BinarySearch(s.std, importPath)
	return found || importPath == "unsafe"
}

// Modules returns the packages of other modules that the teacher's files import or that
// `imports` allows, or nil if there are none. The first call downloads what is missing.
func (s *Set) Modules(ctx context.Context) (*toolchain.Modules, error) {
	s.fetchOnce.Do(func() {
		m, patterns := &s.exercise.Module, s.patterns()
		if len(patterns) == 0 {
			return
		}
		s.modules, s.fetchErr = s.tools.Modules(ctx, requirements(m, patterns))
		if s.fetchErr != nil && ctx.Err() == nil {
			s.fetchErr = cannotGet(m, s.fetchErr)
		}
	})
	return s.modules, s.fetchErr
}

func cannotGet(m *course.Module, cause error) error {
	return i18n.Errorf("%s: cannot get the modules that it requires: %v",
		"%s: kan de vereiste modules niet ophalen: %v", path.Join(m.Dir, "go.mod"), cause)
}

// patterns returns what to ask the go command for, sorted.
func (s *Set) patterns() (patterns []string) {
	ex, m := s.exercise, &s.exercise.Module
	if len(m.Requires) == 0 {
		return nil
	}

	packages := slices.Concat(ex.SkeletonPackages, ex.ReferencePackages)
	tests := slices.Concat(ex.Tests.Visible, ex.Tests.Hidden)
	pending := gosrc.Imports(slices.Concat(ex.Skeleton, ex.Reference, tests))
	for _, test := range tests {
		pending = append(pending, path.Join(m.Path, test.Folder()))
	}
	// A student's own tests may use any part of a module that the teacher's use.
	for _, importPath := range gosrc.Imports(slices.Concat(ex.Tests.Starter, ex.Tests.Model)) {
		pending = append(pending, importPath)
		for _, module := range m.Requires {
			if _, ok := course.Below(importPath, module); ok && m.Shared[importPath] == nil {
				patterns = append(patterns, module+"/...")
			}
		}
	}
	for _, allowed := range ex.Imports.Allow {
		if m.Shared[allowed] != nil {
			pending = append(pending, allowed)
		} else if m.Provides(allowed) {
			patterns = append(patterns, allowed+"/...")
		}
		for _, module := range m.Requires {
			if rest, ok := course.Below(module, allowed); ok && rest != "" {
				patterns = append(patterns, module+"/...")
			}
		}
	}

	for seen := map[string]bool{}; len(pending) > 0; pending = pending[1:] {
		importPath := pending[0]
		switch folder, own := m.FolderOf(importPath, course.Submission{}); {
		case seen[importPath] || s.IsStd(importPath):
		case own:
			pending = append(pending, gosrc.Imports(course.InFolder(packages, folder))...)
		case m.Shared[importPath] != nil:
			pending = append(pending, gosrc.Imports(m.Shared[importPath])...)
		case m.Provides(importPath):
			patterns = append(patterns, importPath)
		}
		seen[importPath] = true
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// Check is [toolchain.Toolchain.Check], but also finds the imports that s provides.
func (s *Set) Check(ctx context.Context, path string, fset *token.FileSet, files []*ast.File,
	info *types.Info, extra map[string]*types.Package,
) (*types.Package, []types.Error, error) {
	s.mutex.Lock()
	all, err := s.importAll(ctx, files, extra)
	s.mutex.Unlock()
	if err != nil {
		return nil, nil, err
	}
	return s.tools.Check(ctx, path, fset, files, info, all)
}

// importAll returns extra, with the types of the other packages that files import from s.
func (s *Set) importAll(ctx context.Context, files []*ast.File, extra map[string]*types.Package,
) (_ map[string]*types.Package, err error) {
	all := map[string]*types.Package{}
	maps.Copy(all, extra)
	for _, file := range files {
		for _, importPath := range gosrc.ImportPaths(file) {
			if all[importPath] != nil || s.IsStd(importPath) {
				continue
			}
			if all[importPath], err = s.declarations(ctx, importPath); err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}

// declarations type-checks a package without its bodies. It is nil if s does not provide it.
// Mistakes are for the compiler to report.
func (s *Set) declarations(ctx context.Context, importPath string) (*types.Package, error) {
	// The reference may know the exercise's packages by other paths than the skeleton does.
	if folder, own := s.exercise.Module.FolderOf(importPath, course.Submission{}); own {
		importPath = path.Join(s.exercise.Module.Path, folder)
	}
	if pkg, begun := s.checked[importPath]; begun {
		return pkg, nil
	}
	source, err := s.source(ctx, importPath)
	if err != nil || len(source) == 0 {
		return nil, err
	}

	s.checked[importPath] = nil
	fset := token.NewFileSet()
	files, _ := gosrc.Parse(fset, "", source, parser.AllErrors)
	for _, file := range files {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok {
				f.Body = nil
			}
		}
	}
	imported, err := s.importAll(ctx, files, nil)
	if err == nil {
		s.checked[importPath], _, err = s.tools.Check(ctx, importPath, fset, files, nil, imported)
	}
	if err != nil {
		delete(s.checked, importPath)
	}
	return s.checked[importPath], err
}

func (s *Set) source(ctx context.Context, importPath string) (files []course.File, err error) {
	m := &s.exercise.Module
	if folder, own := m.FolderOf(importPath, course.Submission{}); own {
		return course.InFolder(s.exercise.SkeletonSubmission().Source(), folder), nil
	}
	if shared := m.Shared[importPath]; shared != nil {
		return shared, nil
	}

	modules, err := s.Modules(ctx)
	if err != nil || !modules.Has(importPath) {
		return nil, err
	}
	source, err := modules.Source(ctx, importPath)
	for _, name := range slices.Sorted(maps.Keys(source)) {
		files = append(files, course.File{Name: name, Data: source[name]})
	}
	return files, err
}
