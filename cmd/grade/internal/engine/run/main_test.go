package run

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
	"example.com/grade/cmd/grade/internal/host/cache/cachetest"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

// guestProgram runs testdata/guest. It is not contained, so that only this
// package's own limits and checks stand in its way.
var guestProgram = Program{
	Path: "student", SelfContained: true, Name: "guest",
	Limits: course.DefaultLimits, Mode: sandbox.None, TimeZones: "zones.zip",
}

func TestMain(m *testing.M) {
	c, remove := cachetest.Open()
	defer remove()
	guestProgram.Cache, guestProgram.File = c, filepath.Join(c.Dir(), "guest.exe")

	build := exec.Command("go", "build", "-buildvcs=false", "-o", guestProgram.File, "./testdata/guest")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		log.Panicf("building the guest: %v\n%s", err, output)
	}
	m.Run()
}

// newSession returns a session of the guest, with the given changes.
func newSession(t *testing.T, changes ...func(*Program)) *Session {
	program := guestProgram
	for _, change := range changes {
		change(&program)
	}
	s := NewSession(program)
	t.Cleanup(s.Close)
	return s
}

// do returns the step that runs one of the guest's actions.
func do(action, argument string) Action {
	args := []value.Value{{Kind: value.String, Text: action}, {Kind: value.String, Text: argument}}
	return Action{Request: wire.Request{Args: args}}
}

// inFolder marks a step as one that uses the working folder.
func inFolder(step Action) Action {
	step.System = true
	return step
}

// ampleBudget is more than any step needs. It only turns a hang into a failure.
func ampleBudget() Budget { return NewBudget(10*time.Second, sandbox.None) }

// runWithin runs one trial, and returns the observation of its last step.
func runWithin(t *testing.T, s *Session, budget Budget, steps ...Action) observed.Observation {
	t.Helper()
	trials, err := s.Run(t.Context(), []Trial{steps}, &budget, true)
	if err != nil {
		t.Fatal(err)
	}
	return lastStep(trials)
}

// printedBy runs one trial that must return, and returns what its last step printed.
func printedBy(t *testing.T, s *Session, steps ...Action) string {
	t.Helper()
	got := runWithin(t, s, ampleBudget(), steps...)
	if got.End != observed.Returned {
		t.Fatalf("the step did not return: %+v", got)
	}
	return got.Printed
}
