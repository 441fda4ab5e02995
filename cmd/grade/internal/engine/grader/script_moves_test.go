package grader

import (
	"strings"
	"testing"
)

func TestRepeatedMovesDeclareTheirVariablesOnce(t *testing.T) {
	const source = `package tally
var n int
func Next() (int, error) { BODY }
`
	body := func(code string) string { return strings.Replace(source, "BODY", code, 1) }
	e := prepare(t, `-- cases/tally.yaml --
cases:
  - name: moves
    steps:
      - repeat: 1..4
        pick: [{run: "min(Next(), 9)"}]
-- exercises/tally/tally.go --
`+body(`panic("TODO")`)+"-- reference/tally/tally.go --\n"+body("n++; return n, nil"), Config{})
	r := gradeSource(t, e, body("n++; return n % 3, nil"))
	if r.Cases[0].Failure == nil {
		t.Fatal(statusesOf(r))
	}
	const want = "next1, _ := Next()\n_ = min(next1, 9)\nnext1, _ = Next()\n_ = min(next1, 9)"
	if got := strings.Join(r.Cases[0].Failure.Steps, "\n"); got != want {
		t.Errorf("steps:\n%s\nwant:\n%s", got, want)
	}
}
