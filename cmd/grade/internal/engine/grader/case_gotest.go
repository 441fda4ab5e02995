package grader

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/engine/prepared"
	"example.com/grade/cmd/grade/internal/engine/run"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

// gradeTest runs the Go test of c.
func (g *grading) gradeTest(ctx context.Context, c *prepared.Case) (finding, error) {
	r, err := g.testRunner(ctx, c)
	if err != nil {
		return finding{}, err
	}
	if r.program.Refused {
		return finding{verdict: refusal(r.program), program: r.program}, nil
	}
	limit, ok := g.clock.limitFor(c)
	if !ok {
		notRun := observed.Trial{Steps: make([]observed.Observation, 1)}
		return g.outOfTotal(finding{program: r.program, seen: notRun}), nil
	}

	f, err := r.runTest(ctx, c, limit, nil)
	if err == nil && g.options.Remember && f.end().Late() && r.failedStart == nil {
		// A timeout can be the machine's doing, and the cache would keep it.
		f, err = r.runTest(ctx, c, limit, nil)
	}
	if err == nil && r.program.Race {
		f, err = repeatForRaces(f, func() (finding, error) { return r.runTest(ctx, c, limit, nil) })
	}
	if err != nil {
		return f, err
	}

	g.clock.charge(f.cost)
	if f.end().Late() && limit < g.limits.Case {
		f = g.outOfTotal(f)
	}
	return g.weighSubtests(ctx, r, c, f)
}

// runTest runs the Go test of c as if in a fresh process, without some of its subtests.
func (r *runner) runTest(
	ctx context.Context, c *prepared.Case, limit time.Duration, without []string,
) (finding, error) {
	shape, _ := r.program.Test(c.Spec.Test.Function())
	skip := value.Value{Kind: value.List}
	for _, name := range without {
		skip.Elems = append(skip.Elems, value.Value{Kind: value.String, Text: name})
	}
	args := []value.Value{{Kind: value.String, Text: testName(c.Spec.Test.Name)}, skip}

	start := r.budget(c, limit)
	budget := start
	seen, err := r.send(ctx, []run.Trial{{{Request: wire.Request{Shape: shape, Args: args}}}}, &budget)
	if err != nil {
		return finding{}, err
	}

	f := finding{program: r.program, seen: seen[0]}
	if step := &f.seen.Steps[0]; step.Tests == nil {
		step.Tests = &observed.Tests{}
	}
	f.cost = cost{used: budget.Since(start), race: r.program.Race, last: f.seen.Steps[0], calls: c.Plan.Calls}
	f.verdict = r.judgeTest(c, &f.seen.Steps[0], nil)
	return f, nil
}

// judgeTest returns the verdict on one run of the Go test of c, in which subtests may not be skipped.
func (r *runner) judgeTest(c *prepared.Case, seen *observed.Observation, subtests []string) *judge.Verdict {
	// While the tests' own initialisers run, a part that does not compile panics.
	broken, panicked := strings.CutPrefix(seen.Message, wire.BrokenPrefix)
	if reason, ok := r.program.DroppedTest(broken); ok && (seen.End == observed.Broken || panicked && seen.AtStart) {
		if reason.Changed != "" {
			return judge.TestIsUndermined(c.Spec.Test.Function(), reason.Changed)
		}
		return judge.TestDoesNotCompile(c.Spec.Test.Function(), reason.Pos.String(), reason.Text)
	}
	_, function := r.program.Test(c.Spec.Test.Function())
	want := judge.TestExpectation{Function: function.Test, Name: testName(c.Spec.Test.Name), Subtests: subtests}
	return judge.DecideTest(&want, seen, r.limits)
}

// testName returns name as package testing spells that of a subtest.
func testName(name string) string {
	var spelt strings.Builder
	for _, r := range name {
		switch quoted := strconv.QuoteRune(r); {
		case unicode.IsSpace(r):
			spelt.WriteByte('_')
		case !strconv.IsPrint(r):
			spelt.WriteString(quoted[1 : len(quoted)-1])
		default:
			spelt.WriteRune(r)
		}
	}
	return spelt.String()
}

// weighSubtests completes the finding for a Go test with what depends on the subtests that the
// reference passes: none of those may be skipped, and they are the parts of a partial case.
func (g *grading) weighSubtests(ctx context.Context, r *runner, c *prepared.Case, f finding) (finding, error) {
	seen := &f.seen.Steps[0]
	skips := len(seen.Tests.In(wire.Skipped)) > 0
	if f.failed() && !c.Spec.Partial || !f.failed() && !skips || seen.AtStart || seen.End == observed.DataRace {
		return f, nil
	}
	subtests, known, err := g.exercise.subtestsOf(ctx, c)
	if err != nil {
		return f, err
	}
	if !f.failed() {
		f.verdict = r.judgeTest(c, seen, subtests)
	}
	if !f.failed() || !c.Spec.Partial {
		return f, nil
	}

	tests, err := g.remainingSubtests(ctx, r, c, f)
	if !known {
		// Those that the test did not get to cannot be counted.
		subtests = subtestsIn(tests, c, func(state wire.TestState) bool { return state != wire.Skipped })
		f.guessed = true
	}
	passed := slices.DeleteFunc(slices.Clone(subtests), func(name string) bool {
		return tests.Of(name).State != wire.Passed
	})
	f.parts = partsOf(len(passed), len(subtests))
	return f, err
}

// remainingSubtests returns what comes of each subtest of c, given the finding for a first
// run. For as long as a subtest ends the process, the test is run again without it.
func (g *grading) remainingSubtests(
	ctx context.Context, r *runner, c *prepared.Case, f finding,
) (tests *observed.Tests, err error) {
	tests = &observed.Tests{}
	var without []string
	for lost := time.Duration(0); ; {
		seen := &f.seen.Steps[0]
		for _, test := range seen.Tests.All {
			if test.State.Final() || tests.Of(test.Test).State == wire.NoEvent {
				tests.Add(test)
			}
		}

		culprits := judge.Culprits(seen)
		switch lost += f.cost.used; {
		case seen.End == observed.DataRace:
			return &observed.Tests{}, nil
		case !judge.Interrupted(seen) || len(culprits) == 0 || lost > g.limits.Total || g.clock.pressed():
			return tests, nil
		case len(culprits) > 1 && without == nil:
			without = []string{" "} // no test has this name, and the next run takes one at a time
		case culprits[0].Test == c.Spec.Test.Function() || slices.Contains(without, culprits[0].Test):
			return tests, nil
		default:
			without = append(without, culprits[0].Test)
		}

		limit, ok := g.clock.limitFor(c)
		if !ok {
			return tests, nil
		}
		if f, err = r.runTest(ctx, c, limit, without); err != nil {
			return tests, err
		}
		g.clock.charge(f.cost)
	}
}

// subtestsIn returns the names of the innermost subtests of c's test whose state is wanted.
func subtestsIn(tests *observed.Tests, c *prepared.Case, wanted func(wire.TestState) bool) (names []string) {
	for _, test := range tests.Innermost(func(wire.TestState) bool { return true }) {
		if wanted(test.State) && strings.HasPrefix(test.Test, testName(c.Spec.Test.Name)+"/") {
			names = append(names, test.Test)
		}
	}
	return names
}
