package judge

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// abnormalEnd returns the verdict on an ending that no step can expect, such as a
// timeout or a crash. It returns nil if the step returned, gave an error or
// panicked.
func abnormalEnd(got *observed.Observation, limits course.Limits) *Verdict {
	if got.End == observed.Returned || got.End == observed.Errored {
		return nil
	}
	v := cmp.Or(raced(got), overLimit(got, limits), crashed(got), badArguments(got))
	if v == nil {
		return nil
	}

	// Endless recursion that does some work meets another limit before the stack's.
	const runaway = 10_000
	function := recurring(got.Frames)
	if got.End != observed.StackOverflow && got.Depth > runaway && function != "" {
		v.Failure.Help = i18n.T(
			"The recursion in %s was thousands of calls deep. "+
				"Is there a base case, and does every call come closer to it?",
			"De recursie in %s zat duizenden aanroepen diep. "+
				"Is er een basisgeval, en komt elke aanroep er dichter bij?",
			function)
	}

	if got.AtStart {
		v.Failure.Help = i18n.T(
			"This happened before any case began: look at func init and at the package's variables.",
			"Dit gebeurde nog voor de eerste test: kijk naar func init en naar de variabelen van het package.")
	}
	return v
}

func verdict(status result.CaseStatus, message, help i18n.Text) *Verdict {
	return &Verdict{status, result.Failure{Message: message, Help: help}}
}

// overLimit returns the verdict on a step that passed a limit or can never finish,
// and otherwise nil.
func overLimit(got *observed.Observation, limits course.Limits) *Verdict {
	switch got.End {
	case observed.OutOfTime:
		return verdict(result.Timeout,
			i18n.T("Your code did not finish within %v.", "Je code was niet klaar binnen %v.", limits.Case),
			i18n.T(
				"Look for a loop that never ends, or for work that is done far too often.",
				"Zoek naar een lus die nooit stopt, of naar werk dat veel te vaak gebeurt."))
	case observed.Blocked:
		return verdict(result.Timeout,
			i18n.T(
				"Your code kept waiting, far past the limit of %v.",
				"Je code bleef wachten, ver voorbij de limiet van %v.", limits.Case),
			i18n.T(
				"Look for a sleep, or for a channel or lock that nobody answers.",
				"Zoek naar een sleep, of naar een channel of lock waar niemand op antwoordt."))
	case observed.OutOfTotal:
		return verdict(result.Timeout,
			i18n.T(
				"The %v for all cases together were used up.",
				"De %v voor alle tests samen waren opgebruikt.", limits.Total),
			i18n.T("Make the code faster for the earlier cases.", "Maak de code sneller voor de eerdere tests."))
	case observed.Deadlock:
		return verdict(result.Timeout,
			i18n.T(
				"Your code can never finish: every goroutine is waiting (a deadlock).",
				"Je code kan nooit eindigen: elke goroutine staat te wachten (een deadlock)."),
			i18n.T(
				"Is every channel read and closed, every lock released, and every Add matched by a Done?",
				"Wordt elk channel gelezen en gesloten, elke lock vrijgegeven, en hoort bij elke Add een Done?"))
	case observed.OutOfMemory:
		return verdict(result.MemoryLimit,
			i18n.T(
				"Your code needed more than %s of memory.",
				"Je code had meer dan %s geheugen nodig.", formatSize(limits.Memory)),
			i18n.T(
				"Look for a slice, map or string that keeps growing.",
				"Zoek naar een slice, map of string die blijft groeien."))
	case observed.TooMuchOutput:
		return verdict(result.OutputLimit,
			i18n.T("Your code printed more than %s.", "Je code drukte meer dan %s af.", formatSize(limits.Output)),
			i18n.T(
				"Look for printing inside a loop that does not end.",
				"Zoek naar uitvoer in een lus die niet stopt."))
	case observed.FolderFull:
		return verdict(result.OutputLimit,
			i18n.T("Your code filled its working folder.", "Je code schreef de werkmap vol."),
			i18n.T("Look for writing inside a loop that does not end.", "Zoek naar een lus die blijft schrijven."))
	}
	return nil
}

// crashed returns the verdict on a step that ended its process, and otherwise nil.
func crashed(got *observed.Observation) *Verdict {
	shouldReturn := i18n.T(
		"A function should return, with an error if need be, and not end the program.",
		"Een functie hoort terug te keren, desnoods met een fout, en niet het programma te stoppen.")

	switch got.End {
	case observed.StackOverflow:
		message := i18n.T(
			"The recursion does not end (a stack overflow).",
			"De recursie stopt niet (een stack overflow).")
		if function := recurring(got.Frames); function != "" {
			message = i18n.T(
				"The recursion in %s does not end (a stack overflow).",
				"De recursie in %s stopt niet (een stack overflow).", function)
		}
		return verdict(result.Crash, message,
			i18n.T(
				"Is there a base case, and does every call come closer to it?",
				"Is er een basisgeval, en komt elke aanroep er dichter bij?"))
	case observed.Exited:
		if got.Message != "" {
			return verdict(result.Crash,
				i18n.T(
					"The program was stopped by the signal %s.",
					"Het programma werd gestopt door het signaal %s.", got.Message),
				i18n.Text{})
		}
		return verdict(result.Crash,
			i18n.T(
				"Your code ended the program with exit status %d, by os.Exit or log.Fatal.",
				"Je code stopte het programma met exitstatus %d, via os.Exit of log.Fatal.", got.Exit),
			shouldReturn)
	case observed.Goexit:
		return verdict(result.Crash,
			i18n.T(
				"Your code called runtime.Goexit instead of returning.",
				"Je code riep runtime.Goexit aan in plaats van terug te keren."),
			shouldReturn)
	case observed.Abandoned:
		v := verdict(result.Panic,
			i18n.T("Your code panicked in another goroutine.", "Je code stopte met een panic in een andere goroutine."),
			panicHelp(got.Message))
		if got.AtStart || len(got.Frames) > 0 && got.Frames[len(got.Frames)-1].Function == "init" {
			v.Failure.Message = i18n.T("Your code panicked.", "Je code stopte met een panic.")
		}
		v.Failure.Got = outcome(result.AspectPanic, got.Message)
		return v
	case observed.Fatal:
		return verdict(result.Crash,
			i18n.T("Go stopped your code: %s.", "Go stopte je code: %s.", Clip(got.Message)),
			panicHelp(got.Message))
	case observed.Garbled:
		return verdict(result.Crash,
			i18n.T(
				"Your code wrote to a file descriptor that is the grader's.",
				"Je code schreef naar een file descriptor van de grader."),
			i18n.T("Print with fmt or through os.Stdout.", "Druk af met fmt of via os.Stdout."))
	}
	return nil
}

// badArguments returns the verdict on a step that changed an argument, or whose
// arguments did not fit the student's types, and otherwise nil.
func badArguments(got *observed.Observation) *Verdict {
	switch {
	case got.End == observed.Changed && len(got.Value.Elems) == 2:
		before, after := got.Value.Elems[0], got.Value.Elems[1]
		v := verdict(result.RuleBroken,
			i18n.T(
				"An argument had to stay as it was, but it was changed.",
				"Een argument moest blijven zoals het was, maar werd gewijzigd."),
			i18n.T(
				"A slice or map shares its elements with the caller: work on a copy.",
				"Een slice of map deelt de elementen met de aanroeper: werk op een kopie."))
		v.Failure.Want = outcome(result.AspectValue, before.Short())
		v.Failure.Got = outcome(result.AspectValue, after.Short())
		if cutsText(before) || cutsText(after) {
			_, v.Failure.Differences = compareValues(&Expectation{Value: before}, after)
		}
		return v
	case got.End == observed.BadArgument || got.End == observed.Changed:
		return Incompatible(
			i18n.T(
				"The case's data does not fit your types: %s.",
				"De gegevens van de test passen niet in jouw types: %s.", Clip(got.Message)),
			i18n.T(
				"Keep the exported types as the skeleton has them.",
				"Laat de geëxporteerde types zoals ze in de startcode staan."))
	}
	return nil
}

// recurring returns the function of the frame that occurs most often, or "".
func recurring(frames []observed.Frame) string {
	best := observed.Frame{}
	for _, frame := range frames {
		if frame.Count > best.Count {
			best = frame
		}
	}
	return best.Function
}

// panicHelp returns advice for a common run-time error, or the zero text.
func panicHelp(message string) i18n.Text {
	switch has := func(part string) bool { return strings.Contains(message, part) }; {
	case has("index out of range"), has("slice bounds out of range"):
		return i18n.T(
			"Indexes run from 0 to len-1. Check the length first, and think of an empty input.",
			"Indexen lopen van 0 tot len-1. Controleer eerst de lengte, en denk aan lege invoer.")
	case has("nil map"):
		return i18n.T(
			"Make the map with make before you put something in it.",
			"Maak de map aan met make voor je er iets in stopt.")
	case has("nil pointer dereference"):
		return i18n.T(
			"A pointer on this line is nil: it points to nothing.",
			"Een pointer op deze regel is nil: hij wijst nergens naar.")
	case has("interface conversion"):
		return i18n.T(
			"Ask whether the type fits, with v, ok := x.(T) or a type switch.",
			"Ga na of het type past, met v, ok := x.(T) of een type switch.")
	case has("concurrent map"):
		return i18n.T(
			"Goroutines that share a map need a sync.Mutex.",
			"Goroutines die een map delen, hebben een sync.Mutex nodig.")
	}
	return i18n.Text{}
}

// formatSize writes a number of bytes in the largest unit that divides it.
func formatSize(bytes int64) string {
	switch {
	case bytes%(1<<20) == 0:
		return fmt.Sprint(bytes>>20, " MB")
	case bytes%(1<<10) == 0:
		return fmt.Sprint(bytes>>10, " KB")
	}
	return fmt.Sprint(bytes, " B")
}
