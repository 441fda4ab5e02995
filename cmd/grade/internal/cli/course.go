package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// courseDir returns the folder of the course in use, or "" for the built-in one.
func (a *app) courseDir() (string, error) {
	if a.courseFlag != "" {
		if !store.IsCourse(a.courseFlag) {
			return "", i18n.Errorf("%s is not a course: it has no folder cases", "%s is geen cursus: er staat geen map cases in", a.courseFlag)
		}
		return filepath.Abs(a.courseFlag)
	}
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return store.Find(dir), nil
}

// course opens the course in use.
func (a *app) course() (*store.Course, error) {
	dir, err := a.courseDir()
	if err != nil {
		return nil, err
	}
	return store.Open(dir)
}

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
	return c.Names, cobra.ShellCompDirectiveDefault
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
