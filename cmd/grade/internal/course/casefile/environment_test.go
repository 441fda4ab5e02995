package casefile

import (
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
)

func TestRaceIsInheritedByCasesThatRunCode(t *testing.T) {
	const cases = "cases:\n- run: F()\n- {run: F(), race: false}\n- {run: F(), race: true}\n" +
		"- {rule: no-loops, function: F}\n- {rule: no-loops, function: F, run: F()}\n"
	for top, want := range map[string][]bool{
		"":              {false, false, true, false, false},
		"race: false\n": {false, false, true, false, false},
		"race: true\n":  {true, false, true, false, true},
	} {
		ex, err := Parse("x", []byte(cases+top), nil)
		if err != nil {
			t.Fatal(err)
		}
		var got []bool
		for _, c := range ex.Cases {
			got = append(got, c.Race)
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %q the cases have race %v, want %v", top, got, want)
		}
	}
}

func TestLoopbackAllowsNetUnlessItIsDenied(t *testing.T) {
	for top, want := range map[string]bool{
		"network: none":     false,
		"network: loopback": true,
		"network: loopback\nimports: {deny: [net]}":      false,
		"network: loopback\nimports: {deny: [net/http]}": true,
	} {
		ex, err := Parse("x", []byte(top+"\ncases: [{run: F()}]"), nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := slices.Contains(ex.Imports.Allow, "net"); got != want {
			t.Errorf("with %q, net is allowed: %v", top, got)
		}
		if got := ex.Network == course.Loopback; got != strings.Contains(top, "loopback") {
			t.Errorf("with %q, the network is %q", top, ex.Network)
		}
	}
}

func TestMistakesInRaceAndNetwork(t *testing.T) {
	for source, want := range map[string]string{
		"network: internet\ncases: [{run: F()}]":             ":1:10: `network` cannot be \"internet\"; choose from none, loopback",
		"race: vaak\ncases: [{run: F()}]":                    ":1:7: `race`",
		"cases: [{run: F(), network: loopback}]":             ":1:20: unknown key \"network\" in a case; it belongs to a case file",
		"cases: [{rule: no-loops, function: F, race: true}]": ":1:39: `race` is for a case that runs code",
	} {
		if _, err := Parse("x", []byte(source), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %s", source, err, want)
		}
	}
}
