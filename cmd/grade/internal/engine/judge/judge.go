// Package judge compares what a step did with what was expected of it, and explains
// the difference to the student.
//
// [Decide] takes an [Expectation] and an [observed.Observation], and returns a
// [Verdict], or nil if the step passed. The package runs nothing and modifies none
// of its arguments, so all its functions are safe for concurrent use.
//
// Decide asks four questions, each in a file of its own:
//
//   - unfinished.go: did the step reach a stub, or a function that does not compile?
//   - abnormal.go: did it crash, pass a limit or change an argument? Data races
//     are in race.go.
//   - ending.go: did it return, give an error or panic as expected?
//   - effects.go: are its output, files and exit status right?
//
// The other files compare and describe data. values.go and unordered.go decide
// whether two values are equal, and differences.go says where they differ. text.go
// and match.go do both for texts, and printed.go for what a step printed. floats.go has
// the tolerances, and constants.go fills in the constants that an expected value names.
// lookalike.go tells characters apart that look the same, and stderr.go finds an answer that
// was printed to the wrong stream.
package judge

import (
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Expectation is what a step must do. The zero Expectation asks only that the step
// returns without an error, with exit status 0.
type Expectation struct {
	// Expect holds the expected error, panic, output, files and exit status. Its
	// Want is not compared: Value is what that was read as.
	course.Expect
	// Value is the expected result. If its kind is [value.None], any result will do.
	Value value.Value
	// Form says how the numbers in the result are shown. It does not affect equality.
	Form value.Form
	// Tolerance is how far a floating-point number may be from the expected one.
	// If it is nil, that depends on the type; see floats.go. In a step without a
	// Value, it applies to the numbers in the output and the files instead.
	Tolerance *float64
	// Unordered means that the outermost lists in the result may be in any order.
	// In a step without a Want, so may the lines of the output.
	Unordered bool
	// Ignore lists the differences in output and files that do not count.
	Ignore course.Leniency
}

// Verdict says why a step failed. A step that passed has a nil *Verdict.
type Verdict struct {
	// Status is the status that the step gives its case.
	Status result.CaseStatus
	// Failure is the explanation for the student. The caller adds what this package
	// does not know: the steps, the hints and the student's source.
	Failure result.Failure
}

// Decide returns why a step failed, or nil if it did all that want asks. limits are
// those under which the step ran, and are only quoted in messages.
//
// Only the first fault is reported, in this order: the step reached a stub or a
// function that does not compile; it ended abnormally, as by a crash or a timeout;
// its result, error or panic is wrong; its output, files or exit status are wrong.
// The verdict also holds what the step printed, unless that is itself the wrong
// answer that it shows.
func Decide(want *Expectation, got *observed.Observation, limits course.Limits) *Verdict {
	v := unfinished(want, got)
	if v == nil {
		v = abnormalEnd(got, limits)
	}
	if v == nil {
		v = compareEnding(want, got)
	}
	if v == nil {
		v = compareEffects(want, got)
	}

	if v != nil && (v.Failure.Got == nil || v.Failure.Got.Aspect != result.AspectOutput) {
		v.Failure.Printed = Clip(got.Printed)
	}
	return v
}

// Matches reports whether a step did the very thing that mistake describes, so that
// the teacher's hint for that mistake applies. If mistake names no result, error or
// panic, only the output, files and exit status are compared.
func Matches(mistake *Expectation, got *observed.Observation) bool {
	if mistake.Value.Kind == value.None && mistake.Error == nil && mistake.Panic == nil {
		return compareEffects(mistake, got) == nil
	}
	return !got.End.Fatal() && compareEnding(mistake, got) == nil && compareEffects(mistake, got) == nil
}

// outcome returns one side of a failure, with its text clipped.
func outcome(aspect result.Aspect, text string) *result.Outcome {
	return &result.Outcome{Aspect: aspect, Text: Clip(text)}
}

// Rejected returns the verdict on a result that the teacher's checker does not
// accept. objection says why, and is shown after "The answer is not right:".
func Rejected(got *observed.Observation, objection i18n.Text) *Verdict {
	return &Verdict{result.Wrong, result.Failure{
		Message: i18n.T("The answer is not right: %s", "Het antwoord klopt niet: %s", objection),
		Got:     outcome(result.AspectValue, got.Value.Short()),
		Printed: Clip(got.Printed),
	}}
}

// ShowOutput makes a verdict from [Rejected] show a whole program's output, in place of
// the value that such a program does not have.
func ShowOutput(v *Verdict, output string) {
	v.Failure.Got, v.Failure.Printed = outcome(result.AspectOutput, strings.TrimSuffix(output, "\n")), ""
}
