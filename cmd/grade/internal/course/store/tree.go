package store

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// A tree holds the Go files of a skeleton or a reference that [GoFiles] leaves out. Each is
// named by its path from that folder.
type tree struct {
	packages []course.File // the source in subfolders
	tests    []course.File // the _test.go files, at any depth
}

// readTree reads what `go test ./...` would find in dir, which need not exist. Tests are
// chosen with the given build tags.
func readTree(fsys fs.FS, dir string, testTags ...string) (t tree, err error) {
	err = fs.WalkDir(fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		relative := strings.TrimPrefix(name, dir+"/")
		switch {
		case name == dir && (err == nil || errors.Is(err, fs.ErrNotExist)):
			return nil
		case err != nil:
			return fileError(name, err)
		case entry.IsDir() && (!gosrc.IsPackageFolder(entry.Name()) || exists(fsys, path.Join(name, "go.mod"))):
			return fs.SkipDir
		case entry.IsDir() || path.Ext(name) != ".go" || path.Dir(name) == dir && !gosrc.IsTestName(name):
			return nil
		}

		data, err := casefile.ReadText(fsys, name, casefile.MaxFileSize)
		switch file := (course.File{Name: relative, Data: data}); {
		case err != nil:
			return fileError(name, err)
		case gosrc.IsRepro(data):
		case gosrc.IsTestName(name) && gosrc.IsBuilt(name, data, testTags...):
			t.tests = append(t.tests, file)
		case !gosrc.IsTestName(name) && gosrc.IsBuilt(name, data):
			t.packages = append(t.packages, file)
		}
		return nil
	})
	sortFiles(t.packages)
	sortFiles(t.tests)
	return t, err
}

func sortFiles(files []course.File) {
	slices.SortFunc(files, func(a, b course.File) int { return strings.Compare(a.Name, b.Name) })
}

func exists(fsys fs.FS, name string) bool {
	_, err := fs.Stat(fsys, name)
	return err == nil
}

// onlyIn returns those of files that have no namesake among others.
func onlyIn(files, others []course.File) []course.File {
	return slices.DeleteFunc(slices.Clone(files), func(file course.File) bool {
		return slices.ContainsFunc(others, func(other course.File) bool { return other.Name == file.Name })
	})
}

// readTrees adds to ex its packages in subfolders, its module, and the tests if a case uses them.
// ex must have its skeleton, reference and data.
func readTrees(fsys fs.FS, ex *course.Exercise) error {
	skeleton, skeletonErr := readTree(fsys, SkeletonDir(fsys, ex.Name), testTags(ex)...)
	reference, referenceErr := readTree(fsys, referenceDir(ex.Name), testTags(ex)...)
	if err := errors.Join(skeletonErr, referenceErr, readModule(fsys, ex)); err != nil {
		return err
	}

	ex.SkeletonPackages, ex.ReferencePackages = skeleton.packages, reference.packages
	if ex.HasTests() {
		ex.Tests.Visible, ex.Tests.Hidden = skeleton.tests, onlyIn(reference.tests, skeleton.tests)
		ex.Tests.Helpers = helperPackages(ex)
		if err := errors.Join(readTestdata(fsys, ex), resolveTests(fsys, ex)); err != nil {
			return err
		}
	}
	if ex.AsksForTests() {
		ex.Tests.Starter, ex.Tests.Model = skeleton.tests, reference.tests
	} else {
		ex.Tests.Unused = unusedTests(ex, SkeletonDir(fsys, ex.Name), skeleton.tests, reference.tests)
	}
	if ex.AsksForTests() && !ex.HasTests() {
		if err := readTestdata(fsys, ex); err != nil {
			return err
		}
	}
	return readShared(fsys, ex)
}

// testTags returns the build tags for the tests of ex. As with go test -race, that is race if
// they all run under the detector.
func testTags(ex *course.Exercise) []string {
	runsPlainly := func(c course.Case) bool { return c.Kind() == course.TestCase && !c.Race }
	if !ex.HasTests() || slices.ContainsFunc(ex.Cases, runsPlainly) {
		return nil
	}
	return []string{"race"}
}

func referenceDir(name string) string { return path.Join("reference", name) }
