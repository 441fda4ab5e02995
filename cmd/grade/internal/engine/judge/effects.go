package judge

import (
	"strconv"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// compareEffects returns nil if the step's output, standard error, files and exit
// status are as expected.
func compareEffects(want *Expectation, got *observed.Observation) *Verdict {
	style := textStyle{ignore: want.Ignore}
	if want.Value.Kind == value.None {
		style.tolerance = want.Tolerance
	}

	if want.Output != nil {
		lines := style
		lines.unordered = want.Unordered && want.Want == nil
		if v := compareOutput(lines, want.Output, got); v != nil {
			return v
		}
	}
	if want.Stderr != nil {
		if v := comparePrinted(style, result.AspectStderr, want.Stderr, got.Stderr); v != nil {
			return v
		}
	}

	for _, file := range want.Wrote {
		if v := compareFile(style, file, got); v != nil {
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
			Want:    outcome(result.AspectExit, strconv.Itoa(exit)),
			Got:     outcome(result.AspectExit, strconv.Itoa(got.Exit)),
		}}
	}
	return nil
}

// compareFile returns nil if the step wrote file with the expected content.
func compareFile(style textStyle, file course.File, got *observed.Observation) *Verdict {
	f := result.Failure{
		Message: i18n.T("The file %s was not written.", "Het bestand %s werd niet geschreven.", file.Name),
	}
	content := func(text string) *result.Outcome {
		return &result.Outcome{Aspect: result.AspectFile, File: file.Name, Text: clipAround(text, f.Differences)}
	}
	if actual, exists := got.Wrote[file.Name]; exists {
		if f.Differences = style.differences(string(file.Data), actual); f.Differences == nil {
			return nil
		}
		f.Message = i18n.T("The content of %s is not right.", "De inhoud van %s klopt niet.", file.Name)
		f.Got = content(actual)
	}
	f.Want = content(string(file.Data))
	return &Verdict{result.Wrong, f}
}
