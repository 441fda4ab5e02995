package gocourse

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	modpath "golang.org/x/mod/module"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/host/disk"
)

// sharedDir is the folder of the new course for the packages that its exercises share.
const sharedDir = "shared"

// A module is the Go module that an exercise becomes. It has the import path that its folder had,
// so no import changes, neither in the tests nor in the solutions that students have written.
type module struct {
	path string // the exercise's name if the source has no go.mod

	top   fs.FS
	dir   string        // of the source's go.mod, in top
	goMod *modfile.File // nil if there is none
	isOwn bool          // that go.mod is the exercise's alone

	// local holds the folder in top of each module that is part of the source, by its path.
	local map[string]string
	// shared holds the packages that the exercise imports from those, by import path.
	shared       map[string][]course.File
	needsModules bool // it also imports others
	vendor       []course.File
}

// nearestGoMod returns the folder at or above dir that has a go.mod, or "".
func nearestGoMod(top fs.FS, dir string) string {
	for ; !exists(top, path.Join(dir, "go.mod")); dir = path.Dir(dir) {
		if dir == "." {
			return ""
		}
	}
	return dir
}

// importPathOf returns the import path of a folder, or "" if it is in no module.
func importPathOf(top fs.FS, dir string) string {
	root := nearestGoMod(top, dir)
	if root == "" {
		return ""
	}
	text, _ := readText(top, path.Join(root, "go.mod")) // findModule reports it
	below, _ := relative(dir, root)
	return path.Join(modfile.ModulePath(text), below)
}

// findModule returns the module for o. It is an error if o's tests import what cannot be had.
func findModule(s *Source, o *original, name string) (m module, err error) {
	dir := path.Join(s.Path, o.dir)
	m = module{path: name, top: s.Top, dir: nearestGoMod(s.Top, dir), local: map[string]string{}}
	if m.dir != "" {
		if err := m.readGoMod(); err != nil {
			return m, err
		}
		m.isOwn = m.dir == dir
		if m.path = importPathOf(s.Top, dir); modpath.CheckImportPath(m.path) != nil {
			m.path = path.Join(m.goMod.Module.Mod.Path, name)
		}
	}

	m.shared = map[string][]course.File{}
	goFiles := slices.DeleteFunc(slices.Concat(o.tests, o.hidden, o.skeleton, o.solution),
		func(f course.File) bool { return !isCode(f.Name) })
	for pending := gosrc.Imports(goFiles); len(pending) > 0; pending = pending[1:] {
		imported := pending[0]
		_, isOwn := course.Below(imported, m.path)
		_, inSolution := course.Below(imported, o.solutionModule)
		owner := longestPrefix(imported, slices.Concat(m.required(), slices.Collect(maps.Keys(m.local))))
		folder, isLocal := m.local[owner]
		switch first, _, _ := strings.Cut(imported, "/"); {
		case (isOwn || inSolution) && len(owner) <= len(m.path) || m.shared[imported] != nil:
		case isLocal && isDir(m.top, path.Join(folder, imported[len(owner):])):
			if m.shared[imported], err = o.readShared(m.top, path.Join(folder, imported[len(owner):])); err != nil {
				return m, err
			}
			pending = append(pending, gosrc.Imports(m.shared[imported])...)
		case owner != "" && !isLocal:
			m.needsModules = true
		case strings.Contains(first, ".") && !isLocal:
			return m, fmt.Errorf("it imports %s, which no go.mod requires; run `go mod tidy` in the source first", imported)
		}
	}
	return m, m.readVendor()
}

func (m *module) readGoMod() error {
	name := path.Join(m.dir, "go.mod")
	text, err := readText(m.top, name)
	if err != nil {
		return fmt.Errorf("%s: %w", name, disk.Cause(err))
	}
	if m.goMod, err = modfile.Parse(name, text, nil); err != nil {
		return err
	}
	if m.goMod.Module == nil {
		return fmt.Errorf("%s: the line `module NAME` is missing", name)
	}

	m.local[m.goMod.Module.Mod.Path] = m.dir
	for _, r := range m.goMod.Replace {
		if dir := path.Join(m.dir, r.New.Path); r.New.Version == "" && !path.IsAbs(r.New.Path) && isDir(m.top, dir) {
			m.local[r.Old.Path] = dir
		}
	}
	return nil
}

// required returns the paths of the modules that the source's go.mod requires.
func (m *module) required() (paths []string) {
	if m.goMod != nil {
		for _, r := range m.goMod.Require {
			paths = append(paths, r.Mod.Path)
		}
	}
	return paths
}

// longestPrefix returns the longest of roots that importPath is or is below, or "".
func longestPrefix(importPath string, roots []string) (longest string) {
	for _, root := range roots {
		if _, ok := course.Below(importPath, root); ok && len(root) > len(longest) {
			longest = root
		}
	}
	return longest
}

// readShared returns the source that students have of the package in dir.
func (o *original) readShared(top fs.FS, dir string) (files []course.File, err error) {
	entries, err := fs.ReadDir(top, dir)
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || !isGo(name) || gosrc.IsTestName(name) {
			continue
		}
		text, err := readText(top, path.Join(dir, name))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path.Join(dir, name), disk.Cause(err))
		}
		if f := (course.File{Name: name, Data: text}); audienceOf(f) != teachers && audienceOf(f) != nobody {
			files = append(files, f)
		}
	}

	hasTests := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return gosrc.IsTestName(e.Name()) })
	if hasTests && !slices.Contains(gosrc.Imports(files), "testing") {
		o.check("it imports %s, which may be another exercise; students get that code as it is, in %s/", dir, sharedDir)
	}
	return files, err
}

// readVendor reads the source's vendor folder, if the exercise has a use for it.
func (m *module) readVendor() error {
	dir := path.Join(m.dir, "vendor")
	if !m.needsModules || !exists(m.top, path.Join(dir, "modules.txt")) {
		return nil
	}
	return fs.WalkDir(m.top, dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := casefile.ReadFile(m.top, file, casefile.MaxFileSize)
		m.vendor = append(m.vendor, course.File{Name: "vendor" + file[len(dir):], Data: data})
		return err
	})
}

// files returns the go.mod, go.sum and vendor folder of the exercise, and the shared files of the
// course. The source's requirements are kept only if it needs them, or if keepRequired is set.
func (m *module) files(keepRequired bool) (own, shared []course.File) {
	if m.goMod == nil {
		return nil, nil
	}

	// Editing a go.mod fails only on malformed paths and versions, and these have been parsed.
	goMod := &modfile.File{}
	_ = goMod.AddModuleStmt(m.path)
	if m.goMod.Go != nil {
		_ = goMod.AddGoStmt(m.goMod.Go.Version)
	}
	if m.needsModules || keepRequired {
		goMod, _ = modfile.Parse("go.mod", modfile.Format(m.goMod.Syntax), nil)
		_ = goMod.AddModuleStmt(m.path)
		goMod.DropToolchainStmt()
		if sum, err := readText(m.top, path.Join(m.dir, "go.sum")); err == nil {
			own = append(own, course.File{Name: "go.sum", Data: sum})
		}
	}

	vendor := slices.Clone(m.vendor)
	for _, local := range slices.Sorted(maps.Keys(m.local)) {
		files, packages := m.sharedIn(local)
		isVendored := vendor != nil && slices.Contains(m.required(), local)
		if isVendored {
			continue
		}
		_, _ = goMod.DropRequire(local), goMod.DropReplace(local, "")
		if files == nil {
			continue
		}

		_, major, _ := modpath.SplitPathVersion(local)
		version, folder := modpath.CanonicalVersion("v0"), path.Join("../..", sharedDir, local)
		if major != "" {
			version = modpath.CanonicalVersion(modpath.PathMajorPrefix(major))
		}
		_, _ = goMod.AddRequire(local, version), goMod.AddReplace(local, "", folder, "")
		for _, f := range files {
			shared = append(shared, course.File{Name: path.Join(sharedDir, f.Name), Data: f.Data})
		}
		shared = append(shared, course.File{Name: path.Join(sharedDir, local, "go.mod"), Data: m.sharedGoMod(local)})

		if i := named(vendor, "vendor/modules.txt"); i >= 0 {
			vendor[i].Data = fmt.Appendf(slices.Clip(vendor[i].Data), "# %s %s => %s\n## explicit; go %s\n%s\n# %[1]s => %[3]s\n",
				local, version, folder, m.goVersion(), strings.Join(packages, "\n"))
			for _, f := range files {
				vendor = append(vendor, course.File{Name: path.Join("vendor", f.Name), Data: f.Data})
			}
		}
	}
	goMod.Cleanup()
	return slices.Concat(own, vendor, []course.File{{Name: "go.mod", Data: modfile.Format(goMod.Syntax)}}), shared
}

// sharedIn returns the shared packages of a local module, and their files by import path and name.
func (m *module) sharedIn(local string) (files []course.File, packages []string) {
	for _, imported := range slices.Sorted(maps.Keys(m.shared)) {
		if longestPrefix(imported, slices.Collect(maps.Keys(m.local))) != local {
			continue
		}
		packages = append(packages, imported)
		for _, f := range m.shared[imported] {
			files = append(files, course.File{Name: path.Join(imported, f.Name), Data: f.Data})
		}
	}
	return files, packages
}

// sharedGoMod returns the go.mod for the copy of a local module. It needs no requirements, since
// each exercise's go.mod has those.
func (m *module) sharedGoMod(local string) []byte {
	return fmt.Appendf(nil, "module %s\n\ngo %s\n", modfile.AutoQuote(local), m.goVersion())
}

func (m *module) goVersion() string {
	if m.goMod.Go == nil {
		return "1.16" // as the go command assumes
	}
	return m.goMod.Go.Version
}
