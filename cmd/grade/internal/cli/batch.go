package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/classroom/batch"
	"example.com/grade/cmd/grade/internal/classroom/gradebook"
	"example.com/grade/cmd/grade/internal/classroom/policy"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

func init() { commands = append(commands, batchCommand) }

type batchFlags struct {
	*classFlags
	engine                        *engineFlags
	only                          []string
	shard, deadline, adjust, term string
	jobs                          int
}

func batchCommand(a *app) *cobra.Command {
	b := &batchFlags{}
	t := a.lang
	cmd := &cobra.Command{
		Use:     "batch PATH... --out DIR",
		GroupID: forTeachers,
		Short:   t.T("Grade a class", "Kijk een hele klas na"),
		Long: t.T(`Grade a class.

PATH is a folder or a zip: STUDENT/EXERCISE/..., STUDENT/... with --exercise, or
the download of Moodle, Canvas, Brightspace, Blackboard or Dodona. DIR gets
grades.csv, grades.xlsx, feedback/, index.html and results.json.

Several PATHs, such as one for each week, give one set of marks. --term names a
file with their deadlines, penalties, weights and rubrics.

Results are cached: a second run grades only what is new, and lists the marks
that changed. The exit status is 0 once everyone is graded, whatever their marks.`,
			`Kijk een hele klas na.

PATH is een map of een zip: STUDENT/OEFENING/..., STUDENT/... met --exercise, of
de download van Moodle, Canvas, Brightspace, Blackboard of Dodona. In DIR komen
grades.csv, grades.xlsx, feedback/, index.html en results.json.

Meerdere PATHs, zoals één per week, geven samen één lijst met scores. --term noemt
een bestand met hun deadlines, aftrek, gewichten en rubrics.

Resultaten worden bewaard: een tweede keer wordt alleen nagekeken wat nieuw is, en zie
je welke scores veranderden. De exitstatus is 0 zodra iedereen nagekeken is, met welke score ook.`),
		Example: "  grade batch submissions --out marks\n" +
			"  grade batch moodle.zip --exercise scrabble --gradebook worksheet.csv --out marks\n" +
			"  grade batch week1.zip week2.zip --term term.yaml --out marks\n" +
			"  grade batch submissions --shard 1/4 --out shards/1",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("batch takes the folders or zips with the class's work; see grade batch --help")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return b.run(cmd.Context(), args) },
	}
	b.classFlags, b.engine = a.classFlags(cmd), a.engineFlags(cmd)
	a.exerciseFlag(cmd, &b.only, t.T("grade only the exercise with this `name`; may be repeated", "kijk alleen de oefening met deze `naam` na; mag herhaald worden"))
	flags := cmd.Flags()
	flags.StringVar(&b.deadline, "deadline", "", t.T(
		"grade the last work before this `time`, such as \"2026-01-31 23:59 Europe/Brussels\"",
		"kijk het laatste werk na van voor dit `tijdstip`, zoals \"2026-01-31 23:59 Europe/Brussels\""))
	flags.StringVar(&b.adjust, "adjust", "", t.T(
		"a `file` of manual marks and extensions: student, exercise, points, change, criterion, extension, reason",
		"een `bestand` met eigen scores en uitstel: student, oefening, punten, verschil, criterium, uitstel, reden"))
	flags.StringVar(&b.term, "term", "", t.T(
		"a `file` with the term's deadlines, penalties, weights and rubrics",
		"een `bestand` met de deadlines, aftrek, gewichten en rubrics van het semester"))
	flags.StringVar(&b.shard, "shard", "", t.T("grade only part `I/N` of the class, for grade merge", "kijk alleen deel `I/N` van de klas na, voor grade merge"))
	flags.IntVarP(&b.jobs, "jobs", "j", 0, t.T(
		"the `number` of submissions to grade at once (default: the cores)", "het `aantal` inzendingen dat tegelijk nagekeken wordt (standaard: de kernen)"))
	flags.BoolVar(&b.engine.linkApart, "link-apart", false, t.T(
		"give each submission a program of its own, which is slower", "geef elke inzending een eigen programma, wat trager is"))
	return cmd
}

func (b *batchFlags) run(ctx context.Context, paths []string) error {
	b.settings.Lang = b.lang
	out, err := b.open()
	if err != nil {
		return err
	}
	defer out.Close()
	in, err := b.input(paths)
	if err != nil {
		return err
	}
	class, err := batch.Open(in, out)
	if err != nil {
		return err
	}
	defer func() { _ = class.Close() }()
	engine, err := b.start(ctx, in.Exercises)
	if err != nil {
		return err
	}
	run, err := class.Grade(ctx, engine)
	if err != nil {
		return err
	}
	return b.deliver(ctx, run, out)
}

func (b *batchFlags) input(paths []string) (in batch.Input, err error) {
	in = batch.Input{Paths: paths, Adjust: b.adjust}
	if b.jobs < 0 {
		return in, fmt.Errorf("--jobs takes a number from 1, not %d", b.jobs)
	}
	if in.Shard, err = batch.ParseShard(b.shard); err != nil {
		return in, err
	}
	inUse, err := b.course()
	if err != nil {
		return in, err
	}
	names, err := b.readTerm(&in, inUse)
	if err != nil {
		return in, err
	}
	if in.Exercises, err = inUse.Load(names); err != nil {
		return in, err
	}
	for i, ex := range in.Exercises {
		in.Exercises[i] = store.LendReference(ex) // the run records the digest of what it grades with
		if ex.Withheld > 0 {
			b.warn(i18n.T("%s lacks its hidden cases here, so these are not the final marks; name the teacher's course with --course",
				"%s mist hier de verborgen tests, dus dit zijn niet de eindscores; noem de cursus van de docent met --course", ex.Name))
		}
	}
	in.Others = otherOutlines(inUse, names)
	return in, nil
}

// readTerm gives in its term and its deadline. It returns the exercises to grade.
func (b *batchFlags) readTerm(in *batch.Input, inUse *store.Course) (names []string, err error) {
	zone := time.Local
	if b.term != "" {
		if in.Term, err = policy.Read(b.term, inUse.Names); err != nil {
			return nil, err
		}
		zone = cmp.Or(in.Term.Zone, zone)
	}
	if b.deadline != "" {
		if in.Deadline, err = gradebook.ParseTime(b.deadline, zone); err != nil {
			return nil, fmt.Errorf("--deadline: %w", err)
		}
	}

	for _, name := range b.only {
		if inUse.Has(name) && !in.Term.Lists(name) {
			return nil, fmt.Errorf("--exercise %s is not among the exercises of %s", name, b.term)
		}
	}
	if len(b.only) > 0 {
		return b.only, nil
	}
	return slices.DeleteFunc(slices.Clone(inUse.Names), func(name string) bool { return !in.Term.Lists(name) }), nil
}

func (b *batchFlags) start(ctx context.Context, exercises []*course.Exercise) (engine batch.Engine, err error) {
	engine = batch.Engine{Version: versionText(), Jobs: b.jobs, Progress: func(label string, total int) batch.Progress {
		return term.NewProgress(b.stderr, os.Getenv, b.lang, label, total)
	}}
	engine.Options.Remember, engine.Options.WeighSignatures, engine.Warn = true, true, b.warnVerbatim
	if engine.Jobs == 0 {
		engine.Jobs = runtime.GOMAXPROCS(0)
	}
	g, err := b.grader(ctx, b.engine, strangersCode)
	if err != nil {
		return engine, err
	}
	if engine.Exercises, err = b.prepare(ctx, g, exercises); err != nil {
		return engine, err
	}
	engine.Scratch, err = b.cache.TempDir()
	return engine, err
}
