package cli

import (
	"context"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/markdown"
	"example.com/grade/cmd/grade/internal/text/term"
)

func init() { commands = append(commands, showCommand) }

func showCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:               "show [NAME]",
		GroupID:           forStudents,
		Short:             a.lang.T("Show an exercise's statement", "Toon de opgave van een oefening"),
		Example:           "  grade show scrabble",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeExercises,
		RunE:              func(cmd *cobra.Command, args []string) error { return a.show(cmd.Context(), args) },
	}
}

func (a *app) show(ctx context.Context, args []string) error {
	c, err := a.course()
	if err != nil {
		return err
	}
	name, err := exerciseIn(c, args)
	if err != nil {
		return err
	}
	if name == "" {
		return i18n.Errorf("say which exercise, as in grade show %s; choose from %s", "zeg welke oefening, zoals in grade show %s; je kunt kiezen uit %s", c.Names[0], listing(c.Names))
	}
	if err := a.refuseMistakes(ctx, c, defaultEngine(), name); err != nil {
		return err
	}
	statement, err := statementOf(c, name)
	if err != nil {
		return err
	}
	_, err = io.WriteString(a.stdout, markdown.Render(statement, term.PaletteFor(a.stdout, os.Getenv), term.Width(a.stdout)))
	return err
}

func statementOf(c *store.Course, name string) (string, error) {
	exercises, err := c.LoadFor(solutions([]target{ownTarget(c, name)}))
	if err != nil {
		return "", err
	}
	if strings.TrimSpace(exercises[0].Statement) == "" {
		return "", i18n.Errorf("%s has no statement: there is no %s/README.md", "%s heeft geen opgave: er is geen %s/README.md", name, store.SkeletonDir(c.FS, name))
	}
	return exercises[0].Statement, nil
}
