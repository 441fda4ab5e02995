package judge

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

var returnIt = i18n.T(
	"You print the right answer, but the function must return it.",
	"Je drukt het juiste antwoord af, maar de functie moet het teruggeven met return.")

// AnswerOnStderr returns help for a wrong answer if the right one went to standard error, and
// otherwise the zero text. stderr is what all steps of the trial wrote there. builtin says that
// the student's code calls print or println, which write to standard error.
func AnswerOnStderr(want *Expectation, f *result.Failure, stderr string, builtin bool) i18n.Text {
	if f.Want == nil || stderr == "" || want.Stderr != nil {
		return i18n.Text{}
	}

	switch f.Want.Aspect {
	case result.AspectValue:
		answer := want.Value.Text
		if answer == "" || want.Value.Kind == value.Nil {
			break
		}
		// Unlike Python's, this print ends no line, so the answers of several steps run together.
		runTogether := builtin && !strings.Contains(stderr, "\n") && strings.Contains(stderr, answer) &&
			(strings.Contains(answer, " ") || !strings.ContainsAny(stderr, " =:"))
		if runTogether || slices.Contains(strings.Split(stderr, "\n"), answer) {
			return returnIt
		}
	case result.AspectOutput:
		first, _, _ := strings.Cut(strings.TrimSpace(want.Output.Value), "\n")
		nothingPrinted := f.Got != nil && f.Got.Text == ""
		theAnswer := want.Output.Match != course.Matches && first != "" && strings.Contains(stderr, first) &&
			f.Got != nil && !strings.Contains(f.Got.Text, first)
		if builtin && (nothingPrinted || theAnswer) {
			return i18n.T(
				"Go's print and println write to standard error, which does not count as output. Use fmt.Println.",
				"In Go schrijven print en println naar standard error, en dat telt niet als uitvoer. "+
					"Gebruik fmt.Println.")
		}
	default:
	}
	return i18n.Text{}
}
