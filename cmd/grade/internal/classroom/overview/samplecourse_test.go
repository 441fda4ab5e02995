package overview

import (
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

type sampleExercise struct {
	name, title string
	cases       []string
	faults      []sampleFault // a later one hides an earlier one
}

type sampleFault struct {
	odds    float64
	cases   []int
	status  result.CaseStatus
	failure result.Failure
}

func at(function string, line int) result.Location {
	return result.Location{Pos: diag.Pos{File: "inzending/oplossing.go", Line: line}, Function: function}
}

func value(text string) *result.Outcome {
	return &result.Outcome{Aspect: result.AspectValue, Text: text}
}

// wrong is a wrong answer to the last line of steps.
func wrong(odds float64, steps string, want, got *result.Outcome, cases ...int) sampleFault {
	lines := strings.Split(steps, "\n")
	return sampleFault{odds, cases, result.Wrong, result.Failure{
		Message: i18n.Verbatim("the answer is wrong"), Declaration: new(at("", 33)),
		Steps: lines[:len(lines)-1], Call: lines[len(lines)-1], Want: want, Got: got,
	}}
}

func stopped(odds float64, status result.CaseStatus, call, message string, cases ...int) sampleFault {
	return sampleFault{odds, cases, status, result.Failure{Message: i18n.Verbatim(message), Call: call, Trace: []result.Location{at("", 28)}}}
}

func sampleExercises() []sampleExercise {
	output := func(text string) *result.Outcome { return &result.Outcome{Aspect: result.AspectOutput, Text: text} }
	invalid := &result.Outcome{Aspect: result.AspectError, Text: "ongeldige kaart"}
	const row = `k := NewKaarten([]string{"ah", "3S", "kc"})` + "\n"
	return []sampleExercise{
		{"kaarten", "Kaarten omkeren", strings.Split("een rij maken,ongeldige kaarten,een rij tonen,een kaart verwijderen,verwijderen op naam,"+
			"de rand van de rij,een kaart die omgekeerd ligt,eilanden tellen,gewonnen,willekeurige spellen,hidden 1", ","), []sampleFault{
			wrong(0.38, row+"fmt.Println(k.Verwijder(1))", output("AH >< KC"), output("** >< KC"), 3, 9),
			wrong(0.25, row+`k.Verwijder("3s")`, &result.Outcome{Aspect: result.AspectNothing}, invalid, 4),
			wrong(0.2, row+"k.Verwijder(1).Eilanden()", value("2"), value("1"), 7, 8, 10),
			stopped(0.3, result.Panic, "k.Verwijder(0)", "panic: index out of range [-1]", 5, 9),
			stopped(0.05, result.CompileError, "", "declared and not used: buur", 3, 4, 5, 6, 7, 8, 9, 10),
		}},
		{"scrabble", "Scrabble", strings.Split("letterscores,hoofdletters,woordscores,het lege woord,dubbele letters,hoge scores,precies op de grens,"+
			"het beste woord,gelijke stand,willekeurige woorden,ScrabbleScore is recursief,eigen asserties,hidden 1", ","), []sampleFault{
			wrong(0.55, `BestWord([]string{"aap", "pa", "apa"})`, value(`"aap"`), value(`"apa"`), 8, 12),
			wrong(0.3, `HighScoring([]string{"kat", "quiz"}, 6)`, value(`[]string{"quiz"}`), value(`[]string{"kat", "quiz"}`), 6),
			wrong(0.15, "LetterScore('A')", value("0"), value("1"), 1, 9),
			stopped(0.2, result.RuleBroken, "", "ScrabbleScore must be recursive, but a loop does its work", 10),
			stopped(0.12, result.Timeout, `ScrabbleScore("")`, "it took more than 2s", 3, 9),
			stopped(0.12, result.NotImplemented, "", "BestWord is not written yet", 7, 8, 12),
		}},
		{"vijfdekaart", "De vijfde kaart", strings.Split("een kaart maken,ongeldige kaart,String,GoString,kaarten vergelijken,alle paren,"+
			"de vijfde kaart,voorbij de heer,willekeurige handen,hidden 1", ","), []sampleFault{
			wrong(0.35, "VijfdeKaart(hand)", value("Kaart(rang='2', kleur='harten')"), value("Kaart(rang='heer', kleur='harten')"), 7, 8, 9),
			wrong(0.2, `NewKaart("10", "ruiten").Compare(NewKaart("9", "ruiten")) > 0`, value("true"), value("false"), 4, 5),
			stopped(0.25, result.NotImplemented, "", "VijfdeKaart is not written yet", 6, 7, 8, 9),
		}},
	}
}

const sampleCode = `package scrabble

import "strings"

/* De letters, per waarde:
   één punt voor de eerste groep. */
var groepen = []string{"adeinorst", "ghl", "bcmp", "jkuvw", "f", "z", "", "xy", "", "q"}

// LetterScore geeft de waarde van c.
func LetterScore(c rune) int {
	for i, groep := range groepen {
		if strings.ContainsRune(groep, c) {
			return i + 1
		}
	}
	return 0
}

// ScrabbleScore telt de letters op.
func ScrabbleScore(s string) int {
	if len(s) == 1 {
		return LetterScore(rune(s[0]))
	}
	if s == "" || s[0] == ' ' {
		return 0
	}
	return LetterScore(rune(s[0])) + ScrabbleScore(s[1:])
}

// BestWord geeft het woord met de hoogste score,
// of "" als er geen is.
func BestWord(words []string) string {
	if len(words) == 0 {
		return ""
	}
	rest := BestWord(words[1:])
	if ScrabbleScore(words[0]) > ScrabbleScore(rest) {
		return words[0]
	}
	return rest
}
`
