package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/author/scaffold"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/escape"
)

func init() { commands = append(commands, fillCommand) }

type fill struct {
	*app
	engine *engineFlags
	only   []string
	print  bool
}

func fillCommand(a *app) *cobra.Command {
	f := &fill{app: a}
	cmd := &cobra.Command{
		Use:     "fill [EXERCISE...]",
		GroupID: forTeachers,
		Short:   a.lang.T("Fill in missing expectations from the reference", "Vul ontbrekende verwachtingen in met de modeloplossing"),
		Long: `Fill in missing expectations from the reference.

A step of a fixed case that expects nothing gets the value, output, error or
panic that the reference gives. Comments, layout and the expectations that are
there stay as they are.

The exit status is 1 if a step could not be filled in.`,
		Example:           "  grade fill som\n  grade fill som --print",
		ValidArgsFunction: a.completeExercises,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd.Context(), append(args, f.only...)) },
	}
	f.engine = a.engineFlags(cmd)
	a.exerciseFlag(cmd, &f.only, "fill in only the exercise with this `name`; may be repeated")
	cmd.Flags().BoolVar(&f.print, "print", false, "print the case file instead of changing it")
	return cmd
}

func (f *fill) run(ctx context.Context, names []string) error {
	inUse, err := f.course()
	if err != nil {
		return err
	}
	exercises, err := inUse.Load(names)
	switch {
	case err != nil:
		return err
	case inUse.Dir == "" && !f.print:
		return errors.New("there is no course here to fill in: go to its folder, give --course, or start one with grade new")
	case f.print && len(exercises) > 1:
		return fmt.Errorf("--print prints one case file: name one of %s", listing(inUse.Names))
	}
	g, err := f.grader(ctx, f.engine, ownCode)
	if err != nil {
		return err
	}
	filled, errs := make([]*scaffold.Filled, len(exercises)), make([]error, len(exercises))
	inParallel(len(exercises), func(i int) { filled[i], errs[i] = scaffold.Fill(ctx, g, inUse.FS, exercises[i]) })
	if err := errors.Join(errs...); err != nil {
		return err
	}
	var verdict error
	for i, ex := range exercises {
		if err := f.deliver(inUse.Dir, ex, filled[i]); err != nil {
			return err
		}
		for _, left := range filled[i].Left {
			f.printError(&left)
			verdict = errNotPassed
		}
	}
	return verdict
}

func (f *fill) deliver(dir string, ex *course.Exercise, filled *scaffold.Filled) (err error) {
	summary := fmt.Sprintf("filled in %d steps", filled.Steps)
	switch {
	case f.print:
		_, err = f.stdout.Write(filled.Source)
		return err
	case filled.Steps == 0:
		summary = "unchanged"
	case filled.Steps == 1:
		summary = "filled in 1 step"
	}
	if filled.Steps > 0 {
		err = filled.Save(dir, ex)
	}
	if err == nil {
		_, err = fmt.Fprintf(f.stdout, "%s: %s\n", escape.Line(ex.Path), summary)
	}
	return err
}
