package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/author/verify"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

func init() { commands = append(commands, verifyCommand) }

type verification struct {
	*app
	engine *engineFlags
	output *outputFlags
	only   []string
	mutate bool
}

func verifyCommand(a *app) *cobra.Command {
	v := &verification{app: a}
	cmd := &cobra.Command{
		Use:     "verify [EXERCISE...]",
		GroupID: forTeachers,
		Short:   a.lang.T("Prove a course sound", "Ga na of een cursus klopt"),
		Long: `Prove a course sound.

Each reference must earn full marks, in every run, and do what the statement's
examples show. Each skeleton must compile, earn nothing, and declare the same
API as its reference.

With --mutate, the cases must also catch every small fault that can be put in
the reference, but for those that the case file lists under equivalent.

The exit status is 0 if all is sound, 1 if not, and 2 for a mistake in a case file.`,
		Example:           "  grade verify\n  grade verify --mutate --exercise kaarten\n  grade verify --format text --format junit=verify.xml",
		ValidArgsFunction: a.completeExercises,
		RunE:              func(cmd *cobra.Command, args []string) error { return v.run(cmd.Context(), append(args, v.only...)) },
	}
	formats := slices.DeleteFunc(report.Formats(), func(format string) bool { return !report.SuitsBatch(format) })
	v.engine, v.output = a.engineFlags(cmd), a.outputFlags(cmd, formats)
	a.exerciseFlag(cmd, &v.only, "verify only the exercise with this `name`; may be repeated")
	cmd.Flags().BoolVar(&v.mutate, "mutate", false, "also put small faults in each reference, and show those that no case catches")
	return cmd
}

func (v *verification) run(ctx context.Context, names []string) error {
	outputs, err := v.output.outputs()
	if err != nil {
		return err
	}
	inUse, err := v.course()
	if err != nil {
		return err
	}
	exercises, err := inUse.Load(names)
	if err != nil {
		return err
	}
	v.engine.needsRace = true
	g, err := v.grader(ctx, v.engine, ownCode)
	if err != nil {
		return err
	}
	outcomes, errs := make([]*verify.Outcome, len(exercises)), make([]error, len(exercises))
	inParallel(len(exercises), func(i int) { outcomes[i], errs[i] = verify.Exercise(ctx, g, exercises[i]) })
	if err := cmp.Or(ctx.Err(), errors.Join(errs...)); err != nil {
		return err
	}
	verify.WriteWarnings(v.stderr, outcomes)
	if v.mutate {
		if err := v.mutateSound(ctx, g, outcomes); err != nil {
			return err
		}
	}
	return v.report(outputs, g, outcomes)
}

// mutateSound skips an unsound exercise, whose mutants would fail for other reasons.
func (v *verification) mutateSound(ctx context.Context, g *grader.Grader, outcomes []*verify.Outcome) error {
	for _, o := range outcomes {
		if !o.Sound() {
			v.warn(i18n.Verbatim(o.Exercise.Name + " is not mutated until it is sound"))
			continue
		}
		progress := term.NewProgress(v.stderr, os.Getenv, i18n.English, "mutating "+escape.Line(o.Exercise.Name), 0)
		err := o.Mutate(ctx, g, progress.Set)
		if progress.Finish(); err != nil {
			return err
		}
	}
	return nil
}

func (v *verification) report(outputs []output, g *grader.Grader, outcomes []*verify.Outcome) error {
	var results []result.Result
	var verdict error
	for _, o := range outcomes {
		if results = append(results, o.Result()); !o.Sound() {
			verdict = errNotPassed
		}
	}
	return cmp.Or(v.write(outputs, func(w io.Writer, format string, o report.Options) error {
		if o.Lang = i18n.English; format == "text" {
			return verify.WriteText(w, outcomes, o)
		}
		return report.Write(w, format, g.Report(versionText(), results), o)
	}), verdict)
}
