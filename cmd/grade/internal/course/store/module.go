package store

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// readModule sets ex.Module, except for its shared packages. A go.mod that cannot be read is a
// mistake only in an exercise with Go tests, since steps can do without it.
func readModule(fsys fs.FS, ex *course.Exercise) error {
	m := &ex.Module
	m.Path, m.ReferencePath = ex.Name, ex.Name
	dirs := []string{SkeletonDir(fsys, ex.Name), "."}
	i := slices.IndexFunc(dirs, func(dir string) bool { return exists(fsys, path.Join(dir, "go.mod")) })
	if i >= 0 {
		if err := readGoMod(fsys, dirs[i], m); err != nil && ex.HasTests() {
			return err
		}
	}

	if m.Dir == "." {
		m.Path, m.ReferencePath = path.Join(m.Path, "exercises", ex.Name), path.Join(m.Path, referenceDir(ex.Name))
	} else {
		m.ReferencePath = m.Path
	}
	own, _ := casefile.ReadText(fsys, path.Join(referenceDir(ex.Name), "go.mod"), casefile.MaxYAMLSize)
	if name := modfile.ModulePath(own); name != "" {
		m.ReferencePath = name
	}
	return nil
}

// readGoMod describes in m the module whose go.mod is in dir. After an error, m is as it was.
func readGoMod(fsys fs.FS, dir string, m *course.Module) error {
	name := path.Join(dir, "go.mod")
	text, err := casefile.ReadText(fsys, name, casefile.MaxYAMLSize)
	if err != nil {
		return fileError(name, err)
	}
	file, err := modfile.ParseLax(name, text, nil)
	if list, ok := errors.AsType[modfile.ErrorList](err); ok && len(list) > 0 {
		return diag.Errorf(diag.Pos{File: name, Line: list[0].Pos.Line, Col: list[0].Pos.LineRune}, "%v", list[0].Err)
	} else if err != nil {
		return fileError(name, err)
	}
	if file.Module == nil {
		return diag.Errorf(diag.Pos{File: name, Line: 1, Col: 1}, "the line `module NAME` is missing")
	}

	m.Dir, m.Path, m.GoMod = dir, file.Module.Mod.Path, text
	m.GoSum, _ = casefile.ReadText(fsys, path.Join(dir, "go.sum"), casefile.MaxYAMLSize) // the go command can do without
	if file.Go != nil {
		m.GoVersion = file.Go.Version
	}
	for _, required := range file.Require {
		m.Requires = append(m.Requires, required.Mod.Path)
	}
	vendored, err := casefile.ReadText(fsys, path.Join(dir, "vendor", "modules.txt"), casefile.MaxYAMLSize)
	if err == nil {
		m.Vendor, _ = fs.Sub(fsys, path.Join(dir, "vendor")) // the name is valid
	}
	m.Folders = replacedByFolders(text, string(vendored))
	return nil
}

// replacedByFolders returns the value for [course.Module.Folders], given vendor/modules.txt.
func replacedByFolders(goMod []byte, vendored string) map[string]string {
	file, err := modfile.Parse("go.mod", goMod, nil)
	if err != nil {
		return nil // the go command will say why
	}
	folders := map[string]string{}
	for _, r := range file.Replace {
		if r.New.Version == "" && !strings.Contains(vendored, "# "+r.Old.Path+" ") {
			folders[r.Old.Path] = r.New.Path
		}
	}
	return folders
}

// readShared sets ex.Module.Shared to the packages that the teacher's files import from other
// folders of the course: those of the course's module, and of the modules that go.mod replaces
// by a folder.
func readShared(fsys fs.FS, ex *course.Exercise) error {
	m := &ex.Module
	if m.GoMod == nil {
		return nil
	}
	folders := localModules(m)
	pending := gosrc.Imports(slices.Concat(ex.Skeleton, ex.SkeletonPackages, ex.Reference, ex.ReferencePackages,
		ex.Tests.Visible, ex.Tests.Hidden, ex.Tests.Starter, ex.Tests.Model))
	pending = append(pending, ex.Imports.Allow...)

	for ; len(pending) > 0; pending = pending[1:] {
		importPath := pending[0]
		_, inSkeleton := course.Below(importPath, m.Path)
		_, inReference := course.Below(importPath, m.ReferencePath)
		dir := folderOf(importPath, folders)
		if inSkeleton || inReference || dir == "" || m.Shared[importPath] != nil {
			continue
		}

		files, err := GoFiles(fsys, dir)
		if err != nil {
			return err
		}
		files = slices.DeleteFunc(files, func(file course.File) bool { return !gosrc.IsBuilt(file.Name, file.Data) })
		if len(files) == 0 {
			continue
		}
		for i := range files {
			files[i].Name = path.Join(dir, files[i].Name)
		}
		if m.Shared == nil {
			m.Shared = map[string][]course.File{}
		}
		m.Shared[importPath], pending = files, append(pending, gosrc.Imports(files)...)
	}
	return nil
}

// localModules returns the folder of each module that is part of the course, by its path.
func localModules(m *course.Module) map[string]string {
	folders := map[string]string{modfile.ModulePath(m.GoMod): m.Dir}

	// A pristine copy's paths are relative to the folder that it is a copy of.
	from := m.Dir
	if from != "." {
		from = path.Join("exercises", path.Base(from))
	}
	for module, folder := range m.Folders {
		if dir := path.Join(from, folder); !path.IsAbs(folder) && fs.ValidPath(dir) {
			folders[module] = dir
		}
	}
	return folders
}

// folderOf returns the folder of a package in the module with the longest path that fits, or "".
func folderOf(importPath string, modules map[string]string) string {
	for module := importPath; module != "." && module != "/"; module = path.Dir(module) {
		if dir, ok := modules[module]; ok {
			rest, _ := course.Below(importPath, module)
			if dir = path.Join(dir, rest); fs.ValidPath(dir) {
				return dir
			}
		}
	}
	return ""
}
