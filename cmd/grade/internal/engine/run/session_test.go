package run

import (
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/guest/gate"
)

// In a program that links several submissions, no step may run unless the
// selected submission, and no other, has been initialised.
func TestAProgramThatInitialisesTheWrongSubmissionRunsNoStep(t *testing.T) {
	for name, mistake := range map[string]func(*Program){
		"another one is initialised": func(p *Program) { p.Path = "classmate" },
		"none is initialised":        func(p *Program) { p.Index = 1 },
	} {
		got := runWithin(t, newSession(t, mistake), ampleBudget(), do("print", "it ran"))
		want := observed.Observation{End: observed.Exited, Exit: gate.FailedStatus, AtStart: true}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestEveryTrialFindsOnlyTheDataInItsFolder(t *testing.T) {
	s := newSession(t, func(p *Program) { p.Data = []course.File{{Name: "data"}} })
	if got := printedBy(t, s, inFolder(do("create", "1")), do("list", "")); got != "0\ndata\n" {
		t.Errorf("a later step of the same trial finds %q", got)
	}
	if got := printedBy(t, s, inFolder(do("list", ""))); got != "data\n" {
		t.Errorf("the next trial finds %q", got)
	}
}

func TestANewProcessFindsNoOutputOfTheLastOne(t *testing.T) {
	s := newSession(t)
	printedBy(t, s, do("print", "earlier"))
	s.Renew()
	if got := printedBy(t, s, do("output size", "")); got != "0" {
		t.Errorf("its output file starts with %s bytes", got)
	}
}

func TestOnlyRegularFilesAreReadBack(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("making a link needs a privilege")
	}
	step := do("link", "given")
	step.Files = []course.File{{Name: "given", Data: []byte("text")}}
	step.Read = []string{"given", "link", "absent"}

	got := runWithin(t, newSession(t), ampleBudget(), step)
	if diff := cmp.Diff(map[string]string{"given": "text"}, got.Wrote); diff != "" || got.End != observed.Returned {
		t.Errorf("the step ended with %v\n%s", got.End, diff)
	}
}

// docs/containment.md has this list too.
func TestTheEnvironmentIsAsDocumented(t *testing.T) {
	t.Setenv("TEACHERS_TOKEN", "invented")
	want := strings.Fields("GOMAXPROCS GOMEMLIMIT GOTRACEBACK TMPDIR TZ ZONEINFO")
	if runtime.GOOS == "windows" {
		want = strings.Fields("GOMAXPROCS GOMEMLIMIT GOTRACEBACK SYSTEMROOT TEMP TMP TZ ZONEINFO")
	}

	var got []string
	for variable := range strings.Lines(printedBy(t, newSession(t), do("environment", ""))) {
		name, _, _ := strings.Cut(variable, "=")
		got = append(got, name)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("the program sees %v, want %v", got, want)
	}
}

func TestAProcessThatIsKilledFromOutsideGivesNoVerdict(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not tell a kill from an exit")
	}
	s := newSession(t)
	pid, err := strconv.Atoi(printedBy(t, s, do("pid", "")))
	if err != nil {
		t.Fatal(err)
	}
	process, _ := os.FindProcess(pid) // it cannot fail on Unix
	if err := process.Kill(); err != nil {
		t.Fatal(err)
	}

	budget := ampleBudget()
	trials, err := s.Run(t.Context(), []Trial{{do("sleep", "")}}, &budget, true)
	if err == nil || !strings.Contains(err.Error(), "stopped from outside") {
		t.Errorf("Run = %+v, %v", trials, err)
	}
}

func TestDiskTroubleNoticesAWriteThatFails(t *testing.T) {
	s := newSession(t)
	printedBy(t, s, do("print", ""))
	if err := s.DiskTrouble(true); err != nil {
		t.Fatal(err)
	}

	// A test cannot fill the disk, so it takes the folder away.
	s.Renew()
	dir := s.folder.dir
	defer func() { s.folder.dir = dir }()
	s.folder.dir += "-absent"
	if s.DiskTrouble(true) == nil {
		t.Error("a folder that cannot be written in passes")
	}
}
