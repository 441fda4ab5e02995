package judge

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// TestExpectation is what a run of a Go test must do.
type TestExpectation struct {
	Function gosrc.Test
	// Name is that of the function or of the subtest that was run, as package testing spells it.
	Name string
	// Subtests lists the subtests that may not skip themselves.
	Subtests []string
}

// DecideTest returns why a Go test failed, or nil if it passed. It passes only if package
// testing has said so of the test and of the whole run, and the process then lived on or
// ended with status 0. got must have its Tests. limits are only quoted in messages.
func DecideTest(want *TestExpectation, got *observed.Observation, limits course.Limits) *Verdict {
	seen := *got
	seen.Printed = withoutSummary(got)
	v := interrupted(&seen, limits)
	if v == nil {
		v = testOutcome(want, &seen)
	}
	if v != nil && v.Failure.Printed == "" && (v.Failure.Got == nil || v.Failure.Got.Aspect != result.AspectOutput) {
		v.Failure.Printed = Clip(seen.Printed)
	}
	return v
}

// withoutSummary returns what a run printed, less the line with which package testing ends it.
func withoutSummary(got *observed.Observation) string {
	summary := map[wire.TestState]string{wire.Passed: "PASS\n", wire.Failed: "FAIL\n"}[got.Tests.Outcome]
	if i := strings.LastIndex(got.Printed, summary); i >= 0 {
		return got.Printed[:i] + got.Printed[i+len(summary):]
	}
	return got.Printed
}

// Interrupted reports whether a run of a Go test ended before package testing was done with it.
func Interrupted(got *observed.Observation) bool {
	return got.End != observed.Returned && (got.End != observed.Exited || got.Tests.Outcome == wire.NoEvent)
}

// Culprits returns the tests that were under way when a run was [Interrupted], innermost ones only.
func Culprits(got *observed.Observation) []wire.Event {
	// Package testing fails a test that panics, and then its parents, before the process ends.
	if all := got.Tests.All; got.End == observed.Abandoned && len(all) > 0 && all[0].State == wire.Failed {
		return []wire.Event{got.Tests.Of(got.Tests.Failing)}
	}
	return got.Tests.In(wire.Running)
}

// interrupted returns the verdict on a run that panicked, crashed or passed a limit, or else nil.
func interrupted(got *observed.Observation, limits course.Limits) *Verdict {
	if !Interrupted(got) {
		return nil
	}
	culprits := Culprits(got)
	if message, _, own := strings.Cut(got.Message, " [recovered"); own && got.End == observed.Abandoned {
		// It is the test's own goroutine, whose panic package testing has passed on.
		got.End, got.Message = observed.Panicked, message
	}
	if got.End == observed.Panicked || got.End == observed.Faulted {
		got.Printed, _, _ = strings.Cut(got.Printed, "--- FAIL: Example")
	}

	v := Decide(&Expectation{}, got, limits)
	if len(culprits) == 1 {
		v.Failure.Subtest, v.Failure.Log = culprits[0].Test, dedent(culprits[0].Log)
	}
	return v
}

// testOutcome returns the verdict on a run that package testing has finished.
func testOutcome(want *TestExpectation, got *observed.Observation) *Verdict {
	tests := got.Tests
	if failed := tests.In(wire.Failed); len(failed) > 0 {
		return failedTest(want, got, failed)
	}

	isWanted := func(test wire.Event) bool {
		_, inside := course.Below(test.Test, want.Name)
		return inside
	}
	for _, test := range tests.All {
		_, around := course.Below(want.Name, test.Test)
		if test.State == wire.Skipped && (around || mustRun(want, test.Test)) {
			return about(test, i18n.T(
				"%s skipped itself, so it earns nothing.",
				"%s sloeg zichzelf over, en levert dus niets op.", test.Test))
		}
	}

	switch {
	case !slices.ContainsFunc(tests.All, isWanted) || tests.Of(want.Function.Name).State != wire.Passed:
		return verdict(result.Wrong, i18n.T("%s did not run.", "%s werd niet uitgevoerd.", want.Name), i18n.Text{})
	case tests.Outcome != wire.Passed || got.Exit != 0 || got.Message != "":
		return verdict(result.Wrong,
			i18n.T("%s passed, but the checks after it did not.",
				"%s slaagde, maar de controles erna niet.", want.Name),
			i18n.T("Does your code leave something behind, such as a goroutine?",
				"Laat je code iets achter, zoals een goroutine?"))
	}
	return nil
}

// mustRun reports whether the named test is or holds one of want.Subtests.
func mustRun(want *TestExpectation, name string) bool {
	return slices.ContainsFunc(want.Subtests, func(subtest string) bool {
		_, inside := course.Below(subtest, name)
		return inside
	})
}

// failedTest returns the verdict on a run in which these innermost tests failed.
func failedTest(want *TestExpectation, got *observed.Observation, failed []wire.Event) *Verdict {
	first := failed[0]
	if want.Function.Kind == gosrc.ExampleFunction {
		if v := wrongExample(&want.Function, got.Printed); v != nil {
			v.Failure.Subtest = first.Test
			return v
		}
	}
	// Package fmt hides the panic of a String method, also if it is a stub's.
	if v := unfinished(&Expectation{}, &observed.Observation{Message: first.Log}); v != nil {
		return v
	}

	if len(failed) == 1 {
		return about(first, i18n.T("The test %s fails.", "De test %s faalt.", first.Test))
	}
	ran := got.Tests.Innermost(func(state wire.TestState) bool { return state != wire.Skipped })
	v := about(first, i18n.T("%d of the %d subtests fail. The first is %s.",
		"%d van de %d subtests falen. De eerste is %s.", len(failed), max(len(ran), len(failed)), first.Test))
	v.Failure.AlsoFailed = listFailed(failed[1:])
	return v
}

// listFailed sorts tests by name, and returns as many of them as a result has room for.
func listFailed(tests []wire.Event) (list []result.FailedSubtest) {
	slices.SortFunc(tests, func(a, b wire.Event) int { return strings.Compare(a.Test, b.Test) })
	room := 16 << 10
	for _, test := range tests {
		log := dedent(test.Log)
		if room -= len(test.Test) + len(log); room < 0 {
			break
		}
		list = append(list, result.FailedSubtest{Subtest: test.Test, Log: log})
	}
	return list
}

// wrongExample compares an example's output with what it should be, going by the report of
// package testing. It returns nil if that cannot be read, or shows no difference.
func wrongExample(example *gosrc.Test, report string) *Verdict {
	_, report, _ = strings.Cut(report, "--- FAIL: "+example.Name)
	_, report, _ = strings.Cut(report, "\ngot:\n")
	end := strings.LastIndex(report, "\nwant")
	if end < 0 {
		return nil
	}
	if strings.Contains(example.Output, "\nwant") {
		end = strings.LastIndex(report, "\nwant:\n"+strings.TrimSpace(example.Output))
	}

	want := Expectation{Unordered: example.Unordered}
	want.Output = &course.Text{Value: strings.TrimSpace(example.Output)}
	return Decide(&want, &observed.Observation{Printed: strings.TrimSpace(report[:max(end, 0)])}, course.Limits{})
}

// about returns a verdict that shows what a test has logged.
func about(test wire.Event, message i18n.Text) *Verdict {
	return &Verdict{result.Wrong, result.Failure{
		Message: message, Subtest: test.Test, Log: dedent(test.Log), Skipped: test.State == wire.Skipped,
	}}
}

// dedent clips a test's log, and takes off the indentation that package testing gave it.
func dedent(log string) string {
	var out strings.Builder
	for line := range strings.Lines(log) {
		out.WriteString(strings.TrimPrefix(line, "    "))
	}
	return Clip(strings.TrimRight(out.String(), " \t\n"))
}

// TestDoesNotCompile returns the verdict on the named test, which the compiler refuses at place.
func TestDoesNotCompile(name, place, reason string) *Verdict {
	return &Verdict{result.CompileError, result.Failure{Subtest: name, Message: i18n.T(
		"%s does not compile with your code: %s (%s)", "%s compileert niet met jouw code: %s (%s)",
		name, Clip(reason), place)}}
}

// TestIsUndermined returns the verdict on the named test, which uses a variable that the submission changes.
func TestIsUndermined(name, variable string) *Verdict {
	return verdict(result.Wrong,
		i18n.T("Your code changes %s, which %s relies on.", "Je code wijzigt %s, waar %s op rekent.", variable, name),
		i18n.T("Do not assign to it, nor take its address. To look for an error, use errors.Is.",
			"Ken er niets aan toe, en neem er het adres niet van. Een fout herken je met errors.Is."))
}
