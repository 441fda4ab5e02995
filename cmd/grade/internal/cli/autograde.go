package cli

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/classroom/hosted"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
)

func init() { commands = append(commands, autogradeCommand) }

// autogradeCommand is what the scripts of grade setup run.
func autogradeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "autograde", Short: "Grade on a platform; the scripts of grade setup run this", Hidden: true}

	var limit time.Duration
	var memoryMB int64
	folder := a.jobCommand("folder DIR", "Grade whatever a student put in a folder", 1, func(args []string) (hosted.Job, error) {
		job := hosted.FolderJob(args[0])
		job.Time, job.Memory = limit, memoryMB<<20
		return job, nil
	})
	folder.Flags().DurationVar(&limit, "time", 0, "the `time` after which the platform stops the grader")
	folder.Flags().Int64Var(&memoryMB, "memory", 0, "the container's memory, in `MB`")

	dodona := a.jobCommand("dodona", "Be a Dodona judge", 0, func([]string) (hosted.Job, error) {
		return hosted.DodonaJob(cmd.InOrStdin())
	})
	exercism := a.jobCommand("exercism SLUG DIR", "Be an Exercism test runner", 2, func(args []string) (hosted.Job, error) {
		inUse, err := a.course()
		if err != nil {
			return hosted.Job{}, err
		}
		return hosted.ExercismJob(args[0], args[1], inUse.Names), nil
	})
	cmd.AddCommand(folder, dodona, exercism, warmCommand(a))
	return cmd
}

type autograde struct {
	*app
	engine     *engineFlags
	output     *outputFlags
	minScore   string
	showHidden bool
}

func (a *app) jobCommand(use, short string, nArgs int, newJob func(args []string) (hosted.Job, error)) *cobra.Command {
	c := &autograde{app: a}
	cmd := &cobra.Command{
		Use: use, Short: short, Args: cobra.ExactArgs(nArgs),
		RunE: func(cmd *cobra.Command, args []string) error {
			job, err := newJob(args)
			if err != nil {
				return err
			}
			return c.run(cmd.Context(), job)
		},
	}
	c.engine, c.output = a.engineFlags(cmd), a.outputFlags(cmd, report.Formats())
	cmd.Flags().StringVar(&c.minScore, "min-score", "", "exit with 0 from this `mark` on")
	cmd.Flags().BoolVar(&c.showHidden, "show-hidden", false, "show staff why hidden cases fail")
	return cmd
}

func (c *autograde) run(ctx context.Context, job hosted.Job) error {
	c.courseFlag = cmp.Or(job.Course, c.courseFlag)
	if job.Lang != nil {
		c.lang = *job.Lang
	}
	outputs, err := c.output.outputs()
	if err != nil {
		return err
	}
	enough, err := parseMinScore(c.minScore)
	if err != nil {
		return err
	}
	graded, err := c.grade(ctx, job, showsSteps(outputs))
	if err != nil {
		return err
	}
	err = c.write(outputs, func(w io.Writer, format string, o report.Options) error {
		o.ShowHidden, o.Hosted = c.showHidden, true
		return report.Write(w, format, graded, o)
	})
	if err = cmp.Or(c.warnUngraded(graded.Results), err); err == nil && !enough(graded.Results) {
		return errNotPassed
	}
	return err
}

func (c *autograde) grade(ctx context.Context, job hosted.Job, transcript bool) (*result.Report, error) {
	exercises, err := c.loadExercises(job.Exercises)
	if err != nil {
		return nil, err
	}
	exercises, options, err := job.Fit(exercises)
	if err != nil {
		return nil, err
	}
	options.Transcript = transcript
	g, err := c.grader(ctx, c.engine, strangersCode)
	if err != nil {
		return nil, err
	}
	prepared, err := c.prepare(ctx, g, exercises)
	if err != nil {
		return nil, err
	}
	results, err := job.Grade(ctx, prepared, options)
	return g.Report(versionText(), results), err
}

func (a *app) loadExercises(names []string) ([]*course.Exercise, error) {
	inUse, err := a.course()
	if err != nil {
		return nil, err
	}
	return inUse.Load(names)
}

func warmCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "warm", Short: "Fill the caches while an image is built", Args: cobra.NoArgs}
	engine := a.engineFlags(cmd)
	library := cmd.Flags().Bool("library", false, "compile the whole standard library too")
	race := cmd.Flags().Bool("race", false, "compile the race detector too, and fail if that is not possible")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		for _, mode := range hosted.WarmModes(sandbox.Mode(engine.sandbox)) {
			flags := &engineFlags{sandbox: string(mode), seed: engine.seed}
			if err := a.warm(cmd.Context(), flags, *library, *race && mode != sandbox.Wasm); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

func (a *app) warm(ctx context.Context, engine *engineFlags, library, race bool) error {
	exercises, err := a.loadExercises(nil)
	if err != nil {
		return err
	}
	g, err := a.grader(ctx, engine, ownCode)
	if err != nil {
		return err
	}
	if race {
		if err := hosted.WarmDetector(ctx, g.Toolchain(), library); err != nil {
			return err
		}
	}
	for _, ex := range exercises {
		prepared, err := a.prepare(ctx, g, []*course.Exercise{ex})
		if err == nil {
			err = hosted.Warm(ctx, prepared[0])
		}
		if err == nil && library {
			err = prepared[0].WarmLibrary(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
