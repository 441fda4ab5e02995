package gocourse

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// A folder is a folder of a tree of packages, with Go files in or below it.
type folder struct {
	dir        string
	importPath string // "" outside a module
	children   []*folder

	hasSource, hasTests bool // of its own
	hasStatement        bool
	hasGoMod            bool
	isAssignment        bool // it has QuickFeed's description of one
	// imports are those of its source, or those of its tests if it has nothing else.
	imports, testImports []string
}

// FindTree returns the exercises in a tree of Go packages with tests, or none if s has no tests.
//
// The folder of a QuickFeed course, with its repositories assignments and tests side by side,
// counts as one tree.
func FindTree(s *Source) ([]*Exercise, error) {
	layers := []fs.FS{s.Files, s.Solutions}
	start, private := ".", fs.FS(nil)
	if isDir(s.Files, "assignments") && isDir(s.Files, "tests") && !exists(s.Files, "go.mod") {
		start = "assignments"
		private, _ = fs.Sub(s.Files, "tests") // the name is valid
		layers[0], _ = fs.Sub(s.Files, start)
		layers = append(layers, private)
	}
	layers = slices.DeleteFunc(layers, func(layer fs.FS) bool { return layer == nil })

	root, err := scan(layers, ".", importPathOf(s.Top, path.Join(s.Path, start)))
	if err != nil || root == nil || !root.tested() {
		return nil, err
	}
	found := withoutHelpers(root.exercises(s.Path == "."), root)

	var exercises []*Exercise
	for _, f := range found {
		place := place{source: s, dir: path.Join(start, f.dir), parallel: f.dir, private: private}
		for _, other := range found {
			if below, ok := relative(other.dir, f.dir); ok && other != f {
				place.others = append(place.others, below)
			}
		}
		exercises = append(exercises, &Exercise{Dir: place.dir, source: s, read: func() (*original, error) {
			if !f.tested() {
				return nil, errors.New("it has no Go tests")
			}
			return place.readPackages()
		}})
	}
	return exercises, nil
}

// scan returns the folder dir of the layers taken together, or nil if there is no Go in it.
func scan(layers []fs.FS, dir, importPath string) (*folder, error) {
	f := &folder{dir: dir, importPath: importPath}
	subfolders := map[string]bool{}
	for i, layer := range layers {
		entries, err := fs.ReadDir(layer, dir)
		if err != nil && isDir(layer, dir) {
			return nil, err
		}
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() {
				f.add(layer, name, i == 0)
			} else if gosrc.IsPackageFolder(name) && name != "node_modules" {
				subfolders[name] = true
			}
		}
	}
	if !f.hasSource {
		f.imports = f.testImports
	}

	for _, name := range slices.Sorted(maps.Keys(subfolders)) {
		if f.hasSource && isSolutionFolder(name) {
			continue
		}
		child, err := scan(layers, path.Join(dir, name), path.Join(f.importPath, name))
		if err != nil {
			return nil, err
		} else if child != nil {
			f.children = append(f.children, child)
		}
	}
	if !f.hasSource && !f.hasTests && f.children == nil {
		return nil, nil
	}
	return f, nil
}

var testFunction = lazyregexp.New(`\bfunc\s+(Test|Example|Fuzz)`)

// add notes what a file says about f. One that cannot be read is reported with its exercise.
func (f *folder) add(layer fs.FS, name string, isSource bool) {
	read := func() []byte {
		text, _ := readText(layer, path.Join(f.dir, name))
		return text
	}
	switch {
	case isGo(name):
		text := read()
		imports := gosrc.Imports([]course.File{{Name: name, Data: text}})
		if gosrc.IsTestName(name) {
			f.hasTests = f.hasTests || text == nil || testFunction().Match(text) || minCoverage().Match(text)
			f.testImports = append(f.testImports, imports...)
		} else {
			f.hasSource, f.imports = true, append(f.imports, imports...)
		}
	case name == "go.mod" && isSource:
		f.hasGoMod, f.importPath = true, modfile.ModulePath(read())
	case slices.Contains(assignmentFiles, name):
		f.isAssignment = true
	case statementRank(name) >= 0:
		f.hasStatement = true
	}
}

// all returns f and the folders below it.
func (f *folder) all() []*folder {
	all := []*folder{f}
	for _, child := range f.children {
		all = append(all, child.all()...)
	}
	return all
}

func (f *folder) tested() bool {
	return f.hasTests || slices.ContainsFunc(f.children, (*folder).tested)
}

func (f *folder) servesTests() bool { return f.hasSource && slices.Contains(f.imports, "testing") }

// standsAlone reports whether f has the marks of an exercise of its own.
func (f *folder) standsAlone() bool { return f.hasStatement || f.hasGoMod || f.isAssignment }

// exercises returns the exercises in and below f. isTop means that f is the whole course, so
// that its README.md and go.mod say nothing about an exercise.
func (f *folder) exercises(isTop bool) (found []*folder) {
	if !f.tested() {
		if f.hasSource && f.standsAlone() {
			return []*folder{f}
		}
		return nil
	}

	var tested, alone int
	for _, child := range f.children {
		if child.tested() {
			tested++
			if slices.ContainsFunc(child.all(), (*folder).standsAlone) {
				alone++
			}
		}
	}
	isWhole := f.isAssignment || alone == 0 && (f.hasTests || f.standsAlone() && !isTop) || f.isConnected()
	if isWhole || f.hasTests {
		found = append(found, f)
	}

	for _, child := range f.children {
		if !isWhole && (child.standsAlone() || !f.hasTests) || child.hasGoMod && child.tested() {
			found = append(found, child.exercises(false)...)
		}
	}
	return found
}

// isConnected reports whether the tested packages in f are parts of one program: imports of
// them join all its subfolders that have tests, and those are not each set as an exercise.
func (f *folder) isConnected() bool {
	own := *f
	own.children = nil
	parts := append([]*folder{&own}, f.children...)

	group := make([]int, len(parts))
	owner := map[string]int{}
	var tested []int
	for i, part := range parts {
		group[i] = i
		for _, pkg := range part.all() {
			if pkg.hasTests && !pkg.servesTests() {
				owner[pkg.importPath] = i
			}
		}
		if part.tested() {
			tested = append(tested, i)
		}
	}

	joined := false
	for i, part := range parts {
		for _, pkg := range part.all() {
			for _, imported := range pkg.imports {
				if j, ok := owner[imported]; ok && group[j] != group[i] {
					replaceAll(group, group[j], group[i])
					joined = true
				}
			}
		}
	}
	isApart := func(i int) bool { return group[i] != group[tested[0]] }
	isPart := func(i int) bool { return i == 0 || !parts[i].standsAlone() }
	return joined && !slices.ContainsFunc(tested, isApart) && slices.ContainsFunc(tested, isPart)
}

func replaceAll(list []int, from, to int) {
	for i := range list {
		if list[i] == from {
			list[i] = to
		}
	}
}

// withoutHelpers leaves out those of the folders in root that only serve others: libraries
// without tests, and the helpers of tests, which may have tests of their own.
func withoutHelpers(found []*folder, root *folder) []*folder {
	all := root.all()
	return slices.DeleteFunc(found, func(f *folder) bool {
		isOwn := func(imported string) bool {
			_, ok := course.Below(imported, f.importPath)
			return ok
		}
		return (f.servesTests() || !f.tested()) && slices.ContainsFunc(all, func(other *folder) bool {
			_, isInside := relative(other.dir, f.dir)
			return !isInside && slices.ContainsFunc(slices.Concat(other.imports, other.testImports), isOwn)
		})
	})
}

// relative returns name as a path from dir. It reports false if it is not dir, nor below it.
func relative(name, dir string) (string, bool) {
	if dir == "." {
		return name, true
	}
	return course.Below(name, dir)
}

func isGo(name string) bool {
	base := path.Base(name)
	return path.Ext(base) == ".go" && base[0] != '.' && base[0] != '_'
}

// isSolutionFolder reports whether a folder of this name in an exercise holds solutions.
func isSolutionFolder(name string) bool {
	names := []string{"solution", "solutions", "answer", "answers", "submissions", "oplossing", "oplossingen"}
	return slices.Contains(names, strings.ToLower(strings.TrimLeft(name, "._")))
}

func exists(fsys fs.FS, name string) bool {
	_, err := fs.Stat(fsys, name)
	return err == nil
}

func isDir(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, name)
	return err == nil && info.IsDir()
}

// readText returns a file as UTF-8 with LF line ends, however it was saved.
func readText(fsys fs.FS, name string) ([]byte, error) {
	data, err := casefile.ReadFile(fsys, name, casefile.MaxFileSize)
	if err != nil {
		return nil, err
	}
	return textfile.Decode(data)
}
