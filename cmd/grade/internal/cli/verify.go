package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/grader"
	"example.com/grade/cmd/grade/internal/i18n"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/verify"
)

func init() { commands = append(commands, verifyCommand) }

type verification struct {
	*app
	engine *engineFlags
	output *outputFlags
	only   []string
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

The exit status is 0 if all is sound, 1 if not, and 2 for a mistake in a case file.`,
		Example:           "  grade verify\n  grade verify --exercise kaarten\n  grade verify --format text --format junit=verify.xml",
		ValidArgsFunction: a.completeExercises,
		RunE:              func(cmd *cobra.Command, args []string) error { return v.run(cmd.Context(), append(args, v.only...)) },
	}
	formats := slices.DeleteFunc(report.Formats(), func(format string) bool { return !report.SuitsBatch(format) })
	v.engine, v.output = a.engineFlags(cmd), a.outputFlags(cmd, formats)
	a.exerciseFlag(cmd, &v.only, "verify only the exercise with this `name`; may be repeated")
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
	exercises, err := inUse.load(names)
	if err != nil {
		return err
	}
	g, err := v.grader(ctx, v.engine, ownCode, grader.Options{})
	if err != nil {
		return err
	}
	outcomes, errs := make([]*verify.Outcome, len(exercises)), make([]error, len(exercises))
	inParallel(len(exercises), func(i int) { outcomes[i], errs[i] = verify.Exercise(ctx, g, exercises[i]) })
	if err := cmp.Or(ctx.Err(), errors.Join(errs...)); err != nil {
		return err
	}
	return v.report(outputs, g, outcomes)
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
