// Package store finds a course, and reads its exercises from its files. It decides
// which skeleton applies to a solution, and knows the course that is built in.
// It writes nothing, and leaves YAML to package casefile.
//
// A course is a folder with these files, of which an exercise needs the first two:
//
//	cases/<name>.yaml        the cases
//	exercises/<name>/        the skeleton, with its statement (README.md) and data files
//	reference/<name>/        the teacher's solution
//	cases/<name>.answers     the generated cases, worked out for a course without a reference
//	.grade/skeletons/<name>/ a pristine copy of exercises/<name>, where students work in that
//
// A mistake in one of these files is a [*diag.Error]; several are joined.
//
// store.go finds and opens a course, names.go lists its exercises, exercise.go reads
// one of them, and files.go reads Go and data files. skeleton.go decides which
// skeleton applies, given.go which of its files are protected, and builtin.go what
// the built-in course can supply to another.
// tree.go reads the packages in subfolders, tests.go the Go tests, and module.go the go.mod.
package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// A Course is a course on disk, or the built-in one. Its exercises are listed when
// it is opened, and read anew each time that they are asked for.
type Course struct {
	FS    fs.FS    // the course's files
	Dir   string   // the course's folder; empty for the built-in course
	Names []string // the exercises, sorted
}

// IsCourse reports whether dir is the folder of a course: one with a folder cases.
func IsCourse(dir string) bool { return isDir(filepath.Join(dir, casefile.Dir)) }

// Find returns the nearest course's folder among the absolute path dir and the
// folders above it, or "" if there is none.
func Find(dir string) string {
	for !IsCourse(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// Files returns the files of the course in dir, or for "" those of the built-in course.
func Files(dir string) fs.FS {
	if dir == "" {
		return grade.Course
	}
	return os.DirFS(dir)
}

// Open returns the course in dir, or for "" the built-in one. The error is that of
// [Names]; the course is then returned too, without exercises.
func Open(dir string) (*Course, error) {
	fsys := Files(dir)
	names, err := Names(fsys)
	return &Course{FS: fsys, Dir: dir, Names: names}, err
}

// Has reports whether c has an exercise of that name.
func (c *Course) Has(name string) bool { return slices.Contains(c.Names, name) }

// Nearest returns the exercise of which name is probably a misspelling, or "".
func (c *Course) Nearest(name string) string { return diag.Nearest(name, c.Names) }

// Unknown returns the error for a name that c does not have. It suggests the
// nearest name, or else lists them all.
func (c *Course) Unknown(name string) error {
	_, err := Exercise(c.FS, name)
	return err
}

// Load reads the named exercises, or all if none is named, each once and in the
// order of c.Names. The error joins the mistakes of all of them.
func (c *Course) Load(names []string) ([]*course.Exercise, error) {
	for _, name := range names {
		if !c.Has(name) {
			return nil, c.Unknown(name)
		}
	}

	var exercises []*course.Exercise
	var errs []error
	for _, name := range c.Names {
		if len(names) == 0 || slices.Contains(names, name) {
			ex, err := Exercise(c.FS, name)
			exercises, errs = append(exercises, ex), append(errs, err)
		}
	}
	return exercises, errors.Join(errs...)
}

// A Solution says where the code is that is to be graded for an exercise.
type Solution struct {
	Exercise string // the exercise's name
	Path     string // of a folder or a file on disk
}

// LoadFor is like [Course.Load] for the exercises that the solutions are for. If a
// solution is the course's own exercises/<name>, its exercise gets a skeleton that
// does not depend on that solution, as far as the course has one.
func (c *Course) LoadFor(solutions []Solution) ([]*course.Exercise, error) {
	var exercises []*course.Exercise
	var errs []error
	for _, name := range c.Names {
		var ex *course.Exercise
		var err error
		switch {
		case c.solvedInPlace(name, solutions):
			ex, err = c.readInPlace(name)
		case slices.ContainsFunc(solutions, func(s Solution) bool { return s.Exercise == name }):
			ex, err = Exercise(c.FS, name)
		default:
			continue
		}
		exercises, errs = append(exercises, ex), append(errs, err)
	}
	return exercises, errors.Join(errs...)
}

// solvedInPlace reports whether a solution to the exercise is the course's own
// exercises/<name>, or a file in it.
func (c *Course) solvedInPlace(name string, solutions []Solution) bool {
	dir := filepath.Join(c.Dir, "exercises", name)
	return c.Dir != "" && slices.ContainsFunc(solutions, func(s Solution) bool {
		return s.Exercise == name && (disk.Same(s.Path, dir) || !isDir(s.Path) && disk.Same(filepath.Dir(s.Path), dir))
	})
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
