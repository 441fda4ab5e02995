package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/classroom/hosted"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/student/workspace"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func init() { commands = append(commands, setupCommand) }

func setupCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "setup KIND --out PATH",
		GroupID: forTeachers,
		Short:   a.lang.T("Write a set-up for CI or a course platform", "Schrijf een configuratie voor CI of een leerplatform"),
		Long: `Write a complete set-up for a CI service or a course platform.

It carries grade itself and the course along, so run it again when either changes.`,
		Example: "  grade setup gradescope --exercise kaarten --out autograder.zip\n  grade setup github-teacher --out .",
		Args:    cobra.ArbitraryArgs,
		// So that a slip in KIND is named, rather than the flag after it.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
	}
	var names []string
	for _, kind := range hosted.Kinds() {
		names = append(names, kind.Name)
		cmd.AddCommand(setupKindCommand(a, kind))
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		problem := "say which set-up to write"
		if len(args) > 0 {
			problem = fmt.Sprintf("there is no set-up %q", args[0])
		}
		return fmt.Errorf("%s: choose from %s", problem, strings.Join(names, ", "))
	}
	return cmd
}

type setup struct {
	*app
	kind     hosted.Kind
	settings hosted.Settings
	engine   *engineFlags
	only     []string
	force    bool

	out, binary, minScore string
}

func setupKindCommand(a *app, kind hosted.Kind) *cobra.Command {
	s := &setup{app: a, kind: kind}
	cmd := &cobra.Command{
		Use: kind.Name + " --out PATH", Short: kind.Summary, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return s.run(cmd) },
	}
	s.engine = a.engineFlags(cmd)
	a.exerciseFlag(cmd, &s.only, "take only the exercise with this `name`; may be repeated")
	flags := cmd.Flags()
	flags.StringVar(&s.out, "out", "", "the `path` to write")
	flags.StringVar(&s.binary, "binary", "", "the grade `executable` for Linux to carry along (default: this one)")
	flags.BoolVar(&s.force, "force", false, "replace files that were edited, or not written by setup")
	if s.forStudents() {
		flags.StringVar(&s.settings.Repository, "course-repo", "", "the repository, as `OWNER/NAME`, that the course will be pushed to")
		flags.StringVar(&s.minScore, "min-score", "", "pass from this `mark` on: points, or a percentage such as 80%")
	}
	if kind.Name == "gradescope" {
		flags.StringVar(&s.settings.Go, "go", "", "Go's .tar.gz for Linux: an `address`, or a file to carry along (default: from go.dev)")
		flags.DurationVar(&s.settings.Time, "time", 10*time.Minute, "the assignment's `timeout`")
		flags.IntVar(&s.settings.MemoryMB, "memory", 768, "the assignment's memory, in `MB`")
	}
	return cmd
}

func (s *setup) forStudents() bool { return strings.HasSuffix(s.kind.Name, "-student") }

func (s *setup) run(cmd *cobra.Command) (err error) {
	if err := s.checkFlags(); err != nil {
		return err
	}
	if s.settings.Binary, err = s.kind.ReadBinary(s.binary); err != nil {
		return err
	}
	if err := s.gather(cmd.Context()); err != nil {
		return err
	}
	if s.settings.Flags, err = s.passedOn(cmd); err != nil {
		return err
	}
	if s.settings.Cache, err = s.openCache(); err != nil {
		return err
	}
	if s.settings.Lang = i18n.English; cmd.Flag("lang").Changed {
		s.settings.Lang = s.lang
	}

	built, err := s.kind.Build(cmd.Context(), s.settings)
	if err == nil {
		err = built.Write(s.out, s.force)
	}
	if err != nil {
		return err
	}
	for _, warning := range built.Warnings {
		s.warn(i18n.Verbatim(warning))
	}
	s.say(fmt.Sprintf("Wrote %s.\n%s", s.out, strings.ReplaceAll(s.kind.Next, "OUT", strings.TrimRight(s.out, `/\`))))
	return nil
}

func (s *setup) checkFlags() error {
	switch {
	case s.out == "":
		return errors.New("say where the set-up goes, with --out PATH")
	case s.forStudents() && !regexp.MustCompile(`^[\w.-]+(/[\w.-]+)+$`).MatchString(s.settings.Repository):
		return errors.New("say which repository students' jobs take the course from, with --course-repo OWNER/NAME")
	case s.kind.Name == "gradescope" && (s.settings.Time < time.Minute || s.settings.MemoryMB < hosted.MinMemory>>20):
		return fmt.Errorf("grading needs at least --time 1m and --memory %d", hosted.MinMemory>>20)
	}
	// Whether the native sandbox works here says nothing about there.
	if mode := sandbox.Mode(s.engine.sandbox); mode != sandbox.Native {
		if _, err := grader.ChooseSandbox(mode, strangersCode); err != nil {
			return err
		}
	}
	_, err := parseMinScore(s.minScore)
	return err
}

// passedOn returns the flags that the scripts give to grade.
func (s *setup) passedOn(cmd *cobra.Command) (words []string, err error) {
	for _, name := range []string{"sandbox", "seed", "min-score"} {
		if flag := cmd.Flag(name); flag != nil && flag.Changed {
			words = append(words, "--"+name+"="+strings.Join(strings.Fields(flag.Value.String()), ""))
		}
	}
	if cmd.Flag("lang").Changed {
		words = append(words, "--lang="+string(s.lang))
	}
	for _, name := range s.only {
		if s.kind.Course != hosted.NoCourse {
			break // it holds no others
		}
		if !regexp.MustCompile(`^[\pL\pN_.-]+$`).MatchString(name) {
			return nil, fmt.Errorf("the name %q cannot go into a script: leave out --exercise, or rename the exercise", name)
		}
		words = append(words, "--exercise="+name)
	}
	return words, nil
}

// gather checks the course, and collects what the set-up may hold of it.
func (s *setup) gather(ctx context.Context) error {
	inUse, err := s.course()
	if err != nil {
		return err
	}
	if s.settings.Exercises, err = inUse.Load(s.only); err != nil {
		return err
	}
	s.settings.Files = map[string][]course.File{}
	here := &engineFlags{sandbox: string(sandbox.Auto), seed: s.engine.seed}
	g, err := s.grader(ctx, here, ownCode)
	if err != nil {
		return err
	}
	if s.kind.Course == hosted.Handout {
		err = s.gatherHandout(ctx, inUse, here)
	} else {
		err = s.gatherCourse(ctx, inUse, g)
	}
	if err != nil || s.kind.Course == hosted.NoCourse {
		return err
	}
	return s.settings.AddModules(ctx, g.Toolchain(), s.kind.Course)
}

func (s *setup) gatherCourse(ctx context.Context, inUse *store.Course, g *grader.Grader) (err error) {
	if _, err := s.prepare(ctx, g, s.settings.Exercises); err != nil {
		return err
	}
	for _, ex := range s.settings.Exercises {
		if s.settings.Files[ex.Name], err = hosted.CourseFiles(inUse.FS, ex.Name); err != nil {
			return err
		}
	}
	return nil
}

func (s *setup) gatherHandout(ctx context.Context, inUse *store.Course, engine *engineFlags) error {
	parcels, _, err := s.pack(ctx, inUse, s.only, engine)
	if err != nil {
		return err
	}
	withheld := 0.0
	for _, p := range parcels {
		s.settings.Files[p.Name], withheld = p.Files(), course.AddPoints(withheld, p.Withheld)
	}
	if !slices.ContainsFunc(parcels, func(p *workspace.Parcel) bool { return p.HasCases }) {
		return errors.New("students can read this set-up, and every case is hidden, so it would grade nothing")
	}
	if withheld > 0 {
		s.warn(i18n.Verbatim(fmt.Sprintf("students can read this set-up, so it leaves out hidden cases worth %s points; grade batch counts those",
			report.Points(i18n.English, withheld))))
	}
	return nil
}
