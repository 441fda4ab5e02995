package judge

import (
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// compareOutput returns nil if what a step printed on standard output is as want asks.
// Where the style ignores prompts, it may be so with or without them.
func compareOutput(style textStyle, want *course.Text, got *observed.Observation) *Verdict {
	v := comparePrinted(style, result.AspectOutput, want, got.Printed)
	if v == nil || len(got.Reads) == 0 {
		return v
	}

	without := comparePrinted(style, result.AspectOutput, want, got.WithoutPrompts())
	switch {
	case without == nil && style.ignore.Prompts:
		return nil
	case without == nil:
		v.Failure.Help = i18n.T(
			"The output is right without your questions. Read the input without printing a question first.",
			"Zonder je vragen klopt de uitvoer. Lees de invoer zonder eerst een vraag af te drukken.")
	case style.ignore.Prompts:
		v = without
		if _, ok := style.match(want, withoutLinesBeforeReads(got)); ok {
			v.Failure.Help = i18n.T(
				"A question on a line of its own counts as output. "+
					"Print it with fmt.Print, so that the answer is typed behind it.",
				"Een vraag op een eigen regel telt als uitvoer. "+
					"Druk de vraag af met fmt.Print, zodat het antwoord erachter getypt wordt.")
		}
	}
	return v
}

// withoutLinesBeforeReads returns what a step printed, less the last line before each
// read, whether that line was ended or not.
func withoutLinesBeforeReads(got *observed.Observation) string {
	var kept strings.Builder
	from := 0
	for _, read := range got.Reads {
		before := strings.TrimSuffix(got.Printed[from:read.Printed], "\n")
		kept.WriteString(before[:strings.LastIndexByte(before, '\n')+1])
		from = read.Printed
	}
	return kept.String() + got.Printed[from:]
}

// comparePrinted returns nil if the text on the stream that aspect names is as want asks.
func comparePrinted(style textStyle, aspect result.Aspect, want *course.Text, got string) *Verdict {
	differences, ok := style.match(want, got)
	if ok {
		return nil
	}

	message := i18n.T("The output is not right.", "De uitvoer klopt niet.")
	if aspect == result.AspectStderr {
		message = i18n.T(
			"What is written to standard error (os.Stderr) is not right.",
			"Wat naar standard error (os.Stderr) geschreven wordt, klopt niet.")
	}
	wanted := clipAround(strings.TrimSuffix(want.Value, "\n"), differences)
	return &Verdict{result.Wrong, result.Failure{
		Message:     message,
		Want:        &result.Outcome{Aspect: aspect, Match: want.Match, Text: wanted},
		Got:         &result.Outcome{Aspect: aspect, Text: clipAround(strings.TrimSuffix(got, "\n"), differences)},
		Differences: differences,
	}}
}

// Dialogue returns a step that read stdin as a terminal would have shown it. It is nil
// if the step read nothing, or if the dialogue is too long to show whole.
func Dialogue(got *observed.Observation, stdin string) (turns []result.Turn) {
	from, typed := 0, 0
	for _, read := range got.Reads {
		if read.Offset < typed || read.Offset >= len(stdin) {
			continue // the line was typed for an earlier read, or there is none left
		}
		line, _, _ := strings.Cut(stdin[read.Offset:], "\n")
		turns = append(turns, result.Turn{Printed: got.Printed[from:read.Printed], Typed: line + "\n"})
		from, typed = read.Printed, min(read.Offset+len(line)+1, len(stdin))
	}

	if whole := got.Printed + stdin[:typed]; turns == nil || Clip(whole) != whole {
		return nil
	}
	if rest := got.Printed[from:]; rest != "" {
		turns = append(turns, result.Turn{Printed: rest})
	}
	return turns
}
