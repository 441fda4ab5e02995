package cli

import (
	"context"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/student/workspace"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func init() { commands = append(commands, resetCommand) }

func resetCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "reset NAME",
		GroupID:           forStudents,
		Short:             a.lang.T("Start an exercise anew; your code is kept in a backup", "Begin opnieuw aan een oefening; van je code blijft een reservekopie"),
		Example:           "  grade reset scrabble",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeExercises,
		RunE:              func(cmd *cobra.Command, args []string) error { return a.reset(cmd.Context(), args) },
	}
}

func (a *app) reset(ctx context.Context, args []string) error {
	c, err := a.workingCourse()
	if err != nil {
		return err
	}
	name, err := c.exerciseIn(args)
	if err != nil {
		return err
	}
	if err := a.refuseMistakes(ctx, c, defaultEngine(), name); err != nil {
		return err
	}
	source, err := c.pristine(name)
	if err != nil {
		return err
	}
	ex, err := casefile.Exercise(source, name)
	if err != nil {
		return err
	}
	skeleton, err := workspace.SkeletonFiles(source, ex)
	if err != nil {
		return err
	}
	backup, err := workspace.Reset(c.dir, name, skeleton)
	if err == nil {
		a.say(a.lang.T("%s holds the skeleton again.", "In %s staat weer de startcode.", shortPath(filepath.Join(c.dir, "exercises", name))))
	}
	if backup != "" {
		a.say(a.lang.T("What you had is kept in %s", "Wat je had, is bewaard in %s", shortPath(backup)))
	}
	return err
}

// pristine returns a course that has the exercise as the teacher wrote it.
func (c *courseInUse) pristine(name string) (fs.FS, error) {
	switch {
	case casefile.SkeletonDir(c.fsys, name) == casefile.PristineDir(name):
		return c.fsys, nil
	case casefile.SameExercise(c.fsys, grade.Course, name):
		return grade.Course, nil
	}
	return nil, i18n.Errorf("there is no copy of the skeleton of %s here, as there is in a folder from grade init; if the course came from git, git restore exercises/%[1]s brings it back, with no backup",
		"hier staat geen kopie van de startcode van %s, zoals in een map van grade init; komt de cursus uit git, dan zet git restore exercises/%[1]s ze terug, zonder reservekopie", name)
}
