package pyimport

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/propose"
	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/statement"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

var (
	signature  = lazyregexp.New(`^(?:def\s+)?(\pL\w*\s*\([^()]*\))(?:\s*->[^:]*)?:?$`)
	runsPython = lazyregexp.New(`(?m)^\$ python[\d.]* +[^\s-]\S*`)
	zeroFirst  = lazyregexp.New(`(^|\s)-?0\d*[1-9]\d*(\s|$)`)
	callable   = lazyregexp.New(`(?i)(functie|function|methode?)$`)
	leading    = lazyregexp.New(`^\.?\pL\w*`)
	pythonCode = lazyregexp.New(`(?m)^\s*(>>> *\pL[\w.]*\s*[(=]|def \w+\(|(from \w+ )?import \w|` +
		`for \w.* in .*:|(if|while) .*:\s*$|print ?\()|\binput\(`)
)

// signatures returns the definitions that a statement gives in its prose, as in `herhaal(tekst, keer=2)`.
func signatures(text *statement.Statement) *python.Module {
	module := &python.Module{}
	for _, span := range text.Spans() {
		if m := signature().FindStringSubmatch(span); m != nil && !strings.HasSuffix(m[1], "()") {
			// What it returns is unknown, and so may be anything.
			module.Add(python.Outline("def " + m[1] + ": return result"))
		}
	}
	return module
}

// rewrite returns the statement for Go, and checks with what is to be looked at in it added.
func (s *suite) rewrite(o Original, proposal *propose.Proposal, checks []string) (string, []string) {
	o.Statement.ReplaceSpans(func(word, span string) string {
		// A plain word in backticks may be output, unless it is said to be a function.
		name := leading().FindString(span)
		goName, rest := proposal.Names[strings.TrimPrefix(name, ".")], span[len(name):]
		isCode := strings.HasPrefix(strings.TrimSpace(rest), "(") || strings.Contains(name, "_") ||
			callable().MatchString(word)
		if goName == "" || !isCode {
			return span
		}
		return name[:strings.Count(name, ".")] + goName + rest
	})

	for _, part := range o.Statement.Parts {
		if part.IsCode && proposal.IsProgram {
			part.Text = runsPython().ReplaceAllLiteralString(part.Text, "$ go run .")
		}
	}

	body := o.Statement.String()
	text := "# " + o.Title + "\n\n" + body
	switch {
	case strings.TrimSpace(body) == "":
		checks = append(checks, "it has no statement")
	case slices.ContainsFunc(o.Statement.Parts, isPython):
		checks = append(checks, "the statement still has Python code in it")
	}
	if o.Statement.HadScript {
		checks = append(checks, "the statement had a script, which is dropped with whatever it showed")
	}
	if hasCode(o.Starter) {
		checks = append(checks,
			"the starter code is in Python; it stands at the end of the statement, and not in the skeleton")
		starter := &statement.Statement{Parts: []*statement.Part{{IsCode: true, Info: "python",
			Text: strings.TrimSpace(o.Starter)}}}
		text += "\n## " + o.Lang.T("Starter code, in Python", "Startcode, in Python") + "\n\n" + starter.String()
	}
	return text + "\n## In Go\n\n- " + strings.Join(s.advice(o.Lang, proposal.IsProgram), "\n- ") + "\n", checks
}

func isPython(part *statement.Part) bool {
	return part.IsCode && !strings.HasPrefix(part.Info, "go") && pythonCode().MatchString(part.Text)
}

// hasCode reports whether starter code has more than the heads of its definitions, which the skeleton has too.
func hasCode(starter string) bool {
	return slices.ContainsFunc(python.Outline(starter).Lines, func(line string) bool {
		word, _, _ := strings.Cut(line, " ")
		return !slices.Contains([]string{"def", "class", "pass", "...", "return", "import", "from"}, word) &&
			!strings.Contains(line, "__main__") && !strings.HasPrefix(line, "doctest.")
	})
}

// advice returns what a student must know to solve the exercise in Go.
func (s *suite) advice(l i18n.Lang, isProgram bool) (advice []string) {
	ignores := func(what func(course.Leniency) bool) bool {
		return slices.ContainsFunc(s.items, func(it *item) bool { return it.runs && what(it.ignore) })
	}
	if isProgram {
		advice = append(advice, l.T("Write the program in `main.go`.", "Schrijf het programma in `main.go`."))
	} else {
		advice = append(advice, l.T("The Go file that you start with gives the names and the types.",
			"In het Go-bestand waarmee je begint, staan de namen en de types."))
	}
	if ignores(func(i course.Leniency) bool { return i.Prompts }) {
		advice = append(advice, l.T(
			"Ask for input with `fmt.Print`, so that the answer comes on the same line. "+
				"Such a question does not count as output.",
			"Vraag invoer met `fmt.Print`, zodat het antwoord op dezelfde regel komt. "+
				"Zo'n vraag telt niet als uitvoer."))
	}
	if s.solution.Uses("int") && slices.ContainsFunc(s.items, func(it *item) bool {
		return it.runs && it.Stdin != nil && zeroFirst().MatchString(*it.Stdin)
	}) {
		advice = append(advice, l.T(
			"A number in the input may start with 0. `fmt.Scan` takes that for octal, so read it as a string, "+
				"and convert it with `strconv.Atoi`.",
			"Een getal in de invoer kan met 0 beginnen. `fmt.Scan` leest dat als octaal, dus lees het als string, "+
				"en zet het om met `strconv.Atoi`."))
	}
	if ignores(func(i course.Leniency) bool { return i.Numbers }) {
		advice = append(advice, l.T("In the output, `4`, `4.0` and `4.00` count as the same number.",
			"In de uitvoer tellen `4`, `4.0` en `4.00` als hetzelfde getal."))
	}
	if s.solution.Uses("round") {
		advice = append(advice, l.T(
			"Round as `%s` does in `fmt.Printf`, or with `math.RoundToEven` for a whole number. "+
				"`math.Round` may give another last digit.",
			"Rond af zoals `%s` in `fmt.Printf` dat doet, of met `math.RoundToEven` voor een geheel getal. "+
				"`math.Round` kan een ander laatste cijfer geven.", "%.2f"))
	}
	if s.solution.Floors() && slices.ContainsFunc(s.items, (*item).passesNegative) {
		advice = append(advice, l.T(
			"The results are those of a division that rounds down: -7 divided by 2 is -4, with remainder 1. "+
				"Go's own operators give -3 and -1.",
			"De resultaten horen bij een deling die naar beneden afrondt: -7 gedeeld door 2 is -4, met rest 1. "+
				"De operatoren van Go geven -3 en -1."))
	}
	return advice
}
