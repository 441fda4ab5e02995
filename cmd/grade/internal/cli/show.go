package cli

import (
	"context"
	"errors"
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
	return a.page(ctx, markdown.Render(statement, term.PaletteFor(a.stdout, os.Getenv), term.Width(a.stdout)))
}

// page prints text, a screen at a time if somebody sits at a terminal on which it does not fit.
func (a *app) page(ctx context.Context, text string) error {
	columns, rows := term.Size(a.stdout)
	if term.Interactive(a.stdout, os.Getenv) && term.IsTerminal(os.Stdin) && rows > 0 && term.Rows(text, columns) >= rows {
		if keys, err := term.ReadKeys(os.Stdin); err == nil {
			pager := term.Pager{
				Out: a.stdout, Columns: columns, Rows: rows, Keys: keys.C,
				Lang: a.lang, Palette: term.PaletteFor(a.stdout, os.Getenv),
			}
			return errors.Join(pager.Print(ctx, text), keys.Close())
		}
	}
	_, err := io.WriteString(a.stdout, text)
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
