package compile

import (
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/planner"
)

// tooHeavy takes more room than the compiler may write.
const tooHeavy = "var heavy = [80 << 20]byte{80<<20 - 1: 1}"

func TestStepsThatAreTooHeavyAreNobodysFailure(t *testing.T) {
	light := newFixture(t).compiler
	ex, err := casefile.Parse("shop", []byte("helpers: '"+tooHeavy+"'\n"+caseFile), nil)
	if err != nil {
		t.Fatal(err)
	}
	ex.Digest, ex.Skeleton = t.Name()+" heavy", light.exercise.Skeleton
	p, err := planner.Plan(t.Context(), light.guest.tools, ex)
	if err != nil {
		t.Fatal(err)
	}
	heavy, err := New(light.guest, ex, p)
	if err != nil {
		t.Fatal(err)
	}

	for _, p := range heavy.Build(t.Context(), submissions(simple, withType), Fastest) {
		if p.Refused || p.Err == nil || !strings.Contains(p.Err.Error(), "steps of shop are too much") {
			t.Errorf("refused: %v, error: %v", p.Refused, p.Err)
		}
	}
	for _, p := range light.Build(t.Context(), submissions(simple+"\n"+tooHeavy), Fastest) {
		if !p.Refused || p.Err != nil {
			t.Errorf("a submission that is too heavy itself: refused: %v, error: %v", p.Refused, p.Err)
		}
	}
}
