package cli

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/author/adopt"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

func init() { commands = append(commands, adoptCommand) }

func adoptCommand(a *app) *cobra.Command {
	var request adopt.Request
	var engine *engineFlags
	cmd := &cobra.Command{
		Use:     "adopt SOURCE --out DIR",
		GroupID: forTeachers,
		Short:   a.lang.T("Write a course from an existing one", "Maak een cursus van een bestaande"),
		Long: `Write a course from an existing one.

SOURCE is a tree of Go packages with tests, an Exercism track, a Dodona
repository, or one exercise of any of these. Nothing in SOURCE is changed, none
of its scripts is run, and no file in DIR is replaced. A closing table says
which exercises are ready, and which need a look.

The exit status is 1 if a test or an exercise is left over, or if a reference
fails a case.`,
		Example: "  grade adopt ../oefeningen --out cursus\n  grade adopt ../oefeningen --solutions ../oplossingen --out cursus",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || request.Out == "" {
				return errors.New("adopt takes one folder, and where to write the course: grade adopt SOURCE --out DIR")
			}
			request.Source, request.Lang = args[0], a.lang
			return a.adoptCourse(cmd.Context(), engine, request)
		},
	}
	engine = a.engineFlags(cmd)
	cmd.Flags().StringVar(&request.Out, "out", "", "the `folder` of the course to write")
	cmd.Flags().StringVar(&request.Solutions, "solutions", "", "a `folder` with solutions in Go, laid out as SOURCE is")
	_ = cmd.MarkFlagDirname("out")
	_ = cmd.MarkFlagDirname("solutions")
	return cmd
}

func (a *app) adoptCourse(ctx context.Context, engine *engineFlags, request adopt.Request) error {
	g, err := a.grader(ctx, engine, ownCode)
	if err != nil {
		return err
	}

	progress := term.NewProgress(a.stderr, os.Getenv, i18n.English, "adopting", 0)
	request.Progress = progress.Set
	adopted, err := adopt.Adopt(ctx, g, request)
	if progress.Finish(); err != nil {
		return err
	}

	if err := adopted.WriteTable(a.stdout); err != nil {
		return err
	}
	if !adopted.Complete() {
		return errNotPassed
	}
	return nil
}
