package course

import (
	"io/fs"
	"strings"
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
