package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A courseInUse is the course that a command works with.
type courseInUse struct {
	fsys  fs.FS
	dir   string // absolute; empty for the built-in course
	names []string
}

// courseDir returns the folder of the course in use, or "" for the built-in one.
func (a *app) courseDir() (string, error) {
	if a.courseFlag != "" {
		if !isDir(filepath.Join(a.courseFlag, "cases")) {
			return "", i18n.Errorf("%s is not a course: it has no folder cases", "%s is geen cursus: er staat geen map cases in", a.courseFlag)
		}
		return filepath.Abs(a.courseFlag)
	}
	dir, err := os.Getwd()
	for ; err == nil; dir = filepath.Dir(dir) {
		if isDir(filepath.Join(dir, "cases")) {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return "", err
}

func (a *app) course() (*courseInUse, error) {
	dir, err := a.courseDir()
	if err != nil {
		return nil, err
	}
	return courseAt(dir)
}

// courseAt returns the course in dir, or for "" the built-in one.
func courseAt(dir string) (_ *courseInUse, err error) {
	c := &courseInUse{fsys: grade.Course, dir: dir}
	if dir != "" {
		c.fsys = os.DirFS(dir)
	}
	c.names, err = casefile.Names(c.fsys)
	return c, err
}

func (c *courseInUse) has(name string) bool { return slices.Contains(c.names, name) }

// load reads the named exercises, each once and in the course's order, or all
// if none is named. It reports the mistakes of all.
func (c *courseInUse) load(names []string) ([]*course.Exercise, error) {
	for _, name := range names {
		if !c.has(name) {
			return nil, c.unknown(name)
		}
	}
	var exercises []*course.Exercise
	var errs []error
	for _, name := range c.names {
		if len(names) == 0 || slices.Contains(names, name) {
			ex, err := casefile.Exercise(c.fsys, name)
			exercises, errs = append(exercises, ex), append(errs, err)
		}
	}
	return exercises, errors.Join(errs...)
}

// unknown returns the error for a name that the course does not have.
func (c *courseInUse) unknown(name string) error {
	_, err := casefile.Exercise(c.fsys, name)
	return err
}

func (c *courseInUse) nearest(name string) string { return diag.Nearest(name, c.names) }

func listing(names []string) string {
	const most = 12
	if len(names) > most {
		return strings.Join(names[:most], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}

// completeExercises offers the course's exercises to the shell.
func (a *app) completeExercises(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	c, err := a.course()
	if err != nil {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return c.names, cobra.ShellCompDirectiveDefault
}

// exerciseFlag adds --exercise, which may be repeated.
func (a *app) exerciseFlag(cmd *cobra.Command, names *[]string, usage string) {
	cmd.Flags().StringSliceVar(names, "exercise", nil, usage)
	_ = cmd.RegisterFlagCompletionFunc("exercise", a.completeExercises)
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// shortPath returns path as the user would type it from where they stand.
func shortPath(path string) string {
	here, err := os.Getwd()
	if relative, relErr := filepath.Rel(here, path); err == nil && relErr == nil && len(relative) <= len(path) {
		return relative
	}
	return path
}
