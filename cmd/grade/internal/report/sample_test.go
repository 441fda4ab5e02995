package report

import (
	"fmt"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// The samples are results as the grader makes them. Students' names are invented.

func at(line, col int, function, source string) result.Location {
	return result.Location{Pos: diag.Pos{File: "oefening/main.go", Line: line, Col: col}, Function: function, Source: source}
}

func outcome(aspect result.Aspect, text string) *result.Outcome {
	return &result.Outcome{Aspect: aspect, Text: text}
}

func passing(name string, points float64) result.Case {
	return result.Case{Name: name, Status: result.Passed, MaxScore: points}
}

func failing(name string, status result.CaseStatus, points float64, f *result.Failure) result.Case {
	return result.Case{Name: name, Status: status, MaxScore: points, Failure: f}
}

func hidden(c result.Case) result.Case {
	c.Hidden = true
	return c
}

func graded(exercise, title string, cases ...result.Case) result.Result {
	r := result.Result{Exercise: exercise, Title: title, Cases: cases}
	for _, c := range cases {
		r.MaxScore += c.MaxScore
	}
	r.Tally()
	return r
}

func reportOf(results ...result.Result) *result.Report {
	return &result.Report{Version: result.Version, Results: results}
}

func wrongValue(call, want, got string, differences ...result.Difference) *result.Failure {
	return &result.Failure{
		Message: i18n.T("The result is not what was expected.", "Het resultaat is niet wat verwacht werd."),
		Call:    call, Want: outcome(result.AspectValue, want), Got: outcome(result.AspectValue, got), Differences: differences,
	}
}

func wrongOutput(call, want, got string, differences ...result.Difference) *result.Failure {
	return &result.Failure{
		Message: i18n.T("The output is not what was expected.", "De uitvoer is niet wat verwacht werd."),
		Call:    call, Want: outcome(result.AspectOutput, want), Got: outcome(result.AspectOutput, got), Differences: differences,
	}
}

func notWritten(name, function string, line int, points float64) result.Case {
	return failing(name, result.NotImplemented, points, &result.Failure{
		Message:  i18n.T("%s is not written yet.", "%s is nog niet geschreven.", function),
		Function: function, Declaration: new(at(line, 6, function, "func "+function+"() {")),
		Call: function + "()", Hints: []string{"Begin klein."},
	})
}

func outOfRange(name string, index int) result.Case {
	const source = "\t\tk.rij[i+1].open = !k.rij[i+1].open"
	return failing(name, result.Panic, 1, &result.Failure{
		Message:  i18n.T("Your code panicked.", "Je code gaf een panic."),
		Function: "Kaarten.Verwijder", Call: fmt.Sprintf("rij.Verwijder(%d)", index-1),
		Want: outcome(result.AspectNothing, ""),
		Got:  outcome(result.AspectPanic, fmt.Sprintf("runtime error: index out of range [%d] with length %[1]d", index)),
		Trace: []result.Location{
			at(41, 0, "keerOm", source), at(30, 0, "Kaarten.Verwijder", "\tkeerOm(k, i)"),
		},
		Help: i18n.T("The last index of a slice is its length minus one.", "De laatste index van een slice is de lengte min één."),
	})
}

// mixed has the commonest of everything, and goes through every format.
func mixed() result.Result {
	removal := wrongOutput("fmt.Println(k.Verwijder(1))", "AH >< KC", "AH >< kc\n", result.Difference{
		Line: 1, Want: `"AH >< KC"`, Got: `"AH >< kc"`, Note: i18n.T("Only the letter case differs.", "Alleen de hoofdletters verschillen."),
	})
	removal.Steps = []string{`k := NewKaarten([]string{"ah", "3S", "kc"})`}
	removal.Declaration = new(at(28, 19, "Kaarten.Verwijder", "func (k *Kaarten) Verwijder(kaart any) (*Kaarten, error) {"))
	removal.Printed = "buur: 0\nbuur: 2 \n"
	removal.Hints = []string{"Keer beide buren om.", "Een open kaart staat in hoofdletters."}
	r := graded("kaarten", "Kaarten omkeren",
		passing("een rij maken", 1),
		failing("een kaart verwijderen", result.Wrong, 2, removal),
		outOfRange("de laatste kaart", 3), outOfRange("een rij van één kaart", 1),
		notWritten("gewonnen", "Kaarten.IsGewonnen", 60, 1), notWritten("vastgelopen", "Kaarten.IsGewonnen", 60, 0.5),
		hidden(passing("hidden 1", 0.5)),
		hidden(failing("hidden 2", result.Wrong, 1, wrongValue("k.Eilanden()", "2", "3"))),
		result.Case{Name: "eilanden", Status: result.Skipped, MaxScore: 1},
	)
	r.Diagnostics = []result.Diagnostic{{
		Location: at(4, 2, "", "\t\"os\""), Message: i18n.Verbatim(`"os" imported and not used`), Warning: true,
		Help: i18n.T("Remove this line.", "Haal deze regel weg."),
	}}
	return r
}

func numbered(n int, changed map[int]string) string {
	var b strings.Builder
	for i := 1; i <= n; i++ {
		if line, ok := changed[i]; ok {
			b.WriteString(line + "\n")
		} else {
			fmt.Fprintf(&b, "%d x 7 = %d\n", i, i*7)
		}
	}
	return b.String()
}

func comparisons() result.Result {
	program := wrongOutput("./tafel -n 3", numbered(3, nil), numbered(3, map[int]string{2: "2 x 7 = 14 "}), result.Difference{
		Line: 2, Want: `"2 x 7 = 14"`, Got: `"2 x 7 = 14 "`,
		Note: i18n.T("There is a space at the end of your line.", "Er staat een spatie aan het eind van je regel."),
	})
	program.Stdin, program.Stderr = "7\n", "bezig\tmet 7\n"
	generated := wrongValue(`BestWord([]string{"a", "e"})`, `"a"`, `"e"`, result.Difference{Want: `"a"`, Got: `"e"`})
	generated.Shrunk = true
	long := "[]int{" + strings.Repeat("1000, ", 25)
	refusal := wrongValue("NewKaarten(42)", "", "nil")
	refusal.Want = outcome(result.AspectError, "ongeldige kaarten")
	file := wrongValue(`Bewaar("uit.txt")`, "", "")
	file.Want = &result.Outcome{Aspect: result.AspectFile, File: "uit.txt", Text: "één 世界\n"}
	file.Got = &result.Outcome{Aspect: result.AspectFile, File: "uit.txt", Text: "één 世界"}
	return graded("vergelijk", "",
		failing("een getal", result.Wrong, 1, wrongValue(`ScrabbleScore("pizza")`, "17", "16")),
		failing("in een waarde", result.Wrong, 1, wrongValue("Spelers()",
			`[]Speler{{Naam: "An"}, {Naam: "Bert"}}`, `[]Speler{{Naam: "An"}, {Naam: "Bart"}, {}}`,
			result.Difference{Path: "[1].Naam", Want: `"Bert"`, Got: `"Bart"`}, result.Difference{Path: "[2]", Got: "Speler{}"})),
		failing("een lange waarde", result.Wrong, 1, wrongValue("Reeks()", long+"7, 8}", long+"9, 8}")),
		failing("een programma", result.Wrong, 1, program),
		failing("lange uitvoer", result.Wrong, 1, wrongOutput("Tafel(100)", numbered(100, nil), numbered(100, map[int]string{50: "50 x 7 = 35"}),
			result.Difference{Line: 50, Want: `"50 x 7 = 350"`, Got: `"50 x 7 = 35"`})),
		failing("geen uitvoer", result.Wrong, 1, wrongOutput("Groet()", "hallo\nwereld\n", "", result.Difference{Line: 1, Want: `"hallo"`})),
		failing("een error", result.Wrong, 1, refusal),
		failing("een bestand", result.Wrong, 1, file),
		failing("willekeurig", result.Wrong, 1, generated),
	)
}

func skeleton() result.Result {
	return graded("scrabble", "Scrabble",
		notWritten("a", "LetterScore", 8, 1), notWritten("q", "LetterScore", 8, 1), notWritten("z", "LetterScore", 8, 1),
		notWritten("kat", "ScrabbleScore", 14, 1), notWritten("A", "LetterScore", 8, 2),
		hidden(notWritten("hidden 1", "BestWord", 20, 1)), hidden(notWritten("hidden 2", "BestWord", 20, 1)),
	)
}

func uncompilable() result.Result {
	spoiled := func(name, function string) result.Case {
		return failing(name, result.CompileError, 1, &result.Failure{
			Message: i18n.T("%s does not compile.", "%s compileert niet.", function), Function: function,
		})
	}
	r := graded("scrabble", "Scrabble", passing("a", 1),
		spoiled("kat", "ScrabbleScore"), spoiled("quiz", "ScrabbleScore"), spoiled("appel", "DoubleLetter"), spoiled("beste", "BestWord"))
	r.Diagnostics = []result.Diagnostic{
		{
			Location: at(17, 32, "ScrabbleScore", "\treturn /* één */ LetterScore(s[0]) + ScrabbleScore(s[1:])"),
			Message:  i18n.Verbatim("cannot use s[0] (value of type byte) as rune value in argument to LetterScore"),
			Help:     i18n.T("Indexing a string gives a byte: write rune(s[0]).", "Een index in een string geeft een byte: schrijf rune(s[0])."),
		},
		{
			Location: at(21, 6, "DoubleLetter", "func DoubleLetter(s string) int {"),
			Message:  i18n.T("the signature is wrong", "de signatuur klopt niet"),
			Want:     "func DoubleLetter(s string) bool", Found: "func DoubleLetter(s string) int",
		},
		{
			Location: result.Location{Function: "BestWord"},
			Message:  i18n.T("There is no function BestWord.", "Er is geen functie BestWord."),
			Want:     "func BestWord(words []string) string",
		},
	}
	return r
}

func syntaxError() result.Result {
	r := graded("scrabble", "Scrabble", failing("a", result.CompileError, 1, nil), failing("kat", result.CompileError, 2, nil))
	r.Diagnostics = []result.Diagnostic{{
		Location: at(9, 13, "", "\tif c == 'a'"), Message: i18n.Verbatim("syntax error: unexpected newline, expected { after if clause"),
	}}
	return r
}

func by(student string, r result.Result) result.Result {
	r.Student = student
	return r
}

func flawless() result.Result {
	generated := passing("willekeurige woorden", 0.2)
	generated.Trials = 100
	first := passing("kat", 0.1)
	first.Transcript = []result.TranscriptEntry{{Code: `w := "kat"`}, {Code: "ScrabbleScore(w)", Got: "6", Printed: "k\na\nt\n"}}
	return graded("scrabble", "Scrabble", first, generated)
}

func withoutMarks(status result.Status, reason i18n.Text) result.Result {
	r := graded("vijfdekaart", "De vijfde kaart", result.Case{Name: "de truc", Status: result.Skipped, MaxScore: 3})
	r.Status, r.Reason = status, reason
	return r
}

func missing() result.Result {
	return withoutMarks(result.StatusMissing, i18n.T("The folder has no Go file.", "In de map staat geen Go-bestand."))
}

func graderFault() result.Result {
	return withoutMarks(result.StatusError, i18n.T("The disk is full.", "De schijf is vol."))
}

func adjusted() result.Result {
	r := graded("scrabble", "Scrabble", failing("a", result.RuleBroken, 1, nil), failing("kat", result.RuleBroken, 2, nil))
	r.Reason = i18n.T("The package unsafe is not allowed.", "Het package unsafe is niet toegestaan.")
	r.Notes = []i18n.Text{i18n.T("main_test.go was left out.", "main_test.go is weggelaten.")}
	r.Withheld, r.Late, r.HardCoded = 4, true, true
	r.Submitted = time.Date(2026, 3, 9, 0, 5, 0, 0, time.FixedZone("", 3600))
	r.Score, r.Adjustment = 1.5, &result.Adjustment{Points: new(1.5), Reason: "mondeling toegelicht"}
	return r
}

func wholeClass() *result.Report {
	return reportOf(by("An Claes", flawless()), by("An Claes", missing()), by("Jan Peeters", syntaxError()), by("Jan Peeters", graderFault()))
}
