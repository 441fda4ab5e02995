package deps

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

// Vendor returns the files with which the exercises of a course need no network for their
// modules: go.mod, go.sum and a vendor folder. They are listed by the folder of the course
// that holds the go.mod, and named by their path from there. A module of which the
// exercises need no other is left out.
func Vendor(ctx context.Context, tools *toolchain.Toolchain, exercises []*course.Exercise,
) (map[string][]course.File, error) {
	modules, patterns := map[string]*course.Module{}, map[string][]string{}
	for _, ex := range exercises {
		if needed := New(tools, ex).patterns(); len(needed) > 0 {
			dir := ex.Module.Dir
			modules[dir], patterns[dir] = &ex.Module, append(patterns[dir], needed...)
		}
	}

	vendored := map[string][]course.File{}
	for dir, m := range modules {
		slices.Sort(patterns[dir])
		provided, err := tools.Modules(ctx, requirements(m, slices.Compact(patterns[dir])))
		if err != nil {
			return nil, cannotGet(m, err)
		}
		files, err := provided.Vendor(ctx)
		if err != nil {
			return nil, cannotGet(m, err)
		}
		if files["go.mod"], err = withFolders(m, files["go.mod"]); err != nil {
			return nil, err
		}
		for _, name := range slices.Sorted(maps.Keys(files)) {
			vendored[dir] = append(vendored[dir], course.File{Name: name, Data: files[name]})
		}
	}
	return vendored, nil
}

func requirements(m *course.Module, patterns []string) toolchain.Requirements {
	return toolchain.Requirements{GoMod: withoutFolders(m), GoSum: m.GoSum, Vendor: m.Vendor, Patterns: patterns}
}

// withoutFolders returns m's go.mod without the modules that it replaces by a folder. The
// go command works on a copy, from which it could not find them; m.Shared has their packages.
func withoutFolders(m *course.Module) []byte {
	file, err := modfile.Parse("go.mod", m.GoMod, nil)
	if err != nil || len(m.Folders) == 0 {
		return m.GoMod
	}
	for _, r := range file.Replace {
		if old := r.Old; m.Folders[old.Path] != "" {
			_, _ = file.DropRequire(old.Path), file.DropReplace(old.Path, old.Version) // they never fail
		}
	}
	file.Cleanup()
	return modfile.Format(file.Syntax)
}

// withFolders undoes withoutFolders in goMod, which the go command may have completed since.
func withFolders(m *course.Module, goMod []byte) ([]byte, error) {
	file, err := modfile.Parse(path.Join(m.Dir, "go.mod"), goMod, nil)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(m.Folders)) {
		_, major, _ := module.SplitPathVersion(name)
		version := cmp.Or(strings.TrimLeft(major, "/."), "v0") + ".0.0"
		_, _ = file.AddRequire(name, version), file.AddReplace(name, "", m.Folders[name], "") // they never fail
	}
	return modfile.Format(file.Syntax), nil
}
