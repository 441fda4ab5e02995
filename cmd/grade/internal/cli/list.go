package cli

import (
	"cmp"
	"context"
	"io"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
)

func init() { commands = append(commands, listCommand) }

func listCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		GroupID: forStudents,
		Short:   a.lang.T("Show the exercises, and how far you are", "Toon de oefeningen, en hoever je staat"),
		Args:    cobra.NoArgs,
	}
	engine, output := a.engineFlags(cmd), a.outputFlags(cmd, []string{"text", "json"})
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return a.list(cmd.Context(), engine, output) }
	return cmd
}

func (a *app) list(ctx context.Context, engine *engineFlags, output *outputFlags) error {
	outputs, err := output.outputs()
	if err != nil {
		return err
	}
	c, err := a.course()
	if err != nil {
		return err
	}
	targets := finder{app: a, course: c}.inCourse("exercises", c.Names)
	exercises, err := c.LoadFor(solutions(targets))
	if err != nil {
		return err
	}
	g, err := a.grader(ctx, engine, ownCode)
	if err != nil {
		return err
	}
	prepared, err := a.prepareFor(ctx, g, c, targets, exercises)
	if err != nil {
		return err
	}
	results, errs := make([]result.Result, len(targets)), make([]error, len(targets))
	others := outlines(c, c.Names)
	inParallel(len(targets), func(i int) {
		var s course.Submission
		if s, errs[i] = targets[i].submission(ctx, prepared[i].Spec, others); errs[i] == nil {
			results[i] = prepared[i].Grade(ctx, s, grader.Options{Remember: true})
		}
	})
	if err := cmp.Or(cmp.Or(errs...), ctx.Err()); err != nil {
		return err
	}
	err = a.write(outputs, func(w io.Writer, format string, o report.Options) error {
		if format == "text" {
			return report.Progress(w, results, o)
		}
		return report.Write(w, format, g.Report(versionText(), results), o)
	})
	return cmp.Or(a.warnUngraded(results), err)
}
