package grader

import (
	"cmp"
	"context"
	"errors"
	"go/ast"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/planner"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/engine/run"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A Solution is a student's code on which steps of their own are tried. Nothing is graded, and
// neither the reference nor a checker is ever built. It is not safe for concurrent use.
type Solution struct {
	grader  *Grader
	spec    *course.Exercise
	built   *compile.Solution
	helpers string // those that a student may know of
}

// Open repairs a solution to spec as for grading, but leaves its signatures as they are. The
// caller must close the result.
func (g *Grader) Open(ctx context.Context, spec *course.Exercise, s course.Submission) (*Solution, error) {
	g = g.graderFor(spec)
	guests := g.guests
	if spec.GivesInput() || gosrc.PackageOf(spec.Skeleton) == "main" {
		guests = g.interactive
	}
	built, err := compile.Open(ctx, guests.plain, spec, s)
	if err != nil {
		return nil, err
	}
	visible := slices.DeleteFunc(slices.Concat(spec.Cases, spec.Examples), func(c course.Case) bool { return c.Hidden })
	helpers := casefile.NeededHelpers(spec.Helpers.Text, visible)
	return &Solution{grader: g, spec: spec, built: built, helpers: helpers}, nil
}

// Close removes the files that were built.
func (s *Solution) Close() { s.built.Close() }

// Diagnostics returns what is wrong with the source, also where that could be repaired.
func (s *Solution) Diagnostics() []result.Diagnostic { return s.built.Program.Diagnostics }

// Refusal returns why no step can run, or nil if they can.
func (s *Solution) Refusal() *judge.Verdict {
	if !s.built.Program.Refused {
		return nil
	}
	return doesNotRun(s.built.Program.Reason)
}

func doesNotRun(reason i18n.Text) *judge.Verdict {
	reason = cmp.Or(reason, i18n.T("Your code does not compile.", "Je code compileert niet."))
	return &judge.Verdict{Status: result.CompileError, Failure: result.Failure{Message: reason}}
}

// Names returns the names that the solution declares at package level.
func (s *Solution) Names() []string {
	if s.built.Program.Refused {
		return nil
	}
	return slices.DeleteFunc(s.built.Program.Source.Pkg.Scope().Names(), func(name string) bool {
		return strings.HasPrefix(name, plan.Prefix)
	})
}

// Functions returns the solution's functions in the order of its files, as "Name" or "Type.Method".
func (s *Solution) Functions() (names []string) {
	for _, file := range s.built.Program.Source.Files {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && !strings.HasPrefix(f.Name.Name, plan.Prefix) {
				names = append(names, gosrc.FuncName(f))
			}
		}
	}
	return names
}

// IsProgram reports whether the solution is a whole program, which a step without Go runs.
func (s *Solution) IsProgram() bool { return s.built.Program.Source.Declaration("main") != nil }

// A Script is a sequence of steps that have been checked against a [Solution].
type Script struct {
	// Effects has an entry for each step.
	Effects []planner.Effects

	exercise *prepared.Exercise
	program  *compile.Program // nil until it has run
}

// A StepError means that a step does not compile.
type StepError struct {
	Step  int      // its index
	Pos   diag.Pos // the line and column within that step, or zeros
	Cause string   // in Go's own words
}

func (e *StepError) Error() string { return e.Cause }

// Check plans steps that run one after the other, and share their variables. A step that is ""
// runs the whole program. If one does not compile, the error is a [*StepError] for the first.
// s must have no [Solution.Refusal].
func (s *Solution) Check(ctx context.Context, steps []string) (*Script, error) {
	var c course.Case
	for i, step := range steps {
		start := diag.Pos{File: strconv.Itoa(i), Line: 1, Col: 1}
		c.Steps = append(c.Steps, course.Step{Run: course.Code{Text: step, Pos: start, Block: true}})
	}
	spec := s.spec.Variant("try", []course.Case{c})
	spec.Helpers, spec.Checkers = course.Code{Text: s.helpersFor(steps)}, course.Code{}

	solution := planner.Solution{Source: s.built.Program.Source, Imported: s.built.Imported()}
	p, effects, err := planner.Inside(ctx, s.built.Deps(), spec, solution)
	if err != nil {
		return nil, firstStepError(err, len(steps))
	}
	return &Script{Effects: effects, exercise: prepared.New(spec, p)}, nil
}

// helpersFor returns the teacher's helpers that the steps need. The student's own names come first.
func (s *Solution) helpersFor(steps []string) string {
	own := s.Names()
	wanted := slices.DeleteFunc(gosrc.Identifiers(strings.Join(steps, "\n")), func(name string) bool {
		return slices.Contains(own, name)
	})
	user := course.Step{Run: course.Code{Text: strings.Join(wanted, " ")}}
	return casefile.NeededHelpers(s.helpers, []course.Case{{Steps: []course.Step{user}}})
}

// firstStepError returns the earliest of the planner's mistakes in that many steps. A mistake
// in a helper is the last step's. Any other error is returned as it is.
func firstStepError(err error, steps int) error {
	errs := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		errs = joined.Unwrap()
	}

	var found []*StepError
	for _, err := range errs {
		mistake, ok := errors.AsType[*diag.Error](err)
		if !ok {
			return err
		}
		e := &StepError{Step: steps - 1, Cause: mistake.Cause}
		if step, err := strconv.Atoi(mistake.Pos.File); err == nil {
			e.Step, e.Pos = step, diag.Pos{Line: mistake.Pos.Line, Col: mistake.Pos.Col}
		}
		found = append(found, e)
	}
	return slices.MinFunc(found, func(a, b *StepError) int { return a.Step - b.Step })
}

// Input is what a step gets from outside its code.
type Input struct {
	Args  []string // for a whole program
	Stdin string
}

// An Attempt is what came of running a [Script].
type Attempt struct {
	// Steps has an entry for each step, up to one that has ended the process.
	Steps []Tried
	// Took is the time that counts against the limit.
	Took time.Duration
	// Traceless means that the steps have changed nothing but their own variables.
	Traceless bool
}

// Tried is what one step did.
type Tried struct {
	Seen observed.Observation
	Form value.Form // how the numbers in its value are shown
	// Verdict explains why the step did not run to its end. It is nil if it did, or gave an error.
	Verdict *judge.Verdict
}

// Run runs script in a new process, with the limits of one case and some extra time. given has
// the input of each step. Only the steps from the index shown on have their value taken.
//
// The error may be a [*StepError]. A script can be run again, until another one has run.
func (s *Solution) Run(ctx context.Context, script *Script, given []Input, shown int, extra time.Duration) (
	_ Attempt, err error,
) {
	if script.program == nil {
		if script.program, err = s.built.Build(ctx, script.exercise.Plan); err != nil {
			return Attempt{}, err
		}
	}
	c, program := script.exercise.Cases[0], script.program
	if program.Refused {
		return Attempt{}, &StepError{Step: len(c.Steps) - 1, Cause: program.Reason.EN}
	}

	actions := c.Actions(c.FixedTrial())
	for i := range actions {
		a := &actions[i]
		if reason := program.DroppedSteps[a.Shape]; reason != "" {
			return Attempt{}, &StepError{Step: i, Cause: reason}
		}
		a.Capture, a.KeepStderr, a.Args, a.Stdin = i >= shown, true, given[i].Args, &given[i].Stdin
	}

	e := Exercise{Spec: s.spec, Grader: s.grader, prepared: script.exercise}
	session := run.NewSession(e.runnable(program, s.spec.Limits))
	defer session.Close()
	start := run.NewBudget(s.spec.Limits.Case+extra, s.grader.config.Sandbox)
	budget := start
	seen, err := session.Run(ctx, []run.Trial{actions}, &budget, true)
	if err != nil {
		return Attempt{}, err
	}

	attempt := Attempt{Took: budget.Since(start), Traceless: session.Fresh()}
	x := explainer{exercise: script.exercise, program: program}
	for i, step := range seen[0].Steps {
		attempt.Steps = append(attempt.Steps, x.tried(c.Steps[i].Plan, step, s.spec.Limits))
	}
	return attempt, nil
}

// tried explains what was seen of a step from which nothing is expected.
func (x explainer) tried(step *plan.TypedStep, seen observed.Observation, limits course.Limits) Tried {
	anything := judge.Expectation{}
	anything.Output, anything.Exit = &course.Text{Match: course.Contains}, &seen.Exit
	if seen.End == observed.Errored {
		anything.Error = &course.Text{Match: course.Any}
	}

	t := Tried{Seen: seen, Form: step.Form, Verdict: judge.Decide(&anything, &seen, limits)}
	if t.Verdict != nil {
		failure := &t.Verdict.Failure
		if failure.Function == "" && len(step.Calls) > 0 {
			failure.Function = step.Calls[len(step.Calls)-1]
		}
		failure.Trace = x.trace(&seen, failure.Function)
	}
	return t
}
