// Package judge compares what a step did with what was expected of it, and
// explains the difference.
package judge

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Expectation is what a step must do. Expect.Want is not used: Value is what
// it was read as.
type Expectation struct {
	course.Expect
	Value     value.Value
	Form      value.Form // how the value's numbers are shown
	Tolerance *float64
	Unordered bool
	Ignore    course.Leniency
}

// Verdict is why a step failed. The failure lacks what the judge does not know:
// the steps, the hints and the student's source.
type Verdict struct {
	Status  result.CaseStatus
	Failure result.Failure
}

// Decide returns nil if the step did what was expected.
func Decide(want *Expectation, got *observed.Observation, limits course.Limits) *Verdict {
	v := unfinished(want, got)
	if v == nil {
		v = accident(got, limits)
	}
	if v == nil {
		v = ending(want, got)
	}
	if v == nil {
		v = effects(want, got)
	}
	if v != nil && (v.Failure.Got == nil || v.Failure.Got.Aspect != result.AspectOutput) {
		v.Failure.Printed = Clip(got.Printed)
	}
	return v
}

// Matches reports whether a step did the very thing that mistake describes.
func Matches(mistake *Expectation, got *observed.Observation) bool {
	if mistake.Value.Kind == value.None && mistake.Error == nil && mistake.Panic == nil {
		return effects(mistake, got) == nil
	}
	return !got.End.Fatal() && ending(mistake, got) == nil && effects(mistake, got) == nil
}

// swallowed matches what fmt prints in the place of a method that panics.
var swallowed = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%!.\(PANIC=(\w+) method: ([^)\n]*)\)`) })

// unfinished recognises a function that is not written, or does not compile.
func unfinished(want *Expectation, got *observed.Observation) *Verdict {
	function, message := "", ""
	if len(got.Frames) > 0 {
		function = got.Frames[0].Function
	}
	switch got.End {
	case observed.Broken:
		message = wire.BrokenPrefix + got.Message
	case observed.Panicked, observed.Abandoned:
		message = got.Message
	case observed.Returned, observed.Errored:
		text := got.Value.Text + got.Message
		if want.Output != nil {
			text += got.Printed
		}
		if strings.Contains(text, "(PANIC=") {
			if match := swallowed().FindStringSubmatch(text); match != nil {
				function, message = match[1], match[2]
			}
		}
	}
	if broken, ok := strings.CutPrefix(message, wire.BrokenPrefix); ok {
		return DoesNotCompile(Clip(broken))
	}
	if gosrc.IsStubPanic(message) {
		return NotWritten(function)
	}
	return nil
}

// DoesNotCompile is the verdict on a case that needs a broken function.
func DoesNotCompile(function string) *Verdict {
	return &Verdict{result.CompileError, result.Failure{
		Function: function, Message: i18n.T("%s does not compile.", "%s compileert niet.", function),
	}}
}

// NotWritten is the verdict on a case that needs a function that is still a stub.
func NotWritten(function string) *Verdict {
	message := i18n.T("%s is not written yet.", "%s is nog niet geschreven.", function)
	if function == "" {
		message = i18n.T("This is not written yet.", "Dit is nog niet geschreven.")
	}
	return &Verdict{result.NotImplemented, result.Failure{Function: function, Message: message}}
}

func outcome(aspect result.Aspect, text string) *result.Outcome {
	return &result.Outcome{Aspect: aspect, Text: Clip(text)}
}

// wanted returns how the step was to end, or nil if any return would do.
func (e *Expectation) wanted() *result.Outcome {
	switch {
	case e.Error != nil:
		return outcome(result.AspectError, *e.Error)
	case e.Panic != nil:
		return outcome(result.AspectPanic, *e.Panic)
	case e.Value.Kind != value.None:
		return outcome(result.AspectValue, inForm(e.Value, e.Form).Short())
	case e.Output != nil:
		return outcome(result.AspectOutput, *e.Output)
	}
	return nil
}

// ending compares whether the step returned, gave an error or panicked.
func ending(want *Expectation, got *observed.Observation) *Verdict {
	v := &Verdict{Status: result.Wrong}
	f := &v.Failure
	switch got.End {
	case observed.Errored:
		f.Message, f.Got = i18n.T("It returned an error where none was expected.", "Er kwam een fout terug waar er geen verwacht werd."), outcome(result.AspectError, got.Message)
		if want.Error != nil {
			f.Message = i18n.T("The error's message is not right.", "De boodschap van de fout klopt niet.")
			if f.Differences = messageDifferences(*want.Error, got.Message); f.Differences == nil {
				return nil
			}
		} else if want.Panic != nil {
			f.Message = i18n.T("It returned an error where a panic was expected.", "Er kwam een fout terug waar een panic verwacht werd.")
		}
	case observed.Panicked, observed.Faulted:
		if want.Panic != nil && messageDifferences(*want.Panic, got.Message) == nil {
			return nil
		}
		v = panicked(want, got)
	default:
		if want.Error == nil && want.Panic == nil {
			return returned(want, got)
		}
		f.Message, f.Got = i18n.T("An error was expected, but there was none.", "Er werd een fout verwacht, maar die kwam niet."), outcome(result.AspectNothing, "")
		if want.Panic != nil {
			f.Message = i18n.T("A panic was expected, but there was none.", "Er werd een panic verwacht, maar die kwam niet.")
		}
	}
	v.Failure.Want = want.wanted()
	return v
}

func panicked(want *Expectation, got *observed.Observation) *Verdict {
	v := &Verdict{result.Panic, result.Failure{
		Message: i18n.T("Your code panicked.", "Je code stopte met een panic."),
		Got:     outcome(result.AspectPanic, got.Message),
		Help:    panicHelp(got.Message),
	}}
	switch {
	case got.End == observed.Faulted:
	case want.Panic != nil:
		v.Status, v.Failure.Message = result.Wrong, i18n.T("The panic's message is not right.", "De boodschap van de panic klopt niet.")
		v.Failure.Differences = messageDifferences(*want.Panic, got.Message)
	case want.Error != nil:
		v.Failure.Help = i18n.T("Return the error instead of calling panic: return …, errors.New(%q).",
			"Geef de fout terug in plaats van panic aan te roepen: return …, errors.New(%q).", Clip(*want.Error))
	}
	return v
}

func returned(want *Expectation, got *observed.Observation) *Verdict {
	if want.Value.Kind == value.None {
		return nil
	}
	expected, differences := compareValues(want, got.Value)
	if differences == nil {
		return nil
	}
	actual := got.Value
	if expected.Kind == value.Written && actual.Label != "" {
		actual = value.Value{Kind: value.Opaque, Text: actual.Label}
	}
	f := result.Failure{
		Message:     i18n.T("The value is not right.", "De waarde klopt niet."),
		Want:        outcome(result.AspectValue, inForm(expected, want.Form).Short()),
		Got:         outcome(result.AspectValue, inForm(likewise(actual, expected), want.Form).Short()),
		Differences: differences,
	}
	if printed := strings.TrimSpace(got.Printed); printed != "" && printed == expected.Text && want.Output == nil {
		f.Help = i18n.T("You print the right answer, but the function must return it.", "Je drukt het juiste antwoord af, maar de functie moet het teruggeven met return.")
	}
	return &Verdict{result.Wrong, f}
}

// effects compares what the step printed and wrote, and its exit status.
func effects(want *Expectation, got *observed.Observation) *Verdict {
	style := textStyle{Leniency: want.Ignore}
	if want.Value.Kind == value.None {
		style.tolerance = want.Tolerance
	}
	if want.Output != nil {
		expected, actual := strings.TrimSuffix(*want.Output, "\n"), strings.TrimSuffix(got.Printed, "\n")
		if differences := style.differences(expected, actual); differences != nil {
			return &Verdict{result.Wrong, result.Failure{
				Message: i18n.T("The output is not right.", "De uitvoer klopt niet."),
				Want:    outcome(result.AspectOutput, expected), Got: outcome(result.AspectOutput, actual), Differences: differences,
			}}
		}
	}
	for _, file := range want.Wrote {
		if v := wrote(style, file, got); v != nil {
			return v
		}
	}
	exit := 0
	if want.Exit != nil {
		exit = *want.Exit
	}
	if got.Exit != exit {
		return &Verdict{result.Wrong, result.Failure{
			Message: i18n.T("The exit status is not right.", "De exitstatus klopt niet."),
			Want:    outcome(result.AspectExit, strconv.Itoa(exit)), Got: outcome(result.AspectExit, strconv.Itoa(got.Exit)),
		}}
	}
	return nil
}

func wrote(style textStyle, file course.File, got *observed.Observation) *Verdict {
	content := func(text string) *result.Outcome {
		return &result.Outcome{Aspect: result.AspectFile, File: file.Name, Text: Clip(text)}
	}
	f := result.Failure{Message: i18n.T("The file %s was not written.", "Het bestand %s werd niet geschreven.", file.Name), Want: content(string(file.Data))}
	if actual, exists := got.Wrote[file.Name]; exists {
		if f.Differences = style.differences(string(file.Data), actual); f.Differences == nil {
			return nil
		}
		f.Message, f.Got = i18n.T("The content of %s is not right.", "De inhoud van %s klopt niet.", file.Name), content(actual)
	}
	return &Verdict{result.Wrong, f}
}

// Rejected is the verdict on an answer that the teacher's checker objects to.
func Rejected(got *observed.Observation, objection i18n.Text) *Verdict {
	return &Verdict{result.Wrong, result.Failure{
		Message: i18n.T("The answer is not right: %s", "Het antwoord klopt niet: %s", objection),
		Got:     outcome(result.AspectValue, got.Value.Short()),
		Printed: Clip(got.Printed),
	}}
}
