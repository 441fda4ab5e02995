package judge

import (
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// compareEnding returns nil if the step returned, gave an error or panicked as
// expected, with the right result or message.
func compareEnding(want *Expectation, got *observed.Observation) *Verdict {
	// Nearly all steps end in one of these two ways, which need no message.
	switch {
	case got.End == observed.Returned && want.Error == nil && want.Panic == nil:
		return compareResult(want, got)
	case got.End == observed.Errored && want.Error != nil &&
		want.Error.Match == course.Equals && want.Error.Value == got.Message:
		return nil
	}

	v := &Verdict{Status: result.Wrong}
	f := &v.Failure
	switch got.End {
	case observed.Errored:
		f.Message = i18n.T(
			"It returned an error where none was expected.",
			"Er kwam een fout terug waar er geen verwacht werd.")
		f.Got = outcome(result.AspectError, got.Message)
		if want.Error != nil {
			f.Message = i18n.T("The error's message is not right.", "De boodschap van de fout klopt niet.")
			var ok bool
			if f.Differences, ok = matchMessage(want.Error, got.Message); ok {
				return nil
			}
		} else if want.Panic != nil {
			f.Message = i18n.T(
				"It returned an error where a panic was expected.",
				"Er kwam een fout terug waar een panic verwacht werd.")
		}
	case observed.Panicked, observed.Faulted:
		if want.Panic != nil {
			if _, ok := matchMessage(want.Panic, got.Message); ok {
				return nil
			}
		}
		v = panicked(want, got)
	default:
		if want.Error == nil && want.Panic == nil {
			return compareResult(want, got)
		}
		f.Message = i18n.T(
			"An error was expected, but there was none.",
			"Er werd een fout verwacht, maar die kwam niet.")
		f.Got = outcome(result.AspectNothing, "")
		if want.Panic != nil {
			f.Message = i18n.T(
				"A panic was expected, but there was none.",
				"Er werd een panic verwacht, maar die kwam niet.")
		}
	}
	v.Failure.Want = want.wanted()
	return v
}

// panicked returns the verdict on a panic that was not expected, or not with that
// message.
func panicked(want *Expectation, got *observed.Observation) *Verdict {
	v := &Verdict{result.Panic, result.Failure{
		Message: i18n.T("Your code panicked.", "Je code stopte met een panic."),
		Got:     outcome(result.AspectPanic, got.Message),
		Help:    panicHelp(got.Message),
	}}
	switch {
	case got.End == observed.Faulted:
	case want.Panic != nil:
		v.Status = result.Wrong
		v.Failure.Message = i18n.T("The panic's message is not right.", "De boodschap van de panic klopt niet.")
		v.Failure.Differences, _ = matchMessage(want.Panic, got.Message)
	case want.Error != nil:
		message := "…"
		if want.Error.Match == course.Equals {
			message = Clip(want.Error.Value)
		}
		v.Failure.Help = i18n.T(
			"Return the error instead of calling panic: return …, errors.New(%q).",
			"Geef de fout terug in plaats van panic aan te roepen: return …, errors.New(%q).", message)
	}
	return v
}

// compareResult returns nil if a step that returned has the expected result.
func compareResult(want *Expectation, got *observed.Observation) *Verdict {
	if want.Value.Kind == value.None {
		return nil
	}
	wanted, missing := withValues(want.Value, got.Constants)
	if missing != "" {
		return Incompatible(i18n.T(
			"The constant %s is missing, or does not have the type that was asked for.",
			"De constante %s ontbreekt, of heeft niet het gevraagde type.", missing), i18n.Text{})
	}
	resolved := *want
	resolved.Value = wanted
	expected, differences := compareValues(&resolved, got.Value)
	if differences == nil {
		return nil
	}

	actual := got.Value
	if len(got.Constants) > 0 {
		resolved.Value, actual = withNames(resolved.Value, got.Constants), withNames(actual, got.Constants)
		expected, differences = compareValues(&resolved, actual)
	}
	if expected.Kind == value.Written && actual.Label != "" {
		actual = value.Value{Kind: value.Opaque, Text: actual.Label}
	}
	f := result.Failure{
		Message:     i18n.T("The value is not right.", "De waarde klopt niet."),
		Want:        outcome(result.AspectValue, inForm(expected, want.Form).Short()),
		Got:         outcome(result.AspectValue, inForm(showLike(actual, expected), want.Form).Short()),
		Differences: differences,
	}
	isText := actual.Kind == value.String || actual.Kind == value.Opaque
	if isText && expected.Kind == actual.Kind && (cutsText(expected) || cutsText(actual)) {
		f.Want.Text, f.Got.Text = aroundDifference(expected.Text, actual.Text)
	}
	if printed := strings.TrimSpace(got.Printed); printed != "" && printed == expected.Text && want.Output == nil {
		f.Help = returnIt
	}
	return &Verdict{result.Wrong, f}
}

// wanted returns how the step was to end, or nil if any return would do.
func (e *Expectation) wanted() *result.Outcome {
	switch {
	case e.Error != nil:
		return wantedText(result.AspectError, e.Error)
	case e.Panic != nil:
		return wantedText(result.AspectPanic, e.Panic)
	case e.Value.Kind != value.None:
		return outcome(result.AspectValue, inForm(e.Value, e.Form).Short())
	case e.Output != nil:
		return wantedText(result.AspectOutput, e.Output)
	}
	return nil
}
