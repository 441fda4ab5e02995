package report

import (
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

func TestGradescopesFailureHasNoMark(t *testing.T) {
	var b strings.Builder
	if err := WriteGradescopeFailure(&b, i18n.Dutch); err != nil {
		t.Fatal(err)
	}
	checkHas(t, b.String(), "Dat zegt niets over je code", `"max_score": 0,`, `"visibility": "visible"`)
	if strings.Contains(b.String(), "\n  \"score\"") {
		t.Errorf("it has a score:\n%s", &b)
	}
}

func TestEveryExercismTestHasCode(t *testing.T) {
	shown, hidden := passing("shown", 1), passing("hidden", 1)
	shown.Transcript = []result.TranscriptEntry{{Code: "n := Half(2)"}, {Code: "Double(n)"}}
	hidden.Transcript, hidden.Hidden = shown.Transcript, true
	r := reportOf(graded("x", "", shown, hidden, passing("a rule", 1)))

	var code []string
	for _, test := range decoded[exercismResults](t, "exercism", r, Options{}).Tests {
		code = append(code, test.TestCode)
	}
	if got, want := strings.Join(code, "|"), "n := Half(2)\nDouble(n)|// hidden|// a rule"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
