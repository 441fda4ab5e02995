package cli

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func init() { commands = append(commands, doctorCommand) }

func doctorCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "doctor",
		GroupID: forStudents,
		Short:   a.lang.T("Check that this computer can grade, and say what to mend", "Ga na of nakijken op deze computer werkt, en zo niet, wat helpt"),
		Args:    cobra.NoArgs,
	}
	d := &doctor{app: a, engine: a.engineFlags(cmd)}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return d.run(cmd.Context()) }
	return cmd
}

// A doctor examines each part that grading needs, and goes on after a fault.
type doctor struct {
	*app
	engine   *engineFlags
	findings []report.Finding
	faults   int
}

func (d *doctor) note(part, state string, err error) {
	f := report.Finding{Part: part, Text: state}
	if err != nil {
		f.Text, f.Fault = i18n.Describe(err).In(d.lang), true
		d.faults++
	}
	d.findings = append(d.findings, f)
}

func (d *doctor) run(ctx context.Context) error {
	d.examineTools(ctx)
	d.examineSandbox()
	if d.faults == 0 {
		d.examineGrading(ctx)
	}
	d.examineCourse()
	if err := report.Findings(d.stdout, d.findings, d.reportOptions(d.stdout)); err != nil {
		return err
	}
	if d.faults > 0 {
		d.say("\n" + d.lang.T("Mend what has a ✗, then run grade doctor again.", "Los op wat een ✗ heeft, en voer grade doctor dan opnieuw uit."))
		return errNotPassed
	}
	d.say("\n" + d.lang.T("All is ready.", "Alles is in orde."))
	return nil
}

func (d *doctor) examineTools(ctx context.Context) {
	c, err := d.openCache()
	if err == nil {
		d.note("Cache", c.Dir(), nil)
	} else {
		d.note("Cache", "", err)
		// Go can be examined all the same, with a cache for the occasion.
		dir, err := os.MkdirTemp("", "grade-doctor-")
		if err != nil {
			return
		}
		defer func() { _ = os.RemoveAll(dir) }()
		if c, err = cache.Open(dir); err != nil {
			return
		}
		defer func() { _ = c.Close() }()
	}
	tools, err := toolchain.Find(ctx, c, d.warn)
	if err != nil {
		d.note("Go", "", err)
		return
	}
	d.note("Go", tools.Version(), nil)
}

func (d *doctor) examineSandbox() {
	mode, err := grader.ChooseSandbox(sandbox.Mode(d.engine.sandbox), ownCode)
	if err != nil || mode != sandbox.None || d.engine.sandbox != string(sandbox.Auto) {
		d.note("Sandbox", string(mode), err)
		return
	}
	d.findings = append(d.findings, report.Finding{Part: "Sandbox", Warning: true, Text: d.lang.T(
		"%v\nYour own code needs none, and runs with limits alone. Other people's code runs in the slower wasm sandbox.",
		"%v\nVoor je eigen code is er geen nodig: die draait alleen met limieten. Code van anderen draait in de tragere wasm-sandbox.", sandbox.Probe())})
}

// examineGrading grades a solution from start to end, which also finds what no part
// shows alone, such as a virus scanner that stops new programs. If that works, it goes
// on to what only some exercises need, and what is therefore never a fault.
func (d *doctor) examineGrading(ctx context.Context) {
	g, err := d.grader(ctx, d.engine, ownCode)
	if err == nil {
		err = d.trial(ctx, g, "{run: Twice(21), want: 42}", "func Twice(n int) int { return 2 * n }", result.Passed)
	}
	d.note(d.lang.T("Trial", "Proef"), d.lang.T(
		"a small program compiled, ran and passed", "een klein programma is gecompileerd, uitgevoerd en geslaagd"), err)
	if err == nil {
		d.examineRaces(ctx, g)
		d.examineNetwork(g)
	}
}

func (d *doctor) examineRaces(ctx context.Context, g *grader.Grader) {
	const racy = "func Race() { n, done := 0, make(chan int); go func() { n++; close(done) }(); n++; <-done }"
	err := g.CanRace(ctx)
	if err == nil {
		err = d.trial(ctx, g, "{run: Race(), race: true}", racy, result.DataRace)
	}

	text := d.lang.T(
		"the race detector found the race in a small program", "de race detector vond de race in een klein programma")
	if err != nil {
		text = d.lang.T(
			"%v\nOnly exercises with `race` need it. Your own check runs them without; no marks can be given for them.",
			"%v\nAlleen oefeningen met `race` hebben hem nodig. Je eigen check werkt zonder, maar punten geven kan niet.",
			err)
	}
	d.findings = append(d.findings, report.Finding{Part: "Races", Text: text, Warning: err != nil})
}

func (d *doctor) examineNetwork(g *grader.Grader) {
	text := d.lang.T("a submission can get a network of its own", "een inzending kan een eigen netwerk krijgen")
	err := g.CanNetwork()
	if err != nil {
		text = d.lang.T(
			"%v\nOnly exercises with `network` need it. They run in the slower wasm sandbox instead.",
			"%v\nAlleen oefeningen met `network` hebben dat nodig. Ze draaien nu in de tragere wasm-sandbox.", err)
	}
	d.findings = append(d.findings, report.Finding{Part: d.lang.T("Network", "Netwerk"), Text: text, Warning: err != nil})
}

// trial grades code by one case, and returns an error unless that gets the wanted status.
func (d *doctor) trial(ctx context.Context, g *grader.Grader, oneCase, code string, want result.CaseStatus) error {
	ex, err := casefile.Parse("trial", []byte("cases: ["+oneCase+"]"), nil)
	if err != nil {
		return err
	}
	ex.Skeleton = []course.File{{Name: "trial.go", Data: []byte("package trial\n" + code + "\n")}}

	e, err := g.Prepare(ctx, ex)
	if err == nil {
		defer e.Close()
		r := e.Grade(ctx, e.Spec.SkeletonSubmission(), grader.Options{})
		if r.Status != result.StatusError && r.Cases[0].Status == want {
			return nil
		}
		var why strings.Builder
		_ = report.Failure(&why, r, 0, report.Options{Lang: d.lang}) // it has that case, and a builder takes anything
		err = i18n.Errorf("a small program got the wrong verdict:\n%s",
			"een klein programma kreeg het verkeerde oordeel:\n%s", strings.TrimSpace(why.String()))
	}
	return i18n.Errorf(
		"%v\nTry grade cache clear. If that does not help, set GRADE_CACHE to a folder from which programs may run.",
		"%v\nProbeer grade cache clear. Helpt dat niet, zet GRADE_CACHE dan op een map van waaruit programma's mogen starten.",
		err)
}

func (d *doctor) examineCourse() {
	part := d.lang.T("Course", "Cursus")
	c, err := d.course()
	if err != nil {
		d.note(part, "", err)
		return
	}
	if c.Dir == "" {
		d.note(part, d.lang.T("the built-in one: %s", "de ingebouwde: %s", listing(c.Names)), nil)
		return
	}
	_, err = c.LoadFor(solutions(finder{app: d.app, course: c}.inCourse("exercises", c.Names)))
	d.note(part, c.Dir+": "+listing(c.Names), err)
}
