package cli

import (
	"context"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/student/watch"
	"example.com/grade/cmd/grade/internal/text/term"
)

func init() { commands = append(commands, watchCommand) }

func watchCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "watch [NAME]",
		GroupID: forStudents,
		Short:   a.lang.T("Grade your work each time you save it", "Kijk je werk na telkens als je het opslaat"),
		Long: a.lang.T(`Grade your work each time you save it, and show the first thing to mend.

Without NAME, it starts at the exercise you stand in, or else at the first that
does not pass, and then follows the one you save.

Keys: h hint, a all failures, s statement, p prompt (see grade try),
n next exercise, r grade again, q quit.`,
			`Kijk je werk na telkens als je het opslaat, en toon wat je eerst moet oplossen.

Zonder NAME begint het bij de oefening waarin je staat, of anders bij de eerste
die niet slaagt, en volgt het daarna de oefening die je opslaat.

Toetsen: h hint, a alle fouten, o opgave, p proberen (zie grade try),
v volgende oefening, r opnieuw, q stoppen.`),
		Example:           "  grade watch\n  grade watch scrabble",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completeExercises,
	}
	engine := a.engineFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.watch(cmd.Context(), args, engine) }
	return cmd
}

func (a *app) watch(ctx context.Context, args []string, engine *engineFlags) error {
	c, err := a.workingCourse()
	if err != nil {
		return err
	}
	o := watch.Options{Dir: c.Dir, Names: c.Names, Out: a.stdout, Report: a.reportOptions(a.stdout)}
	if o.Exercise, err = exerciseIn(c, args); err != nil {
		return err
	}
	o.Follow = len(args) == 0
	w := &watched{dir: c.Dir}
	defer w.close()
	o.Course = w
	if w.grader, err = a.grader(ctx, engine, ownCode); err != nil {
		return err
	}
	names := c.Names
	if o.Exercise != "" {
		names = []string{o.Exercise}
	}
	if err := a.refuseMistakes(ctx, c, engine, names...); err != nil {
		return err
	}
	if term.Interactive(a.stdout, os.Getenv) && term.IsTerminal(os.Stdin) {
		keys, err := term.ReadKeys(os.Stdin)
		if err != nil {
			return err
		}
		defer func() { _ = keys.Close() }()
		o.Keys = keys.C
		o.Try = func(ctx context.Context, name string, failure *result.Failure) error {
			c, err := store.Open(w.dir)
			if err != nil {
				return err
			}
			session, err := a.trySession(w.grader, c, ownTarget(c, name))
			if err != nil {
				return err
			}
			defer session.Close()
			return session.Prompt(ctx, keys, failure)
		}
	}
	return watch.Run(ctx, o)
}

// watched is the course as package watch needs it.
type watched struct {
	dir    string
	grader *grader.Grader
	// ready is the exercise last prepared, which serves until its course changes.
	ready *grader.Exercise
}

func (w *watched) close() {
	if w.ready != nil {
		w.ready.Close()
		w.ready = nil
	}
}

// open makes the named exercise ready, and returns its solution.
func (w *watched) open(ctx context.Context, name string) (target, error) {
	c, err := store.Open(w.dir)
	if err != nil {
		return target{}, err
	}
	own := []target{ownTarget(c, name)}
	if !c.Has(name) {
		return own[0], c.Unknown(name)
	}
	exercises, err := c.LoadFor(solutions(own))
	if err != nil || w.ready != nil && w.ready.Spec.Digest == exercises[0].Digest {
		return own[0], err
	}
	w.close()
	if w.ready, err = prepareOne(ctx, w.grader, c, own, exercises[0]); err != nil {
		w.close()
	}
	return own[0], err
}

func (w *watched) grade(ctx context.Context, name string, o grader.Options) (result.Result, error) {
	own, err := w.open(ctx, name)
	if err != nil {
		return result.Result{}, err
	}
	s, err := own.submission(ctx, w.ready.Spec, func() []*course.Exercise {
		c, _ := store.Open(w.dir) // it has just been opened, and is never nil
		return outlines(c, c.Names)()
	})
	if err != nil {
		return result.Result{}, err
	}
	return w.ready.Grade(ctx, s, o), ctx.Err()
}

func (w *watched) Grade(ctx context.Context, name string, partial func(result.Result)) (result.Result, error) {
	return w.grade(ctx, name, grader.Options{Partial: func(soFar result.Result) {
		if report.FirstFailure(soFar) >= 0 {
			partial(soFar)
		}
	}})
}

func (w *watched) Next(ctx context.Context, after string) (string, error) {
	c, err := store.Open(w.dir)
	if err != nil {
		return "", err
	}
	quick := grader.Options{FailFast: true, NoShrink: true, Remember: true}
	from := slices.Index(c.Names, after) + 1
	for _, name := range slices.Concat(c.Names[from:], c.Names[:from]) {
		// What keeps an exercise from being graded is shown once it is the one watched.
		if r, err := w.grade(ctx, name, quick); err != nil || r.Status != result.StatusPassed {
			return name, ctx.Err()
		}
	}
	return "", nil
}

func (w *watched) Statement(name string) (string, error) {
	c, err := store.Open(w.dir)
	if err != nil {
		return "", err
	}
	if !c.Has(name) {
		return "", c.Unknown(name)
	}
	return statementOf(c, name)
}
