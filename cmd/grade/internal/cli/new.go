package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/author/scaffold"
	"example.com/grade/cmd/grade/internal/text/escape"
)

func init() { commands = append(commands, newCommand) }

func newCommand(a *app) *cobra.Command {
	var request scaffold.Request
	cmd := &cobra.Command{
		Use:     "new NAME",
		GroupID: forTeachers,
		Short:   a.lang.T("Start an exercise, and a course if there is none", "Begin een oefening, en een cursus als er nog geen is"),
		Long: `Start an exercise, and a course if there is none.

It writes a reference, a skeleton, a statement and cases, for you to edit. If
reference/NAME exists, the skeleton and the first cases are derived from that.
Without --skeleton, no file is ever replaced.`,
		Example: a.lang.T(
			"  grade new sum\n  grade new average --program\n  grade new sum --skeleton",
			"  grade new som\n  grade new gemiddelde --program\n  grade new som --skeleton"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("new takes the name of one exercise, as in: grade new sum")
			}
			request.Name, request.Lang = args[0], a.lang
			return a.newExercise(cmd.Context(), request)
		},
	}
	cmd.Flags().BoolVar(&request.Program, "program", false, "start with a whole program, judged on its output")
	cmd.Flags().BoolVar(&request.Rederive, "skeleton", false, "replace the skeleton's Go files with ones derived from the reference")
	return cmd
}

func (a *app) newExercise(ctx context.Context, request scaffold.Request) (err error) {
	if request.Dir = a.courseFlag; request.Dir == "" {
		dir, err := a.courseDir()
		if err != nil {
			return err
		}
		request.Dir = shortPath(cmp.Or(dir, "."))
	}
	g, err := a.grader(ctx, defaultEngine(), ownCode)
	if err != nil {
		return err
	}
	made, err := scaffold.New(ctx, g, request)
	if err != nil {
		return err
	}
	if len(made.Files) == 0 {
		fmt.Fprintln(a.stdout, "The skeleton is up to date.")
	}
	for _, f := range made.Files {
		fmt.Fprintln(a.stdout, "wrote", escape.Line(filepath.Join(request.Dir, filepath.FromSlash(f.Name))))
	}
	if len(made.DroppedFields) > 0 {
		fmt.Fprintf(a.stdout, "\nThe skeleton leaves out these private fields, for students to choose: %s.\n"+
			"To give them, put their type in a file that the skeleton and the reference both have.\n",
			escape.Line(strings.Join(made.DroppedFields, ", ")))
	}
	for _, warning := range made.Warnings {
		fmt.Fprintln(a.stderr, escape.Line(fmt.Sprintf("%v: warning: %s", warning.Pos, warning.Cause)))
	}

	arguments := request.Name
	if a.courseFlag != "" {
		arguments += " --course " + a.courseFlag
	}
	if made.Unfinished {
		fmt.Fprintf(a.stdout, "\nNo case could be made up. Write some steps, then: grade fill %s\n", escape.Line(arguments))
	} else {
		fmt.Fprintf(a.stdout, "\nAfter editing, check it with: grade verify --mutate %s\n", escape.Line(arguments))
	}
	return nil
}
