package course

import (
	"go/version"
	"io/fs"
	"strings"

	"golang.org/x/mod/modfile"
)

// Module describes the Go module that an exercise is part of: that of the skeleton's go.mod, or
// else that of the course's.
type Module struct {
	// Path is the import path of the skeleton's folder, and ReferencePath that of the
	// reference's. Without a go.mod, both are the exercise's name.
	Path, ReferencePath string

	// Dir is the folder of the course that holds the go.mod, or "" if there is none.
	Dir string
	// GoMod and GoSum are the contents of those files. Either may be nil.
	GoMod, GoSum []byte
	// GoVersion is the version of the language that go.mod asks for, such as "1.22", or "".
	GoVersion string
	// Requires lists the paths of the modules that go.mod requires.
	Requires []string
	// Folders holds the folder that go.mod puts in the place of a module, as it is written, by
	// that module's path. It leaves out the modules that are in Vendor.
	Folders map[string]string
	// Vendor holds the files of the module's vendor folder. It is nil if there is none.
	Vendor fs.FS

	// Shared holds the packages that the exercise imports from other folders of the course,
	// directly or not, by import path. Each file is named by its path in the course.
	Shared map[string][]File
}

// Provides reports whether the package with that import path belongs to a required module.
func (m *Module) Provides(importPath string) bool {
	for _, module := range m.Requires {
		if _, ok := Below(importPath, module); ok {
			return true
		}
	}
	return false
}

// Below returns the part of the slash-separated name that follows root, which is "" for root
// itself. It reports false if name is neither root nor below it.
func Below(name, root string) (rest string, ok bool) {
	if name == root {
		return "", root != ""
	}
	rest, ok = strings.CutPrefix(name, root+"/")
	return rest, ok && root != ""
}

// FolderOf returns the folder of s that an import path stands for. It reports false for a
// package from outside the exercise. The caller must rule out the standard library.
//
// The course's paths come first, so no go.mod of a student's can make a module mean their own code.
func (m *Module) FolderOf(importPath string, s Submission) (folder string, ok bool) {
	for _, root := range []string{m.Path, m.ReferencePath} {
		if folder, ok = Below(importPath, root); ok {
			return folder, true
		}
	}
	if m.Shared[importPath] != nil || m.Provides(importPath) {
		return "", false
	}
	return Below(importPath, modfile.ModulePath(s.GoMod))
}

// GoVersionFor returns the version of the language in which s is compiled with Go tests, or ""
// for the newest. A student's go.mod can raise it, but not lower it, for that would change what
// the tests mean.
func (m *Module) GoVersionFor(s Submission) string {
	own, err := modfile.ParseLax("go.mod", s.GoMod, nil)
	if err == nil && own.Go != nil && m.GoVersion != "" && version.Compare("go"+own.Go.Version, "go"+m.GoVersion) > 0 {
		return own.Go.Version
	}
	return m.GoVersion
}
