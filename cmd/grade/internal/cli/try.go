package cli

import (
	"bytes"
	"context"
	"io"
	"os"
	"path"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/student/try"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

func init() { commands = append(commands, tryCommand) }

func tryCommand(a *app) *cobra.Command {
	t := a.lang
	cmd := &cobra.Command{
		Use:     "try [TARGET] [STEP...]",
		GroupID: forStudents,
		Short:   t.T("Try your own calls at a >>> prompt", "Probeer je eigen aanroepen aan een >>>-prompt"),
		Long: t.T(`Run steps on a solution, and show each value, error and output as the
statement's examples do. Nothing is graded.

TARGET is as for check. A STEP is Go; "go run ." runs a whole program. Without
one, the steps are read from standard input, with a >>> prompt on a terminal.`,
			`Voer stappen uit op een oplossing, en toon elke waarde, fout en uitvoer zoals
in de voorbeelden van de opgave. Er wordt niets nagekeken.

TARGET is zoals bij check. Een STEP is Go; "go run ." voert een heel programma
uit. Zonder STEP komen de stappen van de standaardinvoer, in een terminal met
een >>>-prompt.`),
		Example: "  grade try scrabble\n  grade try scrabble 'ScrabbleScore(\"kat\")'",
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return a.completeExercises(cmd, args, typed)
		},
	}
	engine := a.engineFlags(cmd)
	var only []string
	a.exerciseFlag(cmd, &only,
		t.T("the `name` of the exercise that TARGET solves", "de `naam` van de oefening die TARGET oplost"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.try(cmd.Context(), args, only, engine) }
	return cmd
}

func (a *app) try(ctx context.Context, args, only []string, engine *engineFlags) error {
	c, err := a.course()
	if err != nil {
		return err
	}
	named, steps := args[:min(len(args), 1)], args[min(len(args), 1):]
	targets, err := a.targets(ctx, c, named, only)
	switch {
	case err != nil:
		return err
	case len(targets) != 1:
		return i18n.Errorf("say which exercise to try, as in grade try NAME: %s",
			"zeg welke oefening je wilt proberen, met grade try NAAM: %s", listing(c.Names))
	case targets[0].builtIn && path.Dir(targets[0].path) == "reference":
		return i18n.Errorf("try runs your own code, and never the built-in solution",
			"try voert je eigen code uit, en nooit de ingebouwde oplossing")
	}
	g, err := a.grader(ctx, engine, ownCode)
	if err != nil {
		return err
	}
	session, err := a.trySession(g, c, targets[0])
	if err != nil {
		return err
	}
	defer session.Close()

	switch typed := term.IsTerminal(os.Stdin); {
	case len(steps) > 0:
		err = session.Run(ctx, steps, os.Stdin)
	case !typed:
		var in io.Reader
		if in, err = decoded(os.Stdin); err == nil {
			err = session.Read(ctx, in, false)
		}
	case !term.Interactive(a.stdout, os.Getenv):
		return session.Read(ctx, os.Stdin, true)
	default:
		keys, err := term.ReadKeys(os.Stdin)
		if err != nil {
			return err
		}
		defer func() { _ = keys.Close() }()
		return session.Prompt(ctx, keys, nil)
	}
	if err == nil && session.Failed() {
		return errNotPassed
	}
	return err
}

// decoded returns a file's text as UTF-8, however it was saved. A pipe is returned as it is, so
// that each step is answered before the next is read.
func decoded(in *os.File) (io.Reader, error) {
	if info, err := in.Stat(); err == nil && info.Mode().IsRegular() {
		data, err := io.ReadAll(in)
		if err == nil {
			data, err = textfile.Decode(data)
		}
		return bytes.NewReader(data), err
	}
	return in, nil
}

// trySession returns a session on t, which the caller must close.
func (a *app) trySession(g *grader.Grader, c *store.Course, t target) (*try.Session, error) {
	exercises, err := c.LoadFor(solutions([]target{t}))
	if err != nil {
		return nil, err
	}
	t.work = nil // a session reads the files again as they change
	ex, others := exercises[0], outlines(c, c.Names)
	return try.New(try.Options{
		Grader: g, Exercise: ex, Out: a.stdout, Report: a.reportOptions(a.stdout),
		Read: func(ctx context.Context) (course.Submission, error) { return t.submission(ctx, ex, others) },
	}), nil
}
