package workspace

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// This file gives students the module that an exercise is part of, so that its import paths
// mean the same to them, and plain go test works.

// publicImports returns what the code that students get imports, or may import, directly or by
// way of the course's shared packages.
func publicImports(ex *course.Exercise) []string {
	imports := slices.Concat(gosrc.Imports(ex.SkeletonSubmission().Source()), gosrc.Imports(ex.Tests.Visible), ex.Imports.Allow)
	for i := 0; i < len(imports); i++ {
		for _, next := range gosrc.Imports(ex.Module.Shared[imports[i]]) {
			if !slices.Contains(imports, next) {
				imports = append(imports, next)
			}
		}
	}
	return imports
}

// needsModule reports whether ex depends on the path, the requirements or the version of its module.
func needsModule(ex *course.Exercise) bool {
	m := &ex.Module
	return len(ex.SkeletonPackages) > 0 || ex.HasTests() && m.GoMod != nil ||
		slices.ContainsFunc(publicImports(ex), func(importPath string) bool {
			_, own := course.Below(importPath, m.Path)
			return own && ex.HasTests() || m.Shared[importPath] != nil || m.Provides(importPath)
		})
}

// moduleFiles returns the go.mod, the go.sum and the vendor folder of ex's module, if students
// need those. They are named by their path from the go.mod's folder.
func moduleFiles(ex *course.Exercise) (files []course.File, err error) {
	m := &ex.Module
	if m.GoMod == nil || !needsModule(ex) {
		return nil, nil
	}
	files = []course.File{{Name: "go.mod", Data: m.GoMod}}
	if m.GoSum != nil {
		files = append(files, course.File{Name: "go.sum", Data: m.GoSum})
	}
	if m.Vendor == nil {
		return files, nil
	}

	err = fs.WalkDir(m.Vendor, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(m.Vendor, name)
		files = append(files, course.File{Name: path.Join("vendor", name), Data: data})
		return err
	})
	return files, err
}

// addModule adds to p what ex needs of its module, outside its own folder. If the course has
// no go.mod, the exercise gets one for goVersion.
func (p *Parcel) addModule(fsys fs.FS, ex *course.Exercise, goVersion string) error {
	m := &ex.Module
	if m.GoMod == nil && needsModule(ex) {
		p.addToSkeleton(course.File{Name: "go.mod", Data: fmt.Appendf(nil, "module %s\n\ngo %s\n", m.Path, goVersion)})
	}
	if m.Dir == "." {
		files, err := moduleFiles(ex)
		if err != nil {
			return err
		}
		for _, file := range files {
			p.files[file.Name] = file.Data
		}
	}

	for _, importPath := range publicImports(ex) {
		for _, file := range m.Shared[importPath] {
			if strings.HasPrefix(file.Name, "reference/") {
				return fmt.Errorf("%s imports %s, which students may not have", exerciseDir(ex.Name), file.Folder())
			}
			if !strings.HasPrefix(file.Name, "exercises/") { // that is another exercise's to hand out
				p.files[file.Name] = file.Data
			}
			// It may be part of a module that go.mod replaces by a folder.
			for dir := file.Folder(); dir != "." && dir != ""; dir = path.Dir(dir) {
				if goMod, err := fs.ReadFile(fsys, path.Join(dir, "go.mod")); err == nil {
					p.files[path.Join(dir, "go.mod")] = goMod
				}
			}
		}
	}
	return nil
}
