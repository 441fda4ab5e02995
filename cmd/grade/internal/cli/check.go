package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

func init() { commands = append(commands, checkCommand) }

type check struct {
	*app
	engine   *engineFlags
	output   *outputFlags
	only     []string
	pattern  string
	minScore string
	hints    uint8

	failFast, verbose, reproduce, showHidden, strangers bool
}

func checkCommand(a *app) *cobra.Command {
	c := &check{app: a}
	t := a.lang
	cmd := &cobra.Command{
		Use:     "check [TARGET...]",
		GroupID: forStudents,
		Short:   t.T("Grade a solution", "Kijk een oplossing na"),
		Long: t.T(`Grade a solution.

TARGET is an exercise's name, a folder or file named after an exercise, any
folder or file with --exercise, or a folder of exercise folders. Without one,
check grades the exercise you stand in, or else all of exercises/.

The exit status is 0 if all passed, 1 if not, and 2 if it could not grade.`,
			`Kijk een oplossing na.

TARGET is de naam van een oefening, een map of bestand met die naam, elke
map of bestand met --exercise, of een map met oefeningenmappen. Zonder TARGET
kijkt check de oefening na waarin je staat, of anders alles in exercises/.

De exitstatus is 0 als alles slaagt, 1 als dat niet zo is, en 2 als nakijken niet lukte.`),
		Example:           "  grade check scrabble\n  grade check oplossing.go --exercise kaarten\n  grade check --format json --format junit=report.xml",
		ValidArgsFunction: a.completeExercises,
		RunE:              func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) },
	}
	c.engine, c.output = a.engineFlags(cmd), a.outputFlags(cmd, report.Formats())
	a.exerciseFlag(cmd, &c.only, t.T("the `name` of the exercise that TARGET solves", "de `naam` van de oefening die TARGET oplost"))
	flags := cmd.Flags()
	flags.StringVar(&c.pattern, "case", "", t.T("run only the cases whose name matches this `pattern`", "voer alleen de tests uit waarvan de naam bij dit `patroon` past"))
	flags.BoolVar(&c.failFast, "fail-fast", false, t.T("stop at an exercise's first failing case", "stop bij de eerste test van een oefening die faalt"))
	flags.BoolVarP(&c.verbose, "verbose", "v", false, t.T("show passing steps too, and what they print", "toon ook de stappen die slagen, en wat ze afdrukken"))
	flags.BoolVar(&c.reproduce, "repro", false, t.T("write the first failing case as a Go test beside the solution, for your debugger", "schrijf de eerste falende test als Go-test naast de oplossing, voor je debugger"))
	flags.Uint8Var(&c.hints, "hints", 1, t.T("show this `number` of a failure's hints", "toon dit `aantal` hints bij een fout"))
	flags.StringVar(&c.minScore, "min-score", "", t.T("exit with 0 from this `mark` on: points, or a percentage such as 80%%", "eindig met 0 vanaf deze `score`: punten, of een percentage zoals 80%%"))
	flags.BoolVar(&c.showHidden, "show-hidden", false, t.T("for teachers: show why hidden cases fail", "voor docenten: toon waarom verborgen tests falen"))
	flags.BoolVar(&c.strangers, "untrusted", false, t.T("for teachers: the code is not your own, so never run it uncontained", "voor docenten: de code is niet van jou, dus voer die nooit zonder sandbox uit"))
	return cmd
}

func (c *check) run(ctx context.Context, args []string) error {
	outputs, err := c.output.outputs()
	if err != nil {
		return err
	}
	enough, err := parseMinScore(c.minScore)
	if err != nil {
		return err
	}
	graded, err := c.grade(ctx, args, outputs)
	if err != nil {
		return err
	}
	err = c.write(outputs, func(w io.Writer, format string, o report.Options) error {
		return report.Write(w, format, graded, c.adjusted(o, format))
	})
	if err = cmp.Or(c.warnUngraded(graded.Results), err); err == nil && !enough(graded.Results) {
		return errNotPassed
	}
	return err
}

// adjusted returns o as the flags ask for it, for a report in the given format.
func (c *check) adjusted(o report.Options, format string) report.Options {
	o.Verbose, o.ShowHidden = c.verbose, c.showHidden
	if format == "text" && !c.verbose {
		o.Hints, o.NextHint = cmp.Or(int(c.hints), report.NoHints), fmt.Sprint("--hints ", int(c.hints)+1)
		o.Fold = o.Width > 0 // which it is only on a terminal
	}
	return o
}

func (c *check) grade(ctx context.Context, args []string, outputs []output) (*result.Report, error) {
	inUse, err := c.course()
	if err != nil {
		return nil, err
	}
	targets, err := c.targets(ctx, inUse, args, c.only)
	if err != nil {
		return nil, err
	}
	if len(targets) == 0 {
		return nil, i18n.Errorf("there is nothing to grade in %s", "er valt niets na te kijken in %s", strings.Join(args, ", "))
	}
	exercises, err := inUse.LoadFor(solutions(targets))
	if err != nil {
		return nil, err
	}
	onTerminal := term.IsTerminal(c.stdout) && slices.Contains(outputs, output{format: "text"})
	options := grader.Options{
		FailFast: c.failFast, Transcript: c.verbose || showsSteps(outputs), Reproduce: c.reproduce, Reach: onTerminal,
	}
	if !onTerminal && term.IsTerminal(c.stderr) && !c.failFast {
		options.Partial = c.explainWait()
	}
	if options.Cases, err = casePattern(c.pattern, exercises); err != nil {
		return nil, err
	}
	g, err := c.grader(ctx, c.engine, c.strangers)
	if err != nil {
		return nil, err
	}
	prepared, err := c.prepareFor(ctx, g, inUse, targets, exercises)
	if err != nil {
		return nil, err
	}

	var live *liveCheck
	if onTerminal {
		live = c.follow(len(targets))
	}
	results, errs := make([]result.Result, len(targets)), make([]error, len(targets))
	others := outlines(inUse, inUse.Names)
	inParallel(len(targets), func(i int) {
		e := prepared[slices.IndexFunc(exercises, func(ex *course.Exercise) bool { return ex.Name == targets[i].exercise })]
		o := options
		if live != nil {
			o.Partial = func(soFar result.Result) { live.update(i, soFar, false) }
		}
		var s course.Submission
		if s, errs[i] = targets[i].submission(ctx, e.Spec, others); errs[i] == nil {
			results[i], errs[i] = c.gradeTarget(ctx, e, targets[i], s, o)
		}
		if live != nil && errs[i] == nil && ctx.Err() == nil {
			live.update(i, results[i], true)
		}
	})
	if live != nil {
		if live.stop(); ctx.Err() != nil {
			return nil, cmp.Or(live.printSoFar(), ctx.Err())
		}
	}
	return g.Report(versionText(), results), cmp.Or(cmp.Or(errs...), ctx.Err())
}

func (c *check) gradeTarget(ctx context.Context, e *grader.Exercise, t target, s course.Submission, o grader.Options) (
	result.Result, error,
) {
	// The generated cases are got ready while the compiler works.
	generated := make(chan error, 1)
	go func() { generated <- e.Generate(ctx) }()
	r := e.Grade(ctx, s, o)
	err := <-generated
	if err == nil && c.reproduce && !t.builtIn {
		err = c.writeReproduction(s, r)
	}
	return r, err
}

// explainWait says once why a check with an endless loop takes so long, where a liveCheck cannot.
func (c *check) explainWait() func(result.Result) {
	var once sync.Once
	return func(soFar result.Result) {
		if i := slices.IndexFunc(soFar.Cases, func(c result.Case) bool { return c.Status == result.Timeout }); i >= 0 {
			once.Do(func() {
				c.warn(i18n.T("%q did not finish, and the other cases may take a while too; --fail-fast stops at the first",
					"%q was niet op tijd klaar, en ook de andere tests kunnen even duren; --fail-fast stopt bij de eerste", soFar.Cases[i].Name))
			})
		}
	}
}

// casePattern reads --case: text that a name holds, or else a regular
// expression, in any letter case.
func casePattern(pattern string, exercises []*course.Exercise) (*regexp.Regexp, error) {
	if pattern == "" {
		return nil, nil
	}
	for _, expression := range []string{regexp.QuoteMeta(pattern), pattern} {
		re, err := regexp.Compile("(?i)" + expression)
		for _, ex := range exercises {
			if err == nil && slices.ContainsFunc(ex.Cases, func(c course.Case) bool { return re.MatchString(c.Name) }) {
				return re, nil
			}
		}
	}
	return nil, i18n.Errorf("no case's name matches %q", "geen enkele test heeft een naam die past bij %q", pattern)
}

// parseMinScore returns the test that results must meet for the exit status 0.
func parseMinScore(text string) (func([]result.Result) bool, error) {
	if text == "" {
		return func(results []result.Result) bool {
			return !slices.ContainsFunc(results, func(r result.Result) bool { return r.Status != result.StatusPassed })
		}, nil
	}
	number, percent := strings.CutSuffix(text, "%")
	least, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(number), ",", ".", 1), 64)
	if err != nil || least < 0 || math.IsNaN(least) || math.IsInf(least, 0) || percent && least > 100 {
		return nil, i18n.Errorf("--min-score takes points, such as 7.5, or a percentage, such as 80%%, not %q",
			"--min-score verwacht punten, zoals 7,5, of een percentage, zoals 80%%, niet %q", text)
	}
	return func(results []result.Result) bool {
		var score, most float64
		for _, r := range results {
			score, most = course.AddPoints(score, r.Score), course.AddPoints(most, r.MaxScore)
		}
		if percent {
			return score >= course.AddPoints(0, most*least/100)
		}
		return score >= least
	}, nil
}
