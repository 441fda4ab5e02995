package cli

import (
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/course/store"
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
	name, err := exerciseIn(c, args)
	if err != nil {
		return err
	}
	if err := a.refuseMistakes(ctx, c, defaultEngine(), name); err != nil {
		return err
	}
	source, ok := c.Pristine(name)
	if !ok {
		return i18n.Errorf("there is no copy of the skeleton of %s here, as there is in a folder from grade init; if the course came from git, git restore exercises/%[1]s brings it back, with no backup",
			"hier staat geen kopie van de startcode van %s, zoals in een map van grade init; komt de cursus uit git, dan zet git restore exercises/%[1]s ze terug, zonder reservekopie", name)
	}
	ex, err := store.Exercise(source, name)
	if err != nil {
		return err
	}
	skeleton, err := workspace.SkeletonFiles(source, ex)
	if err != nil {
		return err
	}
	backup, err := workspace.Reset(c.Dir, name, skeleton)
	if err == nil {
		a.say(a.lang.T("%s holds the skeleton again.", "In %s staat weer de startcode.", shortPath(filepath.Join(c.Dir, "exercises", name))))
	}
	if backup != "" {
		a.say(a.lang.T("What you had is kept in %s", "Wat je had, is bewaard in %s", shortPath(backup)))
	}
	return err
}
