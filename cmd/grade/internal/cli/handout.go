package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func init() { commands = append(commands, handoutCommand) }

func handoutCommand(a *app) *cobra.Command {
	var out string
	var only []string
	cmd := &cobra.Command{
		Use:     "handout --out DIR",
		GroupID: forTeachers,
		Short:   a.lang.T("Write what students may have of the course", "Schrijf wat studenten van de cursus mogen hebben"),
		Long: `Write a course that students can run: no reference, checker or hidden case.

Handing out to the same folder again keeps the exercises that it has, brings them
up to date, and removes what has since been hidden or dropped from the course.`,
		Example: "  grade handout --out ../students --exercise kaarten",
		Args:    cobra.NoArgs,
	}
	engine := a.engineFlags(cmd)
	cmd.Flags().StringVar(&out, "out", "", "the `folder` to write")
	_ = cmd.MarkFlagDirname("out")
	a.exerciseFlag(cmd, &only, "add only the exercise with this `name`; may be repeated")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return a.handout(cmd.Context(), out, only, engine) }
	return cmd
}

func (a *app) handout(ctx context.Context, out string, only []string, engine *engineFlags) error {
	if out == "" {
		return errors.New("say where the handout goes, with --out DIR")
	}
	c, err := a.course()
	if err != nil {
		return err
	}
	to, err := destination(c, out)
	if err != nil {
		return err
	}
	if len(only) > 0 {
		// An earlier week's exercise may have cases that are hidden now.
		only = append(only, slices.DeleteFunc(to.Names(), func(name string) bool { return !c.Has(name) })...)
	}
	parcels, goVersion, err := a.pack(ctx, c, only, engine)
	if err != nil {
		return err
	}
	if err := to.Handout(parcels, goVersion); err != nil {
		return err
	}
	points := func(p float64) string { return report.Points(i18n.English, p) }
	rows := [][]string{{"exercise", "visible", "hidden"}}
	var total, hidden float64
	for _, p := range parcels {
		rows = append(rows, []string{p.Name, points(p.Visible), points(p.Withheld)})
		total, hidden = course.AddPoints(total, p.Visible+p.Withheld), course.AddPoints(hidden, p.Withheld)
	}
	a.table(rows)
	a.say(fmt.Sprintf("\nWrote %s: %s of %s points are hidden.", out, points(hidden), points(total)))
	return nil
}
